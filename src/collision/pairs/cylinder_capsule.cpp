// A cylinder against a capsule. The capsule's axis is nearest to it somewhere along its length, or else at an end.
#include "collision/pairs/axis_search.hpp"
#include "collision/pairs/cylinder_axes.hpp"

namespace hazumi {

std::optional<ClosestPoints> closestOfCylinderAndCapsule(const ConvexPair& pair) {
    const Convex &cylinder = pair.a, &capsule = pair.b;
    const Vec3 &center = pair.bInA.position, &axis = pair.bInA.rotation.y;
    AxisSearch search(pair);
    for (const float end : {-capsule.halfHeight, capsule.halfHeight}) {
        const CylinderAxis<float> toEnd = axisToPoint(cylinder, center + axis * end);
        const float otherEnd = min(-2 * end * dot(axis, toEnd.normal), 0.0f);  // m; by how much that is nearer
        const float gap = toEnd.gap + otherEnd - capsule.radius;
        if (search.offer(toEnd.normal, gap)) return search.result();
        if (otherEnd < -search.slack()) continue;
        search.prove(toEnd.normal, gap, toEnd.point + toEnd.normal * gap);
        return search.result();
    }
    const CylinderAxis<float> toLine = axisToLine(cylinder, center, axis);
    const float gap = toLine.gap - capsule.radius;
    if (search.offer(toLine.normal, gap)) return search.result();
    if (const std::optional<Vec3> point = touchWithinSegment(cylinder, toLine.point, center, axis, -capsule.halfHeight,
                                                             capsule.halfHeight, search.slack()))
        search.prove(toLine.normal, gap, *point + toLine.normal * gap);
    return search.result();
}

}  // namespace hazumi
