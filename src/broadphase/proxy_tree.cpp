// Changing the tree: one box at a time, or many.
#include "broadphase/proxy_tree.hpp"

#include <algorithm>

namespace hazumi {
namespace {

// The tree is built anew when its wear comes to an insertion, or to this many moves, for each proxy. Building so
// stays a small, fixed share of the work, however few of the boxes move.
constexpr std::uint64_t wearOfInsertion = 32;

constexpr float allowedGrowth = 1.5f;  // of a leaf's girth, before it is thought to hold a stray
constexpr Index nodesInGrain = 64;

/// The lane whose box has its centre nearest to that of `box`. Guttman picks the box that would grow least, but a
/// plane's box is so large that it never grows, and every proxy would go to the node that holds it.
unsigned nearestLane(const ProxyTree::Node& node, const Aabb& box) {
    const WideBox target = WideBox::of(box);
    BoxLanes::Row distances;
    for (const unsigned first : {0U, 4U}) {
        const WideBox lanes = node.boxes.half(first);
        const Float4 squared = lengthSquared(lanes.low + lanes.high - (target.low + target.high));
        min(squared, Float4(infinity)).store(&distances[first]);  // an empty box has no centre
    }
    auto best = static_cast<unsigned>(std::countr_zero(node.used));
    float least = infinity;
    for (unsigned lane = 0; lane < ProxyTree::width; ++lane) {
        best = distances[lane] < least ? lane : best;
        least = min(distances[lane], least);
    }
    return best;
}

}  // namespace

void ProxyTree::insert(Index proxy, const Aabb& box) {
    if (proxy >= proxySeats_.count()) proxySeats_.resize(proxy + 1, none);
    if (root_ == none) root_ = addNode(0);
    Index index = root_;
    while (nodes_[index].height > 0) {
        Node& parent = nodes_[index];
        const unsigned lane = nearestLane(parent, box);
        parent.boxes.set(lane, merged(parent.boxes.get(lane), box));
        index = parent.children[lane];
    }
    adopt(index, proxy, box);
    ++proxyCount_;
    wear_ += wearOfInsertion;
}

void ProxyTree::remove(Index proxy) {
    vacate(proxySeats_[proxy]);
    proxySeats_[proxy] = none;
    --proxyCount_;
}

void ProxyTree::move(Index proxy, const Aabb& box) {
    const Seat seat = proxySeats_[proxy];
    Node& leaf = nodes_[seat / width];
    leaf.boxes.set(seat % width, box);
    if (girth(leaf.boxes.bounds()) <= leaf.allowedGirth) return refitUpward(seat / width);
    remove(proxy);
    insert(proxy, box);
}

Index ProxyTree::addNode(unsigned height) {
    Node fresh;
    fresh.height = height;
    const Index index = nodes_.add(fresh);
    nodeSeats_.resize(nodes_.items.size());
    marks_.resize(nodes_.items.size());
    nodeSeats_[index] = none;
    return index;
}

void ProxyTree::seat(Index index, unsigned lane, Index child, const Aabb& box) {
    Node& parent = nodes_[index];
    parent.boxes.set(lane, box);
    parent.children[lane] = child;
    parent.used |= 1U << lane;
    (parent.height == 0 ? proxySeats_ : nodeSeats_)[child] = index * width + lane;
}

void ProxyTree::vacate(Seat seat) {
    const Index index = seat / width;
    Node& parent = nodes_[index];
    parent.boxes.set(seat % width, {});
    parent.used &= ~(1U << seat % width);
    if (parent.used != 0) {
        renewAllowance(index);
        return refitUpward(index);
    }
    nodes_.remove(index);
    if (index != root_) return vacate(nodeSeats_[index]);
    root_ = none;
}

// Gives a node one more child, whose box the node's ancestors already cover.
void ProxyTree::adopt(Index index, Index child, const Aabb& box) {
    if (nodes_[index].used == BoxLanes::allLanes) return split(index, child, box);
    seat(index, static_cast<unsigned>(std::countr_one(nodes_[index].used)), child, box);
    renewAllowance(index);
}

// Shares a full node's children, and one more, with a new sibling.
void ProxyTree::split(Index index, Index child, const Aabb& box) {
    const Node full = nodes_[index];
    const auto boxAt = [&](Index lane) { return lane < width ? full.boxes.get(lane) : box; };
    std::array<Centered, width + 1> items{};
    for (Index lane = 0; lane <= width; ++lane) items[lane] = centered(boxAt(lane), lane);
    constexpr unsigned kept = width / 2;
    partition(items, kept);

    const Index sibling = addNode(full.height);
    nodes_[index].boxes = {};
    nodes_[index].used = 0;
    for (unsigned place = 0; place <= width; ++place) {
        const Index lane = items[place].id, moved = lane < width ? full.children[lane] : child;
        seat(place < kept ? index : sibling, place < kept ? place : place - kept, moved, boxAt(lane));
    }
    renewAllowance(index);
    renewAllowance(sibling);
    if (index == root_) {
        root_ = addNode(full.height + 1);
        seat(root_, 0, index, {});
    }
    refit(index);
    adopt(nodeSeats_[index] / width, sibling, nodes_[sibling].boxes.bounds());
}

// Hands a node's bounds to its parent, and returns them.
Aabb ProxyTree::refit(Index index) {
    const Aabb bounds = nodes_[index].boxes.bounds();
    const Seat seat = nodeSeats_[index];
    if (seat != none) nodes_[seat / width].boxes.set(seat % width, bounds);
    return bounds;
}

void ProxyTree::refitUpward(Index index) {
    for (; index != root_; index = nodeSeats_[index] / width) {
        const Aabb before = nodes_[nodeSeats_[index] / width].boxes.get(nodeSeats_[index] % width);
        const Aabb after = refit(index);
        if (after.low == before.low && after.high == before.high) return;
    }
}

void ProxyTree::renewAllowance(Index index) {
    nodes_[index].allowedGirth = allowedGrowth * girth(nodes_[index].boxes.bounds());
}

void ProxyTree::clearMarks() {
    for (const Index leaf : markedLeaves_) marks_[leaf] = 0;
    markedLeaves_.clear();
}

bool ProxyTree::update(std::span<const Aabb> boxes, Workers& workers) {
    if (markedLeaves_.empty()) return true;
    const Index outgrown = refitMarkedLeaves(boxes, workers);
    if (wear_ > wearOfInsertion * proxyCount_ || outgrown > nodes_.count() / 3) {
        clearMarks();
        rebuild(boxes, workers);
        return false;
    }
    refitAboveMarkedLeaves(workers);
    // Insertion is serial work. Where much of the tree moves, strays wait for the next build, which is soon.
    if (outgrown == 0 || markedLeaves_.count() > nodes_.count() / 4) return true;
    reinsertStrays(boxes);
    return false;
}

// Returns the number of leaves that have outgrown their allowance.
Index ProxyTree::refitMarkedLeaves(std::span<const Aabb> boxes, Workers& workers) {
    if (markedLeaves_.count() > marks_.count() / 8) {  // in the order of memory, neighbours go to the same worker
        markedLeaves_.clear();
        for (Index index = 0; index < marks_.count(); ++index)
            if (marks_[index] != 0) markedLeaves_.push_back(index);
    }
    outgrown_.resize(markedLeaves_.size());
    workers.parallelFor(markedLeaves_.count(), nodesInGrain, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) {
            Node& leaf = nodes_[markedLeaves_[i]];
            for (unsigned lanes = marks_[markedLeaves_[i]]; lanes != 0;) {
                const unsigned lane = takeLane(lanes);
                leaf.boxes.set(lane, boxes[leaf.children[lane]]);
            }
            outgrown_[i] = girth(refit(markedLeaves_[i])) > leaf.allowedGirth ? 1 : 0;
        }
    });
    for (const Index leaf : markedLeaves_) wear_ += static_cast<unsigned>(std::popcount(marks_[leaf]));
    return static_cast<Index>(std::ranges::count(outgrown_, 1));
}

void ProxyTree::refitAboveMarkedLeaves(Workers& workers) {
    level_ = markedLeaves_;
    while (level_.front() != root_) {
        nextLevel_.clear();
        for (const Index index : level_) markSeat(nodeSeats_[index], nextLevel_);
        for (const Index index : nextLevel_) marks_[index] = 0;
        workers.parallelFor(nextLevel_.count(), 4 * nodesInGrain, [&](Range range) {
            for (Index i = range.begin; i < range.end; ++i) refit(nextLevel_[i]);
        });
        level_ = nextLevel_;
    }
}

void ProxyTree::reinsertStrays(std::span<const Aabb> boxes) {
    Array<Index>& strays = level_;
    strays.clear();
    for (Index i = 0; i < markedLeaves_.count(); ++i) {
        if (outgrown_[i] == 0) continue;
        const Index leaf = markedLeaves_[i];
        for (unsigned lanes = marks_[leaf]; lanes != 0;) strays.push_back(nodes_[leaf].children[takeLane(lanes)]);
    }
    clearMarks();
    for (const Index proxy : strays) remove(proxy);
    for (const Index proxy : strays) insert(proxy, boxes[proxy]);
}

}  // namespace hazumi
