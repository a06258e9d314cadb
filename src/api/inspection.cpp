// The World's read-only views: contacts, the hash, sums and debug geometry.

#include "api/naming.hpp"
#include "base/checks.hpp"
#include "base/hash.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "soft/model.hpp"
#include "solver/contacts/contact_laws.hpp"
#include "world/contacts.hpp"
#include "world/joint_setup.hpp"

namespace hazumi {
namespace {

// As its incident body sees it.
Contact viewOf(const State& state, const ContactRecord& contact, const ContactFrame<float>& frame) {
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    return {.self = state.featureOf(b, contact.leafB),
            .other = state.featureOf(a, contact.leafA),
            .point = state.bodies[b].center + toDouble(centerOfPressure(contact, frame)),
            .normal = frame.normal,
            .separation = leastSeparation(contact, frame),
            .normalForce = contact.normalForce(),
            .frictionForce = contact.grip.frictionForce,
            .sliding = contact.grip.slip > slipToSlide,
            .selfMaterial = tagOf(state, b, contact.leafB),
            .otherMaterial = tagOf(state, a, contact.leafA)};
}

template <class Visit>
void forEachTouching(const State& state, Index pair, const Visit& visit) {
    state.pairs.forEachContact(pair, [&](Index index) {
        const ContactRecord& contact = state.pairs.contacts[index];
        if (contact.grip.touching > 0)
            visit(contact, frameNow(contact, state.bodies, state.pairs.bodyA(contact), state.pairs.bodyB(contact)));
    });
}

void addContactPoints(const State& state, Index pair, std::vector<Contact>& points) {
    forEachTouching(state, pair, [&](const ContactRecord& contact, const ContactFrame<float>& frame) {
        const Contact whole = viewOf(state, contact, frame);
        for (int i = 0; i < contact.pointCount; ++i) {
            const TouchPoint<float> touch = frame.locate(contact.points[i].position);
            if (contact.points[i].force == 0 && touch.separation > max(whole.separation, 0.0f) + 0.001f) continue;
            Contact point = whole;
            point.point = state.bodies[whole.self.body.index].center + toDouble(touch.armB);
            point.separation = touch.separation;
            point.normalForce = contact.points[i].force;
            point.frictionForce *= point.normalForce * inverseOrZero(whole.normalForce);
            points.push_back(point);
        }
    });
}

void addBoxes(const State& state, std::vector<DebugBody>& boxes) {
    const Bodies& bodies = state.bodies;
    std::vector<Index> islands(bodies.slots.capacity());
    for (Index body = 0; body < bodies.slots.capacity(); ++body) {
        if (!bodies.slots.used(body) || !bodies.forms[body].present) continue;
        for (Index member = body; member != none && islands[member] == 0 && bodies.isAsleep(member);
             member = bodies[member].nextInIsland)
            islands[member] = body + 1;
        const Aabb& box = state.broadPhase.box(body);
        boxes.push_back({bodies.id(body), toDouble(box.low), toDouble(box.high), bodies[body].center, islands[body]});
    }
}

void addJointLines(const State& state, std::vector<DebugLine>& lines) {
    for (Index joint = 0; joint < state.joints.slots.capacity(); ++joint) {
        if (!state.joints.slots.used(joint)) continue;
        const JointState now = jointState(state, joint);
        const auto [a, b] = state.joints[joint].body;
        lines.push_back({state.bodies[a].center, now.anchorA});
        lines.push_back({now.anchorA, now.anchorB});
        if (b != none) lines.push_back({now.anchorB, state.bodies[b].center});
    }
}

DebugField viewOf(const State& state, const CarriedField& carried) {
    const Pose pose = state.bodies.originPose(carried.body);
    const Vec3 center = state.geometryOf(carried.body).mass.center * state.bodies.forms[carried.body].scale;
    return {state.bodies.id(carried.body), pose.position + toDouble(rotate(pose.rotation, center)),
            rotate(pose.rotation, normalized(carried.field.direction.value_or(Vec3{}), {})), carried.field.strength};
}

}  // namespace

Result<std::vector<Contact>> World::contacts(BodyId body) const {
    const StrictFloats strict;
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    std::vector<Contact> result;
    sim_->pairs.forEachOf(sim_->bodies, body.index, [&](Index pair) {
        forEachTouching(*sim_, pair, [&](const ContactRecord& record, const ContactFrame<float>& frame) {
            Contact& contact = result.emplace_back(viewOf(*sim_, record, frame));
            if (contact.self.body == body) return;
            std::swap(contact.self, contact.other);
            std::swap(contact.selfMaterial, contact.otherMaterial);
            contact.normal = -contact.normal;
            contact.frictionForce = -contact.frictionForce;
        });
    });
    return result;
}

std::uint64_t World::hash() const {
    const Bodies& all = sim_->bodies;
    Hasher hasher;
    const auto add = [&](const auto& v) {
        for (const auto number : {v.x, v.y, v.z}) hasher.add(number);
    };
    for (Index body = 0; body < all.slots.capacity(); ++body) {
        if (!all.slots.used(body)) continue;
        add(all[body].center);
        add(all.poses[body].rotation);
        hasher.add(all.poses[body].rotation.w);
        add(all.velocity(body).linear);
        add(all.velocity(body).angular);
    }
    for (const SoftBody& soft : sim_->softBodies.records)
        for (const SoftNode& node : soft.nodes) {
            add(node.position);
            add(node.velocity);
        }
    return hasher.value();
}

Statistics World::statistics() const {
    return {.bodies = sim_->bodies.slots.count(),
            .awakeBodies = sim_->bodies.awake.count(),
            .pairs = sim_->pairs.pool.count(),
            .contacts = sim_->pairs.contacts.count(),
            .joints = sim_->joints.slots.count(),
            .times = sim_->times};
}

Totals World::totals() const {
    const Bodies& all = sim_->bodies;
    Totals totals;
    for (Index index = 0; index < all.slots.capacity(); ++index) {
        const Body& body = all[index];
        if (!all.slots.used(index) || !all.isDynamic(index) || !all.forms[index].enabled || body.mass == infinity)
            continue;
        const Velocity<float>& velocity = all.velocity(index);
        const Quat frame = all.poses[index].rotation * body.principalAxes;
        Vec3 moments = body.moments;
        for (float* moment : {&moments.x, &moments.y, &moments.z}) *moment = *moment < infinity ? *moment : 0;
        const Vec3d spinMomentum = toDouble(rotate(frame, scaled(moments, unrotate(frame, velocity.angular))));
        const Vec3d momentum = toDouble(velocity.linear) * body.mass;

        totals.kineticEnergy +=
            (dot(momentum, toDouble(velocity.linear)) + dot(spinMomentum, toDouble(velocity.angular))) / 2;
        totals.potentialEnergy -= dot(toDouble(sim_->settings.gravity), body.center) * body.mass * body.gravityScale;
        totals.momentum += momentum;
        totals.angularMomentum += cross(body.center, momentum) + spinMomentum;
    }
    for (const SoftBody& soft : sim_->softBodies.records)
        for (std::size_t i = 0; i < soft.nodes.size(); ++i) {
            const SoftNode& node = soft.nodes[i];
            const Vec3d momentum = toDouble(node.velocity) * soft.model->masses[i];
            totals.kineticEnergy += dot(momentum, toDouble(node.velocity)) / 2;
            totals.potentialEnergy -= dot(toDouble(sim_->settings.gravity), node.position) * soft.model->masses[i];
            totals.momentum += momentum;
            totals.angularMomentum += cross(node.position, momentum);
        }
    return totals;
}

void World::debugGeometry(DebugGeometry& geometry) const {
    const State& state = *sim_;
    [](auto&... lists) { (lists.clear(), ...); }(geometry.bodies, geometry.pairs, geometry.contacts, geometry.joints,
                                                 geometry.fields);
    addBoxes(state, geometry.bodies);
    addJointLines(state, geometry.joints);
    for (Index index = 0; index < state.pairs.pool.items.count(); ++index) {
        const auto [a, b] = state.pairs[index].body;
        if (a == none || !overlap(state.broadPhase.box(a), state.broadPhase.box(b))) continue;
        geometry.pairs.push_back({state.bodies[a].center, state.bodies[b].center});
        addContactPoints(state, index, geometry.contacts);
    }
    for (const CarriedField& carried : state.fields)
        if (state.bodies.forms[carried.body].present) geometry.fields.push_back(viewOf(state, carried));
}

}  // namespace hazumi
