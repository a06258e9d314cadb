// A bounding volume hierarchy over boxes that seldom move: the triangles of a mesh, or the pieces of a compound.
// Each node holds the boxes of four children side by side, so one comparison of wide floats tests them all.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/prefetch.hpp"
#include "math/aabb.hpp"
#include "math/wide.hpp"
#include "shapes/grid_range.hpp"

namespace hazumi {

class BoxTree {
public:
    BoxTree() = default;
    /// An item is an index into `boxes`.
    explicit BoxTree(std::span<const Aabb> boxes);

    /// For items that are numbered row by row over `grid`, which alone gives the tree its form. It takes anew the boxes
    /// of those in `changed`, which at first must be all. An item with an empty box is left out.
    void fitGrid(const GridRange& grid, const GridRange& changed, const std::function<Aabb(std::uint32_t)>& boxOf);

    [[nodiscard]] bool empty() const { return nodes_.empty(); }
    [[nodiscard]] const Aabb& bounds() const { return bounds_; }

    /// Calls `void visit(item)` for each item whose box overlaps or touches `box`.
    template <class Visit>
    void forEachOverlap(const Aabb& box, Visit&& visit) const {
        const Vector3<Float4> from = spread(box.low), to = spread(box.high);
        const auto overlaps = [&](const Vector3<Float4>& low, const Vector3<Float4>& high) {
            return laneBits(maxComponent(max(low - to, from - high)) <= Float4(0.0f));
        };
        forEachPassing(overlaps, visit);
    }

    /// Calls `void visit(item)` for each item whose box, and every box above it, passes a test. `test(low, high)` takes
    /// the corners of four boxes, and gives a bit for each.
    template <class Test, class Visit>
    void forEachPassing(const Test& test, Visit&& visit) const {
        if (empty()) return;
        std::array<std::uint32_t, stackSize> stack;
        std::size_t count = 0;
        stack[count++] = 0;
        while (count > 0) {
            const Node& node = nodes_[stack[--count]];
            for (unsigned hits = test(load(node.low), load(node.high)); hits != 0; hits &= hits - 1) {
                const std::uint32_t child = node.children[std::countr_zero(hits)];
                if (child < itemFlag) {
                    stack[count++] = child;
                    prefetch(&nodes_[child]);
                } else if (child != noChild) {
                    visit(child - itemFlag);
                }
            }
        }
    }

    /// Moves a box about `origin` by t `direction`, for t from 0 to `range`; a ray's `halfSize` is 0. Calls
    /// `float visit(item, range)` for each item whose box it meets, near ones first. The visitor returns the range that
    /// is still of interest: the same to go on, less after a hit, or a negative one to stop.
    template <class Visit>
    void forEachAlong(Vec3 origin, Vec3 halfSize, Vec3 direction, float range, Visit&& visit) const {
        // Slabs (Kay and Kajiya), widened by more than rounding can take away, so no ray slips between two boxes.
        const auto reciprocal = [](float d) { return abs(d) > 1e-20f ? 1 / d : 1e20f; };
        const Vec3 rate{reciprocal(direction.x), reciprocal(direction.y), reciprocal(direction.z)};
        const Vec3 reach = halfSize + (abs(origin) + halfSize) * 4e-7f + splat(1e-9f);
        const Vector3<Float4> front = spread(origin + reach), back = spread(origin - reach), rates = spread(rate);
        const auto measure = [&](const Node& node, Float4& entry) {
            const Vector3<Float4> a = scaled(load(node.low) - front, rates), b = scaled(load(node.high) - back, rates);
            entry = max(maxComponent(min(a, b)) * Float4(1 - 4e-7f), Float4(0.0f));
            return laneBits(entry <= minComponent(max(a, b)));
        };
        forEachInOrder(range, measure, visit);
    }

    /// Calls `float visit(item, range)` for each item whose box is within the distance `range` of `point`, near ones
    /// first. The visitor returns the range that is still of interest, as above.
    template <class Visit>
    void forEachNear(Vec3 point, float range, Visit&& visit) const {
        const Vector3<Float4> at = spread(point);
        const auto measure = [&](const Node& node, Float4& distance) {
            distance = length(max(max(load(node.low) - at, at - load(node.high)), splat(Float4(0.0f))));
            return 0b1111U;
        };
        forEachInOrder(range, measure, visit);
    }

private:
    class Builder;
    class GridFitter;

    static constexpr std::uint32_t itemFlag = 0x8000'0000;
    static constexpr std::uint32_t noChild = 0xffff'ffff;
    static constexpr std::size_t cachedNodes = 4096;
    static constexpr int maxDepth = 42;
    static constexpr std::size_t stackSize = 3 * maxDepth + 2;  // each level leaves three children waiting

    struct Corners {
        float x[4], y[4], z[4];

        [[nodiscard]] Vec3 at(std::size_t lane) const { return {x[lane], y[lane], z[lane]}; }
        void put(std::size_t lane, const Vec3& corner) {
            x[lane] = corner.x;
            y[lane] = corner.y;
            z[lane] = corner.z;
        }
    };

    struct alignas(16) Node {
        Corners low, high;
        std::uint32_t children[4];  // a node, itemFlag + an item, or noChild
    };

    HAZUMI_INLINE static Vector3<Float4> spread(const Vec3& v) { return {v.x, v.y, v.z}; }
    HAZUMI_INLINE static Vector3<Float4> load(const Corners& c) {
        return {Float4::load(c.x), Float4::load(c.y), Float4::load(c.z)};
    }

    /// Depth first, into the nearest child first. `measure` gives four distances, and a bit for each that counts.
    template <class Measure, class Visit>
    void forEachInOrder(float range, const Measure& measure, Visit& visit) const {
        if (empty()) return;
        struct Waiting {
            std::uint32_t child;
            float distance;
        };
        std::array<Waiting, stackSize> stack;
        std::size_t count = 0;
        stack[count++] = {0, 0};
        while (count > 0) {
            const Waiting next = stack[--count];
            if (next.distance > range) continue;
            if (next.child >= itemFlag) {
                if (next.child != noChild) range = visit(next.child - itemFlag, range);
                continue;
            }
            const Node& node = nodes_[next.child];
            // A large tree is far out of the cache. Near its leaves a node's children lie right behind it.
            if (next.child + 5 <= nodes_.size() && nodes_.size() > cachedNodes) prefetch<5>(&node);
            Float4 wide;
            unsigned hits = measure(node, wide);
            hits &= laneBits(wide <= Float4(range));
            std::array<float, 4> distances;
            wide.store(distances.data());
            for (const std::size_t first = count; hits != 0; hits &= hits - 1) {
                const auto lane = static_cast<std::size_t>(std::countr_zero(hits));
                std::size_t slot = count++;
                for (; slot > first && stack[slot - 1].distance < distances[lane]; --slot)
                    stack[slot] = stack[slot - 1];
                stack[slot] = {node.children[lane], distances[lane]};
                if (node.children[lane] < itemFlag) prefetch(&nodes_[node.children[lane]]);
            }
        }
    }

    std::vector<Node> nodes_;  // the root is first
    Aabb bounds_;
};

}  // namespace hazumi
