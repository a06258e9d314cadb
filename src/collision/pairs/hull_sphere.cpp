// A hull against a sphere: its centre is nearest either to the face that it is farthest in front of, or to an edge.
#include "collision/convex/clipping.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

Vec3 nearestOnEdges(const ConvexHull& hull, const Vec3& point) {
    const Vec3x4 x = inEveryLane(point);
    ArgMax nearest;
    for (const EdgeBlock& block : hull.edgeBlocks)
        nearest.offer(-lengthSquared(x - nearestOnSegment(lanesOf(block.tail), lanesOf(block.direction), x)));
    const Index edge = nearest.found().index;
    const EdgeBlock& block = hull.edgeBlocks[edge / 4];
    return nearestOnSegment(laneOf(block.tail, edge % 4), laneOf(block.direction, edge % 4), point);
}

}  // namespace

void collideHullAndSphere(const ConvexPair& pair, ContactPatch& patch) {
    const ConvexHull& hull = *pair.a.hull;
    const Vec3 center = pair.bInA.position / pair.a.scale;
    const Extremum found = faceNearest(hull, center);
    const HullFace& face = hull.faces[found.index];
    const float height = found.value * pair.a.scale;
    if (height <= 0 || height - pair.b.radius > pair.margin || overFace(hull, face, center)) {
        setSphereContact(pair, face.normal, height, true, patch);
        return;
    }
    const Vec3 offset = center - nearestOnEdges(hull, center);
    const Vec3 normal = normalized(offset, face.normal);
    setSphereContact(pair, normal, dot(offset, normal) * pair.a.scale, false, patch);
}

}  // namespace hazumi
