#include "collision/leaves/triangle_search.hpp"

#include <algorithm>
#include <cstddef>

#include "collision/convex/clipping.hpp"
#include "collision/pairs/shape_pairs.hpp"
#include "math/lanes.hpp"

namespace hazumi {
namespace {

/// The part of a MeshTriangle that is loaded into lanes.
template <class Real>
struct TriangleLanes {
    Vector3<Real> corners[3], normal;
};
static_assert(offsetof(MeshTriangle, normal) == offsetof(MeshTriangle, points) + 3 * sizeof(Vec3));

/// The gap between four triangles and a bound along one direction each, from the bound to the triangle. Here and
/// below, the corners are measured from the bound's centre.
HAZUMI_INLINE Float4 gapToward(const TriangleLanes<Float4>& four, const SweptBound& bound, const Vec3x4& direction) {
    const auto along = [&](int k) { return dot(four.corners[k], direction); };
    return min(min(along(0), along(1)), along(2)) - bound.radiusAlong(direction);
}

/// The widest gap along the bound's own axes. A round one has none across, so the way to the triangle stands in.
HAZUMI_INLINE Float4 gapOnOwnAxes(const TriangleLanes<Float4>& four, const SweptBound& bound, const Vec3& halfSize,
                                  ConvexKind kind) {
    const auto gapAlong = [&](const Vec3& axis, float half) {
        const auto along = [&](int k) { return dot(four.corners[k], inEveryLane(axis)); };
        const Float4 p = along(0), q = along(1), r = along(2);
        return max(min(min(p, q), r), -max(max(p, q), r)) - half;
    };
    const Mat3& axes = bound.box.axes;
    const Float4 lengthwise = gapAlong(axes.y, halfSize.y);
    if (kind == ConvexKind::Hull)
        return max(lengthwise, max(gapAlong(axes.x, halfSize.x), gapAlong(axes.z, halfSize.z)));

    const Vec3x4 middle = (four.corners[0] + four.corners[1] + four.corners[2]) * Float4(1.0f / 3),
                 up = inEveryLane(axes.y);
    const Float4 most(kind == ConvexKind::Cylinder ? infinity : bound.box.halfSize.y);
    return max(lengthwise, gapToward(four, bound, normalized(middle - up * clamp(dot(middle, up), -most, most))));
}

}  // namespace

TriangleSearch::TriangleSearch(const RelativeMotion& motion, Index piece, const PlacedLeaf& other)
    : motion_(motion),
      mesh_(*motion.viewer.geometry->pieces[piece].mesh),
      triangle_{motion.viewer, {}, {transform(motion.atStart, other.frame.position), {}}, {piece, 0}, !other.second},
      sweep_(triangle_, other, motion),
      bound_(sweep_, motion),
      origin_(triangle_.frame.position + motion.viewer.center),
      margin_(max(motion.interval.margin, maxTouchDistance)),
      clearance_(searchDistance(motion.interval)) {}

void TriangleSearch::findNear(Array<NearTriangle>& near) {
    near.clear();
    searchTree(near);
    ruleOutFar(near);
}

void TriangleSearch::searchTree(Array<NearTriangle>& near) const {
    const float unscale = 1 / triangle_.collider.scale;
    const Vec3 center = inMesh(bound_.box.center), halfShift = bound_.halfShift * unscale;
    const Vec3 padding = splat(searchDistance(motion_.interval) * unscale + 1e-6f * maxComponent(abs(center)));
    const SweptBox path{center - halfShift, bound_.halfSizeInFrame() * unscale + padding, halfShift * 2};
    const Vec3 half = path.halfSize + abs(halfShift), ownHalf = bound_.ownHalfSize() * unscale + padding;
    const auto add = [&](Index index) { near.push_back({index}); };

    // Testing the bound's own axes too makes a node three times as dear, and pays where it fills less of its box.
    if (path.isFast() || half.x * half.y * half.z < 3 * ownHalf.x * ownHalf.y * ownHalf.z)
        return forEachItem(mesh_.tree, path, add);
    const Vec3x4 from = inEveryLane(center - half), to = inEveryLane(center + half);
    const auto mayMeet = [&](const Vec3x4& low, const Vec3x4& high) {
        const unsigned lanes = laneBits(maxComponent(max(low - to, from - high)) <= Float4(0.0f));
        const Vec3x4 offset = (low + high) * Float4(0.5f) - inEveryLane(center), size = (high - low) * Float4(0.5f);
        const auto gapAlong = [&](const Vec3& axis, float radius) {
            return abs(dot(offset, inEveryLane(axis))) - dot(size, inEveryLane(abs(axis))) - radius;
        };
        const Mat3& axes = bound_.box.axes;
        const Float4 gap =
            max(max(gapAlong(axes.x, ownHalf.x), gapAlong(axes.y, ownHalf.y)), gapAlong(axes.z, ownHalf.z));
        return lanes & laneBits(gap <= Float4(0.0f));
    };
    mesh_.tree.forEachPassing(mayMeet, add);
}

// The axes are the triangle's normal, the bound's own, and those that point out of each edge in the triangle's plane.
void TriangleSearch::ruleOutFar(Array<NearTriangle>& near) {
    const auto count = static_cast<int>(near.count());
    if (count == 0) return;
    const Vec3 ownHalfSize = bound_.ownHalfSize();
    const Vec3x4 origin = inEveryLane(origin_), center = inEveryLane(bound_.box.center);
    const Vec3x4 start = inEveryLane(transform(sweep_.atStart, centroidOf(sweep_.b.shape))) - center;
    const Float4 margin(margin_), scale(triangle_.collider.scale);
    constexpr int manyTriangles = 64;
    const auto isInside = [&](Index triangle) {
        return std::ranges::count(mesh_.triangles[triangle].edges, EdgeKind::Flat) == 3;
    };
    Float4 clearance(clearance_);
    Index kept = 0;
    for (int first = 0; first < count; first += 4) {
        const auto indexOf = [&](int lane) {
            return near[static_cast<Index>(std::min(first + lane, count - 1))].index;
        };
        TriangleLanes<Float4> four = gather<TriangleLanes, Float4>([&](int lane) {
            return reinterpret_cast<const TriangleLanes<float>*>(&mesh_.triangles[indexOf(lane)].points);
        });
        for (Vec3x4& corner : four.corners) corner = corner * scale - origin - center;

        Float4 gap = abs(dot(four.normal, four.corners[0])) - bound_.radiusAlong(four.normal);
        unsigned inReach[3] = {};
        if (any(gap <= margin)) {
            gap = max(gap, gapOnOwnAxes(four, bound_, ownHalfSize, sweep_.b.shape.kind));
            // Inside a flat region, it matters neither which edges are in reach nor whether a few too many are near.
            const bool flat = count > manyTriangles && isInside(indexOf(0)) && isInside(indexOf(1)) &&
                              isInside(indexOf(2)) && isInside(indexOf(3));
            for (int k = 0; k < 3 && !flat; ++k) {
                const Vec3x4 inward = normalized(cross(four.normal, four.corners[(k + 1) % 3] - four.corners[k]));
                const Float4 outside = dot(inward, four.corners[k]), radius = bound_.radiusAlong(inward);
                gap = max(gap, outside - radius);
                inReach[k] = laneBits(-outside - radius <= margin);
            }
        }
        clearance = select(gap > margin, min(clearance, gap), clearance);

        float heights[4];
        dot(four.normal, start - four.corners[0]).store(heights);
        for (unsigned lanes = laneBits(gap <= margin) & lanesInUse(first, count); lanes != 0; lanes &= lanes - 1) {
            const Index lane = firstLane(lanes);
            const unsigned edges =
                (inReach[0] >> lane & 1) | (inReach[1] >> lane & 1) << 1 | (inReach[2] >> lane & 1) << 2;
            near[kept++] = {indexOf(static_cast<int>(lane)), heights[lane], static_cast<std::uint8_t>(edges)};
        }
    }
    near.resize(kept);
    clearance_ = -largestLane(-clearance);
}

// Whether the piece stays out of reach beyond the plane through `corner`.
bool TriangleSearch::staysPast(const Vec3& axis, const Vec3& corner) {
    const auto gap = [&](const MatrixTransform& at) {
        return dot(axis, at.position - corner) - extent(sweep_.b.shape, unrotate(at, -axis));
    };
    const float atStart = gap(sweep_.atStart), needed = margin_ + bound_.stray;
    if (atStart <= needed || (motion_.duration() > 0 && gap(sweep_.atEnd()) <= needed)) return false;
    clearance_ = min(clearance_, atStart);
    return true;
}

bool TriangleSearch::load(const NearTriangle& near, TriangleAsHull& hull) {
    const MeshTriangle& triangle = mesh_.triangles[near.index];
    for (std::size_t k = 0; k < 3; ++k) corners_[k] = fromMesh(triangle.points[k]);

    // The shape itself is tighter than its bound. Try the normal again, and the shortest way to the piece's middle.
    const Convex& other = sweep_.b.shape;
    if (staysPast(near.height < 0 ? -triangle.normal : triangle.normal, corners_[0])) return false;
    const Vec3 center = transform(sweep_.atStart, other.center);
    if (const TrianglePoint nearest = nearestOnTriangle(corners_.data(), center); !nearest.inside) {
        const Vec3 offset = center - nearest.position;
        if (lengthSquared(offset) > square(margin_) && staysPast(normalized(offset), nearest.position)) return false;
    }

    triangle_.leaf.triangle = near.index;
    triangle_.shape = convexOf(corners_);
    if (other.kind != ConvexKind::Sphere) triangle_.shape = hull.build(triangle_.shape, triangle.normal);
    return true;
}

}  // namespace hazumi
