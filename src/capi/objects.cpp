// The C functions for bodies, joints and characters.
#include <cstring>

#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

namespace {

// Each of these stands for World's three overloads.
constexpr auto describe = [](const World& world, auto id) { return world.describe(id); };
constexpr auto stateOf = [](const World& world, auto id) { return world.state(id); };

bool contains(const HazumiWorld* world, auto id) {
    return world != nullptr && world->world.contains(FromC().argument(id));
}

/// Whether some bytes of a C struct are exactly one of its fields, or one of a struct inside it, such as its material.
template <class C>
bool isField(const C& value, const void* start, std::size_t size) {
    if (static_cast<const void*>(&value) == start && size == sizeof value) return true;
    bool found = false;
    const auto lookAmong = [&](const auto&... fields) { found = (isField(fields, start, size) || ...); };
    if constexpr (requires { Twin<C>::fields(value, lookAmong); }) Twin<C>::fields(value, lookAmong);
    return found;
}

template <class C>
HazumiStatus overwrite(C& def, std::size_t offset, const void* value, std::size_t size) {
    if (value == nullptr) return fail({ErrorCode::InvalidValue, "the value is NULL"});
    std::byte* const start = reinterpret_cast<std::byte*>(&def) + std::min(offset, sizeof def);
    if (!isField(def, start, size))
        return fail({ErrorCode::InvalidValue,
                     "offset: expected the offset and the size of one field, from offsetof and sizeof"});
    std::memcpy(start, value, size);
    return HAZUMI_OK;
}

}  // namespace

HazumiStatus hazumiAddBody(HazumiWorld* world, const HazumiBodyDef* def, HazumiBodyId* body) {
    return onWorld(world, into(body), &World::addBody, def);
}

HazumiStatus hazumiRemoveBody(HazumiWorld* world, HazumiBodyId body) {
    return onWorld(world, Nowhere{}, &World::removeBody, body);
}

bool hazumiContainsBody(const HazumiWorld* world, HazumiBodyId body) { return contains(world, body); }

HazumiStatus hazumiBodies(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* bodies) {
    return onWorld(world, into(arena, bodies), &World::bodies);
}

HazumiStatus hazumiDescribeBody(const HazumiWorld* world, HazumiBodyId body, HazumiArena* arena, HazumiBodyDef* def) {
    const auto withoutShape = [](const World& self, BodyId id) {
        Result<BodyDef> result = self.describe(id);
        if (result) result->shape = {};
        return result;
    };
    const HazumiStatus status = onWorld(world, into(arena, def), withoutShape, body);
    if (status == HAZUMI_OK && def != nullptr) {
        def->shape.type = HAZUMI_SHAPE_OF_BODY;
        def->shape.ofBody = body;
    }
    return status;
}

HazumiStatus hazumiDescribeShape(const HazumiWorld* world, HazumiBodyId body, HazumiArena* arena, HazumiShape* shape) {
    const auto shapeOf = [](const World& self, BodyId id) {
        const Result<BodyDef> def = self.describe(id);
        return def ? Result<Shape>(def->shape) : def.error();
    };
    return onWorld(world, into(arena, shape), shapeOf, body);
}

HazumiStatus hazumiChangeBody(HazumiWorld* world, HazumiBodyId body, const HazumiBodyDef* def) {
    return onWorld(world, Nowhere{}, &World::changeBody, body, def);
}

HazumiStatus hazumiSetBodyField(HazumiWorld* world, HazumiBodyId body, size_t offset, const void* value, size_t size) {
    HazumiArena arena;
    HazumiBodyDef def{};
    if (const HazumiStatus status = hazumiDescribeBody(world, body, &arena, &def); status != HAZUMI_OK) return status;
    const bool hadMass = def.mass.present;
    if (const HazumiStatus status = overwrite(def, offset, value, size); status != HAZUMI_OK) return status;
    if (def.mass.present && def.density.present) (hadMass ? def.mass : def.density).present = false;
    return hazumiChangeBody(world, body, &def);
}

HazumiStatus hazumiBodyState(const HazumiWorld* world, HazumiBodyId body, HazumiBodyState* state) {
    return onWorld(world, into(state), stateOf, body);
}

HazumiStatus hazumiMassProperties(const HazumiWorld* world, HazumiBodyId body, HazumiMassProperties* mass) {
    return onWorld(world, into(mass), &World::massProperties, body);
}

HazumiStatus hazumiInterpolatedPose(const HazumiWorld* world, HazumiBodyId body, HazumiPose* pose) {
    return onWorld(world, into(pose), &World::interpolatedPose, body);
}

HazumiStatus hazumiInterpolatedPoses(const HazumiWorld* world, const HazumiBodyId* bodies, size_t count,
                                     HazumiPose* poses) {
    if (count > 0 && bodies == nullptr) return fail({ErrorCode::InvalidValue, "the bodies are NULL"});
    return onWorld(world, Nowhere{}, [&](const World& self) -> Result<> {
        for (std::size_t i = 0; i < count; ++i) {
            const Result<Pose> pose = self.interpolatedPose({bodies[i].index, bodies[i].generation});
            if (!pose) return pose.error();
            const auto& [p, q] = *pose;
            if (poses != nullptr) poses[i] = {{p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}};
        }
        return {};
    });
}

HazumiStatus hazumiSetPose(HazumiWorld* world, HazumiBodyId body, const HazumiPose* pose) {
    return onWorld(world, Nowhere{}, &World::setPose, body, pose);
}

HazumiStatus hazumiMoveTo(HazumiWorld* world, HazumiBodyId body, const HazumiPose* target) {
    return onWorld(world, Nowhere{}, &World::moveTo, body, target);
}

HazumiStatus hazumiSetVelocity(HazumiWorld* world, HazumiBodyId body, HazumiVec3 velocity) {
    return onWorld(world, Nowhere{}, &World::setVelocity, body, velocity);
}

HazumiStatus hazumiSetAngularVelocity(HazumiWorld* world, HazumiBodyId body, HazumiVec3 angularVelocity) {
    return onWorld(world, Nowhere{}, &World::setAngularVelocity, body, angularVelocity);
}

HazumiStatus hazumiSetScale(HazumiWorld* world, HazumiBodyId body, HazumiVec3 scale) {
    return onWorld(world, Nowhere{}, &World::setScale, body, scale);
}

HazumiStatus hazumiSetEnabled(HazumiWorld* world, HazumiBodyId body, bool enabled) {
    return onWorld(world, Nowhere{}, &World::setEnabled, body, enabled);
}

HazumiStatus hazumiWake(HazumiWorld* world, HazumiBodyId body) { return onWorld(world, Nowhere{}, &World::wake, body); }

HazumiStatus hazumiIgnorePair(HazumiWorld* world, HazumiBodyId a, HazumiBodyId b, bool ignore) {
    return onWorld(world, Nowhere{}, &World::ignorePair, a, b, ignore);
}

HazumiStatus hazumiIgnoredPairs(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs) {
    return onWorld(world, into(arena, pairs), &World::ignoredPairs);
}

HazumiStatus hazumiApplyForce(HazumiWorld* world, HazumiBodyId body, HazumiVec3 force, const HazumiPosition* point) {
    const auto apply = [](World& self, auto... values) { return self.applyForce(values...); };
    if (point == nullptr) return onWorld(world, Nowhere{}, apply, body, force);
    return onWorld(world, Nowhere{}, apply, body, force, point);
}

HazumiStatus hazumiApplyImpulse(HazumiWorld* world, HazumiBodyId body, HazumiVec3 impulse,
                                const HazumiPosition* point) {
    const auto apply = [](World& self, auto... values) { return self.applyImpulse(values...); };
    if (point == nullptr) return onWorld(world, Nowhere{}, apply, body, impulse);
    return onWorld(world, Nowhere{}, apply, body, impulse, point);
}

HazumiStatus hazumiApplyTorque(HazumiWorld* world, HazumiBodyId body, HazumiVec3 torque) {
    return onWorld(world, Nowhere{}, &World::applyTorque, body, torque);
}

HazumiStatus hazumiApplyAngularImpulse(HazumiWorld* world, HazumiBodyId body, HazumiVec3 impulse) {
    return onWorld(world, Nowhere{}, &World::applyAngularImpulse, body, impulse);
}

HazumiStatus hazumiApplyBlast(HazumiWorld* world, const HazumiBlast* blast) {
    return onWorld(world, Nowhere{}, &World::applyBlast, blast);
}

// Joints

HazumiStatus hazumiAddJoint(HazumiWorld* world, const HazumiJointDef* def, HazumiJointId* joint) {
    return onWorld(world, into(joint), &World::addJoint, def);
}

HazumiStatus hazumiRemoveJoint(HazumiWorld* world, HazumiJointId joint) {
    return onWorld(world, Nowhere{}, &World::removeJoint, joint);
}

bool hazumiContainsJoint(const HazumiWorld* world, HazumiJointId joint) { return contains(world, joint); }

HazumiStatus hazumiJoints(const HazumiWorld* world, HazumiArena* arena, HazumiJointIdList* joints) {
    return onWorld(world, into(arena, joints), &World::joints);
}

HazumiStatus hazumiDescribeJoint(const HazumiWorld* world, HazumiJointId joint, HazumiArena* arena,
                                 HazumiJointDef* def) {
    return onWorld(world, into(arena, def), describe, joint);
}

HazumiStatus hazumiChangeJoint(HazumiWorld* world, HazumiJointId joint, const HazumiJointDef* def) {
    return onWorld(world, Nowhere{}, &World::changeJoint, joint, def);
}

HazumiStatus hazumiJointState(const HazumiWorld* world, HazumiJointId joint, HazumiJointState* state) {
    return onWorld(world, into(state), stateOf, joint);
}

// Characters

HazumiStatus hazumiAddCharacter(HazumiWorld* world, const HazumiCharacterDef* def, HazumiCharacterId* character) {
    return onWorld(world, into(character), &World::addCharacter, def);
}

HazumiStatus hazumiRemoveCharacter(HazumiWorld* world, HazumiCharacterId character) {
    return onWorld(world, Nowhere{}, &World::removeCharacter, character);
}

bool hazumiContainsCharacter(const HazumiWorld* world, HazumiCharacterId character) {
    return contains(world, character);
}

HazumiStatus hazumiCharacters(const HazumiWorld* world, HazumiArena* arena, HazumiCharacterIdList* characters) {
    return onWorld(world, into(arena, characters), &World::characters);
}

HazumiStatus hazumiDescribeCharacter(const HazumiWorld* world, HazumiCharacterId character, HazumiArena* arena,
                                     HazumiCharacterDef* def) {
    return onWorld(world, into(arena, def), describe, character);
}

HazumiStatus hazumiChangeCharacter(HazumiWorld* world, HazumiCharacterId character, const HazumiCharacterDef* def) {
    return onWorld(world, Nowhere{}, &World::changeCharacter, character, def);
}

HazumiStatus hazumiSetCharacterField(HazumiWorld* world, HazumiCharacterId character, size_t offset, const void* value,
                                     size_t size) {
    HazumiCharacterDef def{};
    if (const HazumiStatus status = onWorld(world, into(&def), describe, character); status != HAZUMI_OK) return status;
    if (const HazumiStatus status = overwrite(def, offset, value, size); status != HAZUMI_OK) return status;
    return hazumiChangeCharacter(world, character, &def);
}

HazumiStatus hazumiCharacterState(const HazumiWorld* world, HazumiCharacterId character, HazumiCharacterState* state) {
    return onWorld(world, into(state), stateOf, character);
}

HazumiStatus hazumiWalk(HazumiWorld* world, HazumiCharacterId character, HazumiVec3 velocity) {
    return onWorld(world, Nowhere{}, &World::walk, character, velocity);
}

HazumiStatus hazumiJump(HazumiWorld* world, HazumiCharacterId character, float speed) {
    return onWorld(world, Nowhere{}, &World::jump, character, speed);
}

HazumiStatus hazumiLaunch(HazumiWorld* world, HazumiCharacterId character, HazumiVec3 velocity) {
    return onWorld(world, Nowhere{}, &World::launch, character, velocity);
}

HazumiStatus hazumiSetHeight(HazumiWorld* world, HazumiCharacterId character, float height) {
    return onWorld(world, Nowhere{}, &World::setHeight, character, height);
}

HazumiStatus hazumiTouches(const HazumiWorld* world, HazumiCharacterId character, HazumiArena* arena,
                           HazumiCharacterTouchList* touches) {
    return onWorld(world, into(arena, touches), &World::touches, character);
}
