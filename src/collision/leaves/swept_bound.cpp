#include "collision/leaves/swept_bound.hpp"

namespace hazumi {

SweptBound::SweptBound(const ShapeSweep& sweep, const RelativeMotion& motion) {
    const Convex& shape = sweep.b.shape;
    OrientedBox own{.center = {}, .halfSize = {0, shape.halfHeight, 0}};
    if (shape.kind == ConvexKind::Hull)
        own = {shape.hull->box.center * shape.scale, shape.hull->box.axes, shape.hull->box.halfSize * shape.scale};
    else
        (shape.kind == ConvexKind::Cylinder ? discRadius : rounding) = max(shape.radius, shape.topRadius);
    box = {transform(sweep.atStart, own.center), sweep.atStart.rotation * own.axes, own.halfSize};
    if (motion.duration() == 0) return;

    // Grow the box until it also holds the leaf as it is turned at the end. A tilted disc stays within its old radius.
    const Mat3 turn = transposed(box.axes) * (sweep.atEnd().rotation * own.axes);
    box.halfSize = max(box.halfSize, Mat3{abs(turn.x), abs(turn.y), abs(turn.z)} * own.halfSize);
    box.halfSize.y += discRadius * sqrt(square(turn.y.x) + square(turn.y.z));
    halfShift = (transform(sweep.atEnd(), own.center) - box.center) * 0.5f;
    box.center += halfShift;

    const Vec3 center = transform(sweep.b.frame, own.center);
    const float radius = sqrt(lengthSquared(own.halfSize) + square(discRadius));
    stray = motion.strayOf(center, radius);
    rounding +=
        min(stray, motion.strayOf(center, 0) + radius);  // no turn takes a point farther than that from the middle
}

Vec3 SweptBound::halfSizeInFrame() const {
    const Mat3& axes = box.axes;
    const Vec3 flat = Mat3{abs(axes.x), abs(axes.y), abs(axes.z)} * box.halfSize + splat(rounding);
    if (discRadius == 0) return flat;
    const Vec3 squares = scaled(axes.x, axes.x) + scaled(axes.z, axes.z);
    return flat + Vec3{sqrt(squares.x), sqrt(squares.y), sqrt(squares.z)} * discRadius;
}

}  // namespace hazumi
