// Conservative advancement (Mirtich, 1996), with a bound of second order. A contact test at one moment gives an axis
// that parts the shapes, fixed in the reference. Along it, the gap is the least over the incident's points, and each
// point's own gap bends by no more than `bendOfPath`. So if the gap is g0 now and g1 a time T later,
//
//     gap(t) >= g0 + (g1 - g0) t / T - bend t (T - t) / 2
//
// and nothing can touch before that parabola does. Without spin it is a straight line, and one stride is exact.
#include "collision/sweep.hpp"

#include "collision/gjk.hpp"
#include "collision/shape_pairs.hpp"

namespace hazumi {
namespace {

constexpr int hastyStrides = 6;
constexpr int maxStrides = 160;  // a miss takes about 1, a hit 3, and a graze by a blade at 100 rad/s 20

/// The first time, up to `horizon`, at which the parabola above can reach zero. `now` is positive.
float safeTime(float now, float later, float bend, float horizon) {
    const float closing = (now - later) / horizon + 0.5f * bend * horizon;
    const float discriminant = square(closing) - 2 * bend * now;
    if (closing <= 0 || discriminant < 0) return horizon;
    const float root = 2 * now / (closing + sqrt(discriminant));
    return later > 0 && root > 0.999f * horizon ? horizon : min(root, horizon);
}

/// The gap along the axis of a patch, once the shapes stand as `bInA`.
float gapAt(const Passage& passage, const Patch& patch, const Placement& bInA) {
    if (patch.flipped) return gapAlong(passage.b.shape, passage.a.shape, inverse(bInA), patch.normal);
    return gapAlong(passage.a.shape, passage.b.shape, bInA, patch.normal);
}

float bendAlong(const Passage& passage, const Patch& patch) {
    const PlacedLeaf &reference = patch.flipped ? passage.b : passage.a,
                     &incident = patch.flipped ? passage.a : passage.b;
    return bendOfPath(reference.collider, incident.collider, incident.center(),
                      incident.shape.outerRadius - incident.shape.rounding, passage.lookout.end);
}

/// m/s; no point of the smaller leaf moves faster than this past the other.
float relativeSpeed(const Passage& passage) {
    const bool aSmaller = passage.a.shape.outerRadius < passage.b.shape.outerRadius;
    const PlacedLeaf& small = aSmaller ? passage.a : passage.b;
    const Collider &mover = small.collider, &other = aSmaller ? passage.b.collider : passage.a.collider;
    const Vec3 arm = rotate(mover.pose.rotation, small.center());
    const Vec3 velocity = mover.velocity + cross(mover.angularVelocity, arm) - other.velocity -
                          cross(other.angularVelocity, mover.pose.position + arm - other.pose.position);
    const float spin = length(mover.angularVelocity - other.angularVelocity);
    return length(velocity) + spin * (small.shape.outerRadius - small.shape.rounding);
}

/// A contact test is content with any axis that parts the shapes. When progress is slow, the best is worth its price.
void takeBestAxis(const ConvexPair& pair, Patch& patch) {
    if (pair.a.kind == ConvexKind::Plane) return;
    const Vec3 axis = findProximity(pair.a, pair.b, pair.bInA).normal;
    const float gap = gapAlong(pair.a, pair.b, pair.bInA, axis);
    if (gap > 1.1f * patch.separation) patch.begin(axis, gap);
}

/// The time up to which the axis of the patch keeps the shapes `target` m apart, or infinity if it shows that they
/// miss altogether.
float advance(const Passage& passage, const Patch& patch, float time, float target) {
    const float end = passage.lookout.end, rest = end - time;
    const float now = patch.separation - target, gapAtEnd = gapAt(passage, patch, passage.atEnd());
    const float bend = bendAlong(passage, patch);
    float stride = safeTime(now, gapAtEnd - target, bend, rest);
    if (stride == rest) return gapAtEnd > passage.lookout.margin ? infinity : end;

    // The parabola sags with the square of the horizon, so under spin a nearer one allows a longer stride.
    if (bend * rest * stride > 2 * touchDistance) {
        const float horizon = max(2 * stride, sqrt(8 * now / bend));
        if (horizon < 0.75f * rest) {
            const float later = gapAt(passage, patch, placementAt(passage.a, passage.b, time + horizon));
            stride = max(stride, safeTime(now, later - target, bend, horizon));
        }
    }
    return min(time + stride, end);
}

}  // namespace

float bendOfPath(const Collider& viewer, const Collider& mover, const Vec3& center, float radius, float end) {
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

Meeting meet(const Passage& passage, float touching, CollisionCache& cache, Patch& patch) {
    const auto [start, end, margin] = passage.lookout;
    Meeting meeting{{passage.a.shape, passage.b.shape, passage.atStart, margin, margin}, start, 0};
    ConvexPair& pair = meeting.pair;
    const float speed = end > start ? relativeSpeed(passage) : 0;
    for (int stride = 0;; ++stride) {
        pair.reach = margin + speed * (end - meeting.time);
        // Shapes that whirl too fast to be followed get a contact that looks ahead, which errs toward stopping them.
        const bool last = meeting.time >= end || stride == maxStrides;
        pair.margin = last ? pair.reach : touching;
        pair.reach = max(pair.reach, pair.margin);
        touch(pair, cache, patch);
        if (stride == 0) meeting.clearance = max(patch.separation, 0.0f);
        if (last || !patch.points.empty()) return meeting;

        if (stride >= hastyStrides) takeBestAxis(pair, patch);
        meeting.time = advance(passage, patch, meeting.time, touching - 0.75f * touchDistance);
        if (meeting.time > end) return meeting;
        pair.bInA = meeting.time == end ? passage.atEnd() : placementAt(passage.a, passage.b, meeting.time);
    }
}

}  // namespace hazumi
