#include "broadphase/broad_phase.hpp"

#include "broadphase/pair_search.hpp"

namespace hazumi {

void BroadPhase::add(Index proxy, const Aabb& box, bool fixed) {
    if (proxy >= boxes_.count()) {
        boxes_.resize(proxy + 1);
        earlierBoxes_.resize(proxy + 1);
        isChanged_.resize(proxy + 1);
    }
    earlierBoxes_[proxy] = {};
    noteChange(proxy, box);
    (fixed ? fixed_ : moving_).insert(proxy, box);
}

void BroadPhase::remove(Index proxy) { treeOf(proxy).remove(proxy); }

void BroadPhase::move(Index proxy, const Aabb& box) {
    noteChange(proxy, box);
    treeOf(proxy).move(proxy, box);
}

void BroadPhase::noteChange(Index proxy, const Aabb& box) {
    boxes_[proxy] = box;
    if (isChanged_[proxy] == 0) changed_.push_back(proxy);
    isChanged_[proxy] = 1;
}

void BroadPhase::findNewPairs(std::span<const BoxChange> changes, Workers& workers, Array<ProxyPair>& pairs) {
    pairs.clear();
    if (changes.empty() && changed_.empty()) return;
    const auto applyChanges = [&](Array<Aabb>& boxes) {
        workers.parallelFor(static_cast<Index>(changes.size()), 2048, [&](Range range) {
            for (Index i = range.begin; i < range.end; ++i) boxes[changes[i].proxy] = changes[i].box;
        });
    };
    applyChanges(boxes_);
    update(changes, workers);

    collector_.prepare(workers);
    for (const ProxyTree* tree : {&moving_, &fixed_}) {
        workers.parallelFor(tree->markedLeaves().count(), 16, [&](Range range) {
            PairSearch search{moving_, fixed_, boxes_, earlierBoxes_, collector_.basket(range.worker)};
            for (Index i = range.begin; i < range.end; ++i) search.fromLeaf(*tree, tree->markedLeaves()[i]);
        });
    }
    collector_.collect(boxes_.count(), workers, pairs);

    moving_.clearMarks();
    fixed_.clearMarks();
    applyChanges(earlierBoxes_);
    for (const Index proxy : changed_) {
        earlierBoxes_[proxy] = boxes_[proxy];
        isChanged_[proxy] = 0;
    }
    changed_.clear();
}

// Brings the trees up to date, and leaves every changed proxy marked.
void BroadPhase::update(std::span<const BoxChange> changes, Workers& workers) {
    const auto markAll = [&] {
        for (const BoxChange& change : changes) treeOf(change.proxy).mark(change.proxy);
        for (const Index proxy : changed_) treeOf(proxy).mark(proxy);
    };
    markAll();
    const bool movingKeptMarks = moving_.update(boxes_, workers);
    const bool fixedKeptMarks = fixed_.update(boxes_, workers);
    if (!movingKeptMarks || !fixedKeptMarks) markAll();
}

}  // namespace hazumi
