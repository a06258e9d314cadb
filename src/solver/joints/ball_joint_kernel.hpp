// Ball joints with no limit, spring or motor, of which nets and cloth are made. They follow the scheme of
// joint_kernel.hpp, but their three rows are the world's axes, so there is nothing to measure but the gap.
#pragma once

#include "solver/joints/joint_kernel.hpp"

namespace hazumi {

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

/// A ball joint, however it is solved.
template <class Real>
struct BallJoint : JointLanes<Real> {
    JointEnd<Real> endA, endB;
    Vector3<Real> wanted;                // m/s of a's anchor against b's, in the next push
    Vector3<Real> impulse;               // N s on a in this substep
    Vector3<Real> owedSpinA, owedSpinB;  // rad/s; as the owed moments of RowJoints
    Vector3<Real> total;                 // N s in the step so far
    Vector3<Real> localArmA, localArmB;

    HAZUMI_INLINE void begin(const KernelContext& context, const LinkLanes<Real>& links) {
        this->name(context.joints, links);
        localArmA = this->mount(0).arm;
        localArmB = this->mount(1).arm;
        const JointLoad<Real> last = this->load();
        this->rate(last, context.duration);
        impulse = last.heldForce * Real(context.substep);
        total = this->struck(context.duration).linear;
        endA.arm = endB.arm = {};
    }

    HAZUMI_INLINE void warmStart(const KernelContext& /*context*/, Velocity<Real>& a, Velocity<Real>& b) {
        apply(impulse, a, b);
        owedSpinA = owedSpinB = {};
    }

    /// Returns the velocity of a's anchor against b's for each unit of impulse.
    HAZUMI_INLINE Symmetric3<Real> aim(const KernelContext& context, const Posture<Real>& a, const Posture<Real>& b) {
        const Vector3<Real> oldArmA = endA.arm, oldArmB = endB.arm;
        endA = {rotate(a.rotation, localArmA), a.inverseMass, a.inverseInertia};
        endB = {rotate(b.rotation, localArmB), b.inverseMass, b.inverseInertia};
        owedSpinA = endA.inverseInertia * cross(endA.arm - oldArmA, impulse);
        owedSpinB = endB.inverseInertia * cross(endB.arm - oldArmB, impulse);

        const Vector3<Real> gap = this->centers + (a.shift - b.shift) + (endA.arm - endB.arm);
        const Real rate = min(this->biasRate, Real(maxMendingSpeed) / max(maxComponent(abs(gap)), Real(1e-9f)));
        wanted = bendOf(b, endB.arm, context.substep) - bendOf(a, endA.arm, context.substep) - gap * rate;
        return mobilityOf(endA) + mobilityOf(endB);
    }

    HAZUMI_INLINE void apply(const Vector3<Real>& amount, Velocity<Real>& a, Velocity<Real>& b) const {
        a.linear += scaled(endA.inverseMass, amount);
        a.angular += endA.inverseInertia * cross(endA.arm, amount);
        b.linear -= scaled(endB.inverseMass, amount);
        b.angular -= endB.inverseInertia * cross(endB.arm, amount);
    }
};

/// Ball joints that are swept one after another.
template <class Real>
struct BallJointBatch : BallJoint<Real> {
    Factored3<Real> mass;
    Real compliance;  // 1/kg

    HAZUMI_INLINE void prepare(const KernelContext& context, const LinkLanes<Real>& links) {
        this->begin(context, links);
        factor(context);
    }

    HAZUMI_INLINE void push(const KernelContext& /*context*/, Velocity<Real>& a, Velocity<Real>& b) {
        a.angular += this->owedSpinA;
        b.angular -= this->owedSpinB;
        solve(this->wanted - this->impulse * compliance, this->massScale, a, b);
    }

    HAZUMI_INLINE void relax(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
        factor(context);
        solve({}, Real(1.0f), a, b);
        this->total += this->impulse;
    }

    HAZUMI_INLINE void store(const KernelContext& context, const LinkLanes<Real>& links, Notice*& notices) const {
        this->keep(context, links, {this->impulse, {}}, {this->total, {}}, length(this->localArmA),
                   length(this->localArmB), notices);
    }

private:
    void factor(const KernelContext& context) {
        const Posture<Real> a = this->bodyA.posture(), b = this->bodyB.posture();
        const Symmetric3<Real> mobility = this->aim(context, a, b);
        compliance = maxComponent(a.inverseMass + b.inverseMass) * Real(context.joints.give * wideFirmness) +
                     (mobility.xx + mobility.yy + mobility.zz) * Real(roundingShare);
        mass = Factored3<Real>::of(mobility + Symmetric3<Real>{compliance, compliance, compliance});
    }

    /// Keeps a `share` of the impulse that would give that velocity.
    HAZUMI_INLINE void solve(const Vector3<Real>& velocity, Real share, Velocity<Real>& a, Velocity<Real>& b) {
        const Vector3<Real> passing = this->endA.velocity(a) - this->endB.velocity(b);
        Vector3<Real> sum = (this->impulse + mass.solve(velocity - passing)) * share;
        if (this->breakable) sum *= this->rating.bearableShare({this->total, {}}, {sum, {}});
        this->apply(sum - this->impulse, a, b);
        this->impulse = sum;
    }
};

}  // namespace hazumi
