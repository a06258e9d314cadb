#include "characters/walker.hpp"

#include "math/functions.hpp"

namespace hazumi {
namespace {

constexpr float skin = 2e-4f;          // m; the gap that it keeps, so that rounding never makes an overlap
constexpr float slop = 10 * skin;      // m; nearer than this counts as touching
constexpr float sunkIn = 0.01f;        // m; an overlap deeper than any that resting contact leaves
constexpr float leastMove = 1e-6f;     // m
constexpr float leastClosing = 1e-4f;  // the sine of the flattest angle at which it runs into what it touches

Vec3 levelPart(Vec3 vector) { return {vector.x, 0, vector.z}; }

/// How far down it looks for ground: a step, and the fall of the steepest slope over its way.
float snapDistance(const CharacterDef& def, const Intent& intent) {
    const SinCos slope = sinCos(def.maxSlope);
    return def.stepHeight + slop + length(intent.level) * static_cast<float>(min(slope.sin / slope.cos, 4.0));
}

/// Where a shape is stopped by one obstacle, if that is within `range` m.
std::optional<Touch> touchOn(const Obstacle& obstacle, const PlacedConvex& shape, Vec3 direction, float range) {
    SurfacePoint found = nearestTo(shape, obstacle.shape, range + slop);
    const float gap = found.distance;
    // A convex shape that it is not closing on now, it never will.
    if (gap > range + slop || -dot(found.normal, direction) <= leastClosing) return std::nullopt;
    if (gap > slop) {
        const std::optional<SurfacePoint> hit = firstTouch(shape, obstacle.shape, direction, range + slop);
        if (!hit) return std::nullopt;
        found = *hit;
    }
    const float closing = max(-dot(found.normal, direction), leastClosing);
    const float distance = max(gap > slop ? found.distance - skin / closing : (gap - skin) / closing, 0.0f);
    const bool passes = obstacle.oneWay != Vec3{} && (gap < -sunkIn || dot(found.normal, obstacle.oneWay) < 0.5f);
    if (passes || distance > range) return std::nullopt;
    return Touch{&obstacle, found.point, found.normal, distance};
}

class Walker {
public:
    Walker(const CharacterDef& def, const Intent& intent, std::span<const Obstacle> obstacles)
        : def_(def),
          intent_(intent),
          obstacles_(obstacles),
          leastUpright_(static_cast<float>(sinCos(def.maxSlope).cos) - 1e-4f) {}

    Stride run() {
        slide(intent_.carry, [](const Obstacle& obstacle) { return !obstacle.moves; });
        getFree();
        if (intent_.onGround) {
            walk();
        } else {
            moveLevel();
            fly();
        }
        return stride_;
    }

private:
    [[nodiscard]] PlacedConvex capsule() const { return capsuleOf(def_, stride_.feet); }
    [[nodiscard]] bool isGentle(Vec3 normal) const { return normal.y >= leastUpright_; }

    template <class Counts>
    [[nodiscard]] std::optional<Touch> sweep(const PlacedConvex& shape, Vec3 direction, float range,
                                             const Counts& counts) const {
        std::optional<Touch> first;
        for (const Obstacle& obstacle : obstacles_) {
            if (!counts(obstacle)) continue;
            const std::optional<Touch> touch = touchOn(obstacle, shape, direction, first ? first->distance : range);
            if (touch && (!first || touch->distance < first->distance)) first = touch;
        }
        return first;
    }

    static bool all(const Obstacle& /*obstacle*/) { return true; }

    /// Goes as much of `move` as it can, and leaves the rest in it.
    template <class Counts>
    std::optional<Touch> advance(Vec3& move, const Counts& counts) {
        const float range = length(move);
        if (range < leastMove) return std::nullopt;
        const std::optional<Touch> touch = sweep(capsule(), move / range, range, counts);
        const Vec3 done = touch ? move * (touch->distance / range) : move;
        stride_.feet += done;
        move -= done;
        return touch;
    }

    /// Slides along one surface, or along the crease between two.
    template <class Counts>
    void slide(Vec3 move, const Counts& counts) {
        Vec3 earlier;
        for (int i = 0; i < 4; ++i) {
            const std::optional<Touch> touch = advance(move, counts);
            if (!touch) return;
            const Vec3 along = across(move, touch->normal), crease = normalized(cross(earlier, touch->normal), Vec3{});
            move = dot(along, earlier) < 0 ? crease * dot(move, crease) : along;
            earlier = touch->normal;
        }
    }

    /// Backs out of whatever has moved into it, the deepest first.
    void getFree() {
        for (int i = 0; i < 8; ++i) {
            SurfacePoint deepest;
            for (const Obstacle& obstacle : obstacles_) {
                if (obstacle.oneWay != Vec3{}) continue;
                const SurfacePoint found = nearestTo(capsule(), obstacle.shape, 0);
                if (found.distance < min(deepest.distance, obstacle.yields ? -sunkIn : 0)) deepest = found;
            }
            if (deepest.distance == 0) return;
            const float depth =
                skin - deepest.distance;  // Out of ground it goes straight up, or it would creep downhill.
            stride_.feet += isGentle(deepest.normal) ? up * (depth / deepest.normal.y) : deepest.normal * depth;
        }
    }

    /// A small ball let down from a point finds the surface there. It is null if that is too steep to stand on.
    [[nodiscard]] std::optional<Vec3> gentleSurfaceUnder(Vec3 point, float range) const {
        PlacedConvex ball{{}, {point, {}}};
        ball.convex.radius = ball.convex.topRadius = ball.convex.rounding = ball.convex.outerRadius = def_.radius / 100;
        const std::optional<Touch> touch = sweep(ball, -up, range, all);
        if (!touch || touch->distance == 0 || !isGentle(touch->normal)) return std::nullopt;
        return touch->normal;
    }

    /// On an edge the normal of a touch is the capsule's own. This is the normal of the top behind the edge.
    [[nodiscard]] std::optional<Vec3> topAt(const Touch& touch) const {
        const Vec3 inward = normalized(-levelPart(touch.normal), Vec3{});
        return gentleSurfaceUnder(touch.point + (inward + up * 4.0f) * (def_.radius / 50), def_.radius / 5);
    }

    /// Whether it can simply walk on up what it has run into. A wide capsule meets even a tall step at a gentle angle.
    [[nodiscard]] bool isRamp(const Touch& touch) const {
        if (!isGentle(touch.normal)) return false;
        if (touch.point.y - stride_.feet.y - intent_.footing <= def_.stepHeight + slop) return true;
        return dot(topAt(touch).value_or(Vec3{}), touch.normal) > 0.99f;
    }

    /// Makes the level move, up ramps and along walls. A steep slope counts as an upright wall.
    void moveLevel() {
        Vec3 move = intent_.level, earlier;
        for (std::size_t i = 0; i < Stride::maxWalls; ++i) {
            const std::optional<Touch> touch = advance(move, all);
            if (!touch) return;
            move.y = 0;
            if (isRamp(*touch)) {
                move.y = -dot(move, touch->normal) / touch->normal.y;
                continue;
            }
            stride_.walls[stride_.wallCount++] = *touch;
            const Vec3 wall = normalized(levelPart(touch->normal), -normalized(move));
            move = across(move, wall);
            if (dot(move, earlier) < -leastMove || dot(move, intent_.level) <= 0) return;  // cornered
            earlier = wall;
        }
    }

    /// The normal to stand on at a touch under the capsule, if it can stand there.
    [[nodiscard]] std::optional<Vec3> footholdAt(const Touch& touch) const {
        if (touch.normal.y > 0.9999f) return touch.normal;
        const std::optional<Vec3> top = topAt(touch);
        if (isGentle(touch.normal)) return top && dot(*top, touch.normal) < 0.999f ? top : touch.normal;
        // An edge under its side holds it on the way up and on stairs, but does not draw it down round a cliff.
        const float away = dot(intent_.level, touch.normal);
        if (away < 0) return top;
        const Vec3 feet = stride_.feet - up * touch.distance;
        const bool stays = away == 0 || gentleSurfaceUnder(feet + up * def_.radius, def_.radius + 2 * def_.stepHeight);
        return intent_.onGround && stays ? top : std::nullopt;
    }

    /// Between steep slopes it stands too, if it could slide down no better than on ground: by sin^2 of the way.
    [[nodiscard]] bool isWedgedAt(Vec3 feet) const {
        Walker trial = *this;
        trial.stride_.feet = feet;
        trial.slide(up * -slop, all);
        return feet.y - trial.stride_.feet.y < slop * 0.9f * (1 - square(leastUpright_));
    }

    /// Sets it down on ground that is at most `range` m below. If there is none, it stays where it is.
    bool land(float range) {
        const std::optional<Touch> first = sweep(capsule(), -up, range, all);
        if (!first) return false;
        stride_.ground.reset();
        for (const Obstacle& obstacle : obstacles_) {  // At the foot of a cliff it touches the floor as well.
            const std::optional<Touch> touch = touchOn(obstacle, capsule(), -up, first->distance + slop);
            if (!touch || (stride_.ground && stride_.ground->normal.y >= touch->normal.y)) continue;
            if (const std::optional<Vec3> normal = footholdAt(*touch))
                stride_.ground = Touch{&obstacle, touch->point, *normal};
        }
        if (!stride_.ground && isWedgedAt(stride_.feet - up * first->distance))
            stride_.ground = Touch{first->obstacle, first->point, up};
        if (stride_.ground) stride_.feet.y -= first->distance;
        return stride_.ground.has_value();
    }

    /// Walks on the ground. If that is blocked it tries again a step higher, and keeps the way that gets farther.
    void walk() {
        const Stride start = stride_;
        const float snap = snapDistance(def_, intent_);
        moveLevel();
        land(snap);
        if (stride_.wallCount == 0) return;

        const Stride plain = stride_;
        stride_ = start;
        Vec3 lift = up * (def_.stepHeight + slop);
        advance(lift, all);
        moveLevel();
        const bool farther = dot(stride_.feet - plain.feet, normalized(intent_.level)) > 0.01f * length(intent_.level);
        const float footing = max(start.feet.y + intent_.footing, plain.ground ? plain.ground->point.y : -infinity);
        const bool landed = farther && land(stride_.feet.y - start.feet.y + snap);
        if (!landed || !stride_.ground || stride_.ground->point.y - footing > def_.stepHeight + slop) stride_ = plain;
    }

    void fly() {
        const Vec3 start = stride_.feet;
        if (intent_.rise < 0 && land(-intent_.rise)) return;
        slide(up * intent_.rise, all);
        const float share = intent_.rise == 0 ? 1 : (stride_.feet.y - start.y) / intent_.rise;
        stride_.hitCeiling = intent_.rise > 0 && share < 0.5f;

        const Stride flying = stride_;
        if (land(2 * skin) && stride_.ground && intent_.rise > stride_.ground->obstacle->rise) stride_ = flying;
    }

    const CharacterDef& def_;
    const Intent& intent_;
    std::span<const Obstacle> obstacles_;
    float leastUpright_;  // the y of the normal of the steepest ground
    Stride stride_;
};

}  // namespace

Stride takeStride(const CharacterDef& def, const Intent& intent, std::span<const Obstacle> obstacles) {
    return Walker(def, intent, obstacles).run();
}

float reachOf(const CharacterDef& def, const Intent& intent) {
    return length(intent.carry) + length(intent.level) + abs(intent.rise) + snapDistance(def, intent) + def.stepHeight +
           def.radius / 2;
}

PlacedConvex capsuleOf(const CharacterDef& def, Vec3 feet) {
    Convex capsule;
    capsule.kind = ConvexKind::Capsule;
    capsule.radius = capsule.topRadius = capsule.rounding = def.radius;
    capsule.outerRadius = def.height / 2;
    capsule.halfHeight = def.height / 2 - def.radius;
    return {capsule, {feet + up * (def.height / 2), {}}};
}

}  // namespace hazumi
