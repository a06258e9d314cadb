// A simple solid that holds a convex leaf all through a sweep, for ruling out triangles four at a time.
//
// It is the leaf's outline (shapes/outline.hpp), swept along the segment on which it moves. That adds
// |dot(halfShift, n)| to its reach along a unit direction n, and is exact for a box, cylinder, capsule or sphere that
// does not turn. An axis-aligned box around a long, slanted shape would hold many times as many triangles.
#pragma once

#include "collision/sweep.hpp"

namespace hazumi {

struct SweptBound {
    /// For the sweep's second leaf, in the frame of its first.
    SweptBound(const ShapeSweep& sweep, const RelativeMotion& motion);

    [[nodiscard]] HAZUMI_INLINE Float4 radiusAlong(const Vec3x4& direction) const {
        const Vec3x4 own{dot(direction, inEveryLane(box.axes.x)), dot(direction, inEveryLane(box.axes.y)),
                         dot(direction, inEveryLane(box.axes.z))};
        const Float4 flat =
            dot(abs(own), inEveryLane(box.halfSize)) + abs(dot(direction, inEveryLane(halfShift))) + rounding;
        return discRadius > 0 ? flat + sqrt(square(own.x) + square(own.z)) * discRadius : flat;
    }

    /// m; half its size along the frame's axes, without the shift.
    [[nodiscard]] Vec3 halfSizeInFrame() const;

    /// m; half its size along its own axes.
    [[nodiscard]] Vec3 ownHalfSize() const {
        return box.halfSize + Vec3{discRadius, 0, discRadius} + splat(rounding) + abs(transposed(box.axes) * halfShift);
    }

    OrientedBox box;                     // halfway along, with the axes that the leaf has at the start
    float discRadius = 0, rounding = 0;  // m
    Vec3 halfShift;                      // m
    float stray = 0;                     // m; how far the leaf can leave the straight way. Part of the rounding
};

}  // namespace hazumi
