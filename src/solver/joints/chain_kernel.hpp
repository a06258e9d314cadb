// Solves chains of ball joints exactly, with one chain in each lane.
//
// Joint k holds the bodies k and k + 1, so J M^-1 J^T has 3 by 3 blocks on three diagonals: K_k for each joint, and
// -C_k between it and the next, where C_k is the velocity of the next anchor for each unit of impulse on this one.
// Thomas's algorithm solves that in one pass down the chain and one back, for the speeds r that are to be mended:
//
//     G_k = D_k^-1 C_k^T,    D_k+1 = K_k+1 - C_k G_k,    y_k+1 = r_k+1 + G_k^T y_k,    P_k = D_k^-1 y_k + G_k P_k+1
#pragma once

#include "solver/joints/ball_joint_kernel.hpp"

namespace hazumi {

/// Its body a is the earlier in the chain, whichever that is in its record.
template <class Real>
struct ChainJoint : BallJoint<Real> {
    ChainTraits<Real> traits;
    Factored3<Real> mass;   // D
    Matrix3<Real> passing;  // G
    Vector3<Real> carried;  // y
    Vector3<Real> likelySpinA, likelySpinB;
    Velocity<Real> velocityA;  // while the chain is being solved

    HAZUMI_INLINE void prepare(const KernelContext& context, const LinkLanes<Real>& links,
                               const ChainTraits<float>* own) {
        this->begin(context, links);
        traits =
            gather<ChainTraits, Real>([&](int lane) { return own + (lane < links.count ? lane : links.count - 1); });
        const auto flipped = traits.sign < Real(0.0f);
        for (int lane = 0; lane < laneCount<Real>; ++lane) {
            const Link& link = links[lane];
            if ((laneBits(flipped) >> lane & 1) == 0) continue;
            this->bodyA.name(context.joints, lane, link.b, link.movesB);
            this->bodyB.name(context.joints, lane, link.a, link.movesA);
        }
        const Vector3<Real> first = this->localArmA;
        this->localArmA = select(flipped, this->localArmB, first);
        this->localArmB = select(flipped, first, this->localArmB);
        this->centers *= traits.sign;
        this->impulse *= traits.sign;
        this->total *= traits.sign;
    }

    HAZUMI_INLINE void store(const KernelContext& context, const LinkLanes<Real>& links) const {
        const auto flipped = traits.sign < Real(0.0f);
        const Real armA = length(this->localArmA), armB = length(this->localArmB);
        Notice* unbreakable = nullptr;
        this->keep(context, links, {this->impulse * traits.sign, {}}, {this->total * traits.sign, {}},
                   select(flipped, armB, armA), select(flipped, armA, armB), unbreakable);
    }

    [[nodiscard]] HAZUMI_INLINE Real compliance(const KernelContext& context) const {
        return traits.inverseMass * Real(context.joints.give);
    }

    /// Of a's anchor against b's.
    [[nodiscard]] HAZUMI_INLINE Vector3<Real> speed(const Velocity<Real>& b) const {
        return this->endA.velocity(velocityA) - this->endB.velocity(b);
    }

    /// Finds G, and returns C G: what this joint takes from the mobility of the next, whose end is on the same body.
    HAZUMI_INLINE Symmetric3<Real> passOn(const JointEnd<Real>& next) {
        const Real zero(0.0f), one(1.0f);
        const auto rowOfC = [&](const Vector3<Real>& axis) {
            return scaled(next.inverseMass, axis) + cross(next.inverseInertia * cross(next.arm, axis), this->endB.arm);
        };
        const Vector3<Real> x = rowOfC({one, zero, zero}), y = rowOfC({zero, one, zero}), z = rowOfC({zero, zero, one});
        passing = {mass.solve(x), mass.solve(y), mass.solve(z)};
        return {dot(x, passing.x), dot(y, passing.y), dot(z, passing.z),
                dot(x, passing.y), dot(x, passing.z), dot(y, passing.z)};
    }
};

template <class Real>
class Chains {
public:
    static void prepare(const KernelContext& context, const ChainRun& run) {
        for (Index k = 0; k < run.length; ++k)
            jointsOf(run)[k].prepare(context, linksOf(run, k), run.traits + std::size_t{k} * run.count);
        factor(context, run);
    }

    static void warmStart(const KernelContext& context, const ChainRun& run) {
        ChainJoint<Real>* joints = jointsOf(run);
        Velocity<Real> last = load(run);
        for (Index k = 0; k < run.length; ++k)
            joints[k].warmStart(context, joints[k].velocityA, velocityB(run, k, last));
        unload(run, last);
    }

    static void push(const KernelContext& context, const ChainRun& run) {
        ChainJoint<Real>* joints = jointsOf(run);
        Velocity<Real> last = load(run);
        for (Index k = 0; k < run.length; ++k) {
            joints[k].velocityA.angular += joints[k].owedSpinA;
            velocityB(run, k, last).angular -= joints[k].owedSpinB;
        }
        for (Index k = 0; k < run.length; ++k) {
            ChainJoint<Real>& joint = joints[k];
            joint.carried =
                joint.wanted - joint.impulse * joint.compliance(context) - joint.speed(velocityB(run, k, last));
        }
        solve(run, last);

        for (Index k = 0; k < run.length; ++k) {
            ChainJoint<Real>& joint = joints[k];
            joint.carried =
                arcError(joint.likelySpinB, velocityB(run, k, last).angular, joint.endB.arm, context.substep) -
                arcError(joint.likelySpinA, joint.velocityA.angular, joint.endA.arm, context.substep);
        }
        solve(run, last);
        unload(run, last);
    }

    static void relax(const KernelContext& context, const ChainRun& run) {
        ChainJoint<Real>* joints = jointsOf(run);
        factor(context, run);
        Velocity<Real> last = load(run);
        for (Index k = 0; k < run.length; ++k) joints[k].carried = -joints[k].speed(velocityB(run, k, last));
        solve(run, last);
        unload(run, last);
        for (Index k = 0; k < run.length; ++k) joints[k].total += joints[k].impulse;
    }

    static void store(const KernelContext& context, const ChainRun& run) {
        for (Index k = 0; k < run.length; ++k) jointsOf(run)[k].store(context, linksOf(run, k));
    }

    static constexpr ChainKernels table{sizeof(ChainJoint<Real>), prepare, warmStart, push, relax, store};

private:
    HAZUMI_INLINE static ChainJoint<Real>* jointsOf(const ChainRun& run) {
        return reinterpret_cast<ChainJoint<Real>*>(run.room);
    }

    HAZUMI_INLINE static LinkLanes<Real> linksOf(const ChainRun& run, Index k) {
        return {run.links + std::size_t{k} * run.count, static_cast<int>(run.count)};
    }

    static void factor(const KernelContext& context, const ChainRun& run) {
        ChainJoint<Real>* joints = jointsOf(run);
        Posture<Real> a = joints[0].bodyA.posture();
        for (Index k = 0; k < run.length; ++k) {
            ChainJoint<Real>& joint = joints[k];
            const Posture<Real> b = joint.bodyB.posture();
            const Real compliance = joint.compliance(context);
            Symmetric3<Real> mobility = joint.aim(context, a, b) + Symmetric3<Real>{compliance, compliance, compliance};
            if (k > 0) mobility = mobility + joints[k - 1].passOn(joint.endA) * Real(-1.0f);
            joint.mass = Factored3<Real>::of(mobility);
            joint.likelySpinA = a.spin;
            joint.likelySpinB = b.spin;
            a = b;
        }
    }

    // Each joint holds the velocity of its body a. That of the last body is returned.
    static Velocity<Real> load(const ChainRun& run) {
        for (Index k = 0; k < run.length; ++k) jointsOf(run)[k].velocityA = jointsOf(run)[k].bodyA.velocity();
        return jointsOf(run)[run.length - 1].bodyB.velocity();
    }

    static void unload(const ChainRun& run, const Velocity<Real>& last) {
        for (Index k = 0; k < run.length; ++k) jointsOf(run)[k].bodyA.setVelocity(jointsOf(run)[k].velocityA);
        jointsOf(run)[run.length - 1].bodyB.setVelocity(last);
    }

    HAZUMI_INLINE static Velocity<Real>& velocityB(const ChainRun& run, Index k, Velocity<Real>& last) {
        return k + 1 < run.length ? jointsOf(run)[k + 1].velocityA : last;
    }

    // Changes each joint's speed by what it has in `carried`.
    static void solve(const ChainRun& run, Velocity<Real>& last) {
        ChainJoint<Real>* joints = jointsOf(run);
        for (Index k = 1; k < run.length; ++k)
            joints[k].carried += transposed(joints[k - 1].passing) * joints[k - 1].carried;
        Vector3<Real> change;
        for (Index k = run.length; k-- > 0;) {
            ChainJoint<Real>& joint = joints[k];
            const Vector3<Real> own = joint.mass.solve(joint.carried);
            change = k + 1 < run.length ? own + joint.passing * change : own;
            joint.apply(change, joint.velocityA, velocityB(run, k, last));
            joint.impulse += change;
        }
    }
};

}  // namespace hazumi
