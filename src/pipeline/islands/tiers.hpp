// Sorts a slice's bodies into tiers for the solver. Islands that want the same substeps are solved together, so that
// many small ones fill the lanes as one large one does.
#pragma once

#include "dynamics/slice.hpp"
#include "pipeline/islands/island_jobs.hpp"

namespace hazumi {

/// For bodies of this effort.
Tier tierOf(const State& state, const Effort& effort, const Slice& slice, std::span<const Index> slots,
            const LinkLists& contacts, JointSolver& joints);

class Tiers {
public:
    /// The bodies that `jobs` has are left out.
    Tiers(Memory memory, Workers& workers, const Kernels& kernels, const IslandJobs& jobs);

    /// Puts the lists of contacts in order, once in a step.
    void tidyColors(State& state);
    /// `bodies` are the slice's. The whole step needs none: it takes all that are left.
    void sort(const State& state, std::span<const Index> bodies, const Slice& slice);
    /// Each is valid until the next call.
    std::optional<Tier> next(const State& state, const AwakeJoints& joints);

private:
    Tier gatherPlain(const State& state, const AwakeJoints& joints);
    Tier gatherSpecial(const State& state, const AwakeJoints& joints, const Effort& effort);
    void addConstraintsOf(const State& state, Index body);
    void clearLists();

    Memory memory_;
    Workers& workers_;
    const IslandJobs& jobs_;
    Slice slice_;
    Array<std::uint64_t> special_{memory_};  // the tier and the index of each body that gets more than the least
    Index nextSpecial_ = 0;
    bool plainIsDue_ = false;

    Array<Index> slots_{memory_}, joints_{memory_}, kinematicSlots_{memory_};
    LinkLists contacts_;
    std::vector<Array<Link>> sortingRoom_;  // for each worker

    // The plain tier's joints seldom change, so it has a solver of its own that keeps its plan.
    JointSolver plainSolver_, specialSolver_;
};

}  // namespace hazumi
