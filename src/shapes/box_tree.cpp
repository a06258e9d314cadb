// Builds the tree from the top, by the surface area heuristic. A random ray meets a box with a chance in proportion to
// its surface area A, so of the ways to cut n items in two, the cheapest to search has the least
//
//     A(left) n(left) + A(right) n(right).
//
// Only the cuts between a few bins along an axis are tried (Wald, 2007). Cutting at the median instead would put a
// level's few large triangles into the same nodes as its many small ones, and every search would visit those.
#include "shapes/box_tree.hpp"

#include <algorithm>

namespace hazumi {
namespace {

struct Item {
    Aabb box;
    std::uint32_t index = 0;

    [[nodiscard]] float middle(int axis) const { return component(box.low, axis) + component(box.high, axis); }
};
using Items = std::span<Item>;

/// Half of the surface, which is in proportion to the chance that a ray meets the box.
float area(const Aabb& box) {
    const Vec3 size = box.high - box.low;
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Halves the items, with a multiple of four on the left so that the lowest nodes are full.
std::size_t cutEvenly(Items items, int axis) {
    const std::size_t left = items.size() <= 4 ? items.size() / 2 : (items.size() + 7) / 8 * 4;
    const auto before = [axis](const Item& a, const Item& b) {
        return a.middle(axis) != b.middle(axis) ? a.middle(axis) < b.middle(axis) : a.index < b.index;
    };
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(left), items.end(), before);
    return left;
}

std::size_t cutByArea(Items items, int axis, float low, float high) {
    constexpr std::size_t binCount = 16;
    const float scale = (binCount - 0.01f) / (high - low);
    const auto binOf = [&](const Item& item) { return static_cast<std::size_t>((item.middle(axis) - low) * scale); };
    std::array<Aabb, binCount> boxes;
    std::array<std::uint32_t, binCount> counts{};
    for (const Item& item : items) {
        const std::size_t bin = binOf(item);
        boxes[bin] = merged(boxes[bin], item.box);
        ++counts[bin];
    }

    std::array<float, binCount> costs{};  // of a cut before each bin; the first and last bins are never empty
    Aabb left, right;
    std::uint32_t leftCount = 0, rightCount = 0;
    for (std::size_t bin = 1; bin < binCount; ++bin) {
        left = merged(left, boxes[bin - 1]);
        leftCount += counts[bin - 1];
        costs[bin] += area(left) * static_cast<float>(leftCount);
        right = merged(right, boxes[binCount - bin]);
        rightCount += counts[binCount - bin];
        costs[binCount - bin] += area(right) * static_cast<float>(rightCount);
    }
    const auto best = static_cast<std::size_t>(std::min_element(costs.begin() + 1, costs.end()) - costs.begin());
    const auto firstRight = std::partition(items.begin(), items.end(), [&](const Item& i) { return binOf(i) < best; });
    return static_cast<std::size_t>(firstRight - items.begin());
}

/// Returns how many items go left. Which ones they are does not depend on their order, so every library agrees.
std::size_t cut(Items items, bool evenly) {
    Aabb middles;
    for (const Item& item : items) middles = merged(middles, item.box.low + item.box.high);
    const Vec3 size = middles.high - middles.low;
    const int axis = size.x >= max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
    if (evenly || items.size() <= 16 || component(size, axis) < 1e-20f) return cutEvenly(items, axis);
    return cutByArea(items, axis, component(middles.low, axis), component(middles.high, axis));
}

}  // namespace

class BoxTree::Builder {
public:
    explicit Builder(std::vector<Node>& nodes) : nodes_(nodes) {}

    /// Adds a node over the items, and all below it. Returns their bounds.
    Aabb addNode(Items items, int depth) {
        const bool evenly = depth > maxDepth - 16;  // even cuts reach any item in 16 more levels
        std::array<Items, 4> groups{items};
        for (std::size_t count = 1; count < std::min<std::size_t>(4, items.size()); ++count) {
            Items& largest =
                *std::max_element(groups.begin(), groups.end(), [](Items a, Items b) { return a.size() < b.size(); });
            if (items.size() > 4 && largest.size() <= 4 && largest.size() > 2) break;  // a node of its own is fuller
            const std::size_t left = cut(largest, evenly);
            groups[count] = largest.subspan(left);
            largest = largest.first(left);
        }

        const std::size_t index = nodes_.size();
        nodes_.emplace_back();
        Aabb bounds;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            Aabb box;
            std::uint32_t child = noChild;
            if (groups[lane].size() == 1) {
                child = itemFlag + groups[lane][0].index;
                box = groups[lane][0].box;
            } else if (groups[lane].size() > 1) {
                child = static_cast<std::uint32_t>(nodes_.size());
                box = addNode(groups[lane], depth + 1);
            }
            nodes_[index].children[lane] = child;
            nodes_[index].low.put(lane, box.low);
            nodes_[index].high.put(lane, box.high);
            bounds = merged(bounds, box);
        }
        return bounds;
    }

private:
    std::vector<Node>& nodes_;
};

BoxTree::BoxTree(std::span<const Aabb> boxes) {
    if (boxes.empty()) return;
    std::vector<Item> items(boxes.size());
    for (std::uint32_t i = 0; i < items.size(); ++i) items[i] = {boxes[i], i};
    nodes_.reserve(items.size() / 2 + 1);
    bounds_ = Builder(nodes_).addNode(items, 1);
    nodes_.shrink_to_fit();
}

class BoxTree::GridFitter {
public:
    std::vector<Node>& nodes;
    std::uint32_t columns;
    const GridRange& changed;
    const std::function<Aabb(std::uint32_t)>& boxOf;

    /// Fits the node over `range`, which is added if it is the next. Returns its bounds.
    [[nodiscard]] Aabb fit(std::uint32_t index, const GridRange& range) const {
        if (index == nodes.size()) {
            nodes.emplace_back();
            for (std::size_t lane = 0; lane < 4; ++lane) set(index, lane, noChild, {});
        }
        const std::array<GridRange, 4> parts = quartersOf(range);
        Aabb bounds;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            if (parts[lane].count() > 0 && parts[lane].overlaps(changed)) fitLane(index, lane, parts[lane]);
            const Aabb box{nodes[index].low.at(lane), nodes[index].high.at(lane)};
            if (box.low.x < faraway) bounds = merged(bounds, box);
        }
        return bounds;
    }

private:
    // A node with nothing under it stays in the tree, since its items may come back. Its box is a point that no search
    // reaches, because a ray passes the slabs of an empty box.
    static constexpr float faraway = 1e18f;

    /// Cuts the longer side. Two items of a row make a square.
    static std::array<GridRange, 2> halvesOf(const GridRange& range) {
        std::array halves{range, range};
        if (range.columns() >= 2 * range.rows()) {
            halves[0].endColumn = halves[1].column =
                range.column + (range.columns() > 2 ? (range.columns() + 2) / 4 * 2 : 1);
        } else {
            halves[0].endRow = halves[1].row = range.row + range.rows() / 2;
        }
        return halves;
    }

    static std::array<GridRange, 4> quartersOf(const GridRange& range) {
        std::array<GridRange, 4> quarters;
        for (std::size_t i = 0; const GridRange& half : halvesOf(range)) {
            const bool fillsNode = range.count() > 4 && half.count() <= 4 && half.count() > 2;
            for (const GridRange& part : fillsNode ? std::array{half, GridRange{}} : halvesOf(half))
                quarters[i++] = part;
        }
        return quarters;
    }

    void fitLane(std::uint32_t index, std::size_t lane, const GridRange& part) const {
        if (part.count() == 1) {
            const std::uint32_t item = part.row * columns + part.column;
            const Aabb box = boxOf(item);
            return set(index, lane, box.low.x < faraway ? itemFlag + item : noChild, box);
        }
        std::uint32_t child = nodes[index].children[lane];
        if (child == noChild) child = static_cast<std::uint32_t>(nodes.size());
        const Aabb box = fit(child, part);
        set(index, lane, child, box.low.x < faraway ? box : Aabb{splat(faraway), splat(faraway)});
    }

    void set(std::uint32_t index, std::size_t lane, std::uint32_t child, const Aabb& box) const {
        nodes[index].children[lane] = child;
        nodes[index].low.put(lane, box.low);
        nodes[index].high.put(lane, box.high);
    }
};

void BoxTree::fitGrid(const GridRange& grid, const GridRange& changed,
                      const std::function<Aabb(std::uint32_t)>& boxOf) {
    bounds_ = GridFitter{nodes_, grid.columns(), changed, boxOf}.fit(0, grid);
    nodes_.shrink_to_fit();
}

}  // namespace hazumi
