#include "collision/relative_motion.hpp"

namespace hazumi {
namespace {

/// The level does not turn, which saves half the arithmetic for most pairs.
HAZUMI_INLINE Transform poseOf(const Collider& collider, float time) {
    if (collider.angularVelocity != Vec3{}) return collider.poseAt(time);
    return {collider.pose.position + collider.velocity * time, collider.pose.rotation};
}

}  // namespace

MatrixTransform relativePoseAt(const Collider& viewer, const Collider& mover, float time) {
    if (time == 0) return toMatrixTransform(relative(viewer.pose, mover.pose));
    return toMatrixTransform(relative(poseOf(viewer, time), poseOf(mover, time)));
}

AccelerationBound::AccelerationBound(const Collider& viewer, const Collider& mover, float end) {
    const Vec3 &frameSpin = viewer.angularVelocity, &spin = mover.angularVelocity;
    perArm_ = lengthSquared(spin);
    perRadius_ = lengthSquared(spin - frameSpin);
    if (frameSpin == Vec3{}) return;

    const float frameRate = length(frameSpin), drift = length(mover.velocity - viewer.velocity);
    const float distance = length(mover.pose.position - viewer.pose.position) + drift * end;
    atCenter_ = square(frameRate) * distance + 2 * frameRate * drift;
    perArm_ = square(frameRate + length(spin));
    perRadius_ += length(cross(frameSpin, spin));  // the viewer sees the axis of the spin wander
}

RelativeMotion motionOf(const Collider& viewer, const Collider& mover, const SweepInterval& interval) {
    const MatrixTransform atStart = relativePoseAt(viewer, mover, interval.start);
    return {viewer,
            mover,
            interval,
            atStart,
            interval.end > interval.start ? relativePoseAt(viewer, mover, interval.end) : atStart,
            {viewer, mover, interval.end}};
}

PairMotion::PairMotion(const Collider& a, const Collider& b, const SweepInterval& interval)
    : bFromA(motionOf(a, b, interval)),
      aFromB{b, a, interval, inverse(bFromA.atStart), inverse(bFromA.atEnd), {b, a, interval.end}} {}

}  // namespace hazumi
