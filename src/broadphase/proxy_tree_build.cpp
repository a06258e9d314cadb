// Building the tree from scratch. Its layout follows from the number of proxies alone; they are then sorted into it
// by halving them again and again across their longest extent.
#include <algorithm>

#include "broadphase/proxy_tree.hpp"

namespace hazumi {
namespace {

constexpr Index proxiesInGrain = 512;

}  // namespace

/// As few nodes on each level as will hold the one below, evenly filled. Leaves come first, and the root last.
class ProxyTree::Layout {
public:
    explicit Layout(Index proxyCount) {
        counts_[0] = proxyCount;
        do {
            counts_[levels_ + 1] = (counts_[levels_] + width - 1) / width;
            starts_[levels_ + 1] = starts_[levels_] + counts_[levels_ + 1];
        } while (counts_[++levels_] > 1);
    }

    [[nodiscard]] unsigned levels() const { return levels_; }
    [[nodiscard]] Index nodeCount(unsigned height) const { return counts_[height + 1]; }
    /// The index of a level's first node.
    [[nodiscard]] Index start(unsigned height) const { return starts_[height]; }

    /// Nodes and children are counted from the start of their levels.
    [[nodiscard]] Index firstChild(unsigned height, Index node) const {
        return static_cast<Index>(std::uint64_t{node} * counts_[height] / counts_[height + 1]);
    }

    [[nodiscard]] Index firstProxy(unsigned height, Index node) const {
        const Index child = firstChild(height, node);
        return height == 0 ? child : firstProxy(height - 1, child);
    }

private:
    std::array<Index, 16> counts_{}, starts_{};
    unsigned levels_ = 0;
};

ProxyTree::Centered ProxyTree::centered(const Aabb& box, Index id) {
    const Vec3 center = max(box.center(), splat(-1e30f));  // not the NaN of an empty box
    return {{center.x, center.y, center.z}, id};
}

// Puts first the `lowCount` items that lie lowest along the longest extent of them all: Hoare's quickselect. Unlike
// std::nth_element it gives one order on every machine, and its inner loop has no branch to mispredict.
void ProxyTree::partition(std::span<Centered> items, std::size_t lowCount) {
    Aabb bounds;
    const std::size_t stride = 1 + items.size() / 128;  // a sample will do
    for (std::size_t i = 0; i < items.size(); i += stride)
        bounds = merged(bounds, Vec3{items[i].center[0], items[i].center[1], items[i].center[2]});
    const Vec3 extent = bounds.high - bounds.low;
    const std::size_t axis = extent.x == maxComponent(extent) ? 0 : (extent.y >= extent.z ? 1 : 2);

    const auto moveForward = [&](std::size_t begin, std::size_t end, const auto& belongs) {
        std::size_t border = begin;
        for (std::size_t i = begin; i < end; ++i) {
            const bool forward = belongs(items[i].center[axis]);
            std::swap(items[i], items[border]);
            border += forward ? 1 : 0;
        }
        return border;
    };
    for (std::size_t begin = 0, end = items.size(); begin < lowCount && lowCount < end;) {
        const auto at = [&](std::size_t quarter) { return items[begin + (end - begin) * quarter / 4].center[axis]; };
        const float pivot = clamp(at(2), min(at(1), at(3)), max(at(1), at(3)));  // their median
        std::size_t border = moveForward(begin, end, [&](float value) { return value < pivot; });
        if (border == begin) {  // nothing is lower than the pivot, so set its equals aside
            border = moveForward(begin, end, [&](float value) { return value <= pivot; });
            if (border >= lowCount) return;
        }
        (border <= lowCount ? begin : end) = border;
    }
}

// Sorts a run's proxies into two halves. Leaves the first in `run`, and returns the second.
ProxyTree::NodeRun ProxyTree::halve(const Layout& layout, NodeRun& run) {
    if (run.end - run.begin == 1)
        run = {run.height - 1, layout.firstChild(run.height, run.begin), layout.firstChild(run.height, run.end)};
    const NodeRun second{run.height, (run.begin + run.end) / 2, run.end};
    const Index begin = layout.firstProxy(run.height, run.begin), end = layout.firstProxy(run.height, run.end);
    partition(std::span(items_).subspan(begin, end - begin), layout.firstProxy(run.height, second.begin) - begin);
    run.end = second.begin;
    return second;
}

void ProxyTree::sortRun(const Layout& layout, NodeRun run) {
    while (run.height > 0 || run.end - run.begin > 1) sortRun(layout, halve(layout, run));
}

void ProxyTree::sortIntoLeaves(const Layout& layout, Workers& workers) {
    runs_.assign(1, {layout.levels() - 1, 0, 1});
    // Breadth first, until there are runs enough for many workers.
    while (runs_.count() < 256 && runs_.count() * proxiesInGrain < proxyCount_) {
        const Index count = runs_.count();
        runs_.resize(std::size_t{2} * count);
        workers.parallelFor(count, 1, [&](Range range) {
            for (Index i = range.begin; i < range.end; ++i) runs_[count + i] = halve(layout, runs_[i]);
        });
    }
    workers.parallelFor(runs_.count(), 1, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) sortRun(layout, runs_[i]);
    });
}

void ProxyTree::rebuild(std::span<const Aabb> boxes, Workers& workers) {
    items_.reserve(std::bit_ceil(proxyCount_));
    for (Index proxy = 0; proxy < proxySeats_.count(); ++proxy)
        if (proxySeats_[proxy] != none) items_.push_back(centered(boxes[proxy], proxy));
    const Layout layout(proxyCount_);
    sortIntoLeaves(layout, workers);

    const Index nodeCount = layout.start(layout.levels());
    nodes_.items.resize(nodeCount);
    nodes_.holes.clear();
    nodeSeats_.resize(nodeCount);
    marks_.resize(nodeCount);
    for (unsigned height = 0; height < layout.levels(); ++height) {
        workers.parallelFor(layout.nodeCount(height), proxiesInGrain / width, [&](Range range) {
            for (Index place = range.begin; place < range.end; ++place) {
                const Index index = layout.start(height) + place;
                nodes_[index] = {};
                nodes_[index].height = height;
                const Index first = layout.firstChild(height, place), end = layout.firstChild(height, place + 1);
                for (Index i = first; i < end; ++i) {
                    const Index child = height == 0 ? items_[i].id : layout.start(height - 1) + i;
                    seat(index, i - first, child, height == 0 ? boxes[child] : nodes_[child].boxes.bounds());
                }
                renewAllowance(index);
            }
        });
    }
    root_ = nodeCount - 1;
    nodeSeats_[root_] = none;
    wear_ = 0;
    items_.clear();
}

}  // namespace hazumi
