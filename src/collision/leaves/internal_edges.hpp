// The internal edge problem. A triangle on its own has three sharp edges, but in a mesh most of them lie inside a
// smooth surface. A sliding body that has sunk slightly into one triangle would hit the edge of the next, with a normal
// that points back along the floor, and jump.
//
// An edge or corner can push along a normal n only if it is the surface's farthest point along n. So if a neighbouring
// triangle reaches farther along n, the contact is not real, and it is moved to the triangle's face or marked hidden.
#pragma once

#include "collision/leaves/triangle_search.hpp"

namespace hazumi {

/// Takes a patch between the search's present triangle, which is `pair.a`, and its piece. A contact that the surface
/// cannot really make is moved to the triangle's face, if that can be done.
Validity correctInternalEdge(const TriangleSearch& search, const ConvexPair& pair, ContactPatch& patch);

}  // namespace hazumi
