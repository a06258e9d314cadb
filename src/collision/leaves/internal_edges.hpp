// A triangle on its own has three sharp edges, but in a mesh most are seams. A body that has sunk a hair into the
// floor would stub against them. This mends such contacts by looking at the triangles around.
#pragma once

#include "collision/convex/contact_patch.hpp"
#include "collision/leaves/candidates.hpp"

namespace hazumi {

/// Takes a patch between a triangle, which is `pair.a`, and a body whose middle is at `center` in the mesh's frame.
/// A contact that the surface cannot really make is moved to the triangle's face, if that can be done.
Validity correctInternalEdge(const TriangleMesh& mesh, Index triangle, const Vec3& center, const ConvexPair& pair,
                             ContactPatch& patch);

}  // namespace hazumi
