// The distance between any two convex shapes, by the method of Gilbert, Johnson and Keerthi (1988).
//
// It is the distance from the origin to their Minkowski difference (see simplex.hpp). Let v be the point of a simplex
// inside the difference that is nearest to the origin, and w the difference's support point along -v. Then
//
//     dot(w, v) / |v|  <=  distance  <=  |v|.
//
// Each iteration adds w to the simplex, which brings the two bounds closer. If the simplex comes to hold the origin,
// the shapes overlap, and EPA takes over.
#pragma once

#include "collision/convex/convex.hpp"
#include "math/matrix_transform.hpp"

namespace hazumi {

/// How two shapes stand to each other, in the frame of the first.
struct ClosestPoints {
    float distance = 0;   // m; where they overlap, minus the least shift that parts them
    Vec3 normal;          // of unit length, from a to b
    Vec3 pointA, pointB;  // m; on the surfaces, `distance` apart along the normal
};

/// The nearest points of a and b, or the deepest. Neither may be a plane.
///
/// The search stops as soon as they are known to be over `maxDistance` apart. Then `distance` is only the gap along
/// `normal`, which is more than maxDistance and no more than the true distance, and the points are rough.
ClosestPoints findClosestPoints(const Convex& a, const Convex& b, const MatrixTransform& bInA,
                                float maxDistance = infinity);

/// The gap between a and b along a unit axis in a's frame, which points from a to b. Negative for an overlap.
inline float gapAlong(const Convex& a, const Convex& b, const MatrixTransform& bInA, const Vec3& axis) {
    return dot(axis, bInA.position) - extent(a, axis) - extent(b, unrotate(bInA, -axis));
}

}  // namespace hazumi
