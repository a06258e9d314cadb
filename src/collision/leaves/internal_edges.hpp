// The internal edge problem. A triangle on its own has three sharp edges, but in a mesh most of them lie inside a
// smooth surface. A sliding body that has sunk slightly into one triangle would hit the edge of the next, with a normal
// that points back along the floor, and jump.
//
// An edge or corner can push along a normal n only if it is the surface's farthest point along n. So if a neighbouring
// triangle reaches farther along n, the contact is not real, and it is moved to the triangle's face or marked hidden.
#pragma once

#include "collision/convex/contact_patch.hpp"
#include "collision/leaves/candidates.hpp"

namespace hazumi {

/// Takes a patch between a triangle, which is `pair.a`, and a body whose middle is at `center` in the mesh's frame.
/// A contact that the surface cannot really make is moved to the triangle's face, if that can be done.
Validity correctInternalEdge(const TriangleMesh& mesh, Index triangle, const Vec3& center, const ConvexPair& pair,
                             ContactPatch& patch);

}  // namespace hazumi
