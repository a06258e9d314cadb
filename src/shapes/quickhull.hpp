// The convex hull of some points, as triangles.
#pragma once

#include <optional>
#include <vector>

#include "shapes/affine.hpp"

namespace hazumi {

struct TriangleHull {
    std::vector<Vec3d> points;
    std::vector<Triangle> triangles;
    std::vector<Triangle> neighbours;  // the triangle past each edge; edge k runs from corner k to the next
    std::vector<Vec3d> normals;        // sound even for slivers, whose own corners may say otherwise
    double thickness = 0;              // m; within a small factor of the least width
    Vec3d flatSide;                    // m, from the plane of flat points to one side of their plate; zero for others
};

/// Takes in the point that stands out farthest, until none stands out more than `slack` m or there are `maxVertices`.
/// Points in one plane are given a thickness of a thousandth of their extent. Points on one line have no hull.
std::optional<TriangleHull> quickhull(std::span<const Vec3d> points, Index maxVertices, double slack = 0);

}  // namespace hazumi
