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

/// How far the tip of an arm falls from its tangent in a substep, divided by the substep. In m/s.
template <class Real>
HAZUMI_INLINE Vector3<Real> bendOf(const Posture<Real>& body, const Vector3<Real>& arm, float substep) {
    const Vector3<Real> tangent = cross(body.spin, arm);
    const Real turnSquared = lengthSquared(body.spin) * Real(substep * substep);
    const Vector3<Real> inward = cross(body.spin, tangent) * (Real(1.0f) - turnSquared * Real(1.0f / 12));
    return (inward + cross(body.spinRate, arm)) * Real(substep / 2) - tangent * (turnSquared * Real(1.0f / 6));
}

}  // namespace hazumi
