#include "characters/upright_triangle.hpp"

namespace hazumi {
namespace {

// All points here are from the middle of the core, which runs from -half to half along y. They are doubles, since a
// triangle may be a kilometre wide.

Vec3d onCoreNear(const Vec3d& point, double half) { return {0, clamp(point.y, -half, half), 0}; }

// First as seen from above, where the core is a point. If that is past an end of the core, the end is nearest.
Vec3d nearestOnEdge(const Vec3d& tail, const Vec3d& edge, double half) {
    const auto nearestTo = [&](const Vec3d& end) {
        return tail + edge * clamp(dot(end - tail, edge) / lengthSquared(edge), 0.0, 1.0);
    };
    if (max(tail.y, tail.y + edge.y) <= -half) return nearestTo({0, -half, 0});
    const double share = -(tail.x * edge.x + tail.z * edge.z) / max(square(edge.x) + square(edge.z), 1e-30);
    const Vec3d seen = tail + edge * clamp(share, 0.0, 1.0);
    return abs(seen.y) <= half ? seen : nearestTo(onCoreNear(seen, half));
}

}  // namespace

std::optional<SurfacePoint> nearestOnTriangle(const PlacedConvex& shape, const std::array<Vec3, 3>& corners,
                                              const Vec3d& normal) {
    const Vec3d center = toDouble(shape.pose.position);
    const double half = shape.convex.halfHeight, radius = shape.convex.radius;
    const auto found = [&](const Vec3d& point, const Vec3d& outward, double gap) {
        return SurfacePoint{{}, toFloat(center + point), toFloat(outward), static_cast<float>(gap - radius)};
    };
    constexpr double touching = 1e-6;  // m

    // The point of the core that is nearest to the triangle's plane; or to all of the triangle, as ground mostly lies.
    const Vec3d points[3] = {toDouble(corners[0]) - center, toDouble(corners[1]) - center,
                             toDouble(corners[2]) - center};
    const bool liesBelow = max(max(points[0].y, points[1].y), points[2].y) <= -half;
    const double middle = -dot(normal, points[0]);
    const Vec3d core{0, liesBelow || normal.y == 0 ? -half : clamp(-middle / normal.y, -half, half), 0};

    Vec3d nearest, away;
    double least = infinity;
    bool overFace = true;
    for (int k = 0; k < 3; ++k) {
        const Vec3d edge = points[k == 2 ? 0 : k + 1] - points[k];
        const bool within = dot(cross(edge, core - points[k]), normal) >= 0;
        overFace = overFace && within;
        if (within && liesBelow) continue;  // a point is nearest only to an edge that it lies beyond
        const Vec3d point = nearestOnEdge(points[k], edge, half), toCore = onCoreNear(point, half) - point;
        if (lengthSquared(toCore) >= least) continue;
        least = lengthSquared(toCore);
        nearest = point;
        away = toCore;
    }
    if (const double height = middle + core.y * normal.y; overFace) {
        if (abs(height) <= touching) return std::nullopt;
        return found(core - normal * height, height < 0 ? -normal : normal, abs(height));
    }
    const double gap = sqrt(least);
    return gap > touching ? std::optional(found(nearest, away / gap, gap)) : std::nullopt;
}

}  // namespace hazumi
