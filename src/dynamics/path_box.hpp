// The box around a body's path.
#pragma once

#include "dynamics/path.hpp"
#include "shapes/outline.hpp"

namespace hazumi {

template <class Real>
struct PathBox {
    Vector3<Real> low;  // m, in the world
    Real unused{};
    Vector3<Real> high;
    Real unusedToo{};
};

/// All that a body can come within `margin` m of in the next `duration` s. `outline` is that of its geometry.
template <class Real>
HAZUMI_INLINE PathBox<Real> boxAroundPath(const Sizes<Real>& sizes, const Outline<Real>& outline,
                                          const BodyPose<Real>& pose, const Velocity<Real>& velocity, Real duration,
                                          Real margin) {
    const Outline<Real> own = outline.scaledAbout(sizes.scale, sizes.localCenter);
    const Real swing = length(swingOf(pose, velocity.angular)) * duration * sizes.turnRadius;  // m
    const Vector3<Real> center = rotate(pose.rotation, own.center), half = own.halfSizeAt(pose.rotation);
    const Vector3<Real> ball = splat(sizes.outerRadius);  // it holds the body at any rotation
    const Vector3<Real> way = velocity.linear * duration, zero;
    const Vector3<Real> below = max(center - half - splat(swing), -ball) - splat(margin) + min(way, zero);
    const Vector3<Real> above = min(center + half + splat(swing), ball) + splat(margin) + max(way, zero);

    // Rounded outward, which far from the origin matters.
    const Vector3<Real> low = pose.coarse + (pose.fine + below), high = pose.coarse + (pose.fine + above);
    const Real ulp(1.2e-7f);
    return {.low = low - abs(low) * ulp, .high = high + abs(high) * ulp};
}

}  // namespace hazumi
