#include "solver/schedule.hpp"

#include <algorithm>

namespace hazumi {
namespace {

constexpr Index constraintsPerShare = 256;  // a microsecond or two of work

std::size_t linesFor(std::size_t bytes) { return (bytes + 63) / 64; }

}  // namespace

// A share is the same stretch of every segment. The lists are kept in order of place, so a worker meets the same
// bodies in every colour.
BatchRun Schedule::Segment::share(const Range& range, Index shares) const {
    const auto batchAt = [&](Index share) { return static_cast<Index>(std::uint64_t{batchCount()} * share / shares); };
    const Index batch = batchAt(range.begin);
    const Index first = batch * run.perBatch, end = std::min(batchAt(range.end) * run.perBatch, run.count);
    return {run.links + first, end - first, run.batches + std::size_t{batch} * kernels->batchBytes, run.perBatch};
}

Schedule::Schedule(Memory memory, Workers& workers, const Kernels& kernels, Family family)
    : workers_(workers),
      kernels_(kernels),
      family_(family),
      segments_(memory),
      colors_(memory),
      storage_(memory),
      notices_(memory, workers) {}

void Schedule::layOut(const ColorGraph& graph) {
    segments_.clear();
    colors_.clear();
    std::size_t lines = 0;
    Index total = 0;
    for (int color = 0; color <= ColorGraph::overflow; ++color) {
        // What overflowed shares bodies, so it gets a batch for each constraint, and one worker.
        const bool overflow = color == ColorGraph::overflow;
        const Kernels& table = overflow && kernels_.lanes > 1 ? chooseKernels(InstructionSet::Simd128) : kernels_;
        const Index firstSegment = segments_.count();
        Index count = 0;
        for (int kind = 0; kind < ColorGraph::kindCount; ++kind) {
            const Array<Link>& list = graph.list(color, kind);
            if (list.empty()) continue;
            segments_.push_back(
                {&(table.*family_)[kind], {list.data(), list.count(), nullptr, overflow ? 1 : table.lanes}});
            lines += linesFor(std::size_t{segments_.back().batchCount()} * segments_.back().kernels->batchBytes);
            count += list.count();
        }
        if (count > 0)
            colors_.push_back({firstSegment, segments_.count(), overflow ? 1 : 1 + count / constraintsPerShare});
        total += count;
    }
    whole_ = {0, segments_.count(), 1 + total / (4 * constraintsPerShare)};

    if (lines > storage_.size()) {
        storage_ = Array<CacheLine>(storage_.get_allocator().resource());  // free before allocating: nothing is kept
        storage_.resize(lines + lines / 8);
    }
    CacheLine* next = storage_.data();
    for (Segment& segment : segments_) {
        segment.run.batches = next->bytes;
        next += linesFor(std::size_t{segment.batchCount()} * segment.kernels->batchBytes);
    }
}

void Schedule::run(const Stage& stage, Sweep ConstraintKernels::* sweep, const KernelContext& context) {
    workers_.parallelFor(stage.shares, 1, [&](Range range) {
        for (Index i = stage.firstSegment; i < stage.endSegment; ++i)
            (segments_[i].kernels->*sweep)(context, segments_[i].share(range, stage.shares));
    });
}

void Schedule::prepare(const ColorGraph& graph, const KernelContext& context) {
    layOut(graph);
    run(whole_, &ConstraintKernels::prepare, context);
}

void Schedule::forEachColor(Sweep ConstraintKernels::* sweep, const KernelContext& context) {
    for (const Stage& color : colors_) run(color, sweep, context);
}

void Schedule::store(const KernelContext& context, Array<Notice>& notices) {
    workers_.parallelFor(whole_.shares, 1, [&](Range range) {
        constexpr Index most = 256;  // a multiple of every lane count
        Notice found[most];
        for (const Segment& segment : segments_) {
            const BatchRun share = segment.share(range, whole_.shares);
            for (Index first = 0; first < share.count; first += most) {
                const BatchRun piece{share.links + first, std::min(most, share.count - first),
                                     share.batches + std::size_t{first / share.perBatch} * segment.kernels->batchBytes,
                                     share.perBatch};
                const Index count = segment.kernels->store(context, piece, found);
                for (Index i = 0; i < count; ++i) notices_.add(range, found[i]);
            }
        }
    });
    notices_.drainInto(notices);
    std::sort(notices.begin(), notices.end(), [](const Notice& a, const Notice& b) { return a.item < b.item; });
}

}  // namespace hazumi
