// No bumps between fixed bodies that are laid flush.
//
// A crate that slides over tiles sinks a hair into each, and so meets the side of the next. But while it rests on a
// flat face, it cannot reach anything that lies wholly behind that face's plane. Such a face is a cover, and the
// contacts that it covers are muted. A real step stands out of the plane, and so still blocks.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// Mutes those of a body's contacts with fixed ones that would be bumps in a flush surface.
void smoothSeams(State& state, Index body, Array<Index>& scratch);

}  // namespace hazumi
