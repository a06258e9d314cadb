// The World's calls on things that break.

#include "api/naming.hpp"
#include "base/sort.hpp"
#include "fracture/breakup.hpp"
#include "fracture/debris_faces.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "world/body_setup.hpp"

namespace hazumi {
namespace {

// Breaks the body if `choose` finds pieces for it. `checks` are those of the call's other arguments.
Result<std::vector<BodyId>> takeApart(Simulation& sim, BodyId body, const Position& point, Checks checks,
                                      const std::function<bool(fracture::Breakup&)>& choose) {
    if (!sim.bodies.slots.contains(body)) return named(staleHandle("body"), sim, body);
    checks.position("point", point)
        .require(sim.characters.ownerOf(body.index) == none, "body", "it belongs to a character")
        .require(sim.bodies.forms[body.index].present, "body", "it is disabled, or has no shape");
    if (checks.failed()) return named(checks.error(), sim, body);
    const Index geometry = sim.bodies.forms[body.index].geometry;
    const Result<SolidForm> solid = checkBreakable(sim, describeBody(sim, body.index),
                                                   {sim.geometries.keyOf(geometry), sim.geometries.share(geometry)});
    if (!solid) return named(solid.error(), sim, body);

    fracture::Breakup breakup(sim, body.index, *solid, 0);
    if (!choose(breakup)) return std::vector<BodyId>();
    sim.fracturer.breakNow(sim, breakup, point);
    return sim.comingEvents.fractures.back().pieces;
}

}  // namespace

Result<std::vector<BodyId>> World::breakBody(BodyId body, Position point, float radius) {
    const StrictFloats strict;
    return takeApart(*sim_, body, point, Checks().within("radius", radius, 0, infinity),
                     [&](fracture::Breakup& breakup) { return breakup.shatter(point, radius, 0); });
}

Result<std::vector<BodyId>> World::cutBody(BodyId body, Position point, Vec3 normal) {
    const StrictFloats strict;
    return takeApart(*sim_, body, point, Checks().direction("normal", normal),
                     [&](fracture::Breakup& breakup) { return breakup.cut(point, normal); });
}

std::span<const Fracture> World::fractures() const { return sim_->events.fractures; }

std::vector<Debris> World::debris() const {
    const Breakables& all = sim_->breakables;
    std::vector<Debris> result;
    result.reserve(all.debrisCount);
    for (Index body = 0; body < all.recordOf.count(); ++body)
        if (all.has(body) && all[body].origin)
            result.push_back({sim_->bodies.id(body), all[body].origin, all[body].number, all[body].offset,
                              sim_->geometries.keyOf(sim_->bodies.forms[body].geometry).shape.hash()});
    const auto rank = [](const Debris& one) { return std::tuple(one.origin.index, one.origin.generation, one.number); };
    shellSort(std::span(result), [&](const Debris& a, const Debris& b) { return rank(a) < rank(b); });
    return result;
}

Result<std::vector<DebrisFace>> World::debrisFaces(BodyId body) const {
    const StrictFloats strict;
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    if (!sim_->breakables.has(body.index) || !sim_->breakables[body.index].origin)
        return named(Error(ErrorCode::InvalidValue, "body: expected a piece of something that broke"), *sim_, body);
    return fracture::facesOfDebris(*sim_, body.index);
}

}  // namespace hazumi
