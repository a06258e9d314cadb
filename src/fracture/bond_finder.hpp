// Finds a structure's bonds from the faces that touch: those of its own blocks, and for a fixed one those of the level.
#pragma once

#include "fracture/framework.hpp"
#include "world/state.hpp"

namespace hazumi::fracture {

std::vector<Bond> findBonds(const State& state, Index body);

}  // namespace hazumi::fracture
