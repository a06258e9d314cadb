// Characters in the step. Before anything else moves, each works out where it will end (walker.hpp), and its body is
// given the velocity that takes it there. It stops short of dynamic bodies, and acts on them only by limited forces.

#include "characters/character_mover.hpp"

#include <algorithm>

#include "hazumi/limits.hpp"
#include "world/body_setup.hpp"
#include "world/pairing.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

constexpr float stillness = 1e-5f;  // m; a shorter move is rounding, and would only keep its neighbours awake
// A contact is as stiff as its bodies are heavy. Under more than this many times its own weight, a body would sink in.
constexpr float bearableMassRatio = 40;

/// Points are given by their arm from the body's centre of mass.
Vec3 velocityAt(const Bodies& bodies, Index body, Vec3 arm) {
    return bodies.velocity(body).linear + cross(bodies.velocity(body).angular, arm);
}

/// The mass that a push on a body meets, in kg.
float massAlong(const Bodies& bodies, Index body, Vec3 arm, Vec3 direction) {
    const InverseMass<float>& response = bodies.inverseMasses[body];
    const Vec3 jacobian = cross(arm, direction);
    return inverseOrZero(dot(direction, scaled(response.linear, direction)) +
                         dot(jacobian, response.angular * jacobian));
}

/// The velocity that a character has from its ground, or in the air has kept of it.
Vec3 carriedVelocity(const Bodies& bodies, const Character& character) {
    if (!bodies.slots.contains(character.ground)) return levelPart(character.drift);
    const Index ground = character.ground.index;
    const Position feet = bodies.originPose(character.body.index).position;
    return velocityAt(bodies, ground, character.foothold + toFloat(feet - bodies[ground].center));
}

/// One character's part in one step. Points are from its feet at the start.
class Turn {
public:
    Turn(State& state, CharacterMover& mover, Character& character)
        : state_(state),
          mover_(mover),
          character_(character),
          self_(character.body.index),
          feet_(state.bodies.originPose(self_).position),
          step_(state.deltaTime()) {}

    void take() {
        const Intent intent = plan();
        const Stride stride = strideFor(intent);
        for (std::size_t wall = 0; wall < stride.wallCount; ++wall) {
            const auto sameBody = [&](const Touch& earlier) {
                return earlier.obstacle->body == stride.walls[wall].obstacle->body;
            };
            if (std::ranges::none_of(std::span(stride.walls).first(wall), sameBody)) push(stride.walls[wall]);
        }
        if (stride.hitCeiling) character_.drift.y = min(character_.drift.y, 0.0f);
        standOn(stride);
        setBodyVelocity(state_, self_, length(stride.feet) > stillness ? stride.feet / step_ : Vec3{}, {});
    }

private:
    [[nodiscard]] Vec3 armTo(Index body, Vec3 point) const {
        return point - toFloat(state_.bodies[body].center - feet_);
    }

    /// The velocity at which a conveyor moves what stands on it.
    [[nodiscard]] Vec3 beltVelocity(Index ground) const {
        return across(rotate(state_.bodies.poses[ground].rotation, state_.bodies.specs[ground].surfaceVelocity),
                      character_.groundNormal);
    }

    Intent plan() {
        const Bodies& bodies = state_.bodies;
        Intent intent;
        if (bodies.slots.contains(character_.ground)) {
            const Index ground = character_.ground.index;
            const SpatialVector<float>& velocity = bodies.velocity(ground);
            const Vec3 arm = armTo(ground, character_.foothold), belt = beltVelocity(ground);
            const Vec3 groundVelocity = velocityAt(bodies, ground, arm) + belt;
            if (character_.jumpSpeed == 0) press(ground, arm, (groundVelocity.y - character_.drift.y) / step_);
            character_.drift = groundVelocity + up * character_.jumpSpeed;
            intent = {.carry = velocity.linear * step_ + (rotate(rotationBy(velocity.angular * step_), arm) - arm),
                      .level = across(character_.wish + belt, up) * step_,
                      .onGround = true,
                      .footing = character_.foothold.y};
        }
        const bool flies = !intent.onGround || character_.jumpSpeed > 0;
        character_.jumpSpeed = 0;
        if (!flies) return intent;

        const float before = character_.drift.y;
        character_.drift.y = clamp(before + state_.settings.gravity.y * step_, -limits::speed, limits::speed);
        return {.carry = {},
                .level = across(character_.wish + character_.drift, up) * step_,
                .rise = (before + character_.drift.y) / 2 * step_};
    }

    // Its weight on a dynamic ground that rose with `acceleration` in the last step. The whole of m (g + a) at once
    // would fling a light body away. This share of the change is the one with which the two, unsupported, just fall
    // together.
    void press(Index ground, Vec3 arm, float acceleration) {
        if (!state_.bodies.isDynamic(ground)) return;
        const float mass = min(character_.def.mass, bearableMassRatio * state_.bodies[ground].mass);
        const float met = massAlong(state_.bodies, ground, arm, up);
        const float change = mass * (acceleration - state_.settings.gravity.y) - character_.load;
        character_.load = max(character_.load + change * (met > 0 ? met / (met + mass) : 1), 0.0f);
        if (character_.wish != Vec3{} || abs(change) > 0.01f * character_.load) rouse(ground);
        if (state_.bodies.isAwake(ground)) applyForce(ground, arm, up * -character_.load);
    }

    // Brings a dynamic body in its way up to its own speed, as far as its strength goes.
    void push(const Touch& wall) {
        const Index body = wall.obstacle->body;
        if (!wall.obstacle->yields) return;
        // At the height of the body's centre if it reaches that, so that a crate slides and does not tip.
        Vec3 arm = armTo(body, wall.point);
        const float centerHeight = wall.point.y - arm.y;
        arm.y = clamp(centerHeight, 0.0f, character_.def.height) - centerHeight;
        const Vec3 direction = normalized(across(-wall.normal, up), Vec3{});
        const float lag = dot(character_.wish + character_.drift - velocityAt(state_.bodies, body, arm), direction);
        const float force = min(lag * massAlong(state_.bodies, body, arm, direction) / step_, character_.def.pushForce);
        if (force <= 0) return;
        rouse(body);
        applyForce(body, arm, direction * force);
    }

    void rouse(Index body) {
        wakeIsland(state_, body);
        state_.bodies[body].stillTime = 0;
    }

    void applyForce(Index body, Vec3 arm, Vec3 force) {
        state_.bodies[body].force += force;
        state_.bodies[body].torque += cross(arm, force);
    }

    /// How far it is shoved is known only afterward. If that took it past what it could see, it looks farther.
    Stride strideFor(const Intent& intent) {
        for (float leeway = character_.def.radius / 2;;) {
            gatherObstacles(intent, reachOf(character_.def, intent) + leeway);
            const Stride stride = takeStride(character_.def, intent, mover_.obstacles);
            if (!(stride.shoved > leeway)) return stride;
            leeway = 2 * stride.shoved;
        }
    }

    void gatherObstacles(const Intent& intent, float reach) {
        const PlacedConvex capsule = capsuleOf(character_.def, {});
        const float radius = character_.def.radius;
        const Aabb box = padded({{-radius, 0, -radius}, {radius, character_.def.height, radius}}, reach);
        mover_.nearbyBodies.clear();
        state_.broadPhase.forEachOverlap(placed(box, feet_), [&](Index body) {
            if (body != self_ && state_.bodies.forms[body].solid && mayMeet(state_, self_, body))
                mover_.nearbyBodies.push_back(body);
        });
        std::ranges::sort(mover_.nearbyBodies);

        mover_.obstacles.clear();
        for (const Index body : mover_.nearbyBodies) addObstacles(body, capsule, reach, intent.carry);
        for (Obstacle& obstacle : mover_.obstacles) obstacle.shape.convex.corners = obstacle.corners.data();
    }

    void addObstacles(Index body, const PlacedConvex& capsule, float reach, Vec3 carry) {
        const Transform start = state_.colliderFrom(body, feet_).pose;
        Collider collider = state_.colliderFrom(body, feet_);
        Obstacle obstacle;
        obstacle.body = body;
        obstacle.isCharacter = state_.characters.ownerOf(body) != none;
        obstacle.yields = state_.bodies.isDynamic(body) && state_.bodies.id(body) != character_.ground;
        if (obstacle.yields) {
            // It may yet be stopped, so it is trusted only to keep up with the character's ground.
            collider.pose.position +=
                carry * clamp(dot(collider.velocity * step_, carry) * inverseOrZero(lengthSquared(carry)), 0.0f, 1.0f);
        } else {
            collider.pose = collider.poseAt(step_);
        }
        obstacle.moves = collider.pose.position != start.position || collider.pose.rotation != start.rotation;
        obstacle.rise = velocityAt(state_.bodies, body, -start.position).y * step_;
        if (const std::optional<Vec3>& side = state_.bodies.specs[body].oneWay)
            obstacle.oneWay = rotate(collider.pose.rotation, normalized(*side));

        const Filter& own = character_.def.filter;
        forEachLeaf(collider, {own.mask}, pathOf(capsule, reach, up, collider), 0,
                    [&](Leaf leaf, const PlacedConvex& shape, float range) {
                        const PartTraits& part = collider.geometry->parts[collider.geometry->pieces[leaf.piece].part];
                        if (!accept(own, part.filter.value_or(collider.filter))) return range;
                        obstacle.shape = shape;
                        obstacle.bounds = boundsOf(shape);
                        if (leaf.triangle != noTriangle) std::copy_n(shape.convex.corners, 3, obstacle.corners.begin());
                        mover_.obstacles.push_back(obstacle);
                        return range;
                    });
    }

    void standOn(const Stride& stride) {
        const BodyId ground = stride.ground ? state_.bodies.id(stride.ground->obstacle->body) : BodyId{};
        character_.groundNormal = stride.ground ? stride.ground->normal : Vec3{};
        character_.foothold = stride.ground ? stride.ground->point - stride.feet : Vec3{};
        if (ground == character_.ground) return;
        setGround(state_, character_, ground);
        if (!stride.ground) return;
        character_.drift = velocityAt(state_.bodies, ground.index, armTo(ground.index, stride.ground->point)) +
                           beltVelocity(ground.index);
    }

    State& state_;
    CharacterMover& mover_;
    Character& character_;
    Index self_;
    Position feet_;
    float step_;  // s
};

}  // namespace

void setGround(State& state, Character& character, BodyId ground) {
    const BodyId before = character.ground;
    character.ground = ground;
    character.load = 0;
    for (const BodyId body : {before, ground}) {
        if (!state.bodies.slots.contains(body) || !state.bodies.isDynamic(body.index)) continue;
        pairAnew(state, character.body.index, body.index);
        disturb(state, body.index);  // its load changes
    }
}

void CharacterMover::move(State& state) {
    Characters& characters = state.characters;
    // To the others, one that has yet to take its turn stands still on its ground. Were it still in the world, it would
    // sweep its fellow passengers off a train.
    for (Index index = 0; index < characters.slots.capacity(); ++index) {
        if (!characters.slots.used(index)) continue;
        const Character& character = characters.records[index];
        setBodyVelocity(state, character.body.index, carriedVelocity(state.bodies, character), {});
    }
    for (Index index = 0; index < characters.slots.capacity(); ++index)
        if (characters.slots.used(index)) Turn(state, *this, characters.records[index]).take();
}

}  // namespace hazumi
