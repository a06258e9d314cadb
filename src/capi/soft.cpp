// The C functions for soft bodies.
#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

HazumiSoftBodyDef hazumiDefaultSoftBodyDef() { return toC<HazumiSoftBodyDef>(); }

HazumiStatus hazumiAddSoftBody(HazumiWorld* world, const HazumiSoftBodyDef* def, HazumiSoftBodyId* softBody) {
    return onWorld(world, into(softBody), &World::addSoftBody, def);
}

HazumiStatus hazumiRemoveSoftBody(HazumiWorld* world, HazumiSoftBodyId softBody) {
    return onWorld(world, Nowhere{}, &World::removeSoftBody, softBody);
}

bool hazumiContainsSoftBody(const HazumiWorld* world, HazumiSoftBodyId softBody) {
    return world != nullptr && world->world.contains(FromC().argument(softBody));
}

HazumiStatus hazumiSoftBodies(const HazumiWorld* world, HazumiArena* arena, HazumiSoftBodyIdList* softBodies) {
    return onWorld(world, into(arena, softBodies), &World::softBodies);
}

HazumiStatus hazumiDescribeSoftBody(const HazumiWorld* world, HazumiSoftBodyId softBody, HazumiArena* arena,
                                    HazumiSoftBodyDef* def) {
    return onWorld(
        world, into(arena, def), [](const World& self, SoftBodyId id) { return self.describe(id); }, softBody);
}

HazumiStatus hazumiSoftBodyState(const HazumiWorld* world, HazumiSoftBodyId softBody, HazumiSoftBodyState* state) {
    return onWorld(world, into(state), [](const World& self, SoftBodyId id) { return self.state(id); }, softBody);
}

HazumiStatus hazumiSoftPoint(const HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point,
                             HazumiSoftPoint* result) {
    return onWorld(world, into(result), &World::softPoint, softBody, point);
}

HazumiStatus hazumiInterpolatedPoints(const HazumiWorld* world, HazumiSoftBodyId softBody, HazumiVec3* points,
                                      size_t count, HazumiPosition origin) {
    static_assert(sizeof(HazumiVec3) == sizeof(Vec3));
    if (points == nullptr) return fail({ErrorCode::InvalidValue, "the points are NULL"});
    const auto write = [&](const World& self, SoftBodyId id, Position from) {
        return self.interpolatedPoints(id, {reinterpret_cast<Vec3*>(points), count}, from);
    };
    return onWorld(world, Nowhere{}, write, softBody, origin);
}

HazumiStatus hazumiTears(const HazumiWorld* world, HazumiSoftBodyId softBody, HazumiArena* arena,
                         HazumiIndexList* tears) {
    return onWorld(world, into(arena, tears), &World::tears, softBody);
}

HazumiStatus hazumiSoftTouches(const HazumiWorld* world, HazumiSoftBodyId softBody, HazumiArena* arena,
                               HazumiSoftTouchList* touches) {
    return onWorld(world, into(arena, touches), &World::softTouches, softBody);
}

HazumiStatus hazumiSoftEvents(const HazumiWorld* world, HazumiArena* arena, HazumiSoftEventList* events) {
    return onWorld(world, into(arena, events), &World::softEvents);
}

HazumiStatus hazumiMovePoint(HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point, HazumiPosition target) {
    return onWorld(world, Nowhere{}, &World::movePoint, softBody, point, target);
}

HazumiStatus hazumiTiePoint(HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point, HazumiBodyId body) {
    return onWorld(world, Nowhere{}, &World::tiePoint, softBody, point, body);
}

HazumiStatus hazumiReleasePoint(HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point) {
    return onWorld(world, Nowhere{}, &World::releasePoint, softBody, point);
}

HazumiStatus hazumiPushPoint(HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point, HazumiVec3 impulse) {
    return onWorld(world, Nowhere{}, &World::pushPoint, softBody, point, impulse);
}

HazumiStatus hazumiSetRopeLength(HazumiWorld* world, HazumiSoftBodyId softBody, float length) {
    return onWorld(world, Nowhere{}, &World::setRopeLength, softBody, length);
}

HazumiStatus hazumiSetWind(HazumiWorld* world, HazumiSoftBodyId softBody, HazumiVec3 wind) {
    return onWorld(world, Nowhere{}, &World::setWind, softBody, wind);
}

HazumiStatus hazumiCastSoftRay(const HazumiWorld* world, const HazumiRay* ray, uint64_t mask, HazumiSoftHit* hit) {
    return onWorld(world, into(hit), &World::castSoftRay, ray, mask);
}
