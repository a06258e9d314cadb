// One step of the simulation.
#pragma once

#include "pipeline/simulation.hpp"

namespace hazumi {

void step(Simulation& sim);

}  // namespace hazumi
