#include "soft/soft_events.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "collision/queries.hpp"
#include "soft/model.hpp"

namespace hazumi::soft {
namespace {

bool comesBefore(const SoftEvent& a, const SoftEvent& b) {
    return std::tuple(a.body.index, a.body.generation, a.sensor) <
           std::tuple(b.body.index, b.body.generation, b.sensor);
}

bool isSensedBy(const State& state, const SoftBody& body, Index sensor) {
    const Form& form = state.bodies.forms[sensor];
    if (!form.senses || !accept(form.filter, body.model->def.filter)) return false;
    const Collider collider = state.colliderOf(sensor, {});
    return std::ranges::any_of(body.nodes, [&](const SoftNode& node) {
        if (!overlap(state.broadPhase.box(sensor), placed({{}, {}}, node.position))) return false;
        const Vec3 point = toFloat(node.position - state.bodies[sensor].center);
        if (state.bodies.specs[sensor].sensor) return containsPoint(collider, point);
        const std::optional<SurfacePoint> inside = closestPoint(collider, {.sensors = true}, point, 0);
        return inside && collider.geometry->parts[collider.geometry->pieces[inside->leaf.piece].part].sensor;
    });
}

void noteEnd(State& state, SoftEvent event) {
    event.began = false;
    state.comingEvents.softEvents.push_back(event);
}

}  // namespace

void noteEvents(State& state, Index softBody, std::vector<SoftEvent>& scratch) {
    SoftBody& body = state.softBodies.records[softBody];
    const SoftBodyId id = state.softBodies.slots.id(softBody);
    std::vector<SoftEvent>& now = scratch;
    now.clear();
    for (const SoftTouch& touch : body.touches)
        if (state.bodies.slots.contains(touch.body) && !body.isTiedTo(touch.body))
            now.push_back({.softBody = id, .body = touch.body, .sensor = false, .began = true});
    state.broadPhase.forEachOverlap(body.box, [&](Index other) {
        if (isSensedBy(state, body, other))
            now.push_back({.softBody = id, .body = state.bodies.id(other), .sensor = true, .began = true});
    });
    shellSort(std::span(now), comesBefore);

    for (const SoftEvent& event : body.met)
        if (!std::ranges::binary_search(now, event, comesBefore)) noteEnd(state, event);
    for (const SoftEvent& event : now)
        if (!std::ranges::binary_search(body.met, event, comesBefore)) state.comingEvents.softEvents.push_back(event);
    body.met = now;
}

void noteRemoval(State& state, const SoftBody& body) {
    for (const SoftEvent& event : body.met) noteEnd(state, event);
}

}  // namespace hazumi::soft
