// Ball joints with no limit, spring or motor, of which nets and cloth are made. They follow the scheme of
// joint_kernel.hpp, but their three rows are the world's axes, so there is nothing to measure but the gap.
#pragma once

#include "solver/joints/joint_kernel.hpp"

namespace hazumi {

/// A symmetric 3 by 3 matrix as L D L^T, which stays accurate for a small body on a long arm.
template <class Real>
struct Factored3 {
    Vector3<Real> inversePivots;
    Real yx, zx, zy;

    HAZUMI_INLINE static Factored3 of(const Symmetric3<Real>& k) {
        const Real x = inverseOrZero(k.xx), yx = k.xy * x, zx = k.xz * x;
        const Real y = inverseOrZero(k.yy - yx * k.xy), rest = k.yz - zx * k.xy, zy = rest * y;
        return {{x, y, inverseOrZero(k.zz - zx * k.xz - zy * rest)}, yx, zx, zy};
    }

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> solve(const Vector3<Real>& v) const {
        const Real forwardY = v.y - yx * v.x;
        const Real z = (v.z - zx * v.x - zy * forwardY) * inversePivots.z, y = forwardY * inversePivots.y - zy * z;
        return {v.x * inversePivots.x - yx * y - zx * z, y, z};
    }
};

/// The velocity of the arm's tip for each unit of impulse on it: 1 / m - [r]x I^-1 [r]x.
template <class Real>
HAZUMI_INLINE Symmetric3<Real> mobilityOf(const JointEnd<Real>& end) {
    const Vector3<Real>& r = end.arm;
    const Symmetric3<Real>& w = end.inverseInertia;
    const Vector3<Real> wx{w.xx, w.xy, w.xz}, wy{w.xy, w.yy, w.yz}, wz{w.xz, w.yz, w.zz};
    const Vector3<Real> x = cross(wy * r.z - wz * r.y, r), y = cross(wz * r.x - wx * r.z, r),
                        z = cross(wx * r.y - wy * r.x, r);
    return {x.x + end.inverseMass.x, y.y + end.inverseMass.y, z.z + end.inverseMass.z, x.y, x.z, y.z};
}

template <class Real>
struct BallJointBatch : JointLanes<Real> {
    JointEnd<Real> endA, endB;
    Factored3<Real> mass;
    Real compliance;                     // 1/kg
    Vector3<Real> wanted;                // m/s of a's anchor against b's, in the next push
    Vector3<Real> impulse;               // N s on a in this substep
    Vector3<Real> owedSpinA, owedSpinB;  // rad/s; as the owed moments of RowJoints
    Vector3<Real> total;                 // N s in the step so far
    Vector3<Real> localArmA, localArmB;

    HAZUMI_INLINE void prepare(const KernelContext& context, const LinkLanes<Real>& links) {
        this->name(context.joints, links);
        localArmA = this->mount(0).arm;
        localArmB = this->mount(1).arm;
        const JointLoad<Real> load = this->load();
        this->rate(load, context.duration);
        impulse = load.heldForce * Real(context.substep);
        total = this->struck(context.duration).linear;
        owedSpinA = owedSpinB = {};
        aim(context);
    }

    HAZUMI_INLINE void warmStart(const KernelContext& /*context*/, Velocity<Real>& a, Velocity<Real>& b) {
        apply(impulse, a, b);
        owedSpinA = owedSpinB = {};
    }

    HAZUMI_INLINE void push(const KernelContext& /*context*/, Velocity<Real>& a, Velocity<Real>& b) {
        a.angular += owedSpinA;
        b.angular -= owedSpinB;
        solve(wanted - impulse * compliance, this->massScale, a, b);
    }

    HAZUMI_INLINE void relax(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
        const Vector3<Real> oldArmA = endA.arm, oldArmB = endB.arm;
        aim(context);
        owedSpinA = endA.inverseInertia * cross(endA.arm - oldArmA, impulse);
        owedSpinB = endB.inverseInertia * cross(endB.arm - oldArmB, impulse);
        solve({}, Real(1.0f), a, b);
        total += impulse;
    }

    HAZUMI_INLINE void store(const KernelContext& context, const LinkLanes<Real>& links, Notice*& notices) const {
        this->keep(context, links, {impulse, {}}, {total, {}}, length(localArmA), length(localArmB), notices);
    }

private:
    HAZUMI_INLINE void aim(const KernelContext& context) {
        const Posture<Real> a = this->bodyA.posture(), b = this->bodyB.posture();
        endA = {rotate(a.rotation, localArmA), a.inverseMass, a.inverseInertia};
        endB = {rotate(b.rotation, localArmB), b.inverseMass, b.inverseInertia};

        const Symmetric3<Real> mobility = mobilityOf(endA) + mobilityOf(endB);
        compliance = maxComponent(a.inverseMass + b.inverseMass) * Real(context.joints.give * wideFirmness) +
                     (mobility.xx + mobility.yy + mobility.zz) * Real(roundingShare);
        mass = Factored3<Real>::of(mobility + Symmetric3<Real>{compliance, compliance, compliance});

        const Vector3<Real> gap = this->centers + (a.shift - b.shift) + (endA.arm - endB.arm);
        const Real rate = min(this->biasRate, Real(maxMendingSpeed) / max(maxComponent(abs(gap)), Real(1e-9f)));
        wanted = bendOf(b, endB.arm, context.substep) - bendOf(a, endA.arm, context.substep) - gap * rate;
    }

    HAZUMI_INLINE void apply(const Vector3<Real>& amount, Velocity<Real>& a, Velocity<Real>& b) const {
        a.linear += scaled(endA.inverseMass, amount);
        a.angular += endA.inverseInertia * cross(endA.arm, amount);
        b.linear -= scaled(endB.inverseMass, amount);
        b.angular -= endB.inverseInertia * cross(endB.arm, amount);
    }

    /// Keeps a `share` of the impulse that would give that velocity.
    HAZUMI_INLINE void solve(const Vector3<Real>& velocity, Real share, Velocity<Real>& a, Velocity<Real>& b) {
        Vector3<Real> sum = (impulse + mass.solve(velocity - (endA.velocity(a) - endB.velocity(b)))) * share;
        if (this->breakable) sum *= this->rating.bearableShare({total, {}}, {sum, {}});
        apply(sum - impulse, a, b);
        impulse = sum;
    }
};

}  // namespace hazumi
