// A tree of boxes that move: an R-tree (Guttman, 1984) with eight children to a node.
//
// All leaves lie at one depth, and a full node splits in two, so no order of insertion can make the tree deep.
// A box that moves stays in its leaf, and the bounds above it are refitted. That is cheap, but as neighbours drift
// apart the leaves grow and overlap, and searches slow down. So a box that has stretched its leaf too far, a stray, is
// inserted anew. The tree also counts its changes, as wear, and is built again from scratch when there have been
// enough.
#pragma once

#include <span>

#include "base/array.hpp"
#include "base/prefetch.hpp"
#include "broadphase/box_lanes.hpp"
#include "tasks/workers.hpp"

namespace hazumi {

/// The sum of a box's three edges, in m.
inline float girth(const Aabb& box) { return max(dot(box.high - box.low, splat(1.0f)), 0.0f); }

class ProxyTree {
public:
    static constexpr unsigned width = BoxLanes::width;

    struct alignas(64) Node {
        BoxLanes boxes;                       // empty in the lanes that are not used
        std::array<Index, width> children{};  // nodes, or proxies in a leaf
        unsigned used = 0;                    // a bit for each lane
        unsigned height = 0;                  // 0 for a leaf
        float allowedGirth = 0;               // m; a leaf that outgrows it holds a stray
    };

    explicit ProxyTree(Memory memory) : memory_(memory) {}

    [[nodiscard]] bool contains(Index proxy) const { return proxy < proxySeats_.count() && proxySeats_[proxy] != none; }
    [[nodiscard]] Index root() const { return root_; }  // `none` if the tree is empty
    [[nodiscard]] const Node& node(Index index) const { return nodes_[index]; }

    void insert(Index proxy, const Aabb& box);
    void remove(Index proxy);
    void move(Index proxy, const Aabb& box);

    // Many boxes at once: mark them, `update`, use the marks, and clear them.

    /// Does nothing for a proxy that is not in this tree.
    void mark(Index proxy) {
        if (contains(proxy)) markSeat(proxySeats_[proxy], markedLeaves_);
    }
    /// Takes the marked proxies' new boxes, by proxy. Returns false if that moved proxies about, which clears the
    /// marks.
    bool update(std::span<const Aabb> boxes, Workers& workers);
    [[nodiscard]] const Array<Index>& markedLeaves() const { return markedLeaves_; }
    [[nodiscard]] unsigned markedLanes(Index leaf) const { return marks_[leaf]; }
    void clearMarks();

    /// Calls `visit(proxy)` for each box that overlaps `box`.
    template <class Visit>
    void forEachOverlap(const Aabb& box, const Visit& visit) const;

    /// Calls `visit(proxy)` for each box that the probe finds within `limit`, the nearer mostly first. Each call
    /// returns the limit from then on, and so does this function.
    template <class Probe, class Visit>
    float forEachNear(const Probe& probe, float limit, const Visit& visit) const;

private:
    // Each level takes at least four times as many insertions as the one below, so 24 are never reached.
    static constexpr unsigned stackSize = 24 * width;

    /// A node's index times `width`, plus a lane.
    using Seat = Index;

    struct Centered {
        std::array<float, 3> center;
        Index id;
    };

    /// Some nodes of one level of a tree that is being built.
    struct NodeRun {
        unsigned height;
        Index begin, end;
    };

    class Layout;

    static Centered centered(const Aabb& box, Index id);
    static void partition(std::span<Centered> items, std::size_t lowCount);

    void markSeat(Seat seat, Array<Index>& marked) {
        std::uint8_t& lanes = marks_[seat / width];
        if (lanes == 0) marked.push_back(seat / width);
        lanes |= static_cast<std::uint8_t>(1U << seat % width);
    }

    Index addNode(unsigned height);
    void seat(Index index, unsigned lane, Index child, const Aabb& box);
    void vacate(Seat seat);
    void adopt(Index index, Index child, const Aabb& box);
    void split(Index index, Index child, const Aabb& box);
    Aabb refit(Index index);
    void refitUpward(Index index);
    void renewAllowance(Index index);

    Index refitMarkedLeaves(std::span<const Aabb> boxes, Workers& workers);
    void refitAboveMarkedLeaves(Workers& workers);
    void reinsertStrays(std::span<const Aabb> boxes);

    void rebuild(std::span<const Aabb> boxes, Workers& workers);
    void sortIntoLeaves(const Layout& layout, Workers& workers);
    NodeRun halve(const Layout& layout, NodeRun& run);
    void sortRun(const Layout& layout, NodeRun run);

    Memory memory_;
    Pool<Node> nodes_{memory_};
    Array<Seat> nodeSeats_{memory_};   // where each node sits in its parent
    Array<Seat> proxySeats_{memory_};  // where each proxy sits in its leaf
    Index root_ = none;
    Index proxyCount_ = 0;
    std::uint64_t wear_ = 0;  // since the last build, in moves of one box

    // Working memory for an update.
    Array<std::uint8_t> marks_{memory_};  // by node, a bit for each lane
    Array<Index> markedLeaves_{memory_}, level_{memory_}, nextLevel_{memory_};
    Array<std::uint8_t> outgrown_{memory_};  // beside `markedLeaves_`
    Array<Centered> items_{memory_};
    Array<NodeRun> runs_{memory_};
};

template <class Visit>
void ProxyTree::forEachOverlap(const Aabb& box, const Visit& visit) const {
    if (root_ == none) return;
    const WideBox wide = WideBox::of(box);
    std::array<Index, stackSize> stack;
    stack[0] = root_;
    for (unsigned size = 1; size > 0;) {
        const Node& parent = nodes_[stack[--size]];
        unsigned lanes = parent.boxes.overlapping(wide) & parent.used;
        if (parent.height == 0) {
            while (lanes != 0) visit(parent.children[takeLane(lanes)]);
        } else {
            while (lanes != 0) stack[size++] = parent.children[takeLane(lanes)];
        }
    }
}

template <class Probe, class Visit>
float ProxyTree::forEachNear(const Probe& probe, float limit, const Visit& visit) const {
    if (root_ == none) return limit;
    struct Entry {
        float distance;
        Index child;
    };
    std::array<Entry, stackSize> stack;
    unsigned size = 0;
    for (Index index = root_; index != none;) {
        const Node& parent = nodes_[index];
        const Float4 low = probe.measure(parent.boxes, 0, limit), high = probe.measure(parent.boxes, 4, limit);
        unsigned lanes = laneBits(low < infinity) | laneBits(high < infinity) << 4;
        BoxLanes::Row distances;
        low.store(distances.data());
        high.store(&distances[4]);

        // The nearest goes first. Sorting the others would cost more than it saves.
        index = none;
        if (lanes != 0) {
            const unsigned nearest = leastLane(low, high);
            lanes &= ~(1U << nearest);
            if (parent.height == 0) {
                limit = visit(parent.children[nearest]);
            } else {
                index = parent.children[nearest];
            }
        }
        while (lanes != 0) {
            const unsigned lane = takeLane(lanes);
            if (parent.height > 0) {
                stack[size++] = {distances[lane], parent.children[lane]};
                prefetch(&nodes_[parent.children[lane]]);
            } else if (distances[lane] <= limit) {
                limit = visit(parent.children[lane]);
            }
        }
        for (; index == none && size > 0; --size)
            if (stack[size - 1].distance <= limit) index = stack[size - 1].child;
    }
    return limit;
}

}  // namespace hazumi
