// Polygons in space: cutting them up, and measuring to them.
#pragma once

#include "shapes/affine.hpp"

namespace hazumi {

/// A polygon of more corners is taken to be convex, since the search for ears would be slow.
inline constexpr Index mostPolygonCorners = 4096;

/// Appends `corners.size() - 2` triangles. The polygon may be concave, and need not be quite flat.
void triangulatePolygon(std::span<const Vec3d> points, std::span<const Index> corners,
                        std::vector<Triangle>& triangles);

/// The part of a convex polygon inside the half-space, which may be nothing. Corners within `tolerance` m of the plane
/// count as on it, so that rounding cuts off no slivers.
std::vector<Vec3d> clipPolygon(std::span<const Vec3d> corners, const HalfSpace& kept, double tolerance);

double distanceToTriangle(std::span<const Vec3d> points, const Triangle& triangle, const Vec3d& point);

}  // namespace hazumi
