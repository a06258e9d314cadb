#include "soft/soft_setup.hpp"

#include <algorithm>

#include "collision/queries.hpp"
#include "soft/elasticity.hpp"
#include "soft/nearest.hpp"

namespace hazumi::soft {
namespace {

// Holding all three corners of a solid's triangle alike holds the nodes that lie on it.
void holdFaces(const State& state, SoftBody& body) {
    const SoftModel& model = *body.model;
    const SoftBodyDef& def = model.def;
    std::vector<Index> holders(def.points.size(), none);  // a tie, or one past them for a pin
    const auto pin = static_cast<Index>(def.ties.size());
    for (const Index point : def.pinned) holders[point] = pin;
    for (Index tie = 0; tie < pin; ++tie) holders[def.ties[tie].point] = tie;
    const auto holderOf = [&](Index point) { return holders[point] < pin ? def.ties[holders[point]].body : BodyId{}; };
    for (std::size_t i = 0; i < def.triangles.size(); i += 3) {
        const std::span<const Index> corners = std::span(def.triangles).subspan(i, 3);
        const BodyId holder = holderOf(corners[0]);
        if (std::ranges::any_of(corners,
                                [&](Index point) { return holders[point] == none || holderOf(point) != holder; }))
            continue;
        for (const Index node : model.surfaceNodes) {
            const auto to = [&](std::size_t k) { return def.points[corners[k]] - model.rest[node]; };
            const Mat3 around{to(0), to(1), to(2)};
            if (length(around * nearestMix(around.x, around.y, around.z)) < 0.1f * model.spacing)
                holdNode(state, body, node, holder);
        }
    }
}

}  // namespace

SoftBody makeSoftBody(std::shared_ptr<const SoftModel> model) {
    SoftBody body;
    const SoftBodyDef& def = model->def;
    body.nodes.resize(model->nodeCount());
    for (Index node = 0; node < model->nodeCount(); ++node) {
        body.nodes[node].position = def.position + toDouble(model->rest[node]);
        body.nodes[node].velocity = def.velocity;
    }
    const std::size_t forces = model->frequency > 0 ? std::size_t{4} * model->nodeCount() : 0;
    body.history.resize(2 * model->linkLengths.size() + softLanes * model->edges.size() + dentNumbers(*model) + forces);
    if (def.strength < infinity) body.torn.resize(model->facets.size());
    body.wind = def.wind;
    body.length = body.nextLength = model->isRope() ? model->size : 0;
    body.model = std::move(model);
    boxSoftBody(body);
    return body;
}

void holdAsDefined(const State& state, SoftBody& body) {
    const SoftModel& model = *body.model;
    for (const Index point : model.def.pinned) holdNode(state, body, nodeOfPoint(model, point), {});
    BodyId last;
    for (const SoftTie& tie : model.def.ties) {
        holdNode(state, body, nodeOfPoint(model, tie.point), tie.body);
        if (std::exchange(last, tie.body) != tie.body) buryNodes(state, body, tie.body.index);
    }
    if (model.isSolid()) holdFaces(state, body);
    for (const SoftHold& hold : body.holds)
        if (!hold.body) body.nodes[hold.node].velocity = {};
}

Index nodeOfPoint(const SoftModel& model, Index point) {
    if (!model.isSolid()) return point;
    const Rider& rider = model.riders[point];
    return rider.nodes[static_cast<std::size_t>(std::ranges::max_element(rider.weights) - rider.weights.begin())];
}

Position positionOf(const SoftBody& body, Index point, float back) {
    const auto at = [&](Index node) { return body.nodes[node].position - toDouble(body.nodes[node].moved * back); };
    if (!body.model->isSolid()) return at(point);
    const Rider& rider = body.model->riders[point];
    const Position first = at(rider.nodes[0]);
    Vec3d offset;
    for (std::size_t k = 1; k < 4; ++k) offset += (at(rider.nodes[k]) - first) * rider.weights[k];
    return first + offset;
}

SoftPoint pointOf(const SoftBody& body, Index point) {
    const Index node = nodeOfPoint(*body.model, point);
    SoftPoint result{positionOf(body, point, 0), body.nodes[node].velocity,
                     std::ranges::binary_search(body.holds, node, {}, &SoftHold::node)};
    if (!body.model->isSolid()) return result;
    const Rider& rider = body.model->riders[point];
    result.velocity = {};
    for (std::size_t k = 0; k < 4; ++k) result.velocity += body.nodes[rider.nodes[k]].velocity * rider.weights[k];
    return result;
}

SoftHold& holdNode(const State& state, SoftBody& body, Index node, BodyId other) {
    SoftHold hold{node, other, body.nodes[node].position};
    if (other) {
        const Pose pose = state.bodies.originPose(other.index);
        hold.anchor = toDouble(unrotate(pose.rotation, toFloat(hold.anchor - pose.position)));
    }
    body.wake();
    auto place = std::ranges::lower_bound(body.holds, node, {}, &SoftHold::node);
    const bool isNew = place == body.holds.end() || place->node != node;
    if (isNew || place->body != other) body.tethers = nullptr;
    return isNew ? *body.holds.insert(place, hold) : *place = hold;
}

void buryNodes(const State& state, SoftBody& body, Index other) {
    if (!state.bodies.forms[other].present) return;
    const Position& center = state.bodies[other].center;
    const Collider collider = state.colliderOf(other, {});
    for (SoftNode& node : body.nodes)
        if (closestPoint(collider, {}, toFloat(node.position - center),
                         (body.model->isRope() ? 2 : 0.9f) * body.model->radius))
            node.buriedIn = other;
}

void releaseHolds(const State& state, SoftBody& body, Index node) {
    const auto goes = [&](const SoftHold& hold) {
        return hold.node == node || (hold.body && !state.bodies.slots.contains(hold.body));
    };
    if (std::erase_if(body.holds, goes) == 0) return;
    body.tethers = nullptr;
    body.wake();
    for (SoftNode& one : body.nodes) {
        const auto isTied = [&](const SoftHold& hold) { return hold.body && hold.body.index == one.buriedIn; };
        if (one.buriedIn != none && std::ranges::none_of(body.holds, isTied)) one.buriedIn = none;
    }
}

Position anchorOf(const State& state, const SoftHold& hold) {
    if (!hold.body) return hold.anchor;
    const Pose pose = state.bodies.originPose(hold.body.index);
    return pose.position + toDouble(rotate(pose.rotation, toFloat(hold.anchor)));
}

void boxSoftBody(SoftBody& body) {
    const Position& origin = body.nodes[0].position;
    Aabb box;
    for (const SoftNode& node : body.nodes) box = merged(box, toFloat(node.position - origin));
    body.box = placed(padded(box, 2 * body.model->radius), origin);
}

// Seen along the ray, it meets a triangle that covers it, or a link that is within its radius.
bool castAtSoftBody(const SoftBody& body, const Position& origin, const Vec3& direction, SoftHit& hit) {
    const SoftModel& model = *body.model;
    const Vec3 toMiddle = toFloat(toDouble(body.box.center()) - origin);
    if (length(across(toMiddle, direction)) > length(body.box.halfSize()) + model.spacing) return false;
    bool found = false;
    const std::size_t facets = model.isRope() ? model.facets.size() : model.def.triangles.size() / 3;
    for (Index facet = 0; facet < facets; ++facet) {
        if (!body.torn.empty() && body.torn[facet] != 0) continue;
        const Index* points =
            model.isRope() ? model.facets[facet].data() : &model.def.triangles[3 * std::size_t{facet}];
        const auto corner = [&](int k) { return toFloat(positionOf(body, points[k], 0) - origin); };
        const Mat3 corners{corner(0), corner(1), corner(2)};
        const Vec3 mix =
            nearestMix(across(corners.x, direction), across(corners.y, direction), across(corners.z, direction));
        const Vec3 nearest = corners * mix, miss = across(nearest, direction);
        const float reach = model.isRope() ? model.radius : 1e-6f * length(nearest);
        if (length(miss) > reach && minComponent(mix) <= 0) continue;
        const float distance =
            dot(nearest, direction) - (model.isRope() ? sqrt(max(square(reach) - lengthSquared(miss), 0.0f)) : 0);
        if (!(distance >= 0 && distance < hit.distance)) continue;
        const Vec3 normal =
            model.isRope() ? direction * distance - nearest : cross(corners.y - corners.x, corners.z - corners.x);
        hit = {{},
               points[mix.x == maxComponent(mix) ? 0 : (mix.y == maxComponent(mix) ? 1 : 2)],
               origin + toDouble(direction * distance),
               normalized(dot(normal, direction) > 0 ? -normal : normal),
               distance};
        found = true;
    }
    return found;
}

}  // namespace hazumi::soft
