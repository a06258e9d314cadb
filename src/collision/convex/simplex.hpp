// The Minkowski difference of two convex cores, and simplices in it. The difference is the set of all b - a, for points
// a and b of the two shapes. It holds the origin if they overlap. Otherwise its point nearest to the origin is the
// shortest way from a to b. It is never built, as its support function follows from theirs:
//
//     support(d) = support of b (d) - support of a (-d).
//
// The arithmetic is in doubles. A die on a large slab makes triangles ten thousand times longer than they are wide,
// and in floats their normals would be noise.
#pragma once

#include "collision/convex/convex.hpp"
#include "math/matrix_transform.hpp"

namespace hazumi {

struct SupportPoint {
    Vec3d position;  // b - a
    Vec3 onA;
};

struct MinkowskiDifference {
    const Convex& a;
    const Convex& b;
    const MatrixTransform& bInA;

    /// m; distances are found to within this.
    [[nodiscard]] double tolerance() const { return 1e-6 * max(min(a.outerRadius, b.outerRadius), 1e-2f); }

    [[nodiscard]] SupportPoint support(const Vec3d& direction) const {
        const Vec3 along = toFloat(direction);
        const Vec3 onA = coreSupport(a, -along);
        const Vec3 arm = rotate(bInA, coreSupport(b, unrotate(bInA, along)));
        return {toDouble(arm) + (toDouble(bInA.position) - toDouble(onA)), onA};
    }
};

/// A point, segment, triangle or tetrahedron, and a point in it given by a weight for each corner.
struct Simplex {
    SupportPoint corners[4];
    double weights[4] = {1, 0, 0, 0};
    int count = 0;

    /// Returns its point nearest to the origin, and keeps only the corners that this needs: all four if the origin is
    /// inside.
    Vec3d shrinkTowardOrigin();

    /// The point of shape a that the weights stand for.
    [[nodiscard]] Vec3 pointOnA() const;
};

}  // namespace hazumi
