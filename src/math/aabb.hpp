// Axis-aligned bounding boxes.
#pragma once

#include "math/matrix.hpp"

namespace hazumi {

/// By default it is empty: it overlaps nothing, and merging it changes nothing.
struct Aabb {
    Vec3 low{infinity, infinity, infinity};
    Vec3 high{-infinity, -infinity, -infinity};

    [[nodiscard]] Vec3 center() const { return (low + high) * 0.5f; }
    [[nodiscard]] Vec3 halfSize() const { return (high - low) * 0.5f; }
};

HAZUMI_INLINE Aabb merged(const Aabb& a, const Aabb& b) { return {min(a.low, b.low), max(a.high, b.high)}; }
HAZUMI_INLINE Aabb merged(const Aabb& a, const Vec3& point) { return {min(a.low, point), max(a.high, point)}; }
HAZUMI_INLINE Aabb padded(const Aabb& a, float margin) { return {a.low - splat(margin), a.high + splat(margin)}; }

/// All that the box covers as it moves by `shift`.
HAZUMI_INLINE Aabb swept(const Aabb& a, const Vec3& shift) {
    return {a.low + min(shift, Vec3{}), a.high + max(shift, Vec3{})};
}

HAZUMI_INLINE bool overlap(const Aabb& a, const Aabb& b) {
    return maxComponent(max(a.low - b.high, b.low - a.high)) <= 0;
}

HAZUMI_INLINE bool encloses(const Aabb& outer, const Aabb& inner) {
    return maxComponent(max(outer.low - inner.low, inner.high - outer.high)) <= 0;
}

/// The box around a transformed box.
HAZUMI_INLINE Aabb transform(const Transform& t, const Aabb& a) {
    const Mat3 r = toMatrix(t.rotation);
    const Vec3 center = r * a.center() + t.position;
    const Vec3 half = Mat3{abs(r.x), abs(r.y), abs(r.z)} * a.halfSize();
    return {center - half, center + half};
}

/// A box given from `origin`, in the world's floats. It is rounded outward, which far from the origin matters.
HAZUMI_INLINE Aabb placed(const Aabb& a, const Position& origin) {
    const Vec3 low = toFloat(origin + toDouble(a.low)), high = toFloat(origin + toDouble(a.high));
    constexpr float ulp = 1.2e-7f;
    return {low - abs(low) * ulp, high + abs(high) * ulp};
}

}  // namespace hazumi
