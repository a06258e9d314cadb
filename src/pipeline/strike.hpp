// Carrying out one forecast impact.
#pragma once

#include "pipeline/simulation.hpp"

namespace hazumi {

/// Changes the velocities, poses and ImpactMarks of the forecast's dynamic bodies, and touches no others. The
/// hit has no impulse if nothing was struck.
Hit strike(Simulation& sim, const Forecast& forecast, Impact& impact, Index round);

}  // namespace hazumi
