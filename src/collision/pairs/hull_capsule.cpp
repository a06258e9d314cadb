// A hull against a capsule. The capsule's axis is nearest to a face, with one of its ends, or else to an edge.
#include "collision/convex/clipping.hpp"
#include "collision/pairs/axis_search.hpp"

namespace hazumi {
namespace {

template <class Real>
struct PointPair {
    Vector3<Real> onFirst, onSecond;
};

/// The closest points of two segments, each given by its tail and the way to its head (Ericson, 5.1.9).
template <class Real>
HAZUMI_INLINE PointPair<Real> betweenSegments(const Vector3<Real>& tailA, const Vector3<Real>& wayA,
                                              const Vector3<Real>& tailB, const Vector3<Real>& wayB) {
    const Vector3<Real> normal = cross(wayA, wayB);
    const Real share = dot(cross(tailB - tailA, wayB), normal) / max(lengthSquared(normal), Real(1e-30f));
    const Vector3<Real> onSecond = nearestOnSegment(tailB, wayB, tailA + wayA * clamp(share, Real(0.0f), Real(1.0f)));
    return {nearestOnSegment(tailA, wayA, onSecond), onSecond};
}

/// The way from an edge to an axis is at right angles to each, unless it starts or ends at an end. Making it exactly so
/// matters, since its rounding error counts times the length of the edge.
Vec3 squaredUp(const Vec3& normal, const Vec3& edge, const Vec3& axis) {
    const bool acrossEdge = abs(dot(normal, edge)) < 1e-3f, acrossAxis = abs(dot(normal, axis)) < 1e-3f;
    const Vec3 product = cross(edge, axis);
    if (acrossEdge && acrossAxis && lengthSquared(product) > 1e-2f) return normalized(product * dot(product, normal));
    return acrossEdge || acrossAxis ? normalized(across(normal, acrossEdge ? edge : axis)) : normal;
}

}  // namespace

std::optional<ClosestPoints> closestOfHullAndCapsule(const ConvexPair& pair) {
    const ConvexHull& hull = *pair.a.hull;
    const float scale = pair.a.scale, radius = pair.b.radius;
    const Vec3 center = pair.bInA.position / scale, half = pair.bInA.rotation.y * (pair.b.halfHeight / scale);
    AxisSearch search(pair);

    ArgMax widest;
    for (const FaceBlock& block : hull.faceBlocks) {
        const Vec3x4 normal = lanesOf(block.normal);
        widest.offer(dot(normal, inEveryLane(center)) - abs(dot(normal, inEveryLane(half))) -
                     Float4::load(block.offset));
    }
    const auto [index, height] = widest.found();
    const HullFace& face = hull.faces[index];
    if (search.offer(face.normal, height * scale - radius)) return search.result();
    if (const Vec3 end = dot(face.normal, half) > 0 ? center - half : center + half;
        height > 0 && overFace(hull, face, end)) {
        search.prove(face.normal, height * scale - radius, end * scale - face.normal * radius);
        return search.result();
    }

    ArgMax nearest;
    const Vec3 tail = center - half, way = half * 2;
    const bool triangle = hull.faces.size() == 2;  // its second block has the same edges again
    for (const EdgeBlock& block : std::span(hull.edgeBlocks).first(triangle ? 1 : hull.edgeBlocks.size())) {
        const PointPair<Float4> four =
            betweenSegments(lanesOf(block.tail), lanesOf(block.direction), inEveryLane(tail), inEveryLane(way));
        nearest.offer(-lengthSquared(four.onSecond - four.onFirst));
    }
    const Index edge = nearest.found().index;
    const EdgeBlock& block = hull.edgeBlocks[edge / 4];
    const auto [onHull, onAxis] =
        betweenSegments(laneOf(block.tail, edge % 4), laneOf(block.direction, edge % 4), tail, way);
    const Vec3 normal =
        squaredUp(normalized(onAxis - onHull), normalized(laneOf(block.direction, edge % 4)), pair.bInA.rotation.y);
    const float gap = gapAlong(pair.a, pair.b, pair.bInA, normal);
    search.offer(normal, gap);
    if (gap >= length(onAxis - onHull) * scale - radius - search.slack())
        search.prove(normal, gap, onAxis * scale - normal * radius);
    return search.result();
}

}  // namespace hazumi
