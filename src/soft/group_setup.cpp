// From the state into a group, and back.
#include <algorithm>

#include "hazumi/limits.hpp"
#include "math/functions.hpp"
#include "soft/elasticity.hpp"
#include "soft/group.hpp"
#include "soft/soft_setup.hpp"

namespace hazumi::soft {
namespace {

constexpr float airDensity = 1.2f;  // kg/m^3

void loadNodes(Group& group, const Member& member, FieldPull fieldPull) {
    const State& state = *group.state;
    const SoftModel& model = *member.model;
    for (Index index = 0; index < model.nodeCount(); ++index) {
        const SoftNode& node = member.body->nodes[index];
        const Index at = member.first + index;
        group.places[at].v = toFloat(node.position - group.origin);
        group.shifts[at].w = 1 / model.masses[index];
        group.velocities[at].v = node.velocity;
        group.accelerations[at].v = state.settings.gravity;
        if (!state.fields.empty())
            group.accelerations[at].v += fieldPull(state, model.def.filter, model.def.mass, node.position);
    }
}

// A node that is held fast goes straight to where its pin or its body will be.
void loadHolds(Group& group, Member& member) {
    const State& state = *group.state;
    const float step = state.deltaTime();
    std::vector<Index>& anchors = group.found;
    anchors.clear();
    member.firstTie = static_cast<Index>(group.ties.size());
    for (const SoftHold& hold : member.body->holds) {
        const Index at = member.first + hold.node, body = hold.body.index;
        Vec3 way = toFloat(anchorOf(state, hold) - member.body->nodes[hold.node].position);
        group.places[at].w = 1;
        if (hold.body) {
            const Index partner = partnerFor(group, body);
            const Vec3 arm = toFloat(anchorOf(state, hold) - state.bodies[body].center);
            if (group.partners[partner].yields) {
                group.ties.push_back({at, partner, arm, way, {}, {}, 1});
                continue;
            }
            way += steadyPartner(state, body, group.origin, step, step).shiftAt(arm);
        }
        group.shifts[at].w = 0;
        group.velocities[at].v = way / step;
        group.accelerations[at] = {};
        member.anchored = true;
        if (!hold.body || !state.bodies.isDynamic(body)) anchors.push_back(hold.node);
    }
    member.endTie = static_cast<Index>(group.ties.size());
    const std::span<Tie> ties = std::span(group.ties).subspan(member.firstTie);
    for (Tie& tie : ties) {
        tie.share = 1 / static_cast<float>(std::ranges::count(ties, tie.partner, &Tie::partner));
        member.tiedMass += tie.share * min(state.bodies[group.partners[tie.partner].body].mass, limits::maxMass);
    }
    member.loadMass = member.tiedMass;
    member.twists = canTwist(*member.body);
    const SoftBodyDef& def = member.model->def;
    if (!member.body->tethers && member.model->isCloth()) {
        if (def.stiffness || def.shear || def.strength < infinity) anchors.clear();
        member.body->tethers = std::make_shared<const std::vector<EdgeBatch>>(findTethers(*member.model, anchors));
    }
}

/// In rad/s: as a pendulum, or as a block that is squeezed.
float slowestSwing(const Group& group, const Member& member) {
    const SoftModel& model = *member.model;
    const float gravity = length(group.state->settings.gravity);
    const float swing = sqrt((gravity > 0 ? gravity : 9.81f) / (model.isRope() ? member.body->length : model.size));
    if (!model.isSolid()) return model.isCloth() ? 3 * swing : swing;  // a cloth's folds flap faster than it swings
    return static_cast<float>(pi) / (2 * model.size) * sqrt(stiffnessOfSolid(model) * model.volume / model.def.mass);
}

// Damping slows the nodes toward the velocity of what holds them. If nothing does it is toward their mean, and for a
// closed body toward their mean spin too, so that it takes nothing from a flight.
void dampNodes(Group& group, Member& member) {
    const SoftModel& model = *member.model;
    const bool spins = model.isSolid() || model.def.pressure > 0;
    const bool carried = member.anchored && !model.isSolid();
    Vec3d momentum, moment;
    double mass = 0;
    for (Index node = member.first; node < member.end; ++node) {
        const double weight = carried && group.shifts[node].w > 0 ? 0 : model.masses[node - member.first];
        momentum += toDouble(group.velocities[node].v) * weight;
        moment += toDouble(group.places[node].v) * weight;
        mass += weight;
    }
    const Vec3 mean = toFloat(momentum / mass), center = toFloat(moment / mass);
    Vec3 spinMomentum, spin;
    Mat3 inertia{};
    for (Index node = member.first; spins && node < member.end; ++node) {
        const Vec3 arm = (group.places[node].v - center) / model.size;
        const Vec3 heavy = arm * (model.masses[node - member.first] / model.def.mass);
        const auto about = [&](const Vec3& axis) { return cross(heavy, cross(axis, arm)); };
        spinMomentum += cross(heavy, group.velocities[node].v - mean) / model.size;
        inertia = {inertia.x + about({1, 0, 0}), inertia.y + about({0, 1, 0}), inertia.z + about({0, 0, 1})};
    }
    if (spins && !carried) {
        const Mat3 adjugate{cross(inertia.y, inertia.z), cross(inertia.z, inertia.x), cross(inertia.x, inertia.y)};
        spin = adjugate * spinMomentum * inverseOrZero(dot(inertia.x, adjugate.x));
    }
    const double rate = 2 * model.def.damping * slowestSwing(group, member);
    const auto lost = static_cast<float>(1 - exponential(-rate * group.state->deltaTime()));
    Vec3 sum;
    for (Index node = member.first; node < member.end; ++node) {
        Vec3& velocity = group.velocities[node].v;
        if (group.shifts[node].w > 0) velocity -= (velocity - mean - cross(spin, group.places[node].v - center)) * lost;
        sum += velocity;
    }
    member.meanVelocity = sum / static_cast<float>(model.nodeCount());
    for (Index node = member.first; node < member.end; ++node)
        member.flutter = max(member.flutter, lengthSquared(group.velocities[node].v - member.meanVelocity));
    member.flutter = sqrt(member.flutter);
}

// The air presses on a facet with rho u^2 / 2 times a drag coefficient of 1.2, where u is its speed across the facet,
// and rubs along it with a fiftieth of that. Taken at the end of the step, it cannot blow a node past the wind's speed.
void addWind(Group& group, const Member& member) {
    const SoftModel& model = *member.model;
    const float step = group.state->deltaTime();
    const Vec3 wind = member.body->wind.value_or(Vec3{});
    std::fill(&group.forces[member.first], &group.forces[member.end], Vec4{});  // w gathers the drag, in kg/s
    for (Index index = 0; index < model.facets.size(); ++index) {
        if (isTorn(*member.body, index)) continue;
        const Index a = member.first + model.facets[index][0], b = member.first + model.facets[index][1];
        const Index c = member.first + model.facets[index][2];
        const Vec3 side = group.between(a, b), normal = cross(side, group.between(a, c));
        const float area =
            model.isRope() ? length(side) * model.radius : length(normal) / (model.isSolid() ? 12.0f : 6.0f);
        const Vec3 axis = normalized(model.isRope() ? side : normal);
        const std::array nodes{a, b, c};
        for (const Index node : std::span(nodes).first(model.isRope() ? 2 : 3)) {
            const Vec3 air = wind - group.velocities[node].v,
                       through = model.isRope() ? across(air, axis) : axis * dot(air, axis);
            const float pressing = 0.6f * airDensity * area * length(through),
                        rubbing = 0.012f * airDensity * area * length(air);
            group.forces[node].v += through * pressing + air * rubbing;
            group.forces[node].w += pressing + rubbing;
        }
    }
    for (Index node = member.first; node < member.end; ++node) {
        const float inverseMass = group.shifts[node].w;
        Vec3& acceleration = group.accelerations[node].v;
        acceleration =
            (acceleration + group.forces[node].v * inverseMass) / (1 + 2 * group.forces[node].w * inverseMass * step);
    }
}

void noteTouches(const Group& group, Member& member) {
    for (const SoftTouch& touch : member.body->touches) {
        if (!group.state->bodies.slots.contains(touch.body) || member.body->isTiedTo(touch.body)) continue;
        member.touched = true;
        member.loaded = member.loaded || group.state->bodies.isDynamic(touch.body.index);
    }
    member.body->touches.clear();
}

bool isSound(const Group& group, const Member& member) {
    float sum = 0;
    for (Index node = member.first; node < member.end; ++node) {
        const float squared = lengthSquared(group.velocities[node].v) + lengthSquared(group.shifts[node].v);
        sum += squared < square(2 * limits::speed) ? 0.0f : 1.0f;
    }
    for (const float number : member.body->history) sum += abs(number) < infinity ? 0.0f : 1.0f;
    return sum == 0 && abs(member.body->twist) < 1e9f;
}

// It is still while no node has got further than a small share of its size from where it was last seen to move.
void storeNodes(const Group& group, const Member& member) {
    SoftBody& body = *member.body;
    // One whose numbers overflowed stays where it was, at rest.
    const bool sound = isSound(group, member);
    if (!sound) std::ranges::fill(body.history, 0.0f);
    if (!sound || !member.twists) body.twist = 0;
    float farthest = 0;
    for (Index index = 0; index < body.nodes.size(); ++index) {
        SoftNode& node = body.nodes[index];
        node.moved = sound ? group.shifts[member.first + index].v : Vec3{};
        node.velocity = sound ? group.velocities[member.first + index].v : Vec3{};
        node.position += toDouble(node.moved);
        node.drift += node.moved;
        farthest = max(farthest, lengthSquared(node.drift));
    }
    for (const SoftHold& hold : body.holds)
        if (!hold.body) body.nodes[hold.node].position = hold.anchor;
    body.stillTime = min(body.stillTime + group.state->deltaTime(), 1e3f);
    // Folds and coils go on creeping, as one sweep does not make them stick fast.
    const bool heaped =
        member.entangled || (member.touched && member.model->frequency == 0 && member.model->def.bending == 0);
    if (farthest > square(min(1e-3f * member.model->size, 0.004f) * (heaped ? 5.0f : 1.0f))) {
        body.stillTime = 0;
        for (SoftNode& node : body.nodes) node.drift = {};
    }
    boxSoftBody(body);
}

}  // namespace

Index partnerFor(Group& group, Index body) {
    Index& partner = group.partnerOf[body];
    if (partner == none) {
        partner = static_cast<Index>(group.partners.size());
        const bool begun = group.begun;
        group.partners.push_back(
            steadyPartner(*group.state, body, group.origin, begun ? group.elapsed : 0, begun ? group.substep : 0));
    }
    return partner;
}

void loadGroup(State& state, const GroupInput& input, Group& group) {
    group.state = &state;
    group.kernels = input.kernels;
    group.begun = false;
    group.spanCount = 0;
    [](auto&... lists) { (lists.clear(), ...); }(group.members, group.partners, group.supports, group.ties,
                                                 group.bathers, group.neighbours);
    Index nodes = 0, clusters = 0;
    for (const Index index : input.softBodies) {
        Member& member = group.members.emplace_back();
        member.body = &state.softBodies.records[index];
        member.model = member.body->model.get();
        member.first = nodes;
        member.end = nodes + member.model->nodeCount();
        member.firstCluster = std::exchange(clusters, clusters + static_cast<Index>(member.model->clusters.size()));
        nodes = member.end + 1;
    }
    for (std::vector<Vec4>* list :
         {&group.places, &group.shifts, &group.velocities, &group.accelerations, &group.grounds})
        list->assign(nodes, {});
    for (std::vector<Vec4>* list : {&group.probes, &group.forces}) list->resize(nodes);
    group.nodeBoxes.resize(nodes);
    group.clusterBoxes.resize(clusters);
    const std::vector<SoftNode>& firstNodes = group.members[0].body->nodes;
    group.origin = firstNodes[firstNodes.size() / 2].position;

    group.partnerOf.resize(state.bodies.slots.capacity(), none);
    for (const Index body : input.bodies) {
        group.partnerOf[body] = static_cast<Index>(group.partners.size());
        group.partners.push_back(yieldingPartner(state, input.drives, body, group.origin, group.supports));
    }
    for (Member& member : group.members) {
        noteTouches(group, member);
        loadNodes(group, member, input.fieldPull);
        loadHolds(group, member);
        dampNodes(group, member);
        if (member.body->wind) addWind(group, member);
        findBathers(group, member, *input.baths);
    }
    group.starts = group.aheads = group.shifts;
}

void storeGroup(Group& group) {
    for (const Member& member : group.members) {
        for (Index index = member.firstTie; index < member.endTie; ++index)
            addTouch(*member.body, group.state->bodies.id(group.partners[group.ties[index].partner].body),
                     group.ties[index].push / (group.substep * group.state->deltaTime()));
        std::erase_if(member.body->touches,
                      [](const SoftTouch& touch) { return !(lengthSquared(toDouble(touch.force)) < 1e70); });
        storeNodes(group, member);
    }
    for (const Partner& partner : group.partners) group.partnerOf[partner.body] = none;
}

}  // namespace hazumi::soft
