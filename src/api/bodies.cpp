// The World's calls on bodies. Each checks all that it is given before it changes anything.

#include <algorithm>

#include "api/naming.hpp"
#include "base/checks.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "world/body_setup.hpp"
#include "world/bounds.hpp"
#include "world/pairing.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

Checks checkId(const State& state, BodyId body) {
    Checks checks;
    checks.require(state.bodies.slots.contains(body), "body", "the id is null or stale; it may have been removed",
                   ErrorCode::StaleHandle);
    return checks;
}

/// For calls that move, change or remove a body.
Checks checkOwnId(const State& state, BodyId body) {
    Checks checks = checkId(state, body);
    checks.require(state.characters.ownerOf(body.index) == none, "body",
                   "it belongs to a character; use walk, changeCharacter or removeCharacter");
    return checks;
}

constexpr double maxEffort = 1e24;  // N, N m, N s or N m s

// Adds a force or an impulse (`linear`, at a point or through the centre of mass) and a torque or angular impulse.
Result<> push(State& state, BodyId id, bool atOnce, Vec3 linear, std::optional<Position> point, Vec3 angular) {
    const StrictFloats strict;
    Checks checks = checkId(state, id);
    checks.magnitude(atOnce ? "impulse" : "force", linear, maxEffort)
        .magnitude(atOnce ? "impulse" : "torque", angular, maxEffort);
    if (point) checks.position("point", *point);
    if (!checks.failed() && state.characters.ownerOf(id.index) != none)
        checks.require(angular == Vec3{}, "body", "it belongs to a character, which no torque turns; set its heading")
            .require(state.bodies.isDynamic(id.index) || linear == Vec3{}, "body",
                     "it belongs to a character that is not pushable; make it so, or use launch");
    if (checks.failed() || !state.bodies.isDynamic(id.index) || !state.bodies.forms[id.index].enabled)
        return named(checks, state, id);

    Body& body = state.bodies[id.index];
    if (point) angular += cross(toFloat(*point - body.center), linear);
    if (atOnce) {
        const InverseMass<float>& response = state.bodies.inverseMasses[id.index];
        const Velocity<float>& velocity = state.bodies.velocity(id.index);
        setBodyVelocity(state, id.index, velocity.linear + scaled(response.linear, linear),
                        velocity.angular + response.angular * angular);
    } else if (linear != Vec3{} || angular != Vec3{}) {
        // More than would bring it to the speed limit in a step could only overflow.
        const float most = limits::speed / state.deltaTime();
        body.force = capped(body.force + linear, min(most * body.mass, 1e18f));
        body.torque = capped(body.torque + angular, min(most * maxComponent(body.moments), 1e18f));
        wakeIsland(state, id.index);
        body.stillTime = 0;
    }
    return {};
}

Pose poseToDraw(const State& state, Index body) {
    const Bodies& bodies = state.bodies;
    const double blend = state.clock.blend;
    if (blend == 1 || !bodies.isAwake(body)) return bodies.originPose(body);

    const Body& record = bodies[body];
    const Vec3 turn = turnOf(bodies.poses[body].rotation * inverse(record.previousRotation));
    const Quat rotation = rotationBy(turn * static_cast<float>(blend)) * record.previousRotation;
    const Position center = record.previousCenter + (record.center - record.previousCenter) * blend;
    return Pose{center - toDouble(rotate(rotation, bodies.forms[body].localCenter)), rotation};
}

}  // namespace

Result<BodyId> World::addBody(const BodyDef& def) {
    const StrictFloats strict;
    if (sim_->bodies.slots.count() >= limits::bodies)
        return Error(ErrorCode::LimitExceeded, "bodies: a world holds at most " + std::to_string(limits::bodies));
    const Result<CheckedBody> checked = checkBody(*sim_, def);
    if (!checked) return namedNew(checked.error(), "body", def.userData);
    const Index body = sim_->bodies.add();
    configureBody(*sim_, body, *checked);
    return sim_->bodies.id(body);
}

Result<> World::removeBody(BodyId body) {
    const StrictFloats strict;
    if (const Checks checks = checkOwnId(*sim_, body); checks.failed()) return named(checks.error(), *sim_, body);
    eraseBody(*sim_, body.index);
    return {};
}

bool World::contains(BodyId body) const { return sim_->bodies.slots.contains(body); }
std::vector<BodyId> World::bodies() const { return sim_->bodies.slots.ids(); }

Result<BodyDef> World::describe(BodyId body) const {
    const StrictFloats strict;
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    return describeBody(*sim_, body.index);
}

Result<> World::changeBody(BodyId body, const BodyDef& def) {
    const StrictFloats strict;
    if (const Checks checks = checkOwnId(*sim_, body); checks.failed()) return named(checks.error(), *sim_, body);
    const Result<CheckedBody> checked = checkBody(*sim_, def);
    if (!checked) return named(checked.error(), *sim_, body);
    configureBody(*sim_, body.index, *checked);
    return {};
}

Result<BodyState> World::state(BodyId body) const {
    const StrictFloats strict;
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    const Bodies& bodies = sim_->bodies;
    const Pose pose = bodies.originPose(body.index);
    const Velocity<float>& velocity = bodies.velocity(body.index);
    return BodyState{pose.position,
                     pose.rotation,
                     velocity.linear,
                     velocity.angular,
                     bodies[body.index].center,
                     bodies.isAsleep(body.index),
                     bodies.specs[body.index].userData};
}

Result<MassProperties> World::massProperties(BodyId body) const {
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    const Body& record = sim_->bodies[body.index];
    return MassProperties{record.mass, sim_->bodies.forms[body.index].localCenter, record.moments,
                          record.principalAxes};
}

Result<Pose> World::interpolatedPose(BodyId body) const {
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    return poseToDraw(*sim_, body.index);
}

Result<> World::interpolatedPoses(std::span<const BodyId> bodies, std::span<Pose> poses) const {
    if (poses.size() < bodies.size())
        return Error(ErrorCode::InvalidValue, "poses: expected room for " + std::to_string(bodies.size()) + ", found " +
                                                  std::to_string(poses.size()));
    for (std::size_t i = 0; i < bodies.size(); ++i)
        if (!contains(bodies[i])) return named(staleHandle("bodies[" + std::to_string(i) + "]"), *sim_, bodies[i]);
    for (std::size_t i = 0; i < bodies.size(); ++i) poses[i] = poseToDraw(*sim_, bodies[i].index);
    return {};
}

Result<> World::setPose(BodyId body, const Pose& pose) {
    const StrictFloats strict;
    Checks checks = checkOwnId(*sim_, body);
    if (!checks.position("position", pose.position).rotation("rotation", pose.rotation).failed())
        teleportBody(*sim_, body.index, pose);
    return named(checks, *sim_, body);
}

Result<> World::moveTo(BodyId body, const Pose& target) {
    const StrictFloats strict;
    Checks checks = checkOwnId(*sim_, body);
    if (checks.position("position", target.position).rotation("rotation", target.rotation).failed())
        return named(checks.error(), *sim_, body);
    const Form& form = sim_->bodies.forms[body.index];
    const Quat rotation = acceptRotation(target.rotation);
    const Position center = target.position + toDouble(rotate(rotation, form.localCenter));
    const Vec3 velocity = toFloat(center - sim_->bodies[body.index].center) / sim_->deltaTime();
    checks
        .require(form.motion == Motion::Kinematic && form.enabled, "body",
                 "only an enabled kinematic body can move to a pose; use setPose")
        .require(length(velocity) <= sim_->bodies[body.index].maxSpeed, "position",
                 "too far for one step at the body's maxSpeed; use setPose");
    if (checks.failed()) return named(checks.error(), *sim_, body);

    const Quat& present = sim_->bodies.poses[body.index].rotation;
    const Vec3 spin = rotation == present ? Vec3{} : turnOf(rotation * inverse(present)) / sim_->deltaTime();
    if (length(spin) > sim_->bodies[body.index].maxAngularSpeed)
        return named(
            {ErrorCode::InvalidValue, "rotation: too far for one step at the body's maxAngularSpeed; use setPose"},
            *sim_, body);
    setBodyVelocity(*sim_, body.index, velocity, spin);
    if (velocity != Vec3{} || spin != Vec3{}) {
        sim_->kinematicMoves.push_back({body, {target.position, rotation}});
    }
    return {};
}

Result<> World::setVelocity(BodyId body, Vec3 velocity) {
    const StrictFloats strict;
    Checks checks = checkOwnId(*sim_, body);
    if (!checks.magnitude("velocity", velocity, limits::speed).failed())
        setBodyVelocity(*sim_, body.index, velocity, sim_->bodies.velocity(body.index).angular);
    return named(checks, *sim_, body);
}

Result<> World::setAngularVelocity(BodyId body, Vec3 angularVelocity) {
    const StrictFloats strict;
    Checks checks = checkOwnId(*sim_, body);
    if (!checks.magnitude("angularVelocity", angularVelocity, limits::speed).failed())
        setBodyVelocity(*sim_, body.index, sim_->bodies.velocity(body.index).linear, angularVelocity);
    return named(checks, *sim_, body);
}

Result<> World::setScale(BodyId body, Vec3 scale) {
    Result<BodyDef> def = describe(body);
    if (!def) return def.error();
    def->scale = scale;
    return changeBody(body, *def);
}

Result<> World::setEnabled(BodyId body, bool enabled) {
    Result<BodyDef> def = describe(body);
    if (!def) return def.error();
    if (def->enabled == enabled) return {};
    def->enabled = enabled;
    return changeBody(body, *def);
}

Result<> World::wake(BodyId body) {
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    wakeIsland(*sim_, body.index);
    sim_->bodies[body.index].stillTime = 0;
    return {};
}

Result<> World::ignorePair(BodyId a, BodyId b, bool ignore) {
    const StrictFloats strict;
    if (!contains(a) || !contains(b)) return named(staleHandle(contains(a) ? "b" : "a"), *sim_, contains(a) ? b : a);
    if (a == b) return named(Error(ErrorCode::InvalidValue, "b: expected a body other than a"), *sim_, a);

    Array<std::uint64_t>& ignored = sim_->ignoredPairs;
    const std::uint64_t key = pairKey(a.index, b.index);
    const auto place = std::lower_bound(ignored.begin(), ignored.end(), key);
    if (ignore == (place != ignored.end() && *place == key)) return {};
    ignore ? ignored.insert(place, key) : ignored.erase(place);
    sim_->bodies.forms[a.index].ignoresSome = sim_->bodies.forms[b.index].ignoresSome = true;
    pairAnew(*sim_, a.index, b.index);
    return {};
}

std::vector<BodyPair> World::ignoredPairs() const {
    std::vector<BodyPair> result;
    result.reserve(sim_->ignoredPairs.size());
    for (const std::uint64_t key : sim_->ignoredPairs)
        result.push_back({sim_->bodies.id(static_cast<Index>(key >> 32)), sim_->bodies.id(static_cast<Index>(key))});
    return result;
}

void World::setContactHooks(const ContactHooks& hooks) {
    ContactHooks& own = sim_->contactHooks;
    const std::uint64_t before = own.layers;
    own = hooks;
    if (!hooks.filterPair && !hooks.changeContact) own.layers = 0;
    for (const BodyId body : bodies())
        if ((sim_->bodies.forms[body.index].filter.layers & (before | own.layers)) != 0) disturb(*sim_, body.index);
}

Result<> World::applyForce(BodyId body, Vec3 force) { return push(*sim_, body, false, force, {}, {}); }
Result<> World::applyForce(BodyId body, Vec3 force, Position point) {
    return push(*sim_, body, false, force, point, {});
}
Result<> World::applyTorque(BodyId body, Vec3 torque) { return push(*sim_, body, false, {}, {}, torque); }
Result<> World::applyImpulse(BodyId body, Vec3 impulse) { return push(*sim_, body, true, impulse, {}, {}); }
Result<> World::applyImpulse(BodyId body, Vec3 impulse, Position point) {
    return push(*sim_, body, true, impulse, point, {});
}
Result<> World::applyAngularImpulse(BodyId body, Vec3 impulse) { return push(*sim_, body, true, {}, {}, impulse); }

}  // namespace hazumi
