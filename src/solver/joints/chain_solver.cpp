#include "solver/joints/chain_solver.hpp"

#include "base/sort.hpp"

namespace hazumi {

void ChainSolver::addBatch(const JointPlan& plan, std::span<const JointTree> chains) {
    const auto count = static_cast<Index>(chains.size());
    const Index length = chains[0].end - chains[0].first;
    batches_.push_back({&fittingKernels(kernels_, count).chains,
                        {links_.data() + links_.size(), traits_.data() + traits_.size(), count, length, nullptr}});
    for (Index k = 0; k < length; ++k)
        for (const JointTree& chain : chains) {
            const ChainLink& joint = plan.chainLinks[chain.first + k];
            links_.push_back(joint.link);
            traits_.push_back({joint.startsAtA ? 1.0f : -1.0f, joint.inverseMass});
        }
}

void ChainSolver::layOut(const JointPlan& plan) {
    const auto lengthOf = [](const JointTree& chain) { return chain.end - chain.first; };
    byLength_ = plan.chains;
    shellSort(std::span(byLength_), [&](const JointTree& a, const JointTree& b) { return lengthOf(a) < lengthOf(b); });

    batches_.clear();
    links_.clear();
    traits_.clear();
    links_.reserve(plan.chainLinks.size());  // batches point into these
    traits_.reserve(plan.chainLinks.size());
    for (Index first = 0, end = 0; first < byLength_.count(); first = end) {
        while (end < byLength_.count() && end - first < kernels_.lanes &&
               lengthOf(byLength_[end]) == lengthOf(byLength_[first]))
            ++end;
        addBatch(plan, std::span(byLength_).subspan(first, end - first));
    }

    std::size_t bytes = 0;
    for (const Batch& batch : batches_) bytes += batch.bytes();
    std::byte* next = room_.make(bytes);
    for (Batch& batch : batches_) batch.run.room = std::exchange(next, next + batch.bytes());
}

void ChainSolver::run(ChainSweep ChainKernels::* sweep, const KernelContext& context) {
    workers_.parallelFor(batches_.count(), 1, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) (batches_[i].kernels->*sweep)(context, batches_[i].run);
    });
}

}  // namespace hazumi
