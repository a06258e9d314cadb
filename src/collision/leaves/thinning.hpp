// A large flat face on a fine, rough mesh is near thousands of triangles, but can rest only on the highest. So the face
// is divided into a grid, and in each cell the triangles that lie lower than its highest are passed over.
#pragma once

#include "collision/leaves/triangle_search.hpp"

namespace hazumi {

/// Marks those triangles as settled. It does nothing where there are few, or the piece turns no face to them.
void thinOutUnderFace(const TriangleSearch& search, std::span<NearTriangle> near);

}  // namespace hazumi
