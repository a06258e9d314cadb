// The joint constraint, for a batch of joints with one in each lane.
//
// A substep's first sweep finds the impulses that carry the bodies along the curve that the joint allows. Once they
// have moved, the joint is aimed anew, and the second sweep makes their velocities tangent to it. This is the RATTLE
// scheme (Andersen, 1983), which keeps a pendulum's energy.
#pragma once

#include "solver/body_lanes.hpp"
#include "solver/joints/joint_block.hpp"
#include "solver/joints/rating.hpp"

namespace hazumi {

/// The members on one side of a batch.
template <class Real>
struct MemberLanes {
    static constexpr int lanes = laneCount<Real>;
    const Posture<float>* postures[lanes];
    const Velocity<float>* from[lanes];
    Velocity<float>* to[lanes];
    Velocity<float> discarded;  // other threads read a body that the batch cannot move, so it must not be written to

    HAZUMI_INLINE void name(const JointContext& context, int lane, Index member, bool moves) {
        Velocity<float>* velocity = &context.members[member].movement->velocity;
        postures[lane] = &context.postures[member];
        from[lane] = velocity;
        to[lane] = moves ? velocity : &discarded;
    }

    [[nodiscard]] HAZUMI_INLINE Posture<Real> posture() const {
        return gather<Posture, Real>([&](int lane) { return postures[lane]; });
    }

    [[nodiscard]] HAZUMI_INLINE Velocity<Real> velocity() const {
        return gather<Velocity, Real>([&](int lane) { return from[lane]; });
    }

    HAZUMI_INLINE void setVelocity(const Velocity<Real>& velocity) const {
        scatter(velocity, [&](int lane) { return to[lane]; });
    }
};

/// In the wide solver it is Softness that makes a joint give. Its compliance only keeps its matrix regular.
inline constexpr float wideFirmness = 0.02f;

/// What all kinds of batch have.
template <class Real>
struct JointLanes {
    static constexpr int lanes = laneCount<Real>;
    MemberLanes<Real> bodyA, bodyB;
    Joint* records[lanes];
    Vector3<Real> centers;     // m from b's centre of mass to a's, at the start of the step
    Real biasRate, massScale;  // of its Softness
    Rating<Real> rating;
    bool breakable;  // in any lane

    HAZUMI_INLINE void name(const JointContext& context, const LinkLanes<Real>& links) {
        float x[lanes], y[lanes], z[lanes], exact[lanes], splits[lanes];
        for (int lane = 0; lane < lanes; ++lane) {
            const Link& link = links[lane];
            records[lane] = &context.joints[link.item];
            bodyA.name(context, lane, link.a, link.movesA);
            bodyB.name(context, lane, link.b, link.movesB);
            const Vec3 span =
                toFloat(context.members[link.a].center - context.members[link.b].center - records[lane]->origin);
            x[lane] = span.x;
            y[lane] = span.y;
            z[lane] = span.z;
            exact[lane] = link.exact ? 1 : 0;
            splits[lane] = link.exact ? 1 : context.splits[link.item];
        }
        const auto swept = loadLanes<Real>(exact) <= Real(0.0f);
        biasRate = select(swept, Real(context.swept.biasRate), Real(context.exactBiasRate));
        const Real split = loadLanes<Real>(splits), kept(context.swept.massScale);
        massScale = select(swept, kept / (kept + Real(context.swept.impulseScale) * split), Real(1.0f));
        centers = {loadLanes<Real>(x), loadLanes<Real>(y), loadLanes<Real>(z)};
    }

    /// The slice's share of the impulse of the step's impacts.
    [[nodiscard]] HAZUMI_INLINE Screw<Real> struck(float duration) const {
        const auto blows = gather<JointBlows, Real>([&](int lane) { return &records[lane]->blows; });
        return {blows.force * Real(duration), blows.torque * Real(duration)};
    }

    HAZUMI_INLINE void rate(const JointLoad<Real>& limits, float duration) {
        rating = Rating<Real>::of(limits, duration);
        breakable = any(limits.breakable());
    }

    [[nodiscard]] HAZUMI_INLINE Mount<Real> mount(int side) const {
        return gather<Mount, Real>([&](int lane) { return &records[lane]->mounts[side]; });
    }

    [[nodiscard]] HAZUMI_INLINE JointLoad<Real> load() const {
        return gather<JointLoad, Real>([&](int lane) { return &records[lane]->load; });
    }

    /// Keeps the impulse `held` by the locks in the last substep, and the `total` of the step.
    HAZUMI_INLINE void keep(const KernelContext& context, const LinkLanes<Real>& links, const Screw<Real>& held,
                            const Screw<Real>& total, Real armA, Real armB, Notice*& notices) const {
        JointLoad<Real> kept = load();
        kept.heldForce = held.linear * Real(1 / context.substep);
        kept.heldTorque = held.angular * Real(1 / context.substep);
        kept.force = total.linear * Real(1 / context.duration);
        kept.torque = total.angular * Real(1 / context.duration);
        const Real fade(0.9f);  // a chain that has just been jerked is likely to be again
        kept.leverageA = max(length(kept.force) * armA, kept.leverageA * fade);
        kept.leverageB = max(length(kept.force) * armB, kept.leverageB * fade);
        scatter(kept, [&](int lane) { return &records[lane]->load; });
        const unsigned broken = laneBits(kept.breaks());
        for (int lane = 0; broken != 0 && lane < links.count; ++lane)
            if ((broken >> lane & 1) != 0) *notices++ = {links[lane].item, 0, 0};
    }
};

/// Joints with any rows. The owner gives `block` its room.
template <class Real>
struct RowJoints : JointLanes<Real> {
    JointBlock<Real> block;
    Mount<Real> mounts[2];
    Real firmness;      // scales the compliance of rigid rows
    Screw<Real> total;  // N s and N m s in the step so far
    // The solver starts a substep by repeating the last one's impulses, which acted before the rows were aimed anew.
    // These make up the difference.
    Vector3<Real> owedImpulse, owedMomentA, owedMomentB;

    /// Comes after `name`.
    void prepare(const KernelContext& context) {
        for (int side = 0; side < 2; ++side) mounts[side] = this->mount(side);
        forEachRow(context, [&](Row<Real>& row, const auto& stored) {
            const auto state = gather<RowState, Real>([&](int lane) { return &stored[lane]->state; });
            row = {};
            row.rule = gather<RowRule, Real>([&](int lane) { return &stored[lane]->rule; });
            row.value = state.value;
            row.impulse = state.force * Real(context.substep);
        });
        const JointLoad<Real> load = this->load();
        this->rate(load, context.duration);
        aim(context, {load.heldForce * Real(context.substep), load.heldTorque * Real(context.substep)},
            this->bodyA.velocity(), this->bodyB.velocity());
        total = this->struck(context.duration);
        owedImpulse = owedMomentA = owedMomentB = {};
    }

    HAZUMI_INLINE void warmStart(const KernelContext& /*context*/, Velocity<Real>& a, Velocity<Real>& b) {
        block.apply(block.impulse(), a, b);
        owedImpulse = owedMomentA = owedMomentB = {};
    }

    HAZUMI_INLINE void push(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
        beginPush(context, a, b);
        Screw<Real> change = block.solve(block.velocity(a, b));
        change.add(block.slacken(this->massScale), Real(1.0f));
        block.apply(change, a, b);
        block.regrip(a, b);
        yield(a, b);
    }

    HAZUMI_INLINE void relax(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
        beginRelax(context, a, b);
        solve(a, b);
        yield(a, b);
        endRelax();
    }

    void beginPush(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
        a.linear += scaled(block.a.inverseMass, owedImpulse);
        a.angular += block.a.inverseInertia * owedMomentA;
        b.linear -= scaled(block.b.inverseMass, owedImpulse);
        b.angular -= block.b.inverseInertia * owedMomentB;
        block.plan(Phase::Push, context.substep, this->biasRate);
    }

    void solve(Velocity<Real>& a, Velocity<Real>& b) { block.apply(block.solve(block.velocity(a, b)), a, b); }

    void beginRelax(const KernelContext& context, const Velocity<Real>& a, const Velocity<Real>& b) {
        const Screw<Real> before = block.impulse();
        const Vector3<Real> momentA = block.a.moment(before), momentB = block.b.moment(before);
        aim(context, held(), a, b);
        const Screw<Real> after = block.impulse();
        owedImpulse = after.linear - before.linear;
        owedMomentA = block.a.moment(after) - momentA;
        owedMomentB = block.b.moment(after) - momentB;
        total.add({owedImpulse, after.angular - before.angular}, Real(-1.0f));
        block.plan(Phase::Relax, context.substep, this->biasRate);
    }

    void endRelax() { total.add(block.impulse(), Real(1.0f)); }

    void store(const KernelContext& context, const LinkLanes<Real>& links, Notice*& notices) {
        const Screw<Real> velocity = block.velocity(this->bodyA.velocity(), this->bodyB.velocity());
        forEachRow(context, [&](const Row<Real>& row, const auto& stored) {
            scatter(RowState<Real>{row.impulse * Real(1 / context.substep), row.value, dot(row.direction, velocity),
                                   row.mobility},
                    [&](int lane) { return &stored[lane]->state; });
        });
        this->keep(context, links, held(), total, length(mounts[0].arm), length(mounts[1].arm), notices);
    }

private:
    HAZUMI_INLINE void yield(Velocity<Real>& a, Velocity<Real>& b) {
        if (!this->breakable) return;
        const Real share = this->rating.bearableShare(total, block.impulse());
        const auto yields = share < Real(1.0f);
        if (!any(yields)) return;
        Velocity<Real> first = a, second = b;
        block.apply(block.slacken(share), first, second);
        a = {select(yields, first.linear, a.linear), a.normalImpulses, select(yields, first.angular, a.angular)};
        b = {select(yields, second.linear, b.linear), b.normalImpulses, select(yields, second.angular, b.angular)};
    }

    /// Calls `visit(row, stored)` with each row and its record in each lane. A joint with fewer has idle ones.
    template <class Visit>
    HAZUMI_INLINE void forEachRow(const KernelContext& context, const Visit& visit) {
        constexpr JointRow blank{};
        JointRow* stored[laneCount<Real>];
        Index next[laneCount<Real>];
        for (int lane = 0; lane < laneCount<Real>; ++lane) next[lane] = this->records[lane]->firstRow;
        for (int i = 0; i < block.count; ++i) {
            JointRow idle = blank;
            for (int lane = 0; lane < laneCount<Real>; ++lane) {
                stored[lane] = next[lane] == none ? &idle : &context.joints.rows[next[lane]];
                next[lane] = stored[lane]->next;
            }
            visit(block.rows[i], stored);
        }
    }

    // The locks of a wheel's hub have directions that may spin with it, while the load on them does not. So that load
    // is carried from one aim to the next as a vector in the world.
    HAZUMI_INLINE static auto carried(const RowRule<Real>& rule) {
        return both(rule.is(Law::Lock), either(rule.is(Measure::Offset), rule.is(Measure::Tilt)));
    }

    [[nodiscard]] Screw<Real> held() const {
        Screw<Real> sum;
        for (int i = 0; i < block.count; ++i)
            sum.add(block.rows[i].direction, select(carried(block.rows[i].rule), block.rows[i].impulse, Real(0.0f)));
        return sum;
    }

    void aim(const KernelContext& context, const Screw<Real>& load, const Velocity<Real>& a, const Velocity<Real>& b) {
        const Posture<Real> first = this->bodyA.posture(), second = this->bodyB.posture();
        block.aim(mounts, first, second, this->centers + (first.shift - second.shift), a.linear - b.linear,
                  context.substep);
        block.soften(Real(context.joints.give), firmness);
        block.factor();
        for (int i = 0; i < block.count; ++i) {
            Row<Real>& row = block.rows[i];
            row.impulse = select(carried(row.rule), dot(row.direction, load), row.impulse);
        }
    }
};

template <class Real, int Rows>
struct RowJointBatch : RowJoints<Real> {
    Row<Real> rows[Rows];
    Real couplings[JointBlock<Real>::couplingCount(Rows)];

    HAZUMI_INLINE void prepare(const KernelContext& context, const LinkLanes<Real>& links) {
        this->block.rows = rows;
        this->block.couplings = couplings;
        this->firmness = Real(wideFirmness);
        this->name(context.joints, links);
        // An idle row adds only zeros to sums that begin at +0, so no lane can tell how many the others have.
        this->block.count = 0;
        for (const Joint* joint : this->records)
            if (joint->rowCount > this->block.count) this->block.count = joint->rowCount;
        RowJoints<Real>::prepare(context);
    }
};

/// The kernels of a Batch type, whose `warmStart`, `push` and `relax` each change two gathered velocities.
template <class Batch, class Real>
struct JointKernelsOf {
    enum Stage : std::uint8_t { WarmStart, Push, Relax };

    template <Stage Which>
    static void sweep(const KernelContext& shared, const BatchRun& run) {
        const KernelContext context = shared;
        forEachBatch<Batch, Real>(run, [&](Batch& batch, const LinkLanes<Real>& /*links*/) {
            Velocity<Real> a = batch.bodyA.velocity(), b = batch.bodyB.velocity();
            if constexpr (Which == WarmStart) batch.warmStart(context, a, b);
            if constexpr (Which == Push) batch.push(context, a, b);
            if constexpr (Which == Relax) batch.relax(context, a, b);
            batch.bodyA.setVelocity(a);
            batch.bodyB.setVelocity(b);
        });
    }

    static void prepare(const KernelContext& context, const BatchRun& run) {
        forEachBatch<Batch, Real>(run,
                                  [&](Batch& batch, const LinkLanes<Real>& links) { batch.prepare(context, links); });
    }

    static Index store(const KernelContext& context, const BatchRun& run, Notice* notices) {
        Notice* end = notices;
        forEachBatch<Batch, Real>(
            run, [&](Batch& batch, const LinkLanes<Real>& links) { batch.store(context, links, end); });
        return static_cast<Index>(end - notices);
    }

    static constexpr ConstraintKernels table{.batchBytes = sizeof(Batch),
                                             .prepare = prepare,
                                             .warmStart = sweep<WarmStart>,
                                             .push = sweep<Push>,
                                             .relax = sweep<Relax>,
                                             .store = store};
};

template <class Real, int Rows>
inline constexpr ConstraintKernels rowJointKernels = JointKernelsOf<RowJointBatch<Real, Rows>, Real>::table;

}  // namespace hazumi
