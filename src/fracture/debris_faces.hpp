// The faces of a piece, for drawing.
#pragma once

#include "world/state.hpp"

namespace hazumi::fracture {

/// The body must be debris.
std::vector<DebrisFace> facesOfDebris(const State& state, Index body);

}  // namespace hazumi::fracture
