// An upright capsule or a ball against a triangle, in closed form. A character on a mesh asks this dozens of times in
// a step, and the general search for nearest points takes several times as long.
#pragma once

#include <array>

#include "collision/query_leaves.hpp"

namespace hazumi {

/// As `nearestTo`, for corners in the shape's own axes and their unit `normal`. It is null if the capsule's core
/// touches the triangle, or if that has no area.
std::optional<SurfacePoint> nearestOnTriangle(const PlacedConvex& shape, const std::array<Vec3, 3>& corners,
                                              const Vec3d& normal);

}  // namespace hazumi
