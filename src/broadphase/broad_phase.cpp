#include "broadphase/broad_phase.hpp"

#include <algorithm>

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
    search(moving_, workers);
    search(fixed_, workers);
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

void BroadPhase::search(const ProxyTree& tree, Workers& workers) {
    workers.parallelFor(tree.markedLeaves().count(), 16, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i)
            searchFromLeaf(tree, tree.markedLeaves()[i], collector_.basket(range.worker));
    });
}

// Finds the new partners of a leaf's changed proxies, with one walk through each tree for them all. A pair of two
// changed proxies could be found from both sides. It is left to the moving one, or else to the one seated first.
void BroadPhase::searchFromLeaf(const ProxyTree& tree, Index leafIndex, Array<ProxyPair>& pairs) const {
    const ProxyTree::Node& leaf = tree.node(leafIndex);
    const unsigned changed = tree.markedLanes(leafIndex);
    BoxLanes earlier;
    Aabb around;
    for (unsigned lanes = changed; lanes != 0;) {
        const unsigned lane = takeLane(lanes);
        earlier.set(lane, earlierBoxes_[leaf.children[lane]]);
        around = merged(around, leaf.boxes.get(lane));
    }
    const WideBox reach = WideBox::of(around);

    const auto meet = [&](Index other, unsigned seekers) {
        seekers &= leaf.boxes.overlapping(WideBox::of(boxes_[other]));
        seekers &= ~earlier.overlapping(WideBox::of(earlierBoxes_[other]));
        while (seekers != 0) {
            const Index proxy = leaf.children[takeLane(seekers)];
            pairs.push_back({std::min(proxy, other), std::max(proxy, other)});
        }
    };
    const auto meetLeaf = [&](const ProxyTree::Node& other, unsigned skipped) {
        if ((other.used & ~skipped) == 0) return;
        for (unsigned lanes = other.boxes.overlapping(reach) & other.used & ~skipped; lanes != 0;)
            meet(other.children[takeLane(lanes)], changed);
    };

    const bool isFixed = &tree == &fixed_;
    moving_.forEachLeaf(reach, [&](Index other) {
        if (isFixed || other != leafIndex)
            meetLeaf(moving_.node(other), isFixed || other < leafIndex ? moving_.markedLanes(other) : 0);
    });
    if (isFixed) return;
    fixed_.forEachLeaf(reach, [&](Index other) { meetLeaf(fixed_.node(other), 0); });
    for (unsigned lanes = leaf.used; lanes != 0;) {
        const unsigned lane = takeLane(lanes), bit = 1U << lane;
        meet(leaf.children[lane], (changed & bit) != 0 ? changed & (bit - 1) : changed);
    }
}

}  // namespace hazumi
