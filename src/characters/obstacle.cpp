#include "characters/obstacle.hpp"

namespace hazumi {
namespace {

/// A quick test by boxes. Most triangles near a character fail it, and are spared the search for nearest points.
bool mayComeWithin(const Obstacle& obstacle, const PlacedConvex& shape, Vec3 move, float range) {
    const Vec3 core{0, shape.convex.halfHeight, 0};
    const Aabb path = swept({shape.pose.position - core, shape.pose.position + core}, move);
    const Vec3 gap = max(max(obstacle.bounds.low - path.high, path.low - obstacle.bounds.high), Vec3{});
    return lengthSquared(gap) <= square(shape.convex.radius + range + touchSlop);
}

}  // namespace

Aabb boundsOf(const PlacedConvex& shape) {
    if (shape.convex.kind == ConvexKind::Plane) return {splat(-infinity), splat(infinity)};
    const auto reach = [&](float sign) {
        const auto along = [&](Vec3 axis) { return extent(shape.convex, unrotate(shape.pose.rotation, axis)); };
        return Vec3{along({sign, 0, 0}), along({0, sign, 0}), along({0, 0, sign})};
    };
    const Aabb box{shape.pose.position - reach(-1), shape.pose.position + reach(1)};
    return padded(box, 1e-6f * (length(shape.pose.position) + shape.convex.outerRadius));  // for rounding
}

std::optional<Touch> touchOn(const Obstacle& obstacle, const PlacedConvex& shape, Vec3 direction, float range) {
    if (!mayComeWithin(obstacle, shape, direction * range, touchSlop)) return std::nullopt;
    SurfacePoint found = nearestTo(shape, obstacle.shape, range + touchSlop);
    const float gap = found.distance;
    // A convex shape that it is not closing on now, it never will.
    if (gap > range + touchSlop || -dot(found.normal, direction) <= leastClosing) return std::nullopt;
    if (gap > touchSlop) {
        const std::optional<SurfacePoint> hit = firstTouch(shape, obstacle.shape, direction, range + touchSlop);
        if (!hit) return std::nullopt;
        found = *hit;
    }
    const float closing = max(-dot(found.normal, direction), leastClosing);
    const float distance = max(gap > touchSlop ? found.distance - skin / closing : (gap - skin) / closing, 0.0f);
    const bool passes = obstacle.oneWay != Vec3{} && (gap < -sunkIn || dot(found.normal, obstacle.oneWay) < 0.5f);
    if (passes || distance > range) return std::nullopt;
    return Touch{&obstacle, found.point, found.normal, distance};
}

std::optional<Touch> nearestOn(const Obstacle& obstacle, const PlacedConvex& shape, float range) {
    if (!mayComeWithin(obstacle, shape, {}, range)) return std::nullopt;
    const SurfacePoint found = nearestTo(shape, obstacle.shape, range);
    if (found.distance > range) return std::nullopt;
    return Touch{&obstacle, found.point, found.normal, found.distance};
}

}  // namespace hazumi
