#include "collision/leaves/leaf_search.hpp"

#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

MatrixTransform relativePoseOf(const Collider& viewer, const Collider& mover, float time) {
    return toMatrixTransform(relative(viewer.poseAt(time), mover.poseAt(time)));
}

}  // namespace

RelativeMotion::RelativeMotion(const Collider& viewer, const Collider& mover, const SweepInterval& interval)
    : viewer_(viewer),
      mover_(mover),
      interval_(interval),
      atStart_(relativePoseOf(viewer, mover, interval.start)),
      atEnd_(interval.end > interval.start ? relativePoseOf(viewer, mover, interval.end) : atStart_) {}

SweptBox RelativeMotion::follow(const Aabb& box, bool round) const {
    const Vec3 center = box.center() * mover_.scale - mover_.center, own = box.halfSize() * mover_.scale;
    const Mat3& turn = atStart_.rotation;
    Vec3 halfSize = round ? own : Mat3{abs(turn.x), abs(turn.y), abs(turn.z)} * own;
    float padding = searchDistance(interval_) + 1e-6f * maxComponent(own);
    if (const float duration = interval_.end - interval_.start; duration > 0) {
        const float angle = length(mover_.angularVelocity - viewer_.angularVelocity) * duration, radius = length(own);
        if (!round) halfSize = min(halfSize + splat(angle * radius), splat(radius));
        padding += accelerationBound(viewer_, mover_, center, 0, interval_.end) * square(duration) / 8;
    }
    const Vec3 from = transform(atStart_, center), to = transform(atEnd_, center);
    const float unscale = 1 / viewer_.scale;
    return {(from + viewer_.center) * unscale, (halfSize + splat(padding)) * unscale, (to - from) * unscale};
}

TriangleSearch::TriangleSearch(const Collider& owner, Index piece, const PlacedLeaf& other,
                               const SweepInterval& interval)
    : mesh_(*owner.geometry->pieces[piece].mesh),
      triangle_{owner, {}, {}, {piece, 0}, !other.second},
      sweep_(triangle_, other, interval),
      origin_(sweep_.atStart.position + owner.center),
      clearance_(searchDistance(interval)) {
    triangle_.frame.position = sweep_.atStart.position;
    sweep_.atStart.position = {};

    if (interval.end > interval.start) {
        const float radius = other.shape.outerRadius - other.shape.rounding;
        const float bend = accelerationBound(owner, other.collider, other.center(), radius, interval.end);
        stray_ = bend * square(interval.end - interval.start) / 8;
    }
}

bool TriangleSearch::select(Index index, TriangleAsHull& hull) {
    const MeshTriangle& triangle = mesh_.triangles[index];
    for (std::size_t k = 0; k < 3; ++k)
        corners_[k] = mesh_.vertices[triangle.corners[k]] * triangle_.collider.scale - origin_;

    const Convex& other = sweep_.b.shape;
    const float margin = max(sweep_.interval.margin, touchDistance) + stray_;
    const bool moving = sweep_.interval.end > sweep_.interval.start;
    const auto staysClear = [&](float atStart, float atEnd) {
        if (min(atStart, atEnd) <= margin) return false;
        clearance_ = min(clearance_, atStart);
        return true;
    };
    const auto staysPast = [&](const Vec3& axis, const Vec3& corner) {
        const auto gap = [&](const MatrixTransform& at) {
            return dot(axis, at.position - corner) - extent(other, unrotate(at, -axis));
        };
        const float atStart = gap(sweep_.atStart);
        return atStart > margin && staysClear(atStart, moving ? gap(sweep_.atEnd()) : atStart);
    };

    // Two axes part most triangles from the piece: the normal, and the shortest way to the piece's middle.
    const Vec3 center = transform(sweep_.atStart, other.center);
    const Vec3 facing = dot(triangle.normal, center - corners_[0]) < 0 ? -triangle.normal : triangle.normal;
    if (staysPast(facing, corners_[0])) return false;
    if (const TrianglePoint nearest = nearestOnTriangle(corners_.data(), center); !nearest.inside) {
        const Vec3 offset = center - nearest.position;
        if (lengthSquared(offset) > square(margin) && staysPast(normalized(offset), nearest.position)) return false;
    }

    triangle_.leaf.triangle = index;
    triangle_.shape = convexOf(corners_);
    if (other.kind != ConvexKind::Sphere) triangle_.shape = hull.build(triangle_.shape, triangle.normal);
    return true;
}

}  // namespace hazumi
