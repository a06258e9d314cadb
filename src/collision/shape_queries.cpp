// Casts, overlaps and closest points. All rest on the distance between two convex shapes.
#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "collision/query_leaves.hpp"

namespace hazumi {
namespace {

constexpr int maxAdvances = 32;  // a face takes one, and a graze of two curved surfaces about ten

/// All that lies around a point, the nearest first.
struct NearestFirst {
    Vec3 point;

    template <class Visit>
    void search(const BoxTree& tree, float range, const Visit& visit) const {
        tree.forEachNear(point, range, visit);
    }
};

ClosestPoints closestPointsTo(const Convex& leaf, const Convex& shape, const MatrixTransform& shapeInLeaf,
                              float maxDistance) {
    if (leaf.kind != ConvexKind::Plane) return findClosestPoints(leaf, shape, shapeInLeaf, maxDistance);
    constexpr Vec3 up{0, 1, 0};
    const Vec3 lowest = transform(shapeInLeaf, support(shape, unrotate(shapeInLeaf, -up)));
    return {lowest.y, up, {lowest.x, 0, lowest.z}, lowest};
}

SurfacePoint onLeaf(const PlacedConvex& leaf, const ClosestPoints& closest, float distance) {
    return {{}, transform(leaf.pose, closest.pointA), rotate(leaf.pose.rotation, closest.normal), distance};
}

/// Keeps the nearer of `best` and `found`, and returns the range that is left to search.
float keepNearer(std::optional<SurfacePoint>& best, SurfacePoint found, Leaf leaf) {
    found.leaf = leaf;
    if (!best || found.distance < best->distance) best = found;
    return max(best->distance, 0.0f);
}

/// Whether a shape starts in the target, and moves on into the leaf that it is deepest in.
bool goesDeeper(const Collider& target, PieceFilter filter, const Collider& shape, Vec3 direction) {
    constexpr float leastSine = 1e-4f;  // a flatter path runs along the surface, to within the error of its normal
    filter.mayLeave = false;
    const std::optional<SurfacePoint> deepest = castShape(target, filter, shape, direction, 0);
    return deepest && dot(deepest->normal, direction) < -leastSine;
}

/// Calls `float visit(touch, range)` for the leaves in a shape's way. Each call returns the range that is left.
template <class Visit>
void forEachTouch(const Collider& target, PieceFilter filter, const Collider& shape, Vec3 direction, float range,
                  const Visit& visit) {
    const bool leaves = filter.mayLeave && !goesDeeper(target, filter, shape, direction);
    for (const Piece& piece : shape.geometry->pieces) {
        const PlacedConvex mover = placedConvex(shape, piece);
        const auto meet = [&](Leaf leaf, const PlacedConvex& convex, float /*range*/) {
            std::optional<SurfacePoint> touch = firstTouch(mover, convex, direction, range);
            if (!touch || (leaves && touch->distance <= 0)) return range;
            touch->leaf = leaf;
            return range = visit(*touch, range);
        };
        forEachLeaf(target, filter, pathOf(mover, 0, direction, target), range, meet);
    }
}

}  // namespace

BoxPath pathOf(const PlacedConvex& shape, float margin, Vec3 direction, const Collider& target) {
    const MatrixTransform inTarget = toMatrixTransform(relative(target.pose, shape.pose));
    const auto reach = [&](float sign) {
        const auto along = [&](Vec3 axis) { return extent(shape.convex, unrotate(inTarget, axis)) + margin; };
        return Vec3{along({sign, 0, 0}), along({0, sign, 0}), along({0, 0, sign})};
    };
    const Aabb box{-reach(-1), reach(1)};
    return {(inTarget.position + box.center() + target.center) / target.scale, box.halfSize() / target.scale,
            unrotate(target.pose.rotation, direction)};
}

SurfacePoint nearestTo(const PlacedConvex& shape, const PlacedConvex& leaf, float maxDistance) {
    const MatrixTransform inLeaf = toMatrixTransform(relative(leaf.pose, shape.pose));
    const ClosestPoints closest = closestPointsTo(leaf.convex, shape.convex, inLeaf, maxDistance);
    return onLeaf(leaf, closest, closest.distance);
}

// Conservative advancement (Mirtich, 1996). The nearest points give a plane between the two shapes, and the shape can
// safely move until it reaches that plane. The distance is convex in the travel, so this is Newton's method from below.
std::optional<SurfacePoint> firstTouch(const PlacedConvex& shape, const PlacedConvex& leaf, Vec3 direction,
                                       float maxDistance) {
    MatrixTransform inLeaf = toMatrixTransform(relative(leaf.pose, shape.pose));
    const Vec3 heading = unrotate(leaf.pose.rotation, direction);
    ClosestPoints closest = closestPointsTo(leaf.convex, shape.convex, inLeaf, infinity);
    if (closest.distance < 0) return onLeaf(leaf, closest, closest.distance);
    float travel = 0;
    for (int advance = 0; advance < maxAdvances && closest.distance > 0; ++advance) {
        const float closing = -dot(closest.normal, heading);
        if (closing <= 1e-7f) return std::nullopt;
        const float stride = closest.distance / closing;
        travel += stride;
        if (travel > maxDistance) return std::nullopt;
        // Stopping short by a little more than rounding keeps the shapes apart, where the normal is well defined.
        const float blur = 1e-5f * shape.convex.outerRadius + 4e-7f * maxComponent(abs(inLeaf.position));
        if (closest.distance <= 2 * blur) break;
        travel -= blur / closing;
        inLeaf.position += heading * (stride - blur / closing);
        closest = closestPointsTo(leaf.convex, shape.convex, inLeaf, infinity);
    }
    return onLeaf(leaf, closest, travel);
}

std::optional<SurfacePoint> castShape(const Collider& target, PieceFilter filter, const Collider& shape, Vec3 direction,
                                      float maxDistance) {
    std::optional<SurfacePoint> best;
    forEachTouch(target, filter, shape, direction, maxDistance,
                 [&](const SurfacePoint& touch, float /*range*/) { return keepNearer(best, touch, touch.leaf); });
    // Of the leaves that it starts in, the deepest has won. The others of a mesh may only graze it with an edge.
    if (best) best->distance = max(best->distance, 0.0f);
    return best;
}

void castShapeThrough(const Collider& target, PieceFilter filter, const Collider& shape, Vec3 direction,
                      float maxDistance, Array<SurfacePoint>& hits) {
    forEachTouch(target, filter, shape, direction, maxDistance, [&](const SurfacePoint& touch, float range) {
        hits.push_back(touch);
        return range;
    });
}

std::optional<SurfacePoint> closestPoint(const Collider& target, PieceFilter filter, Vec3 point, float maxDistance) {
    std::optional<SurfacePoint> best;
    const PlacedConvex spot{{}, {point, {}}};
    const auto visit = [&](Leaf leaf, const PlacedConvex& convex, float range) {
        SurfacePoint nearest = nearestTo(spot, convex, range);
        nearest.distance = max(nearest.distance, 0.0f);
        return nearest.distance <= range ? keepNearer(best, nearest, leaf) : range;
    };
    forEachLeaf(target, filter, NearestFirst{inGeometry(target, point)}, maxDistance, visit);
    return best;
}

void findOverlaps(const Collider& target, PieceFilter filter, const Collider& shape, Array<Leaf>& leaves) {
    const auto first = static_cast<std::ptrdiff_t>(leaves.size());
    for (const Piece& piece : shape.geometry->pieces) {
        const PlacedConvex probe = placedConvex(shape, piece);
        const auto visit = [&](Leaf leaf, const PlacedConvex& convex, float range) {
            if (nearestTo(probe, convex, 0).distance <= 0) leaves.push_back(leaf);
            return range;
        };
        forEachLeaf(target, filter, pathOf(probe, 0, {0, 1, 0}, target), 0, visit);
    }
    const auto partOf = [&](Leaf leaf) { return target.geometry->pieces[leaf.piece].part; };
    const auto rank = [&](Leaf leaf) { return std::tuple(partOf(leaf), leaf.piece, leaf.triangle); };
    shellSort(std::span(leaves.begin() + first, leaves.end()), [&](Leaf a, Leaf b) { return rank(a) < rank(b); });
    const auto samePart = [&](Leaf a, Leaf b) { return partOf(a) == partOf(b); };
    leaves.erase(std::unique(leaves.begin() + first, leaves.end(), samePart), leaves.end());
}

}  // namespace hazumi
