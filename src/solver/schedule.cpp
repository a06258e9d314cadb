#include "solver/schedule.hpp"

#include <algorithm>

namespace hazumi {
namespace {

constexpr Index constraintsPerShare = 256;  // a microsecond or two of work

}  // namespace

// A share is the same stretch of every segment. The lists are kept in order of place, so a worker meets the same
// bodies in every colour.
BatchRun Schedule::Segment::share(const Range& range, Index shares) const {
    const auto batchAt = [&](Index share) { return static_cast<Index>(std::uint64_t{batchCount()} * share / shares); };
    return slice(batchAt(range.begin) * run.perBatch, std::min(batchAt(range.end) * run.perBatch, run.count));
}

BatchRun Schedule::Segment::slice(Index first, Index end) const {
    return {run.links + first, end - first, run.batches + std::size_t{first / run.perBatch} * kernels->batchBytes,
            run.perBatch};
}

Schedule::Schedule(Memory memory, Workers& workers, const Kernels& kernels, Family family)
    : workers_(workers),
      kernels_(kernels),
      family_(family),
      segments_(memory),
      colors_(memory),
      room_(memory),
      notices_(memory, workers) {}

void Schedule::layOut(const LinkLists& lists) {
    segments_.clear();
    colors_.clear();
    std::size_t bytes = 0;
    Index total = 0;
    for (int color = 0; color <= ColorGraph::overflow; ++color) {
        // What overflowed shares bodies, so it gets a batch for each constraint, and one worker.
        const bool overflow = color == ColorGraph::overflow;
        const Index firstSegment = segments_.count();
        Index count = 0;
        for (int kind = 0; kind < ColorGraph::kindCount; ++kind) {
            const Array<Link>& list =
                lists[static_cast<std::size_t>(color) * ColorGraph::kindCount + static_cast<std::size_t>(kind)];
            if (list.empty()) continue;
            const Kernels& table = fittingKernels(kernels_, overflow ? 1 : list.count());
            segments_.push_back(
                {&(table.*family_)[kind], {list.data(), list.count(), nullptr, overflow ? 1 : table.lanes}});
            bytes += segments_.back().bytes();
            count += list.count();
        }
        if (count > 0)
            colors_.push_back({firstSegment, segments_.count(), overflow ? 1 : 1 + count / constraintsPerShare});
        total += count;
    }
    whole_ = {0, segments_.count(), 1 + total / (4 * constraintsPerShare)};

    std::byte* next = room_.make(bytes);
    for (Segment& segment : segments_) segment.run.batches = std::exchange(next, next + segment.bytes());
}

void Schedule::run(const Stage& stage, Sweep ConstraintKernels::* sweep, const KernelContext& context) {
    workers_.parallelFor(stage.shares, 1, [&](Range range) {
        for (Index i = stage.firstSegment; i < stage.endSegment; ++i)
            (segments_[i].kernels->*sweep)(context, segments_[i].share(range, stage.shares));
    });
}

void Schedule::prepare(const LinkLists& lists, const KernelContext& context) {
    layOut(lists);
    run(whole_, &ConstraintKernels::prepare, context);
}

void Schedule::forEachColor(Sweep ConstraintKernels::* sweep, const KernelContext& context) {
    for (const Stage& color : colors_) run(color, sweep, context);
}

void Schedule::store(const KernelContext& context, Array<Notice>& notices) {
    // Segment by segment, so that the notices come in the lists' order however the batches were cut.
    for (const Segment& segment : segments_) {
        constexpr Index grain = 64;  // a multiple of every lane count
        workers_.parallelFor(segment.run.count, grain, [&](Range range) {
            for (Index first = range.begin; first < range.end; first += grain) {
                Notice found[grain];
                const Index count =
                    segment.kernels->store(context, segment.slice(first, std::min(first + grain, range.end)), found);
                for (Index i = 0; i < count; ++i) notices_.add(range, found[i]);
            }
        });
        notices_.drainInto(notices);
    }
}

}  // namespace hazumi
