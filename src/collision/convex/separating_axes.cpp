#include "collision/convex/separating_axes.hpp"

namespace hazumi {
namespace {

/// Tries an edge of a, given in b's frame, against all of b's.
HAZUMI_INLINE void tryEdge(Index edgeA, const WingedEdge<float>& winged, const Convex& b, EdgeAxis& best) {
    const WingedEdge<Float4> a{inEveryLane(winged.tail), inEveryLane(winged.direction), inEveryLane(winged.left),
                               inEveryLane(winged.right)};
    Index first = 0;
    for (const EdgeBlock& block : b.hull->edgeBlocks) {
        const WingedEdge<Float4> four{lanesOf(block.tail), lanesOf(block.direction), lanesOf(block.leftNormal),
                                      lanesOf(block.rightNormal)};
        const ArcCrossing crossing(a, four);
        if (const Mask4 exists = crossing.exists(); any(exists)) {
            const Vec3x4 axis = crossing.axis(a);
            const Float4 separation = dot(axis, four.tail * Float4(b.scale) - a.tail) / length(axis);
            const Mask4 better = both(both(exists, crossing.isClear(four)), separation > Float4(best.separation));
            for (unsigned lanes = laneBits(better); lanes != 0; lanes &= lanes - 1) {
                float separations[4];
                separation.store(separations);
                const Index lane = firstLane(lanes);
                if (separations[lane] > best.separation) best = {edgeA, first + lane, separations[lane]};
            }
        }
        first += 4;
    }
}

/// The greater of a point's heights over the two faces of each edge.
HAZUMI_INLINE Float4 heightOver(const EdgeBlock& block, const Vec3x4& point) {
    const Vec3x4 offset = point - lanesOf(block.tail);
    return max(dot(offset, lanesOf(block.leftNormal)), dot(offset, lanesOf(block.rightNormal)));
}

}  // namespace

Extremum findFaceAxis(const Convex& a, const Convex& b, const MatrixTransform& bInA) {
    const Vec3x4 origin = inEveryLane(bInA.position);
    const Vec3x4 x = inEveryLane(bInA.rotation.x), y = inEveryLane(bInA.rotation.y), z = inEveryLane(bInA.rotation.z);
    ArgMax largest;
    for (const FaceBlock& block : a.hull->faceBlocks) {
        const Vec3x4 normal = lanesOf(block.normal), inB{dot(normal, x), dot(normal, y), dot(normal, z)};
        Float4 lowest(infinity);
        if (const OrientedBox& box = b.hull->box; b.hull->isBox) {
            const auto reach = [&](const Vec3& axis, float half) { return abs(dot(inB, inEveryLane(axis))) * half; };
            lowest = dot(inB, inEveryLane(box.center)) -
                     (reach(box.axes.x, box.halfSize.x) + reach(box.axes.y, box.halfSize.y) +
                      reach(box.axes.z, box.halfSize.z));
        } else {
            for (const Vec3& vertex : b.hull->vertices) lowest = min(lowest, dot(inB, inEveryLane(vertex)));
        }
        largest.offer(dot(normal, origin) - Float4::load(block.offset) * Float4(a.scale) + lowest * Float4(b.scale));
    }
    return largest.found();
}

EdgeAxis findEdgeAxis(const ConvexPair& pair, const Vec3& probe, float toBeat) {
    // If any point of b lies a depth d behind both faces of an edge, the hulls overlap by at least d along every axis
    // of that edge. That rules out all but the few edges near the contact.
    const float unscale = 1 / pair.a.scale, innerRadius = pair.b.hull->innerRadius * pair.b.scale;
    const Vec3x4 near = inEveryLane(probe * unscale),
                 center = inEveryLane(transform(pair.bInA, pair.b.center) * unscale);
    const Float4 nearLimit(min(toBeat, 0.0f) * unscale), centerLimit(min(toBeat + innerRadius, 0.0f) * unscale);

    const MatrixTransform aInB = inverse(pair.bInA);
    const auto edgeCount = static_cast<Index>(pair.a.hull->edges.size());
    EdgeAxis best{.separation = toBeat};
    Index first = 0;
    for (const EdgeBlock& block : pair.a.hull->edgeBlocks) {
        const Mask4 open = both(heightOver(block, near) > nearLimit, heightOver(block, center) > centerLimit);
        for (unsigned lanes = laneBits(open); lanes != 0; lanes &= lanes - 1) {
            const Index edge = first + firstLane(lanes);
            if (edge < edgeCount) tryEdge(edge, wingedEdgeOf(pair.a, edge, aInB), pair.b, best);
            if (best.separation > pair.margin && best.edgeA != none) return best;
        }
        first += 4;
    }
    return best;
}

}  // namespace hazumi
