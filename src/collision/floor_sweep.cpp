#include "collision/floor_sweep.hpp"

#include "collision/advancement.hpp"
#include "collision/convex/support_feature.hpp"

namespace hazumi {
namespace {

/// In the frame of its collider.
struct Floor {
    Vec3 normal;
    float offset;  // m
};

/// The face that a ball is over with all its width. A disc of the radius r on that face reaches r |n x m| along the
/// normal m of any other, and must stay behind them all.
std::optional<Floor> floorUnder(const PlacedLeaf& ground, const Vec3& center, float radius) {
    const Transform& frame = ground.frame;
    if (ground.shape.kind == ConvexKind::Plane) {
        const Vec3 up = rotate(frame.rotation, Vec3{0, 1, 0});
        return Floor{up, dot(up, frame.position)};
    }
    const ConvexHull& hull = *ground.shape.hull;
    const float scale = ground.shape.scale;
    const Vec3 point = (center - frame.position) / scale;
    const auto [index, height] = faceNearest(hull, point);
    const HullFace& face = hull.faces[index];

    const Vec3x4 foot = inEveryLane(point - face.normal * (height + 0.01f * hull.innerRadius));  // clear of rounding
    for (const FaceBlock& block : hull.faceBlocks) {
        const Vec3x4 other = lanesOf(block.normal);
        const Float4 reach = dot(other, foot) + length(cross(other, inEveryLane(face.normal))) * (radius / scale);
        if (any(reach > Float4::load(block.offset))) return std::nullopt;
    }
    return Floor{face.normal, face.offset * scale + dot(face.normal, frame.position)};
}

/// How a leaf stands to the floor at one time.
struct Stance {
    float time;    // s
    Vec3 down;     // in the frame of its collider
    Vec3 ownDown;  // in that of its shape
    float height;  // m, of the shape's origin
    float gap;     // m
};

class Descent {
public:
    /// `up` is in the world's axes, and `height` that of the collider's centre of mass at time 0.
    Descent(const PlacedLeaf& leaf, const Vec3& up, float height, float climb)
        : leaf_(leaf),
          down_(unrotate(leaf.collider.pose.rotation, -up)),
          height_(height),
          climb_(climb),
          arm_(length(leaf.center()) + (leaf.shape.outerRadius - leaf.shape.rounding)) {}

    [[nodiscard]] Stance at(float time) const {
        const Collider& collider = leaf_.collider;
        Vec3 down = down_;
        if (time != 0 && arm_ > 0)
            down = unrotate(rotationBy(unrotate(collider.pose.rotation, collider.angularVelocity) * time), down);
        const Vec3 own = intoFrame(leaf_.frame, down);
        const float height = height_ + climb_ * time - dot(down, leaf_.frame.position);
        return {time, down, own, height, height - extent(leaf_.shape, own)};
    }

    /// m/s; no point moves faster than this about the centre of mass.
    [[nodiscard]] float whirl() const { return length(leaf_.collider.angularVelocity) * arm_; }

    /// Goes on to the first touch, or else to the end. Returns false if the leaf is over the margin away there.
    bool advance(Stance& stance, const SweepInterval& interval, float touching) const {
        const Stance last = at(interval.end);
        const float target = touching / 4, acceleration = lengthSquared(leaf_.collider.angularVelocity) * arm_;
        // However fast it whirls, it stays inside its bounding ball.
        const float ball = height_ - arm_ - leaf_.shape.rounding - target;
        const float earliest = ball + climb_ * stance.time <= 0 ? 0 : (climb_ < 0 ? ball / -climb_ : infinity);

        for (int iteration = 0; stance.gap > touching && iteration < maxAdvancements; ++iteration) {
            const float time = stance.time, rest = interval.end - time;
            const float stride = safeStride(stance.gap - target, last.gap - target, acceleration, rest,
                                            [&](float later) { return at(time + later).gap - target; });
            const float next = max(time + stride, earliest);
            if (stride == rest || next >= interval.end) {
                stance = last;
                return last.gap <= interval.margin;
            }
            stance = at(next);
        }
        return true;
    }

private:
    const PlacedLeaf& leaf_;
    Vec3 down_;             // at time 0
    float height_, climb_;  // m and m/s, of the centre of mass
    float arm_;             // m; all of the shape's core lies this near the centre of mass
};

/// Gives the manifold the corners of the feature that the leaf turns to the floor, as far as they are within reach.
void addFeet(const PlacedLeaf& leaf, const Stance& stance, float reach, float tolerance, Manifold& manifold) {
    if (leaf.shape.kind == ConvexKind::Sphere) {
        manifold.radius = leaf.shape.radius;
        manifold.points[manifold.pointCount++] = leaf.frame.position;
        return;
    }
    const SupportFeature feature = supportFeature(leaf.shape, stance.ownDown);
    PatchPoints points;
    for (int i = 0; i < feature.count(); ++i)
        if (const float gap = stance.height - dot(stance.ownDown, feature.corner(i)); gap <= reach)
            points.add({feature.corner(i), gap});
    if (points.count() > 1) keepBestPoints(points, -stance.ownDown, tolerance, reach);

    manifold.radius = feature.radius;
    (leaf.second ? manifold.onFaceOfB : manifold.onFaceOfA) = dot(feature.normal, stance.ownDown) > sameFaceCosine;
    for (const PatchPoint& point : points)
        manifold.points[manifold.pointCount++] =
            outOf(leaf.frame, point.position - stance.ownDown * feature.radius) + leaf.frame.position;
}

}  // namespace

std::optional<FloorContact> sweepOverFloor(const PlacedLeaf& ground, const PlacedLeaf& leaf,
                                           const SweepInterval& interval) {
    const Collider &level = ground.collider, &mover = leaf.collider;
    if (ground.shape.kind > ConvexKind::Hull || ground.shape.outerRadius < 2 * leaf.shape.outerRadius ||
        level.angularVelocity != Vec3{})
        return std::nullopt;
    const auto [start, end, margin, travel, lastingReach, rough] = interval;
    const Vec3 offset = mover.pose.position - level.pose.position, velocity = mover.velocity - level.velocity;
    const float speed = length(velocity);
    const std::optional<Floor> floor =
        floorUnder(ground, unrotate(level.pose.rotation, offset + velocity * start),
                   length(leaf.center()) + leaf.shape.outerRadius + speed * (end - start) + margin);
    if (!floor) return std::nullopt;

    const Vec3 up = rotate(level.pose.rotation, floor->normal);
    const Descent descent(leaf, up, dot(up, offset) - floor->offset, dot(up, velocity));
    Stance stance = descent.at(start);
    if (stance.height < dot(stance.ownDown, centroidOf(leaf.shape))) return std::nullopt;  // it may be on the far side

    FloorContact contact{.manifold = {}, .down = {}, .clearance = max(stance.gap, 0.0f)};
    const float halfThickness = min(ground.shape.halfThickness, leaf.shape.halfThickness);
    const float touching = touchDistanceFor(halfThickness);
    if (stance.gap > (end == start || lastingReach > 0 ? margin : touching) &&
        (end == start || stance.gap > margin + travel || !descent.advance(stance, interval, touching)))
        return contact;

    contact.down = stance.down;
    contact.depth = stance.gap;
    contact.manifold = {.normal = floor->normal,
                        .offset = floor->offset,
                        .points = {},
                        .time = stance.time,
                        .reference = ground.leaf,
                        .incident = leaf.leaf,
                        .flipped = ground.second,
                        .onFaceOfA = !ground.second,
                        .onFaceOfB = ground.second};
    const float reach = max(margin + (speed + descent.whirl()) * (end - stance.time), lastingReach);
    addFeet(leaf, stance, reach, toleranceFor(leaf.shape.outerRadius, halfThickness), contact.manifold);
    return contact;
}

}  // namespace hazumi
