// Rays, casts and distances against one collider, as it stands at time 0.
// Convex pieces are solid. A mesh is only its triangles, and is met from either side.
#pragma once

#include <optional>

#include "base/array.hpp"
#include "collision/collider.hpp"
#include "collision/manifold.hpp"

namespace hazumi {

/// Which pieces a query sees.
struct PieceFilter {
    std::uint64_t mask = ~std::uint64_t{0};
    bool sensors = false;
    bool mayLeave = false;  // a cast passes out of the leaves that it starts in, unless it is a shape that goes deeper
};

struct SurfacePoint {
    Leaf leaf;
    Vec3 point;          // m, on the target, from the same origin as its pose
    Vec3 normal;         // out of the target
    float distance = 0;  // m; 0 from inside a solid piece
};

/// Whether a point, from the same origin as the pose, is inside any piece. A mesh counts if it is closed.
bool containsPoint(const Collider& target, Vec3 point, bool onlyDryParts = false);

/// `direction` is of unit length. A ray that starts inside a piece hits at its origin, with a normal against it.
std::optional<SurfacePoint> castRay(const Collider& target, PieceFilter filter, Vec3 origin, Vec3 direction,
                                    float maxDistance);

/// Moves `shape` along the unit `direction` without turning it. Here and below, `shape` has only convex pieces.
std::optional<SurfacePoint> castShape(const Collider& target, PieceFilter filter, const Collider& shape, Vec3 direction,
                                      float maxDistance);

/// These two append a hit for each leaf in the way, in no order. The ray starts at the origin. For a leaf that the
/// shape starts in, the distance is minus the depth.
void castRayThrough(const Collider& target, PieceFilter filter, Vec3 direction, float maxDistance,
                    Array<SurfacePoint>& hits);
void castShapeThrough(const Collider& target, PieceFilter filter, const Collider& shape, Vec3 direction,
                      float maxDistance, Array<SurfacePoint>& hits);

std::optional<SurfacePoint> closestPoint(const Collider& target, PieceFilter filter, Vec3 point, float maxDistance);

/// Appends each part of the target that the shape overlaps, once and in rising order, by the lowest of its leaves
/// that does.
void findOverlaps(const Collider& target, PieceFilter filter, const Collider& shape, Array<Leaf>& leaves);

}  // namespace hazumi
