// A hull against a cylinder: the separating axis test over the hull's faces, vertices and edges, four at a time.
#include "collision/pairs/axis_search.hpp"
#include "collision/pairs/cylinder_axes.hpp"
#include "math/lanes.hpp"

namespace hazumi {
namespace {

HAZUMI_INLINE Vec3 inLane(const Vec3x4& four, Index lane) {
    const auto index = static_cast<int>(lane);
    return {laneOf(four.x, index), laneOf(four.y, index), laneOf(four.z, index)};
}

/// Carries four of the hull's points or directions into the cylinder's frame.
class IntoCylinder {
public:
    explicit IntoCylinder(const ConvexPair& pair)
        : axes_{inEveryLane(pair.bInA.rotation.x), inEveryLane(pair.bInA.rotation.y),
                inEveryLane(pair.bInA.rotation.z)},
          origin_(inEveryLane(pair.bInA.position)),
          scale_(pair.a.scale) {}

    [[nodiscard]] HAZUMI_INLINE Vec3x4 direction(const Vec3x4& v) const {
        return {dot(axes_.x, v), dot(axes_.y, v), dot(axes_.z, v)};
    }
    [[nodiscard]] HAZUMI_INLINE Vec3x4 point(const VectorBlock& block) const {
        return direction(lanesOf(block) * scale_ - origin_);
    }
    [[nodiscard]] HAZUMI_INLINE Vec3x4 directionBack(const Vec3x4& v) const { return axes_ * v; }

private:
    Matrix3<Float4> axes_;
    Vec3x4 origin_;
    Float4 scale_;
};

// Each of these returns whether the shapes are over the margin apart.

bool tryHullFaces(const ConvexPair& pair, AxisSearch& search) {
    const ConvexHull& hull = *pair.a.hull;
    const Vec3x4 center = inEveryLane(pair.bInA.position), axis = inEveryLane(pair.bInA.rotation.y);
    ArgMax widest;
    for (const FaceBlock& block : hull.faceBlocks) {
        const Vec3x4 normal = lanesOf(block.normal);
        widest.offer(dot(normal, center) - Float4::load(block.offset) * pair.a.scale -
                     abs(dot(normal, axis)) * pair.b.halfHeight - length(cross(normal, axis)) * pair.b.radius);
    }
    const auto [index, gap] = widest.found();
    const HullFace& face = hull.faces[index];
    if (search.offer(face.normal, gap)) return true;
    const Vec3 lowest = transform(pair.bInA, support(pair.b, unrotate(pair.bInA, -face.normal)));
    if (overFace(hull, face, lowest / pair.a.scale)) search.prove(face.normal, gap, lowest);
    return false;
}

bool tryNearestVertex(const ConvexPair& pair, const IntoCylinder& into, AxisSearch& search) {
    const ConvexHull& hull = *pair.a.hull;
    ArgMax nearest;
    for (const VectorBlock& block : hull.vertexBlocks) nearest.offer(-axisToPoint(pair.b, into.point(block)).gap);
    const Vec3 vertex = hull.vertices[nearest.found().index] * pair.a.scale;
    const CylinderAxis<float> toVertex = axisToPoint(pair.b, untransform(pair.bInA, vertex));
    const Vec3 normal = -rotate(pair.bInA, toVertex.normal);
    const float overhang = extent(pair.a, normal) - dot(normal, vertex), gap = toVertex.gap - overhang;
    if (search.offer(normal, gap)) return true;
    if (overhang <= search.slack() && search.isContender(gap))
        search.prove(normal, gap, transform(pair.bInA, toVertex.point));
    return false;
}

bool tryHullEdges(const ConvexPair& pair, const IntoCylinder& into, AxisSearch& search) {
    const Vec3x4 center = inEveryLane(pair.bInA.position / pair.a.scale);
    for (const EdgeBlock& block : pair.a.hull->edgeBlocks) {
        // An edge can touch only what is in front of one of its faces, and only along a normal between theirs.
        const Vec3x4 left = lanesOf(block.leftNormal), right = lanesOf(block.rightNormal),
                     offset = center - lanesOf(block.tail);
        const Mask4 facing = max(dot(offset, left), dot(offset, right)) > Float4(0.0f);
        if (!any(facing)) continue;
        const Float4 span = length(lanesOf(block.direction));
        const Vec3x4 along = lanesOf(block.direction) / span, tail = into.point(block.tail),
                     direction = into.direction(along);
        const CylinderAxis<Float4> toLine = axisToLine(pair.b, tail, direction);
        const Vec3x4 normal = -into.directionBack(toLine.normal), turn = cross(along, normal);
        const Float4 overhang = max(dot(turn, left), -dot(turn, right)) * (2 * pair.a.outerRadius);
        const Mask4 between = both(overhang <= Float4(search.slack()), dot(normal, left + right) > Float4(0.0f));

        for (unsigned lanes = laneBits(both(facing, between)); lanes != 0; lanes &= lanes - 1) {
            const Index lane = firstLane(lanes);
            const float gap = laneOf(toLine.gap, static_cast<int>(lane));
            if (search.offer(inLane(normal, lane), gap)) return true;
            if (!search.isContender(gap)) continue;
            const float high = laneOf(span, static_cast<int>(lane)) * pair.a.scale;
            if (const std::optional<Vec3> point =
                    touchWithinSegment(pair.b, inLane(toLine.point, lane), inLane(tail, lane), inLane(direction, lane),
                                       0, high, search.slack()))
                search.prove(inLane(normal, lane), gap, transform(pair.bInA, *point));
        }
    }
    return false;
}

}  // namespace

std::optional<ClosestPoints> closestOfHullAndCylinder(const ConvexPair& pair) {
    AxisSearch search(pair);
    const auto isSettled = [&] { return search.isProven() && search.best().distance >= -search.slack(); };
    if (tryHullFaces(pair, search) || isSettled()) return search.result();
    const IntoCylinder into(pair);
    if (!tryNearestVertex(pair, into, search) && !isSettled()) tryHullEdges(pair, into, search);
    return search.result();
}

}  // namespace hazumi
