// The World's calls on soft bodies. Each checks all that it is given before it changes anything.

#include <algorithm>

#include "api/naming.hpp"
#include "dynamics/inertia.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "soft/soft_events.hpp"
#include "soft/soft_setup.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

Checks checkSoftId(const State& state, SoftBodyId id) {
    Checks checks;
    checks.require(state.softBodies.slots.contains(id), "softBody", "the id is null or stale; it may have been removed",
                   ErrorCode::StaleHandle);
    return checks;
}

Checks checkSoftPoint(const State& state, SoftBodyId id, std::uint32_t point) {
    Checks checks = checkSoftId(state, id);
    if (!checks.failed())
        checks.within("point", point, 0,
                      static_cast<double>(state.softBodies.records[id.index].model->def.points.size()) - 1);
    return checks;
}

}  // namespace

Result<SoftBodyId> World::addSoftBody(const SoftBodyDef& def) {
    const StrictFloats strict;
    SoftBodies& all = sim_->softBodies;
    if (all.slots.count() >= limits::softBodies)
        return Error(ErrorCode::LimitExceeded, "softBodies: a world holds at most " + spell(limits::softBodies));
    for (const SoftTie& tie : def.ties)
        if (!contains(tie.body)) return namedNew(staleHandle("ties.body"), "soft body", def.userData);
    Result<std::shared_ptr<const soft::SoftModel>> model = soft::buildSoftModel(def);
    if (!model) return namedNew(model.error(), "soft body", def.userData);

    const Index index = all.slots.take();
    all.records.resize(all.slots.capacity());
    all.records[index] = soft::makeSoftBody(*std::move(model));
    soft::holdAsDefined(*sim_, all.records[index]);
    return all.slots.id(index);
}

Result<> World::removeSoftBody(SoftBodyId softBody) {
    if (!contains(softBody)) return staleHandle("softBody");
    SoftBodies& all = sim_->softBodies;
    const SoftBody gone = std::exchange(all.records[softBody.index], {});
    all.slots.release(softBody.index);
    soft::noteRemoval(*sim_, gone);
    for (const SoftTouch& touch : gone.touches)
        if (contains(touch.body)) (void)wake(touch.body);
    for (SoftBody& other : all.records)
        if (other.model && overlap(other.box, gone.box)) other.wake();
    return {};
}

bool World::contains(SoftBodyId softBody) const { return sim_->softBodies.slots.contains(softBody); }
std::vector<SoftBodyId> World::softBodies() const { return sim_->softBodies.slots.ids(); }

Result<SoftBodyDef> World::describe(SoftBodyId softBody) const {
    if (!contains(softBody)) return staleHandle("softBody");
    return sim_->softBodies.records[softBody.index].model->def;
}

Result<SoftBodyState> World::state(SoftBodyId softBody) const {
    if (!contains(softBody)) return staleHandle("softBody");
    const SoftBody& body = sim_->softBodies.records[softBody.index];
    return SoftBodyState{.points = static_cast<std::uint32_t>(body.model->def.points.size()),
                         .tears = static_cast<std::uint32_t>(std::ranges::count(body.torn, 1)),
                         .substeps = body.substeps,
                         .length = body.length,
                         .tension = body.model->isRope()
                                        ? std::ranges::max(std::span(body.history).first(body.model->facets.size()))
                                        : 0,
                         .asleep = body.asleep,
                         .userData = body.model->def.userData};
}

Result<SoftPoint> World::softPoint(SoftBodyId softBody, std::uint32_t point) const {
    const StrictFloats strict;
    if (const Checks checks = checkSoftPoint(*sim_, softBody, point); checks.failed()) return checks.error();
    return soft::pointOf(sim_->softBodies.records[softBody.index], point);
}

Result<> World::interpolatedPoints(SoftBodyId softBody, std::span<Vec3> points, Position origin) const {
    if (Checks checks = checkSoftId(*sim_, softBody); checks.position("origin", origin).failed()) return checks.error();
    const SoftBody& body = sim_->softBodies.records[softBody.index];
    const std::size_t count = body.model->def.points.size();
    if (points.size() < count)
        return Error(ErrorCode::InvalidValue,
                     "points: expected room for " + std::to_string(count) + ", found " + std::to_string(points.size()));
    const auto back = static_cast<float>(1 - sim_->clock.blend);
    for (Index point = 0; point < count; ++point) points[point] = toFloat(soft::positionOf(body, point, back) - origin);
    return {};
}

Result<std::vector<std::uint32_t>> World::tears(SoftBodyId softBody) const {
    if (!contains(softBody)) return staleHandle("softBody");
    const std::vector<std::uint8_t>& torn = sim_->softBodies.records[softBody.index].torn;
    std::vector<std::uint32_t> facets;
    for (Index facet = 0; facet < torn.size(); ++facet)
        if (torn[facet] != 0) facets.push_back(facet);
    return facets;
}

Result<std::vector<SoftTouch>> World::softTouches(SoftBodyId softBody) const {
    if (!contains(softBody)) return staleHandle("softBody");
    return sim_->softBodies.records[softBody.index].touches;
}

std::span<const SoftEvent> World::softEvents() const { return sim_->events.softEvents; }

Result<> World::movePoint(SoftBodyId softBody, std::uint32_t point, Position target) {
    const StrictFloats strict;
    Checks checks = checkSoftPoint(*sim_, softBody, point);
    if (checks.position("target", target).failed()) return checks.error();
    SoftBody& body = sim_->softBodies.records[softBody.index];
    const Vec3d way = target - soft::positionOf(body, point, 0);
    if (checks.require(length(way) <= limits::speed * sim_->settings.deltaTime, "target", "too far for one step")
            .failed())
        return checks.error();
    SoftHold& hold = soft::holdNode(*sim_, body, soft::nodeOfPoint(*body.model, point), {});
    hold.anchor = body.model->isSolid() ? hold.anchor + way : target;
    return {};
}

Result<> World::tiePoint(SoftBodyId softBody, std::uint32_t point, BodyId body) {
    const StrictFloats strict;
    if (const Checks checks = checkSoftPoint(*sim_, softBody, point); checks.failed()) return checks.error();
    if (!contains(body)) return staleHandle("body");
    SoftBody& soft = sim_->softBodies.records[softBody.index];
    soft::holdNode(*sim_, soft, soft::nodeOfPoint(*soft.model, point), body);
    soft::buryNodes(*sim_, soft, body.index);
    return {};
}

Result<> World::releasePoint(SoftBodyId softBody, std::uint32_t point) {
    if (const Checks checks = checkSoftPoint(*sim_, softBody, point); checks.failed()) return checks.error();
    SoftBody& body = sim_->softBodies.records[softBody.index];
    soft::releaseHolds(*sim_, body, soft::nodeOfPoint(*body.model, point));
    for (const SoftTouch& touch : body.touches)
        if (contains(touch.body)) (void)wake(touch.body);
    return {};
}

Result<> World::pushPoint(SoftBodyId softBody, std::uint32_t point, Vec3 impulse) {
    const StrictFloats strict;
    if (Checks checks = checkSoftPoint(*sim_, softBody, point); checks.failed()) return checks.error();
    SoftBody& body = sim_->softBodies.records[softBody.index];
    const Index node = soft::nodeOfPoint(*body.model, point);
    const float mass = body.model->masses[node];
    if (Checks checks; checks.magnitude("impulse", impulse, double{limits::speed} * mass).failed())
        return checks.error();
    body.nodes[node].velocity = capped(body.nodes[node].velocity + impulse / mass, limits::speed);
    body.wake();
    return {};
}

Result<> World::setRopeLength(SoftBodyId softBody, float length) {
    if (!contains(softBody)) return staleHandle("softBody");
    SoftBody& body = sim_->softBodies.records[softBody.index];
    Checks checks;
    checks.require(body.model->isRope(), "softBody", "only a rope can be wound")
        .within("length", length, 1e-3 * body.model->size, 1e3 * body.model->size);
    if (checks.failed()) return checks.error();
    if (std::exchange(body.nextLength, length) != length) body.wake();
    return {};
}

Result<> World::setWind(SoftBodyId softBody, Vec3 wind) {
    if (Checks checks = checkSoftId(*sim_, softBody); checks.magnitude("wind", wind, limits::speed).failed())
        return checks.error();
    SoftBody& body = sim_->softBodies.records[softBody.index];
    if (std::exchange(body.wind, wind) != wind) body.wake();
    return {};
}

Result<SoftHit> World::castSoftRay(const Ray& ray, std::uint64_t mask) const {
    const StrictFloats strict;
    Checks checks;
    checks.position("origin", ray.origin)
        .direction("direction", ray.direction)
        .within("maxDistance", ray.maxDistance, 0, infinity);
    if (checks.failed()) return checks.error();
    const Vec3 direction = toFloat(normalized(toDouble(ray.direction)));
    SoftHit hit{.distance = ray.maxDistance};
    for (const SoftBodyId id : softBodies()) {
        const SoftBody& body = sim_->softBodies.records[id.index];
        if ((body.model->def.filter.layers & mask) != 0 && soft::castAtSoftBody(body, ray.origin, direction, hit))
            hit.softBody = id;
    }
    return hit ? hit : SoftHit{};
}

}  // namespace hazumi
