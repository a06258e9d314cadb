// The path along which a body is swept, and on which its contacts are foreseen: from its pose at its clock, a
// straight line at a steady spin.
#pragma once

#include "dynamics/body.hpp"

namespace hazumi {

/// The part of a spin that moves the body's surface. An arrow may spin a hundred times faster about its length than
/// it tumbles. A steady turn about that whole spin would swing its tip round a tiny cone, though the tip really goes
/// on as if there were no such spin at all.
template <class Real>
HAZUMI_INLINE Vector3<Real> swingOf(const BodyPose<Real>& pose, const Vector3<Real>& spin) {
    return across(spin, rotate(pose.rotation, pose.axis));
}

/// A rotation that puts the body's surface where it is at `time`, in s into the step.
template <class Real>
HAZUMI_INLINE Quaternion<Real> rotationAt(const BodyPose<Real>& pose, const Velocity<Real>& velocity, Real time) {
    return rotationBy(swingOf(pose, velocity.angular) * (time - pose.clock)) * pose.rotation;
}

/// From a's centre of mass to b's at `time`, in m.
template <class Real>
HAZUMI_INLINE Vector3<Real> betweenAt(const BodyPose<Real>& a, const Velocity<Real>& velocityA, const BodyPose<Real>& b,
                                      const Velocity<Real>& velocityB, Real time) {
    return between(a, b) + (velocityB.linear * (time - b.clock) - velocityA.linear * (time - a.clock));
}

}  // namespace hazumi
