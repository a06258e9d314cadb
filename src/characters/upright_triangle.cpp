#include "characters/upright_triangle.hpp"

namespace hazumi {
namespace {

// All points here are from the middle of the core, which runs from -half to half along y. They are doubles, since a
// triangle may be a kilometre wide.

Vec3d onCoreNear(const Vec3d& point, double half) { return {0, clamp(point.y, -half, half), 0}; }

// First as seen from above, where the core is a point. If that is past an end of the core, the end is nearest.
Vec3d nearestOnEdge(const Vec3d& tail, const Vec3d& edge, double half) {
    const double share = -(tail.x * edge.x + tail.z * edge.z) / max(square(edge.x) + square(edge.z), 1e-30);
    const Vec3d seen = tail + edge * clamp(share, 0.0, 1.0);
    if (abs(seen.y) <= half) return seen;
    return tail + edge * clamp(dot(onCoreNear(seen, half) - tail, edge) / lengthSquared(edge), 0.0, 1.0);
}

}  // namespace

std::optional<SurfacePoint> nearestOnTriangle(const PlacedConvex& shape, const std::array<Vec3, 3>& corners,
                                              const Vec3d& normal, float maxDistance) {
    const Vec3d center = toDouble(shape.pose.position);
    const double half = shape.convex.halfHeight, radius = shape.convex.radius;
    const auto found = [&](const Vec3d& point, const Vec3d& outward, double gap) {
        return SurfacePoint{{}, toFloat(center + point), toFloat(outward), static_cast<float>(gap - radius)};
    };
    constexpr double touching = 1e-6;  // m

    // The point of the core that is nearest to the triangle's plane.
    const Vec3d points[3] = {toDouble(corners[0]) - center, toDouble(corners[1]) - center,
                             toDouble(corners[2]) - center};
    const double middle = -dot(normal, points[0]);
    const Vec3d core{0, normal.y == 0 ? -half : clamp(-middle / normal.y, -half, half), 0};
    const double height = middle + core.y * normal.y;
    const SurfacePoint onFace = found(core - normal * height, height < 0 ? -normal : normal, abs(height));
    if (onFace.distance > maxDistance) return onFace;

    // If that lies over the face it is the nearest of all. Otherwise the nearest is on an edge.
    const auto isOver = [&](int k, int next) {
        return dot(cross(points[next] - points[k], core - points[k]), normal) >= 0;
    };
    if (isOver(0, 1) && isOver(1, 2) && isOver(2, 0))
        return abs(height) > touching ? std::optional(onFace) : std::nullopt;

    Vec3d nearest, away;
    double least = infinity;
    for (int k = 0; k < 3; ++k) {
        const Vec3d point = nearestOnEdge(points[k], points[k == 2 ? 0 : k + 1] - points[k], half);
        const Vec3d toCore = onCoreNear(point, half) - point;
        if (lengthSquared(toCore) >= least) continue;
        least = lengthSquared(toCore);
        nearest = point;
        away = toCore;
    }
    const double gap = sqrt(least);
    return gap > touching ? std::optional(found(nearest, away / gap, gap)) : std::nullopt;
}

}  // namespace hazumi
