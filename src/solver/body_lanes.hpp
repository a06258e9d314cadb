// The bodies on one side of a batch, one in each lane.
#pragma once

#include "math/lanes.hpp"
#include "solver/kernels.hpp"

namespace hazumi {

template <class Real>
struct BodyLanes {
    static constexpr int lanes = laneCount<Real>;
    Index index[lanes];
    // A body that the batch cannot move is in other threads' batches too, so it must not be written to.
    bool moves[lanes];

    [[nodiscard]] HAZUMI_INLINE Velocity<Real> velocity(const KernelContext& context) const {
        return gather<Velocity, Real>([&](int lane) { return &context.movements[index[lane]].velocity; });
    }

    [[nodiscard]] HAZUMI_INLINE SpatialVector<Real> shift(const KernelContext& context) const {
        return gather<SpatialVector, Real>([&](int lane) { return &context.movements[index[lane]].shift; });
    }

    [[nodiscard]] HAZUMI_INLINE BodyPose<Real> pose(const KernelContext& context) const {
        return gather<BodyPose, Real>([&](int lane) { return &context.poses[index[lane]]; });
    }

    [[nodiscard]] HAZUMI_INLINE InverseMass<Real> inverseMass(const KernelContext& context) const {
        return gather<InverseMass, Real>([&](int lane) { return &context.inverseMasses[index[lane]]; });
    }

    HAZUMI_INLINE void setVelocity(const KernelContext& context, const Velocity<Real>& velocity) const {
        alignas(Movement) std::byte discarded[sizeof(Movement)];
        Movement* to[lanes];
        for (int lane = 0; lane < lanes; ++lane) {
            Movement* const own = context.movements + index[lane];
            to[lane] = moves[lane] ? own : reinterpret_cast<Movement*>(discarded);
        }
        scatter(velocity, [&](int lane) { return &to[lane]->velocity; });
    }
};

/// The links of one batch. Lanes past the end of the run repeat its last link, and so repeat its results.
template <class Real>
struct LinkLanes {
    static constexpr int lanes = laneCount<Real>;
    const Link* first;
    int count;

    HAZUMI_INLINE const Link& operator[](int lane) const { return first[lane < count ? lane : count - 1]; }

    /// The links of the run's next batch, which may be none.
    [[nodiscard]] HAZUMI_INLINE LinkLanes following(const BatchRun& run) const {
        const auto left = static_cast<int>(run.links + run.count - (first + count));
        return {first + count, left < count ? left : count};
    }

    HAZUMI_INLINE void name(BodyLanes<Real>& a, BodyLanes<Real>& b) const {
        for (int lane = 0; lane < lanes; ++lane) {
            const Link& link = (*this)[lane];
            a.index[lane] = link.a;
            b.index[lane] = link.b;
            a.moves[lane] = link.movesA;
            b.moves[lane] = link.movesB;
        }
    }
};

/// Calls `visit(batch, links)` for each batch of a run.
template <class Batch, class Real, class Visit>
HAZUMI_INLINE void forEachBatch(const BatchRun& run, const Visit& visit) {
    const Index lanes = run.perBatch;
    auto* batch = reinterpret_cast<Batch*>(run.batches);
    for (Index first = 0; first < run.count; first += lanes, ++batch) {
        const Index left = run.count - first;
        visit(*batch, LinkLanes<Real>{run.links + first, static_cast<int>(left < lanes ? left : lanes)});
    }
}

/// The kernels of a Batch type, whose `warmStart`, `push` and `relax` each change two gathered velocities.
template <class Batch, class Real>
struct KernelsOf {
    static void prepare(const KernelContext& context, const BatchRun& run) {
        forEachBatch<Batch, Real>(run, [&](Batch& batch, const LinkLanes<Real>& links) {
            links.name(batch.bodyA, batch.bodyB);
            if constexpr (requires { Batch::prefetch(context, links); }) Batch::prefetch(context, links.following(run));
            batch.prepare(context, links);
        });
    }

    template <auto Solve>
    static void sweep(const KernelContext& shared, const BatchRun& run) {
        const KernelContext context = shared;  // a copy that the compiler knows no store can change
        forEachBatch<Batch, Real>(run, [&](Batch& batch, const LinkLanes<Real>& /*links*/) {
            Velocity<Real> a = batch.bodyA.velocity(context), b = batch.bodyB.velocity(context);
            (batch.*Solve)(context, a, b);
            batch.bodyA.setVelocity(context, a);
            batch.bodyB.setVelocity(context, b);
        });
    }

    static Index store(const KernelContext& context, const BatchRun& run, Notice* notices) {
        Notice* next = notices;
        forEachBatch<Batch, Real>(run, [&](Batch& batch, const LinkLanes<Real>& links) {
            if constexpr (requires { Batch::prefetch(context, links); }) Batch::prefetch(context, links.following(run));
            batch.store(context, links, next);
        });
        return static_cast<Index>(next - notices);
    }

    static constexpr ConstraintKernels table{
        sizeof(Batch), prepare, sweep<&Batch::warmStart>, sweep<&Batch::push>, sweep<&Batch::relax>, store};
};

}  // namespace hazumi
