#include "characters/walker.hpp"

#include <algorithm>

#include "characters/deflection.hpp"
#include "math/functions.hpp"

namespace hazumi {
namespace {

constexpr float leastMove = 1e-6f;  // m

/// How far down it looks for ground: a step, and the fall of the steepest slope over its way.
float snapDistance(const CharacterDef& def, const Intent& intent) {
    const SinCos slope = sinCos(def.maxSlope);
    return def.stepHeight + touchSlop + length(intent.level) * static_cast<float>(min(slope.sin / slope.cos, 4.0));
}

class Walker {
public:
    Walker(const CharacterDef& def, const Intent& intent, std::span<const Obstacle> obstacles)
        : def_(def), intent_(intent), obstacles_(obstacles), leastUpright_(leastUprightOf(def)) {}

    Stride run() {
        // What moves already stands where it will end. So one that has jumped on a train must be carried first, as if
        // it stood on it, or the walls and the passengers behind it would be in its way.
        const auto keepsPace = [&](const Obstacle& obstacle) {
            return obstacle.moves && length(levelPart(obstacle.shift) - intent_.drift) < length(intent_.drift) / 2;
        };
        if (std::ranges::any_of(obstacles_, keepsPace)) {
            intent_.carry = intent_.drift;
            intent_.level -= intent_.drift;
        }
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
            const std::optional<Touch> touch = touchOn(obstacle, shape, direction, first ? first->distance : range);
            if (touch && (!first || touch->distance < first->distance) && counts(obstacle)) first = touch;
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

    [[nodiscard]] std::optional<Touch> deepestOverlap() const {
        std::optional<Touch> deepest;
        for (const Obstacle& obstacle : obstacles_) {
            if (obstacle.oneWay != Vec3{}) continue;
            const std::optional<Touch> found = nearestOn(obstacle, capsule(), 0);
            if (found && found->distance < min(deepest ? deepest->distance : 0, obstacle.yields ? -sunkIn : 0))
                deepest = found;
        }
        return deepest;
    }

    /// Backs out of whatever has moved into it, the deepest first. On the way it enters nothing that stands firm, so
    /// a door cannot push it through a wall. Where there is no room, it stays in the door.
    void getFree() {
        for (int i = 0; i < 8; ++i) {
            const std::optional<Touch> deepest = deepestOverlap();
            if (!deepest) return;
            const PlacedConvex before = capsule();
            const auto standsFirm = [&](const Obstacle& obstacle) {
                return !obstacle.yields && !obstacle.isCharacter &&
                       nearestTo(before, obstacle.shape, 0).distance > -touchSlop;
            };
            // Out of ground it goes straight up, or it would creep downhill.
            const float depth = skin - deepest->distance;
            slide(isGentle(deepest->normal) ? up * (depth / deepest->normal.y) : deepest->normal * depth, standsFirm);
            const float moved = length(capsule().pose.position - before.pose.position);
            stride_.shoved += moved;
            if (moved < leastMove) break;
        }
        stride_.crushed = std::ranges::any_of(obstacles_, [&](const Obstacle& obstacle) {
            const bool presses = !obstacle.yields && !obstacle.isCharacter && obstacle.oneWay == Vec3{};
            return presses && nearestOn(obstacle, capsule(), 0).value_or(Touch{}).distance < -sunkIn;
        });
    }

    /// A small ball let down from a point finds the surface there. It is null if that is too steep to stand on.
    [[nodiscard]] std::optional<Touch> gentleSurfaceUnder(Vec3 point, float range) const {
        PlacedConvex ball{{}, {point, {}}};
        ball.convex.radius = ball.convex.topRadius = ball.convex.rounding = ball.convex.outerRadius = def_.radius / 100;
        const std::optional<Touch> touch = sweep(ball, -up, range, all);
        return touch && touch->distance > 0 && isGentle(touch->normal) ? touch : std::nullopt;
    }

    /// A point just behind what it touches.
    [[nodiscard]] Vec3 behind(const Touch& touch) const {
        return touch.point - normalized(levelPart(touch.normal), Vec3{}) * (def_.radius / 50);
    }

    /// On an edge the normal of a touch is the capsule's own. This is the normal of the top behind the edge.
    [[nodiscard]] std::optional<Vec3> topAt(const Touch& touch) const {
        const std::optional<Touch> top =
            gentleSurfaceUnder(behind(touch) + up * (def_.radius * 0.08f), def_.radius / 5);
        return top ? std::optional(top->normal) : std::nullopt;
    }

    /// Whether it can simply walk on up what it has run into. A wide capsule meets even a tall step at a gentle angle.
    [[nodiscard]] bool isRamp(const Touch& touch) const {
        if (!isGentle(touch.normal)) {
            // The edge of a ramp's next triangle meets it a little more steeply than the ramp does.
            const float leastCosine = 1 - touchSlop / def_.radius;
            return touch.normal.y > 0 && dot(topAt(touch).value_or(Vec3{}), touch.normal) > leastCosine;
        }
        if (touch.point.y - stride_.feet.y - intent_.footing <= def_.stepHeight + touchSlop) return true;
        return dot(topAt(touch).value_or(Vec3{}), touch.normal) > 0.99f;
    }

    /// Makes the level move, up ramps and along walls. A steep slope counts as an upright wall.
    void moveLevel() {
        Deflection deflection;
        Vec3 heading = intent_.level;
        float remaining = 1;  // the share of the step
        for (int i = 0; i < Deflection::maxSurfaces; ++i) {
            Vec3 move = heading * remaining;
            const float range = length(move);
            const std::optional<Touch> touch = advance(move, all);
            if (!touch) return;
            remaining *= 1 - touch->distance / range;
            if (touch->distance > touchSlop) deflection = {};  // it has left the others behind
            if (isRamp(*touch)) {
                deflection.addRamp(touch->normal);
            } else {
                deflection.addWall(touch->normal);
                if (stride_.wallCount < Stride::maxWalls) stride_.walls[stride_.wallCount++] = *touch;
            }
            heading = deflection.deflect(intent_.level);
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
        trial.slide(up * -touchSlop, all);
        return feet.y - trial.stride_.feet.y < touchSlop * 0.9f * (1 - square(leastUpright_));
    }

    /// Sets it down on ground that is at most `range` m below. If there is none, it stays where it is.
    bool land(float range) {
        // Mostly its ground is just below, and a short sweep meets far fewer triangles.
        const float nearby = intent_.onGround ? min(length(intent_.level) / 8 + touchSlop, range) : range;
        std::optional<Touch> first = sweep(capsule(), -up, nearby, all);
        if (!first && nearby < range) first = sweep(capsule(), -up, range, all);
        if (!first) return false;
        stride_.ground.reset();
        const PlacedConvex shape = capsule();
        for (const Obstacle& obstacle : obstacles_) {  // At the foot of a cliff it touches the floor as well.
            const std::optional<Touch> touch = touchOn(obstacle, shape, -up, first->distance + touchSlop);
            if (!touch || (stride_.ground && stride_.ground->normal.y >= touch->normal.y)) continue;
            if (const std::optional<Vec3> normal = footholdAt(*touch))
                stride_.ground = Touch{&obstacle, touch->point, *normal};
        }
        const Vec3 feet = stride_.feet - up * first->distance;
        // On its way down a step, it may rest on a riser that leans. Its ground is then the tread below.
        if (!stride_.ground && intent_.onGround && feet.y <= startHeight_ + skin)
            stride_.ground = gentleSurfaceUnder(feet + up * def_.radius, def_.radius + def_.stepHeight);
        if (!stride_.ground && isWedgedAt(feet)) stride_.ground = Touch{first->obstacle, first->point, up};
        if (stride_.ground) stride_.feet.y -= first->distance;
        return stride_.ground.has_value();
    }

    /// Goes from `start` up by `lift` m, on, and down again. Tells whether that is a fair step, from the height
    /// `footing`, and gets farther than `rival`.
    bool stepOver(const Stride& start, const Stride& rival, float lift, float footing) {
        stride_ = start;
        Vec3 way = up * (lift + touchSlop);
        advance(way, all);
        moveLevel();
        const bool farther = dot(stride_.feet - rival.feet, normalized(intent_.level)) > 0.01f * length(intent_.level);
        if (!farther || !land(stride_.feet.y - start.feet.y + snapDistance(def_, intent_)) || !stride_.ground)
            return false;
        return stride_.ground->point.y - footing <= def_.stepHeight + touchSlop;
    }

    /// The height above `feet` of the highest step among the walls, or 0.
    [[nodiscard]] float highestStep(const Stride& blocked, Vec3 feet) const {
        float highest = 0;
        for (const Touch& wall : std::span(blocked.walls).first(blocked.wallCount)) {
            const float range = def_.stepHeight + def_.radius / 10;
            if (const std::optional<Touch> top =
                    gentleSurfaceUnder(levelPart(behind(wall)) + up * (feet.y + range), range))
                highest = max(highest, top->point.y - feet.y);
        }
        return highest;
    }

    /// Walks on the ground. If that is blocked, it tries again a whole step higher. That may take its head into a
    /// lintel, so last it tries just as high as what blocked it.
    void walk() {
        const Stride start = stride_;
        startHeight_ = start.feet.y;
        moveLevel();
        land(snapDistance(def_, intent_));
        if (stride_.wallCount == 0) return;

        const Stride plain = stride_;
        const float footing = max(start.feet.y + intent_.footing, plain.ground ? plain.ground->point.y : -infinity);
        const bool stepped = stepOver(start, plain, def_.stepHeight, footing);
        if (stepped && stride_.wallCount == 0) return;
        const Stride best = stepped ? stride_ : plain;
        const float needed = highestStep(plain, start.feet);
        if (needed == 0 || needed >= def_.stepHeight || !stepOver(start, best, needed, footing)) stride_ = best;
    }

    void fly() {
        const Vec3 start = stride_.feet;
        if (intent_.rise < 0 && land(-intent_.rise)) return;
        slide(up * intent_.rise, all);
        const float share = intent_.rise == 0 ? 1 : (stride_.feet.y - start.y) / intent_.rise;
        stride_.hitCeiling = intent_.rise > 0 && share < 0.5f;

        const Stride flying = stride_;
        if (land(2 * skin) && stride_.ground && intent_.rise > stride_.ground->obstacle->shift.y) stride_ = flying;
    }

    const CharacterDef& def_;
    Intent intent_;
    std::span<const Obstacle> obstacles_;
    float leastUpright_;     // the y of the normal of the steepest ground
    float startHeight_ = 0;  // m; of its feet, before it walks
    Stride stride_;
};

}  // namespace

Stride takeStride(const CharacterDef& def, const Intent& intent, std::span<const Obstacle> obstacles) {
    return Walker(def, intent, obstacles).run();
}

Reach reachOf(const CharacterDef& def, const Intent& intent, float leeway) {
    const float way =
        length(intent.carry) + 2 * length(intent.drift) + length(intent.level) + abs(intent.rise) + leeway;
    return {way + def.radius / 20 + touchSlop,
            way + snapDistance(def, intent) + def.stepHeight};  // it feels behind edges
}

float leastUprightOf(const CharacterDef& def) { return static_cast<float>(sinCos(def.maxSlope).cos) - 1e-4f; }

PlacedConvex capsuleOf(const CharacterDef& def, Vec3 feet) {
    Convex capsule;
    capsule.kind = ConvexKind::Capsule;
    capsule.radius = capsule.topRadius = capsule.rounding = def.radius;
    capsule.outerRadius = def.height / 2;
    capsule.halfHeight = def.height / 2 - def.radius;
    return {capsule, {feet + up * (def.height / 2), {}}};
}

}  // namespace hazumi
