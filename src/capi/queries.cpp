// The C functions for queries.
#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

namespace {
HazumiQueryFilter orDefault(const HazumiQueryFilter* filter) {
    return filter != nullptr ? *filter : hazumiDefaultQueryFilter();
}
}  // namespace

HazumiStatus hazumiContacts(const HazumiWorld* world, HazumiBodyId body, HazumiArena* arena,
                            HazumiContactList* contacts) {
    return onWorld(world, into(arena, contacts), &World::contacts, body);
}

HazumiStatus hazumiCastRay(const HazumiWorld* world, const HazumiRay* ray, const HazumiQueryFilter* filter,
                           HazumiQueryHit* hit) {
    return onWorld(world, into(hit), &World::castRay, ray, orDefault(filter));
}

HazumiStatus hazumiCastRays(const HazumiWorld* world, HazumiRayList rays, const HazumiQueryFilter* filter,
                            HazumiArena* arena, HazumiQueryHitList* hits) {
    const auto cast = [](const World& self, const std::vector<Ray>& all, const QueryFilter& only) {
        std::vector<QueryHit> found(all.size());
        const Result<> done = self.castRays(all, found, only);
        return done ? Result<std::vector<QueryHit>>(std::move(found)) : done.error();
    };
    return onWorld(world, into(arena, hits), cast, rays, orDefault(filter));
}

HazumiStatus hazumiCastShape(const HazumiWorld* world, const HazumiShape* shape, HazumiQuat rotation,
                             const HazumiRay* ray, const HazumiQueryFilter* filter, HazumiQueryHit* hit) {
    return onWorld(world, into(hit), &World::castShape, shape, rotation, ray, orDefault(filter));
}

HazumiStatus hazumiOverlaps(const HazumiWorld* world, const HazumiShape* shape, const HazumiPose* pose,
                            const HazumiQueryFilter* filter, HazumiArena* arena, HazumiFeatureList* found) {
    return onWorld(world, into(arena, found), &World::overlaps, shape, pose, orDefault(filter));
}

HazumiStatus hazumiClosestPoint(const HazumiWorld* world, HazumiPosition point, float maxDistance,
                                const HazumiQueryFilter* filter, HazumiQueryHit* hit) {
    return onWorld(world, into(hit), &World::closestPoint, point, maxDistance, orDefault(filter));
}

HazumiStatus hazumiAnyHit(const HazumiWorld* world, const HazumiShape* shape, HazumiQuat rotation, const HazumiRay* ray,
                          const HazumiQueryFilter* filter, bool* found) {
    const auto ask = [](const World& self, const auto&... values) {
        const AnyHit answer = self.anyHit(values...);
        return answer.error ? Result<bool>(*answer.error) : answer.found;
    };
    if (shape == nullptr) return onWorld(world, into(found), ask, ray, orDefault(filter));
    return onWorld(world, into(found), ask, shape, rotation, ray, orDefault(filter));
}

HazumiStatus hazumiAllHits(const HazumiWorld* world, const HazumiShape* shape, HazumiQuat rotation,
                           const HazumiRay* ray, const HazumiQueryFilter* filter, HazumiArena* arena,
                           HazumiQueryHitList* hits) {
    const auto ask = [](const World& self, const auto&... values) { return self.allHits(values...); };
    if (shape == nullptr) return onWorld(world, into(arena, hits), ask, ray, orDefault(filter));
    return onWorld(world, into(arena, hits), ask, shape, rotation, ray, orDefault(filter));
}

HazumiStatus hazumiBodiesInBox(const HazumiWorld* world, HazumiPosition min, HazumiPosition max,
                               const HazumiQueryFilter* filter, HazumiArena* arena, HazumiBodyIdList* bodies) {
    return onWorld(world, into(arena, bodies), &World::bodiesInBox, min, max, orDefault(filter));
}

HazumiStatus hazumiPrepareShape(HazumiWorld* world, const HazumiShape* shape) {
    return onWorld(world, Nowhere{}, &World::prepareShape, shape);
}

HazumiStatus hazumiForgetShape(HazumiWorld* world, const HazumiShape* shape) {
    const auto forget = [](World& self, const Shape& given) {
        self.forgetShape(given);
        return Result<>();
    };
    return onWorld(world, Nowhere{}, forget, shape);
}
