// A triangle, solid from both sides, against a sphere.
#include "collision/convex/clipping.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {

TrianglePoint nearestOnTriangle(const Vec3* corners, const Vec3& point) {
    const Vec3 area = cross(corners[1] - corners[0], corners[2] - corners[0]);
    TrianglePoint nearest{.position = point, .inside = true};
    float least = infinity;
    for (int k = 0; k < 3; ++k) {
        const Vec3 &tail = corners[k], edge = corners[k == 2 ? 0 : k + 1] - tail;
        if (dot(cross(area, edge), point - tail) >= 0) continue;
        const Vec3 onEdge = nearestOnSegment(tail, edge, point);
        if (lengthSquared(point - onEdge) >= least) continue;
        least = lengthSquared(point - onEdge);
        nearest = {onEdge, false};
    }
    if (nearest.inside) nearest.position -= area * (dot(point - corners[0], area) * inverseOrZero(lengthSquared(area)));
    return nearest;
}

void collideTriangleAndSphere(const ConvexPair& pair, ContactPatch& patch) {
    const Vec3 *corners = pair.a.corners, &center = pair.bInA.position;
    const TrianglePoint nearest = nearestOnTriangle(corners, center);
    const Vec3 front = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
    const Vec3 offset = center - nearest.position, facing = dot(offset, front) < 0 ? -front : front;
    const Vec3 normal = nearest.inside ? facing : normalized(offset, facing);
    setSphereContact(pair, normal, dot(offset, normal), nearest.inside, patch);
}

}  // namespace hazumi
