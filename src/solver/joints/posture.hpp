// A jointed body as its joints see it. Contacts keep their Jacobians for a whole step, but a joint is aimed anew in
// each substep, so the bodies that it holds (its members) carry their rotation and inertia along with them.
#pragma once

#include "dynamics/body.hpp"
#include "dynamics/joint.hpp"
#include "solver/softness.hpp"

namespace hazumi {

template <class Real>
struct Posture {
    Quaternion<Real> rotation;
    Vector3<Real> shift;              // m since the start of the step
    Vector3<Real> inverseMass;        // 1/kg
    Symmetric3<Real> inverseInertia;  // 1/(kg m^2)
    Vector3<Real> spin;               // rad/s; what its joints allowed it lately, and so are likely to again
    Vector3<Real> spinRate;           // rad/s^2 by which that changes with no torque
    Real guided{};                    // 1 if a joint holds its rotation, as a hinge does
    Real unused{};
};

template <class Real>
struct PrincipalInertia {
    Quaternion<Real> axes;
    Vector3<Real> moments{Real(1.0f), Real(1.0f), Real(1.0f)};  // kg m^2
    Real tumbles{};                                             // 1 if its spin changes as it turns
};

struct Member {
    Position center;  // m, at the start of the step
    Movement* movement = nullptr;
    Velocity<float>* unforced = nullptr;  // of its Drive
    PrincipalInertia<float> inertia;
};

/// What the joints' kernels share. Their links name members, not bodies.
struct JointContext {
    Joint* joints = nullptr;
    JointRow* rows = nullptr;
    const float* splits = nullptr;  // for each joint: see `splitOf`
    const Member* members = nullptr;
    Posture<float>* postures = nullptr;
    Softness swept;           // of the joints that sweeps solve only roughly
    float exactBiasRate = 0;  // 1/s: the speed at which the others undo an error, for each unit of it
    float give = 0;           // the compliance of their rigid rows, as a share of the inverse mass that these move
};

/// A spin of over a radian in a substep says little of where an arm will be, so only this share of it is trusted.
template <class Real>
HAZUMI_INLINE Real trustIn(const Vector3<Real>& spin, float substep) {
    return Real(1.0f) / max(lengthSquared(spin) * Real(substep * substep), Real(1.0f));
}

/// How far the tip of an arm falls from its tangent in a substep at a steady spin, divided by the substep. In m/s.
template <class Real>
HAZUMI_INLINE Vector3<Real> arcOf(const Vector3<Real>& spin, const Vector3<Real>& arm, float substep) {
    const Vector3<Real> tangent = cross(spin, arm);
    const Real turnSquared = lengthSquared(spin) * Real(substep * substep);
    const Vector3<Real> inward = cross(spin, tangent) * (Real(1.0f) - turnSquared * Real(1.0f / 12));
    return inward * Real(substep / 2) - tangent * (turnSquared * Real(1.0f / 6));
}

/// Likewise, at the spin that the body is likely to have.
template <class Real>
HAZUMI_INLINE Vector3<Real> bendOf(const Posture<Real>& body, const Vector3<Real>& arm, float substep) {
    return arcOf(body.spin, arm, substep) + cross(body.spinRate, arm) * Real(substep / 2);
}

/// By how much that was wrong, now that the body is to turn at `spin`.
///
/// The likely spin is that of the substep before. Where a chain whips, the gaps that this lag leaves are mended in step
/// with its swing, which pumps energy in. So chains and trees are solved a second time, for this error.
template <class Real>
HAZUMI_INLINE Vector3<Real> arcError(const Vector3<Real>& likely, const Vector3<Real>& spin, const Vector3<Real>& arm,
                                     float substep) {
    return arcOf(spin * trustIn(spin, substep), arm, substep) - arcOf(likely, arm, substep);
}

}  // namespace hazumi
