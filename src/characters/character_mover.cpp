// Characters in the step. Before anything else moves, each works out where it will end (walker.hpp), and its body is
// given the velocity that takes it there. It stops short of dynamic bodies, and acts on them only by limited forces.

#include "characters/character_mover.hpp"

#include <algorithm>

#include "characters/momentum.hpp"
#include "hazumi/limits.hpp"
#include "solver/joints/joint_measures.hpp"
#include "world/body_setup.hpp"
#include "world/pairing.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

constexpr float stillness = 1e-5f;  // m; a shorter move is rounding, and would only keep its neighbours awake
// Its weight comes on over as many steps as it is times heavier than its ground (see `press`). This keeps that under a
// second.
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
    const auto [feet, frame] = bodies.originPose(character.body.index);
    if (!bodies.slots.contains(character.ground)) return across(character.drift, rotate(frame, up));
    const Index ground = character.ground.index;
    return velocityAt(bodies, ground, character.foothold + toFloat(feet - bodies[ground].center));
}

/// The shortest turn from +y to a direction: the quaternion (y x to, 1 + y . to), normalised.
Quat turnFromUp(Vec3 direction) {
    const Vec3 to = normalized(direction);
    const float aside = square(to.x) + square(to.z);
    if (to.y < 0 && aside < 1e-14f) return {1, 0, 0, 0};  // straight down, to within a float
    return normalized(Quat{to.z, 0, -to.x, to.y < 0 ? aside / (1 - to.y) : 1 + to.y});  // the same, without cancelling
}

/// One character's part in one step. Points are from its feet at the start, in world axes. Only the walker works in the
/// character's own.
class Turn {
public:
    Turn(State& state, Surroundings& surroundings, Index index)
        : state_(state),
          surroundings_(surroundings),
          index_(index),
          character_(state.characters.records[index]),
          self_(character_.body.index),
          feet_(state.bodies.originPose(self_).position),
          frame_(state.bodies.poses[self_].rotation),
          up_(rotate(frame_, up)),
          wish_(across(character_.wish, up_)),
          gravity_(gravityOf(state, character_)),
          step_(state.deltaTime()) {}

    void take() {
        const float spin = turn();
        if (character_.def.pushable) wish_ += character_.slip;
        Stride stride = strideFor(plan());
        recordTouches(state_, index_, stride, surroundings_.obstacles);
        turnIntoWorld(stride);
        for (std::size_t wall = 0; wall < stride.wallCount; ++wall) {
            const auto sameBody = [&](const Touch& earlier) {
                return earlier.obstacle->body == stride.walls[wall].obstacle->body;
            };
            if (std::ranges::none_of(std::span(stride.walls).first(wall), sameBody)) push(stride.walls[wall]);
        }
        for (const Touch& wall : std::span(stride.walls).first(stride.wallCount)) stopSlip(wall);
        if (stride.hitCeiling) setRise(min(dot(character_.drift, up_), 0.0f));
        character_.crushed = stride.crushed;
        standOn(stride);
        setBodyVelocity(state_, self_, length(stride.feet) > stillness ? stride.feet / step_ : Vec3{},
                        spin == 0 ? Vec3{} : up_ * spin);
        if (character_.def.pushable) character_.planned = state_.bodies.velocity(self_).linear;
    }

private:
    /// Returns the spin, in rad/s, that takes its body to its heading.
    float turn() {
        float& heading = character_.def.heading;
        if (character_.def.turnsWithGround && state_.bodies.slots.contains(character_.ground)) {
            const float carried = dot(state_.bodies.velocity(character_.ground.index).angular, up_) * step_;
            if (carried != 0) heading = unwound(heading + carried, 0.0f);
        }
        if (heading == character_.facing) return 0;
        // Set anew each time, so that the rounding of many turns does not add up.
        frame_ = state_.bodies.poses[self_].rotation = rotationOf(character_.def, character_.facing);
        return unwound(heading - std::exchange(character_.facing, heading), 0.0f) / step_;
    }

    // A wall takes all of the slip that goes into it. A loose body shares it, as in a dead blow.
    void stopSlip(const Touch& wall) {
        const Vec3 direction = normalized(across(-wall.normal, up_), Vec3{});
        const float speed = dot(character_.slip, direction);
        if (speed <= 0) return;
        const Index body = wall.obstacle->body;
        const Vec3 arm = armTo(body, wall.point);
        const float mass = character_.def.mass,
                    met = wall.obstacle->yields ? massAlong(state_.bodies, body, arm, direction) : 0;
        const float closing = speed + dot(character_.drift - velocityAt(state_.bodies, body, arm), direction);
        const float lost = clamp(closing, 0.0f, speed) * (met > 0 ? met / (met + mass) : 1);
        character_.slip -= direction * lost;
        if (met == 0) return;
        rouse(body);
        applyForce(body, arm, direction * (lost * mass / step_));
    }

    [[nodiscard]] Vec3 inOwnAxes(Vec3 vector) const { return unrotate(frame_, vector); }

    void turnIntoWorld(Stride& stride) const {
        const auto turn = [&](Touch& touch) {
            touch.point = rotate(frame_, touch.point);
            touch.normal = rotate(frame_, touch.normal);
        };
        stride.feet = rotate(frame_, stride.feet);
        if (stride.ground) turn(*stride.ground);
        for (Touch& wall : std::span(stride.walls).first(stride.wallCount)) turn(wall);
    }

    /// Sets the part of its drift that is along its up, in m/s.
    void setRise(float speed) { character_.drift = across(character_.drift, up_) + up_ * speed; }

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
            const Velocity<float>& velocity = bodies.velocity(ground);
            const Vec3 arm = armTo(ground, character_.foothold), belt = beltVelocity(ground);
            const Vec3 groundVelocity = velocityAt(bodies, ground, arm) + belt;
            if (character_.jumpSpeed == 0) press(ground, arm, dot(groundVelocity - character_.drift, up_) / step_);
            character_.drift = groundVelocity + up_ * character_.jumpSpeed;
            const Vec3 carry = velocity.linear * step_ + (rotate(rotationBy(velocity.angular * step_), arm) - arm);
            intent = {.carry = inOwnAxes(carry),
                      .level = levelPart(inOwnAxes(wish_ + belt)) * step_,
                      .drift = {},
                      .onGround = true,
                      .footing = dot(character_.foothold, up_)};
        }
        const bool flies = !intent.onGround || character_.jumpSpeed > 0;
        character_.jumpSpeed = 0;
        if (!flies) return intent;

        const float before = dot(character_.drift, up_);
        const float after = clamp(before - gravity_ * step_, -limits::speed, limits::speed);
        setRise(after);
        return {.carry = {},
                .level = levelPart(inOwnAxes(wish_ + character_.drift)) * step_,
                .drift = levelPart(inOwnAxes(character_.drift)) * step_,
                .rise = (before + after) / 2 * step_};
    }

    // Its weight on a dynamic ground that rose with `acceleration` in the last step. The whole of m (g + a) at once
    // would fling a light body away. This share of the change is the one with which the two, unsupported, just fall
    // together.
    void press(Index ground, Vec3 arm, float acceleration) {
        if (!state_.bodies.isDynamic(ground)) return;
        const float mass = min(character_.def.mass, bearableMassRatio * state_.bodies[ground].mass);
        const float met = massAlong(state_.bodies, ground, arm, up_);
        const float change = mass * (acceleration + gravity_) - character_.load;
        character_.load = max(character_.load + change * (met > 0 ? met / (met + mass) : 1), 0.0f);
        if (wish_ != Vec3{} || abs(change) > 0.01f * character_.load) rouse(ground);
        if (state_.bodies.isAwake(ground)) applyForce(ground, arm, up_ * -character_.load);
    }

    // Brings a dynamic body in its way up to its own speed, as far as its strength goes.
    void push(const Touch& wall) {
        const Index body = wall.obstacle->body;
        if (!wall.obstacle->yields) return;
        // At the height of the body's centre if it reaches that, so that a crate slides and does not tip.
        Vec3 arm = armTo(body, wall.point);
        const float centerHeight = dot(wall.point - arm, up_);
        arm = across(arm, up_) + up_ * (clamp(centerHeight, 0.0f, character_.def.height) - centerHeight);
        const Vec3 direction = normalized(across(-wall.normal, up_), Vec3{});
        const float lag = dot(wish_ + character_.drift - velocityAt(state_.bodies, body, arm), direction);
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
        for (float leeway = character_.def.radius / 20;;) {
            surroundings_.gather(state_, character_, reachOf(character_.def, intent, leeway), step_,
                                 rotate(frame_, intent.carry + intent.drift));
            const Stride stride = takeStride(character_.def, intent, surroundings_.obstacles);
            if (!(stride.shoved > leeway)) return stride;
            leeway = 2 * stride.shoved;
        }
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
    Surroundings& surroundings_;
    Index index_;
    Character& character_;
    Index self_;
    Position feet_;
    Quat frame_;  // turns its own axes into the world's
    Vec3 up_;
    Vec3 wish_;      // m/s, level, with its slip
    float gravity_;  // m/s^2, against its up
    float step_;     // s
};

}  // namespace

Quat rotationOf(const CharacterDef& def, float heading) {
    const Quat upright = def.up ? turnFromUp(*def.up) : Quat{};
    return heading == 0 ? upright : normalized(upright * rotationAbout(up, heading));
}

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
        Character& character = characters.records[index];
        if (character.def.pushable) takeKnock(state, character);
        setBodyVelocity(state, character.body.index, carriedVelocity(state.bodies, character), {});
    }
    touchEvents.begin(state);
    for (Index index = 0; index < characters.slots.capacity(); ++index)
        if (characters.slots.used(index)) Turn(state, surroundings, index).take();
    touchEvents.end(state);
}

}  // namespace hazumi
