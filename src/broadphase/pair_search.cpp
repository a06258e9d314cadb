// A pair of two changed proxies could be found from both sides, but must be reported once. If one is fixed, the moving
// one reports it. Otherwise the one whose leaf and lane come later does.
#include "broadphase/pair_search.hpp"

#include <algorithm>

namespace hazumi {
namespace {

constexpr std::size_t batchSize = 24;  // nodes that are tested before any of their children are

// The seekers of a leaf share one walk through the trees, with the box around them all. If they are far apart, that box
// would meet many nodes that none of them does. So each walks alone if its girth is over this times the sum of theirs.
constexpr float mostSpread = 1.5f;

}  // namespace

void PairSearch::fromLeaf(const ProxyTree& tree, Index leaf) {
    home_ = &tree.node(leaf);
    const unsigned changed = tree.markedLanes(leaf);
    Aabb around;
    float girths = 0;
    for (unsigned lanes = changed; lanes != 0;) {
        const unsigned lane = takeLane(lanes);
        const Aabb box = home_->boxes.get(lane);
        earlier_.set(lane, earlierBoxes_[home_->children[lane]]);
        around = merged(around, box);
        girths += girth(box);
    }

    const bool isFixed = &tree == &fixed_;
    if (girth(around) <= mostSpread * girths) {
        seekers_ = changed;
        seek(around, isFixed, leaf);
    } else {
        for (unsigned lanes = changed; lanes != 0;) {
            const unsigned lane = takeLane(lanes);
            seekers_ = 1U << lane;
            seek(home_->boxes.get(lane), isFixed, leaf);
        }
    }
    if (isFixed) return;
    for (unsigned lanes = changed; lanes != 0;) {  // changed neighbours in the leaf itself
        const Index other = home_->children[takeLane(lanes)];
        report(other, newlyOverlapping(other) & lanes);
    }
}

void PairSearch::seek(const Aabb& around, bool isFixed, Index leaf) {
    reach_ = WideBox::of(around);
    const Index movingRoot = moving_.root(), fixedRoot = fixed_.root();
    if (movingRoot != none) descend(moving_, {&movingRoot, 1}, isFixed ? 0 : leaf);
    if (fixedRoot != none && !isFixed) descend(fixed_, {&fixedRoot, 1}, none);
}

// Goes down from some nodes of one level. Which lanes overlap is beyond any branch predictor, so children are listed
// without a branch, a batch at a time. Changed proxies count only in the leaves before `markedEnd`.
void PairSearch::descend(const ProxyTree& tree, std::span<const Index> nodes, Index markedEnd) {
    const bool leaves = tree.node(nodes.front()).height == 0;
    std::array<Index, batchSize * ProxyTree::width> children;
    for (std::size_t first = 0; first < nodes.size(); first += batchSize) {
        std::size_t count = 0;
        for (const Index index : nodes.subspan(first, std::min(batchSize, nodes.size() - first))) {
            const ProxyTree::Node& node = tree.node(index);
            const unsigned open = node.used & ~(index < markedEnd ? 0 : tree.markedLanes(index));
            if (open == 0) continue;
            const unsigned lanes = node.boxes.overlapping(reach_) & open;
            const std::array<Index, ProxyTree::width> all =
                node.children;  // a copy, which the stores below cannot alias
            HAZUMI_UNROLL
            for (unsigned lane = 0; lane < ProxyTree::width; ++lane) {
                children[count] = all[lane];
                count += lanes >> lane & 1;
            }
        }
        if (leaves) {
            for (const Index other : std::span(children).first(count))
                report(other, newlyOverlapping(other) & seekers_);
        } else if (count > 0) {
            descend(tree, std::span(children).first(count), markedEnd);
        }
    }
}

HAZUMI_INLINE unsigned PairSearch::newlyOverlapping(Index other) const {
    return home_->boxes.overlapping(WideBox::of(boxes_[other])) &
           ~earlier_.overlapping(WideBox::of(earlierBoxes_[other]));
}

HAZUMI_INLINE void PairSearch::report(Index other, unsigned lanes) {
    while (lanes != 0) {
        const Index seeker = home_->children[takeLane(lanes)];
        pairs_.push_back({std::min(seeker, other), std::max(seeker, other)});
    }
}

}  // namespace hazumi
