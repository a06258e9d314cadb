#include "collision/leaf_search.hpp"

#include "collision/shape_pairs.hpp"

namespace hazumi {
namespace {

Placement placementOf(const Collider& viewer, const Collider& mover, float time) {
    return toPlacement(relative(viewer.poseAt(time), mover.poseAt(time)));
}

}  // namespace

View::View(const Collider& viewer, const Collider& mover, const Lookout& lookout)
    : viewer_(viewer),
      mover_(mover),
      lookout_(lookout),
      atStart_(placementOf(viewer, mover, lookout.start)),
      atEnd_(lookout.end > lookout.start ? placementOf(viewer, mover, lookout.end) : atStart_) {}

SweptBox View::follow(const Aabb& box, bool round) const {
    const Vec3 center = box.center() * mover_.scale - mover_.center, own = box.halfSize() * mover_.scale;
    const Mat3& turn = atStart_.rotation;
    Vec3 halfSize = round ? own : Mat3{abs(turn.x), abs(turn.y), abs(turn.z)} * own;
    float padding = searchDistance(lookout_) + 1e-6f * maxComponent(own);
    if (const float duration = lookout_.end - lookout_.start; duration > 0) {
        const float angle = length(mover_.angularVelocity - viewer_.angularVelocity) * duration, radius = length(own);
        if (!round) halfSize = min(halfSize + splat(angle * radius), splat(radius));
        padding += bendOfPath(viewer_, mover_, center, 0, lookout_.end) * square(duration) / 8;
    }
    const Vec3 from = transform(atStart_, center), to = transform(atEnd_, center);
    const float unscale = 1 / viewer_.scale;
    return {(from + viewer_.center) * unscale, (halfSize + splat(padding)) * unscale, (to - from) * unscale};
}

TriangleSearch::TriangleSearch(const Collider& owner, Index piece, const PlacedLeaf& other, const Lookout& lookout)
    : mesh_(*owner.geometry->pieces[piece].mesh),
      triangle_{owner, {}, {}, {piece, 0}, !other.second},
      passage_(triangle_, other, lookout),
      origin_(passage_.atStart.position + owner.center),
      clearance_(searchDistance(lookout)) {
    triangle_.frame.position = passage_.atStart.position;
    passage_.atStart.position = {};

    if (lookout.end > lookout.start) {
        const float radius = other.shape.outerRadius - other.shape.rounding;
        const float bend = bendOfPath(owner, other.collider, other.center(), radius, lookout.end);
        stray_ = bend * square(lookout.end - lookout.start) / 8;
    }
}

bool TriangleSearch::select(Index index, TriangleHull& hull) {
    const MeshTriangle& triangle = mesh_.triangles[index];
    for (std::size_t k = 0; k < 3; ++k)
        corners_[k] = mesh_.vertices[triangle.corners[k]] * triangle_.collider.scale - origin_;

    const Convex& other = passage_.b.shape;
    const float margin = max(passage_.lookout.margin, touchDistance) + stray_;
    const bool moving = passage_.lookout.end > passage_.lookout.start;
    const auto staysClear = [&](float atStart, float atEnd) {
        if (min(atStart, atEnd) <= margin) return false;
        clearance_ = min(clearance_, atStart);
        return true;
    };
    const auto staysPast = [&](const Vec3& axis, const Vec3& corner) {
        const auto gap = [&](const Placement& at) {
            return dot(axis, at.position - corner) - extent(other, unrotate(at, -axis));
        };
        const float atStart = gap(passage_.atStart);
        return atStart > margin && staysClear(atStart, moving ? gap(passage_.atEnd()) : atStart);
    };

    // Two axes part most triangles from the piece: the normal, and the shortest way to the piece's middle.
    const Vec3 center = transform(passage_.atStart, other.center);
    const Vec3 facing = dot(triangle.normal, center - corners_[0]) < 0 ? -triangle.normal : triangle.normal;
    if (staysPast(facing, corners_[0])) return false;
    if (const TrianglePoint nearest = nearestOnTriangle(corners_.data(), center); !nearest.inside) {
        const Vec3 offset = center - nearest.position;
        if (lengthSquared(offset) > square(margin) && staysPast(normalized(offset), nearest.position)) return false;
    }

    triangle_.leaf.triangle = index;
    triangle_.shape = convexOf(corners_);
    if (other.kind != ConvexKind::Sphere) triangle_.shape = hull.dress(triangle_.shape, triangle.normal);
    return true;
}

}  // namespace hazumi
