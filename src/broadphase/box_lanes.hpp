// Eight boxes side by side, and tests of all of them at once. A test gives a bit for each lane.
#pragma once

#include <array>
#include <bit>

#include "math/aabb.hpp"
#include "math/wide.hpp"

namespace hazumi {

/// Clears the lowest set bit, and returns its number.
HAZUMI_INLINE unsigned takeLane(unsigned& lanes) {
    const int lane = std::countr_zero(lanes);
    lanes &= lanes - 1;
    return static_cast<unsigned>(lane);
}

/// The first of eight lanes that holds their least number. None may be NaN.
HAZUMI_INLINE unsigned leastLane(Float4 low, Float4 high) {
    Float4 a = min(low, high), b = a, c = a, d = a;
    transpose(a, b, c, d);  // now each has one lane's number in all lanes
    const Float4 least = min(min(a, b), min(c, d));
    return static_cast<unsigned>(std::countr_zero(laneBits(low <= least) | laneBits(high <= least) << 4));
}

/// One box in every lane.
struct WideBox {
    Vector3<Float4> low, high;

    HAZUMI_INLINE static WideBox of(const Aabb& box) {
        return {{box.low.x, box.low.y, box.low.z}, {box.high.x, box.high.y, box.high.z}};
    }
};

struct BoxLanes {
    static constexpr unsigned width = 8;
    static constexpr unsigned allLanes = (1U << width) - 1;
    using Row = std::array<float, width>;

    alignas(16) std::array<Row, 6> rows;  // low x, y and z, then high x, y and z

    BoxLanes() {
        for (unsigned row = 0; row < 6; ++row) rows[row].fill(row < 3 ? infinity : -infinity);
    }

    [[nodiscard]] Aabb get(unsigned lane) const {
        return {{rows[0][lane], rows[1][lane], rows[2][lane]}, {rows[3][lane], rows[4][lane], rows[5][lane]}};
    }

    void set(unsigned lane, const Aabb& box) {
        rows[0][lane] = box.low.x, rows[1][lane] = box.low.y, rows[2][lane] = box.low.z;
        rows[3][lane] = box.high.x, rows[4][lane] = box.high.y, rows[5][lane] = box.high.z;
    }

    /// Four lanes of a row, from lane 0 or 4 on.
    [[nodiscard]] HAZUMI_INLINE Float4 load(unsigned row, unsigned first) const {
        return Float4::load(&rows[row][first]);
    }

    [[nodiscard]] HAZUMI_INLINE WideBox half(unsigned first) const {
        return {{load(0, first), load(1, first), load(2, first)}, {load(3, first), load(4, first), load(5, first)}};
    }

    [[nodiscard]] HAZUMI_INLINE unsigned overlapping(const WideBox& box) const {
        return overlapping(half(0), box) | overlapping(half(4), box) << 4;
    }

    /// The box around all lanes.
    [[nodiscard]] Aabb bounds() const {
        // The least of a row, or of its negative for a high one. Transposing lets three rows be searched at once.
        const auto least = [](Float4 x, Float4 y, Float4 z) {
            Float4 spare = z;
            transpose(x, y, z, spare);
            std::array<float, 4> result{};
            min(min(x, y), min(z, spare)).store(result.data());
            return Vec3{result[0], result[1], result[2]};
        };
        const WideBox a = half(0), b = half(4);
        const Vector3<Float4> low = min(a.low, b.low), high = -max(a.high, b.high);
        return {least(low.x, low.y, low.z), -least(high.x, high.y, high.z)};
    }

private:
    HAZUMI_INLINE static unsigned overlapping(const WideBox& a, const WideBox& b) {
        const Mask4 x = both(a.low.x <= b.high.x, b.low.x <= a.high.x);
        const Mask4 y = both(a.low.y <= b.high.y, b.low.y <= a.high.y);
        const Mask4 z = both(a.low.z <= b.high.z, b.low.z <= a.high.z);
        return laneBits(both(both(x, y), z));
    }
};

// A probe measures how far four boxes are, with infinity for those past a limit. It errs on the near side by
// more than rounding can, so that no box is missed, even in a tie.
inline constexpr float probeSlack = 1 - 1e-5f;

/// How far a box moves along a unit direction d before it meets another. A ray is a box of no size.
///
/// This is the slab test (Kay and Kajiya, 1986). On each axis the two overlap from the distance (near side - leading
/// side) / d to (far side - trailing side) / d. They meet at the latest entry, if that is before the earliest exit.
class SweepProbe {
public:
    SweepProbe(const Aabb& start, Vec3 direction) {
        for (unsigned axis = 0; axis < 3; ++axis) {
            const int index = static_cast<int>(axis);
            const float inverse = 1 / component(direction, index);
            const float low = component(start.low, index), high = component(start.high, index);
            slabs_[axis] =
                inverse > 0 ? Slab{high, low, inverse, axis, axis + 3} : Slab{low, high, inverse, axis + 3, axis};
        }
    }

    HAZUMI_INLINE Float4 measure(const BoxLanes& boxes, unsigned first, float limit) const {
        Float4 enter(0.0f), leave(limit);
        HAZUMI_UNROLL
        for (const Slab& slab : slabs_) {
            // Grazing a side gives 0 times infinity, a NaN, for which `min` and `max` keep their second argument.
            enter = max((boxes.load(slab.nearRow, first) - slab.front) * slab.inverse, enter);
            leave = min((boxes.load(slab.farRow, first) - slab.back) * slab.inverse, leave);
        }
        const Float4 distance = enter * probeSlack;
        return select(distance <= leave, distance, infinity);
    }

private:
    struct Slab {
        Float4 front, back;  // m; the sides of the moving box that lead and trail
        Float4 inverse;      // of the direction
        unsigned nearRow, farRow;
    };
    std::array<Slab, 3> slabs_;
};

/// The gap between a box and another.
class GapProbe {
public:
    explicit GapProbe(const Aabb& from) : from_(WideBox::of(from)) {}

    HAZUMI_INLINE Float4 measure(const BoxLanes& boxes, unsigned first, float limit) const {
        const WideBox to = boxes.half(first);
        const Float4 distance =
            length(max(max(to.low - from_.high, from_.low - to.high), splat(Float4(0.0f)))) * probeSlack;
        return select(distance <= limit, distance, infinity);
    }

private:
    WideBox from_;
};

}  // namespace hazumi
