// The C functions for things that break.
#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

HazumiBonds hazumiDefaultBonds() { return toC<HazumiBonds>(); }
HazumiBreakable hazumiDefaultBreakable() { return toC<HazumiBreakable>(); }

HazumiStatus hazumiBreakBody(HazumiWorld* world, HazumiBodyId body, HazumiPosition point, float radius,
                             HazumiArena* arena, HazumiBodyIdList* pieces) {
    return onWorld(world, into(arena, pieces), &World::breakBody, body, point, radius);
}

HazumiStatus hazumiCutBody(HazumiWorld* world, HazumiBodyId body, HazumiPosition point, HazumiVec3 normal,
                           HazumiArena* arena, HazumiBodyIdList* pieces) {
    return onWorld(world, into(arena, pieces), &World::cutBody, body, point, normal);
}

HazumiStatus hazumiFractures(const HazumiWorld* world, HazumiArena* arena, HazumiFractureList* fractures) {
    return onWorld(world, into(arena, fractures), &World::fractures);
}

HazumiStatus hazumiDebris(const HazumiWorld* world, HazumiArena* arena, HazumiDebrisList* debris) {
    return onWorld(world, into(arena, debris), &World::debris);
}

HazumiStatus hazumiDebrisFaces(const HazumiWorld* world, HazumiBodyId body, HazumiArena* arena,
                               HazumiDebrisFaceList* faces) {
    return onWorld(world, into(arena, faces), &World::debrisFaces, body);
}
