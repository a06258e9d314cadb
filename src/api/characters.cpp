// The World's calls on characters. Each checks all that it is given before it changes anything.

#include <algorithm>
#include <utility>

#include "api/naming.hpp"
#include "base/checks.hpp"
#include "characters/character_mover.hpp"
#include "characters/momentum.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "world/body_setup.hpp"

namespace hazumi {
namespace {

/// It has no friction, so that it drags nothing along as it brushes past. `facing` is in rad.
BodyDef bodyOf(const CharacterDef& def, float facing) {
    BodyDef body{
        .shape = Capsule{.radius = def.radius, .height = def.height - 2 * def.radius, .offset = {0, def.height / 2, 0}},
        .motion = motionOf(def),
        .position = def.position,
        .rotation = rotationOf(def, facing),
        .mass = def.mass,
        .centerOfMass = Vec3{},
        .material = {.staticFriction = 0, .dynamicFriction = 0, .frictionCombine = Combine::Minimum},
        .filter = def.filter,
        .userData = def.userData};
    if (!def.pushable) return body;
    body.inertia = splat(infinity);  // it stays upright
    body.locks = Locks{};
    body.gravityScale = 0;  // it falls by itself
    return body;
}

}  // namespace

Checks checkCharacter(const CharacterDef& def) {
    constexpr float minRadius = 0.02f, maxHeight = 1000;  // m; the gaps that it keeps suit sizes in between
    constexpr float maxForce = 1e18f;                     // N
    Checks checks;
    checks.position("position", def.position)
        .within("radius", def.radius, minRadius, maxHeight / 2)
        .require(def.height >= 2 * def.radius, "height",
                 "expected at least twice the radius, found " + spell(def.height))
        .within("height", def.height, 0, maxHeight)
        .require(def.stepHeight >= 0 && def.stepHeight <= def.height, "stepHeight",
                 "expected a number from 0 to the height, found " + spell(def.stepHeight))
        .require(def.maxSlope >= 0 && def.maxSlope < static_cast<float>(pi / 2), "maxSlope",
                 "expected an angle in rad from 0 to under pi / 2, found " + spell(def.maxSlope))
        .within("mass", def.mass, limits::minMass, limits::maxMass)
        .within("pushForce", def.pushForce, 0, maxForce)
        .direction("up", def.up.value_or(up))
        .within("heading", def.heading, -1e6, 1e6)
        .within("gravity", def.gravity.value_or(0), -limits::acceleration, limits::acceleration);
    return checks;
}

Result<CharacterId> World::addCharacter(const CharacterDef& def) {
    const StrictFloats strict;
    if (const Checks checks = checkCharacter(def); checks.failed())
        return namedNew(checks.error(), "character", def.userData);
    const Result<BodyId> body = addBody(bodyOf(def, def.heading));
    if (!body) return body.error();

    Characters& characters = sim_->characters;
    const Index index = characters.slots.take();
    characters.records.resize(characters.slots.capacity());
    characters.records[index] = {.def = def, .body = *body, .facing = def.heading};
    sim_->bodies.forms[body->index].walks = def.pushable;
    characters.setOwner(body->index, index);
    return characters.slots.id(index);
}

Result<> World::removeCharacter(CharacterId character) {
    const StrictFloats strict;
    if (!contains(character)) return named(staleHandle("character"), *sim_, character);
    Character& record = sim_->characters.records[character.index];
    setGround(*sim_, record, {});
    sim_->characters.setOwner(record.body.index, none);
    sim_->characters.slots.release(character.index);
    return removeBody(record.body);
}

bool World::contains(CharacterId character) const { return sim_->characters.slots.contains(character); }
std::vector<CharacterId> World::characters() const { return sim_->characters.slots.ids(); }

Result<CharacterDef> World::describe(CharacterId character) const {
    const StrictFloats strict;
    if (!contains(character)) return named(staleHandle("character"), *sim_, character);
    const Character& record = sim_->characters.records[character.index];
    CharacterDef def = record.def;
    def.position = sim_->bodies.originPose(record.body.index).position;
    return def;
}

Result<> World::changeCharacter(CharacterId character, const CharacterDef& def) {
    const StrictFloats strict;
    if (!contains(character)) return named(staleHandle("character"), *sim_, character);
    if (const Checks checks = checkCharacter(def); checks.failed()) return named(checks.error(), *sim_, character);
    Character& record = sim_->characters.records[character.index];
    const bool teleports = def.position != sim_->bodies.originPose(record.body.index).position;
    BodyDef body = bodyOf(def, teleports ? def.heading : record.facing);
    if (!teleports) body.velocity = sim_->bodies.velocity(record.body.index).linear;
    if (!teleports && def.up == record.def.up) body.rotation = sim_->bodies.poses[record.body.index].rotation;
    const Result<CheckedBody> checked = checkBody(*sim_, body);
    if (!checked) return named(checked.error(), *sim_, character);

    if (teleports) {
        setGround(*sim_, record, {});
        record = {.body = record.body, .wish = record.wish, .facing = def.heading};
    }
    if (def.pushable != record.def.pushable) {
        record.planned = body.velocity;
        record.slip = {};
    }
    record.def = def;
    configureBody(*sim_, record.body.index, *checked);
    return {};
}

Result<CharacterState> World::state(CharacterId character) const {
    const StrictFloats strict;
    if (!contains(character)) return named(staleHandle("character"), *sim_, character);
    const Character& record = sim_->characters.records[character.index];
    const bool onGround = contains(record.ground);
    return CharacterState{.position = sim_->bodies.originPose(record.body.index).position,
                          .velocity = sim_->bodies.velocity(record.body.index).linear,
                          .onGround = onGround,
                          .groundNormal = onGround ? record.groundNormal : Vec3{},
                          .ground = onGround ? record.ground : BodyId{},
                          .body = record.body,
                          .drift = record.def.pushable ? record.drift + record.slip : record.drift,
                          .crushed = record.crushed};
}

Result<> World::walk(CharacterId character, Vec3 velocity) {
    const StrictFloats strict;
    if (!contains(character)) return named(staleHandle("character"), *sim_, character);
    Checks checks;
    if (!checks.magnitude("velocity", velocity, limits::speed).failed())
        setWish(sim_->characters.records[character.index], velocity);
    return named(checks, *sim_, character);
}

Result<> World::jump(CharacterId character, float speed) {
    if (!contains(character)) return named(staleHandle("character"), *sim_, character);
    Checks checks;
    if (!checks.within("speed", speed, 0, limits::speed).failed())
        sim_->characters.records[character.index].jumpSpeed = speed;
    return named(checks, *sim_, character);
}

Result<> World::launch(CharacterId character, Vec3 velocity) {
    const StrictFloats strict;
    if (!contains(character)) return named(staleHandle("character"), *sim_, character);
    if (Checks checks; checks.magnitude("velocity", velocity, limits::speed).failed())
        return named(checks, *sim_, character);
    Character& record = sim_->characters.records[character.index];
    setGround(*sim_, record, {});
    record.drift = velocity;
    record.slip = {};
    return {};
}

Result<> World::setHeight(CharacterId character, float height) {
    const StrictFloats strict;
    Result<CharacterDef> def = describe(character);
    if (!def) return def.error();
    const float growth = height - std::exchange(def->height, height);
    if (growth == 0) return {};
    Checks checks = checkCharacter(*def);
    if (!checks.failed() && growth > 0)
        checks.require(
            sim_->characterMover.surroundings.hasHeadroom(*sim_, sim_->characters.records[character.index], growth),
            "height", "there is no room for it", ErrorCode::NoRoom);
    return checks.failed() ? named(checks, *sim_, character) : changeCharacter(character, *def);
}

Result<std::vector<CharacterTouch>> World::touches(CharacterId character) const {
    if (!contains(character)) return named(staleHandle("character"), *sim_, character);
    const Characters& all = sim_->characters;
    std::vector<CharacterTouch> found;
    for (const TouchRecord& record :
         std::ranges::equal_range(all.touches, character.index, {}, &TouchRecord::character))
        if (record.self == all.records[character.index].body) found.push_back(record.touch);
    return found;
}

}  // namespace hazumi
