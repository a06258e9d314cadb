// Working on four things at a time, as every processor can: four points, faces or edges against one other thing.
#pragma once

#include <bit>

#include "base/array.hpp"
#include "math/lanes.hpp"
#include "math/rotation.hpp"

namespace hazumi {

using Vec3x4 = Vector3<Float4>;

HAZUMI_INLINE Vec3x4 inEveryLane(const Vec3& v) { return {Float4(v.x), Float4(v.y), Float4(v.z)}; }
HAZUMI_INLINE Quaternion<Float4> inEveryLane(const Quat& q) {
    return {Float4(q.x), Float4(q.y), Float4(q.z), Float4(q.w)};
}

/// The lowest lane whose bit is set.
HAZUMI_INLINE Index firstLane(unsigned bits) { return static_cast<Index>(std::countr_zero(bits)); }

/// A bit for each lane of the block from `first` on that holds one of `count` items.
HAZUMI_INLINE unsigned lanesInUse(int first, int count) {
    return count - first >= 4 ? 0b1111U : (1U << (count - first)) - 1;
}

HAZUMI_INLINE float largestLane(Float4 wide) {
    float values[4];
    wide.store(values);
    return max(max(values[0], values[1]), max(values[2], values[3]));
}

}  // namespace hazumi
