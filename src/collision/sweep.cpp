#include "collision/sweep.hpp"

#include "collision/advancement.hpp"
#include "collision/convex/gjk.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

constexpr int quickIterations = 6;
// After these a rough sweep takes shapes that are no farther apart than they are thick.
constexpr int roughIterations = 2;

/// The gap along the axis of a patch, once the shapes stand as `bInA`.
float gapAt(const ShapeSweep& sweep, const ContactPatch& patch, const MatrixTransform& bInA) {
    if (patch.flipped) return gapAlong(sweep.b.shape, sweep.a.shape, inverse(bInA), patch.normal);
    return gapAlong(sweep.a.shape, sweep.b.shape, bInA, patch.normal);
}

float accelerationAlong(const ShapeSweep& sweep, const ContactPatch& patch) {
    const PlacedLeaf &reference = patch.flipped ? sweep.b : sweep.a, &incident = patch.flipped ? sweep.a : sweep.b;
    return AccelerationBound(reference.collider, incident.collider, sweep.interval.end)
        .ofBall(incident.center(), incident.shape.outerRadius - incident.shape.rounding);
}

/// m/s; no point of the smaller leaf moves faster than this past the other.
float relativeSpeed(const ShapeSweep& sweep) {
    const bool aSmaller = sweep.a.shape.outerRadius < sweep.b.shape.outerRadius;
    const PlacedLeaf& small = aSmaller ? sweep.a : sweep.b;
    const Collider &mover = small.collider, &other = aSmaller ? sweep.b.collider : sweep.a.collider;
    const Vec3 arm = rotate(mover.pose.rotation, small.center());
    const Vec3 velocity = mover.velocity + cross(mover.angularVelocity, arm) - other.velocity -
                          cross(other.angularVelocity, mover.pose.position + arm - other.pose.position);
    const float spin = length(mover.angularVelocity - other.angularVelocity);
    return length(velocity) + spin * (small.shape.outerRadius - small.shape.rounding);
}

/// A contact test is content with any axis that parts the shapes. When progress is slow, the best is worth its price.
void takeBestAxis(const ConvexPair& pair, ContactPatch& patch) {
    if (pair.a.kind == ConvexKind::Plane) return;
    const Vec3 axis = findClosestPoints(pair.a, pair.b, pair.bInA).normal;
    const float gap = gapAlong(pair.a, pair.b, pair.bInA, axis);
    if (gap > 1.1f * patch.separation) patch.begin(axis, gap);
}

/// The unit direction in which a shape is at least twice as long as in any other, or zero.
Vec3 lengthwiseOf(const Convex& shape) {
    if (shape.kind != ConvexKind::Hull)
        return {0, shape.halfHeight > max(shape.radius, shape.topRadius) * 2 ? 1.0f : 0.0f, 0};
    const OrientedBox& box = shape.hull->box;
    const Vec3& size = box.halfSize;
    if (size.x > 2 * max(size.y, size.z)) return box.axes.x;
    if (size.y > 2 * max(size.z, size.x)) return box.axes.y;
    return size.z > 2 * max(size.x, size.y) ? box.axes.z : Vec3{};
}

/// Where two long shapes cross, an axis that is fixed in one is soon pierced by an end of the other, though they are no
/// nearer. The axis n = u x v, across both their lengths, turns with them. With c from centre to centre, the gap along
/// it is dot(c, n) less their extents, and its second derivative is at most
///
///     |c''| + 2 |c'| |v'| + (|c| + both radii) |v''|.
///
/// Returns what `advance` does.
float advanceCrosswise(const ShapeSweep& sweep, const MatrixTransform& pose, float time, float target) {
    const Convex &a = sweep.a.shape, &b = sweep.b.shape;
    const Vec3 alongA = lengthwiseOf(a), alongB = lengthwiseOf(b);
    if (alongA == Vec3{} || alongB == Vec3{}) return time;
    const Vec3 from = transform(pose, b.center) - a.center, to = transform(sweep.atEnd(), b.center) - a.center;
    const Vec3 first = cross(alongA, rotate(pose, alongB)), last = cross(alongA, rotate(sweep.atEnd(), alongB));
    const float side = dot(first, from) < 0 ? -1.0f : 1.0f, sineNow = length(first), sineAtEnd = length(last);
    if (min(sineNow, sineAtEnd) < 0.01f) return time;
    const float now = gapAlong(a, b, pose, first * (side / sineNow)) - target;
    if (now <= 0) return time;

    const float end = sweep.interval.end, rest = end - time;
    const AccelerationBound bound(sweep.a.collider, sweep.b.collider, end);
    const float ofCenter = bound.ofBall(sweep.b.center(), 0), ofAxis = bound.ofBall({}, 1) - bound.ofBall({}, 0);
    const float speed = length(to - from) / rest + ofCenter * rest / 2;
    const float spin = length(sweep.b.collider.angularVelocity - sweep.a.collider.angularVelocity);
    const float acceleration =
        ofCenter + 2 * speed * spin + (length(from) + speed * rest + a.outerRadius + b.outerRadius) * ofAxis;
    const float gapAtEnd = gapAlong(a, b, sweep.atEnd(), last * (side / sineAtEnd));
    const float stride = safeTime(now * sineNow, (gapAtEnd - target) * sineAtEnd, acceleration, rest);
    if (stride == rest) return gapAtEnd > sweep.interval.margin ? infinity : end;
    return min(time + stride, end);
}

/// However fast b whirls, it stays inside its bounding ball. Without this bound, the sweep of a fiercely spinning shape
/// would run out of iterations far from the other, and give a contact in mid-air. Returns what `advance` does.
float advanceAsBall(const ShapeSweep& sweep, const ContactPatch& patch, const MatrixTransform& pose, float time,
                    float target) {
    if (patch.flipped) return time;
    const Convex& b = sweep.b.shape;
    const float offset = extent(sweep.a.shape, patch.normal) + b.outerRadius;
    const float now = dot(patch.normal, transform(pose, b.center)) - offset - target;
    if (now <= 0) return time;

    const float end = sweep.interval.end, rest = end - time;
    const float gapAtEnd = dot(patch.normal, transform(sweep.atEnd(), b.center)) - offset;
    const float acceleration = AccelerationBound(sweep.a.collider, sweep.b.collider, end).ofBall(sweep.b.center(), 0);
    const float stride = safeTime(now, gapAtEnd - target, acceleration, rest);
    if (stride == rest) return gapAtEnd > sweep.interval.margin ? infinity : end;
    return min(time + stride, end);
}

/// The time up to which the axis of the patch keeps the shapes `target` m apart, or infinity if it shows that they
/// miss altogether.
float advance(const ShapeSweep& sweep, const ContactPatch& patch, float time, float target) {
    const float end = sweep.interval.end, rest = end - time;
    const float gapAtEnd = gapAt(sweep, patch, sweep.atEnd());
    const float stride = safeStride(
        patch.separation - target, gapAtEnd - target, accelerationAlong(sweep, patch), rest,
        [&](float later) { return gapAt(sweep, patch, relativePoseAt(sweep.a, sweep.b, time + later)) - target; });
    if (stride == rest) return gapAtEnd > sweep.interval.margin ? infinity : end;
    return min(time + stride, end);
}

}  // namespace

SweepResult sweepToContact(const ShapeSweep& sweep, SweepUntil until, CollisionCache& cache, ContactPatch& patch) {
    const auto [start, end, margin, travel, reach, rough] = sweep.interval;
    SweepResult result{{sweep.a.shape, sweep.b.shape, sweep.atStart, margin, margin}, start, 0};
    ConvexPair& pair = result.pair;
    const float touching = until == SweepUntil::Touching ? pair.touchDistance() : 0;
    const float speed = end > start ? relativeSpeed(sweep) : 0;
    for (int iteration = 0;; ++iteration) {
        pair.reach = margin + speed * (end - result.time);
        // Shapes that whirl too fast to be followed get a contact that looks ahead, which errs toward stopping them.
        const bool last = result.time >= end || iteration == maxAdvancements;
        pair.margin = last ? pair.reach : touching;
        if (iteration == 0 && reach > 0) pair.margin = max(pair.margin, margin);
        if (rough && iteration >= roughIterations)
            pair.margin = max(pair.margin, min(margin, 2 * pair.halfThickness()));
        pair.reach = max(pair.reach, max(pair.margin, reach));
        collideShapes(pair, cache, patch);
        if (iteration == 0) result.clearance = max(patch.separation, 0.0f);
        if (last || !patch.points.empty() || result.clearance > margin + travel) return result;

        if (iteration >= quickIterations) takeBestAxis(pair, patch);
        const float time = result.time, target = touching - 0.75f * pair.touchDistance();
        result.time = advance(sweep, patch, time, target);
        if (result.time < end) result.time = max(result.time, advanceAsBall(sweep, patch, pair.bInA, time, target));
        if (result.time < end) result.time = max(result.time, advanceCrosswise(sweep, pair.bInA, time, target));
        if (result.time > end) return result;
        pair.bInA = result.time == end ? sweep.atEnd() : relativePoseAt(sweep.a, sweep.b, result.time);
    }
}

}  // namespace hazumi
