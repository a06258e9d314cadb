// Conservative advancement (Mirtich, 1996), with a bound of second order. A contact test at one moment gives an axis
// that parts the shapes, fixed in the reference. Along it, the gap is the least over the incident's points, and each
// point's own gap bends by no more than `accelerationBound`. So if the gap is g0 now and g1 a time T later,
//
//     gap(t) >= g0 + (g1 - g0) t / T - bend t (T - t) / 2
//
// and nothing can touch before that parabola does. Without spin it is a straight line, and one stride is exact.
#include "collision/sweep.hpp"

#include "collision/convex/gjk.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

constexpr int quickIterations = 6;
constexpr int maxAdvancements = 160;  // a miss takes about 1, a hit 3, and a graze by a blade at 100 rad/s 20

/// The first time, up to `horizon`, at which the parabola above can reach zero. `now` is positive.
float safeTime(float now, float later, float acceleration, float horizon) {
    const float closing = (now - later) / horizon + 0.5f * acceleration * horizon;
    const float discriminant = square(closing) - 2 * acceleration * now;
    if (closing <= 0 || discriminant < 0) return horizon;
    const float root = 2 * now / (closing + sqrt(discriminant));
    return later > 0 && root > 0.999f * horizon ? horizon : min(root, horizon);
}

/// The gap along the axis of a patch, once the shapes stand as `bInA`.
float gapAt(const ShapeSweep& sweep, const ContactPatch& patch, const MatrixTransform& bInA) {
    if (patch.flipped) return gapAlong(sweep.b.shape, sweep.a.shape, inverse(bInA), patch.normal);
    return gapAlong(sweep.a.shape, sweep.b.shape, bInA, patch.normal);
}

float accelerationAlong(const ShapeSweep& sweep, const ContactPatch& patch) {
    const PlacedLeaf &reference = patch.flipped ? sweep.b : sweep.a, &incident = patch.flipped ? sweep.a : sweep.b;
    return accelerationBound(reference.collider, incident.collider, incident.center(),
                             incident.shape.outerRadius - incident.shape.rounding, sweep.interval.end);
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

/// The time up to which the axis of the patch keeps the shapes `target` m apart, or infinity if it shows that they
/// miss altogether.
float advance(const ShapeSweep& sweep, const ContactPatch& patch, float time, float target) {
    const float end = sweep.interval.end, rest = end - time;
    const float now = patch.separation - target, gapAtEnd = gapAt(sweep, patch, sweep.atEnd());
    const float acceleration = accelerationAlong(sweep, patch);
    float stride = safeTime(now, gapAtEnd - target, acceleration, rest);
    if (stride == rest) return gapAtEnd > sweep.interval.margin ? infinity : end;

    // The parabola sags with the square of the horizon, so under spin a nearer one allows a longer stride.
    if (acceleration * rest * stride > 2 * touchDistance) {
        const float horizon = max(2 * stride, sqrt(8 * now / acceleration));
        if (horizon < 0.75f * rest) {
            const float later = gapAt(sweep, patch, relativePoseAt(sweep.a, sweep.b, time + horizon));
            stride = max(stride, safeTime(now, later - target, acceleration, horizon));
        }
    }
    return min(time + stride, end);
}

}  // namespace

float accelerationBound(const Collider& viewer, const Collider& mover, const Vec3& center, float radius, float end) {
    const Vec3 &frameSpin = viewer.angularVelocity, &spin = mover.angularVelocity;
    const float frameRate = length(frameSpin), rate = length(spin), arm = length(center);
    const float aboutOwnAxes = square(rate) * arm + lengthSquared(spin - frameSpin) * radius;
    if (frameRate == 0) return aboutOwnAxes;

    // A turning viewer adds the centrifugal and Coriolis terms, and sees the axis of the spin wander.
    const float drift = length(mover.velocity - viewer.velocity);
    const float distance = length(mover.pose.position - viewer.pose.position) + arm + drift * end;
    return aboutOwnAxes + square(frameRate) * distance + 2 * frameRate * (drift + rate * arm) +
           length(cross(frameSpin, spin)) * radius;
}

SweepResult sweepToContact(const ShapeSweep& sweep, float touching, CollisionCache& cache, ContactPatch& patch) {
    const auto [start, end, margin] = sweep.interval;
    SweepResult result{{sweep.a.shape, sweep.b.shape, sweep.atStart, margin, margin}, start, 0};
    ConvexPair& pair = result.pair;
    const float speed = end > start ? relativeSpeed(sweep) : 0;
    for (int iteration = 0;; ++iteration) {
        pair.reach = margin + speed * (end - result.time);
        // Shapes that whirl too fast to be followed get a contact that looks ahead, which errs toward stopping them.
        const bool last = result.time >= end || iteration == maxAdvancements;
        pair.margin = last ? pair.reach : touching;
        pair.reach = max(pair.reach, pair.margin);
        collideShapes(pair, cache, patch);
        if (iteration == 0) result.clearance = max(patch.separation, 0.0f);
        if (last || !patch.points.empty()) return result;

        if (iteration >= quickIterations) takeBestAxis(pair, patch);
        result.time = advance(sweep, patch, result.time, touching - 0.75f * touchDistance);
        if (result.time > end) return result;
        pair.bInA = result.time == end ? sweep.atEnd() : relativePoseAt(sweep.a, sweep.b, result.time);
    }
}

}  // namespace hazumi
