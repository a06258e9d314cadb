#include "collision/convex/convex.hpp"

namespace hazumi {
namespace {

Vec3 triangleSupport(const Vec3* corners, const Vec3& direction) {
    const Vec3& better = dot(corners[1] - corners[0], direction) > 0 ? corners[1] : corners[0];
    return dot(corners[2] - better, direction) > 0 ? corners[2] : better;
}

/// Both round kinds are the hull of two ends: each is a point of the axis, plus its radius times `outward`.
Vec3 fartherEnd(const Convex& convex, const Vec3& direction, const Vec3& outward) {
    const Vec3 bottom = Vec3{0, -convex.halfHeight, 0} + outward * (convex.radius - convex.rounding);
    const Vec3 top = Vec3{0, convex.halfHeight, 0} + outward * (convex.topRadius - convex.rounding);
    return dot(top - bottom, direction) > 0 ? top : bottom;
}

}  // namespace

Convex convexOf(std::span<const Vec3, 3> corners) {
    Convex convex;
    convex.kind = ConvexKind::Triangle;
    convex.corners = corners.data();
    convex.center = (corners[0] + corners[1] + corners[2]) * (1.0f / 3);
    float farthest = 0;
    for (const Vec3& corner : corners) farthest = max(farthest, lengthSquared(corner - convex.center));
    convex.outerRadius = sqrt(farthest);
    return convex;
}

Vec3 coreSupport(const Convex& convex, const Vec3& direction) {
    switch (convex.kind) {
        case ConvexKind::Hull:
            return convex.hull->vertices[farthestVertex(*convex.hull, direction).index] * convex.scale;
        case ConvexKind::Triangle: return triangleSupport(convex.corners, direction);
        case ConvexKind::Cylinder: return fartherEnd(convex, direction, radialOf(direction));
        case ConvexKind::Capsule:
            if (convex.radius != convex.topRadius) return fartherEnd(convex, direction, normalized(direction));
            return {0, direction.y > 0 ? convex.halfHeight : -convex.halfHeight, 0};
        default: return {};
    }
}

}  // namespace hazumi
