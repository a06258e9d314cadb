// Runs kernels over the constraints of a colour graph: colour after colour, and each colour on all workers.
#pragma once

#include "solver/batch_room.hpp"
#include "solver/kernels.hpp"
#include "tasks/collector.hpp"

namespace hazumi {

class Schedule {
public:
    /// Picks the kernels for contacts, or for joints, from a table.
    using Family = ConstraintKernels (Kernels::*)[ColorGraph::kindCount];

    Schedule(Memory memory, Workers& workers, const Kernels& kernels, Family family);

    /// Lays out this step's batches, and fills them.
    void prepare(const LinkLists& lists, const KernelContext& context);
    void forEachColor(Sweep ConstraintKernels::* sweep, const KernelContext& context);
    /// Keeps the forces, and appends the notices.
    void store(const KernelContext& context, Array<Notice>& notices);

private:
    /// The constraints of one kind and colour.
    struct Segment {
        const ConstraintKernels* kernels;
        BatchRun run;

        [[nodiscard]] Index batchCount() const { return (run.count + run.perBatch - 1) / run.perBatch; }
        [[nodiscard]] std::size_t bytes() const {
            return BatchRoom::padded(std::size_t{batchCount()} * kernels->batchBytes);
        }
        [[nodiscard]] BatchRun share(const Range& range, Index shares) const;
        [[nodiscard]] BatchRun slice(Index first, Index end) const;
    };

    /// Segments that can run at once, each cut into the same number of shares.
    struct Stage {
        Index firstSegment, endSegment, shares;
    };

    void layOut(const LinkLists& lists);
    void run(const Stage& stage, Sweep ConstraintKernels::* sweep, const KernelContext& context);

    Workers& workers_;
    const Kernels& kernels_;
    Family family_;
    Array<Segment> segments_;
    Array<Stage> colors_;
    Stage whole_{};
    BatchRoom room_;
    Collector<Notice> notices_;
};

}  // namespace hazumi
