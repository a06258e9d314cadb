#include "characters/obstacle.hpp"

#include "characters/upright_triangle.hpp"

namespace hazumi {
namespace {

/// A quick test by boxes, and by a triangle's plane. Most triangles near a character fail it, and are spared the search
/// for nearest points.
HAZUMI_INLINE bool mayComeWithin(const Obstacle& obstacle, const PlacedConvex& shape, Vec3 move, float range) {
    const Vec3 core{0, shape.convex.halfHeight, 0};
    const Aabb path = swept({shape.pose.position - core, shape.pose.position + core}, move);
    const Vec3 gap = max(max(obstacle.bounds.low - path.high, path.low - obstacle.bounds.high), Vec3{});
    const float reach = shape.convex.radius + range + touchSlop;
    if (lengthSquared(gap) > square(reach)) return false;
    if (obstacle.leaf.triangle == noTriangle) return true;
    const Vec3 normal = toFloat(obstacle.normal);
    const float height = dot(normal, shape.pose.position + move / 2 - obstacle.corners[0]);
    return abs(height) - abs(dot(normal, move)) / 2 - abs(normal.y) * core.y <= reach;
}

SurfacePoint nearestPoint(const Obstacle& obstacle, const PlacedConvex& shape, float range) {
    if (obstacle.leaf.triangle != noTriangle)
        if (const auto found = nearestOnTriangle(shape, obstacle.corners, obstacle.normal)) return *found;
    return nearestTo(shape, obstacle.shape, range);
}

// As `firstTouch`, from the nearest points that are known already: it goes up to the plane between the two, again and
// again, and stops short by a little more than rounding.
std::optional<SurfacePoint> approach(const Obstacle& obstacle, PlacedConvex shape, Vec3 direction, float range,
                                     SurfacePoint nearest) {
    if (obstacle.leaf.triangle == noTriangle) return firstTouch(shape, obstacle.shape, direction, range);
    constexpr int maxAdvances = 32;
    const float blur = 1e-5f * shape.convex.outerRadius + 4e-7f * maxComponent(abs(shape.pose.position));
    float travel = 0;
    for (int advance = 0; advance < maxAdvances && nearest.distance > 0; ++advance) {
        const float closing = -dot(nearest.normal, direction);
        if (closing <= 1e-7f || travel + nearest.distance / closing > range) return std::nullopt;
        const bool arrives = nearest.distance <= 2 * blur;
        const float stride = (nearest.distance - (arrives ? 0 : blur)) / closing;
        travel += stride;
        if (arrives) break;
        shape.pose.position += direction * stride;
        nearest = nearestPoint(obstacle, shape, infinity);
    }
    nearest.distance = travel;
    return nearest;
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
    SurfacePoint found = nearestPoint(obstacle, shape, range + touchSlop);
    const float gap = found.distance;
    // A convex shape that it is not closing on now, it never will.
    if (gap > range + touchSlop || -dot(found.normal, direction) <= leastClosing) return std::nullopt;
    if (gap > touchSlop) {
        const std::optional<SurfacePoint> hit = approach(obstacle, shape, direction, range + touchSlop, found);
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
    const SurfacePoint found = nearestPoint(obstacle, shape, range);
    if (found.distance > range) return std::nullopt;
    return Touch{&obstacle, found.point, found.normal, found.distance};
}

}  // namespace hazumi
