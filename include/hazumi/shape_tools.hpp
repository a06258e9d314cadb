// Things to do with a shape outside a world.
#pragma once

#include <cstdint>
#include <vector>

#include "hazumi/result.hpp"
#include "hazumi/shape.hpp"

namespace hazumi {

/// Convex pieces that stand for a solid mesh, within its `tolerance`: a value for `Mesh::pieces`.
Result<std::vector<Hull>> decompose(const Mesh& mesh);

/// Triangles for drawing.
struct Surface {
    std::vector<Vec3> vertices{};
    std::vector<Vec3> normals{};           ///< one for each vertex: smooth where the shape is round
    std::vector<std::uint32_t> indices{};  ///< three for each triangle, counter-clockwise from outside
};

/// The surface of any shape. A plane is drawn 1 km wide.
Result<Surface> triangulate(const Shape& shape);

}  // namespace hazumi
