// Effort: how much work each island gets in a step.
//
// One stiffness cannot suit a crate on the floor, a coin under that crate and a tower of sixty. So each island gets as
// many substeps as its loads need, and one in which something turns fast takes the step in slices, each with contacts
// of its own. pipeline/islands/demand.hpp measures the need. It follows from the island alone, and never from a clock
// or a thread count, so the bits stay equal and nothing far away can change them.
//
// Effort has a ceiling, which falls as an island grows. Past it contacts and joints turn soft.
#pragma once

#include "pipeline/islands/islands.hpp"
#include "tasks/collector.hpp"

namespace hazumi {

inline constexpr int maxSlices = 16;
inline constexpr int maxStiffening = 256;

/// Whether the planner could have chosen it.
bool isPossible(const Effort& effort);

class EffortPlanner {
public:
    EffortPlanner(Memory memory, Workers& workers)
        : workers_(workers), islands_(memory), sliced_(memory), foundLively_(memory, workers) {}

    /// Gives each awake body its Effort. Appends to `lively` the pairs of small islands that are about to meet.
    void plan(State& state, std::span<const Drive> drives, const AwakeJoints& joints, Array<Index>& lively);

    /// The bodies that cut this step into so many slices.
    [[nodiscard]] std::span<const Index> slicedInto(int count) const;
    [[nodiscard]] const Islands& islands() const { return islands_; }

private:
    void planIsland(State& state, std::span<const Drive> drives, const AwakeJoints& joints, const Range& range,
                    const Islands::Island& island);

    Workers& workers_;
    Islands islands_;
    Array<Index> sliced_;          // in order of their slices
    Index ends_[maxSlices + 1]{};  // in it, of those with each count
    Collector<Index> foundLively_;
};

}  // namespace hazumi
