#include "pipeline/detection/contact_rules.hpp"

#include <algorithm>

#include "hazumi/limits.hpp"

namespace hazumi {
namespace {

// A character has found its own way round the level, over the edges of stairs too, and its body takes the straight line
// to the end of that. So what that line comes up to must not stop it, even if a load draws it a little aside. All else
// holds it against whatever pushes it.
bool liesOnItsWay(const State& state, const ContactRecord& contact, float end) {
    const Bodies& bodies = state.bodies;
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    const auto isLoose = [&](Index body) { return bodies.isDynamic(body) && !bodies.forms[body].walks; };
    if (isLoose(a) || isLoose(b)) return false;
    const auto planned = [&](Index body, Vec3 arm) {
        if (bodies.forms[body].walks) return state.characters.records[state.characters.ownerOf(body)].planned;
        return bodies.velocity(body).linear + cross(bodies.velocity(body).angular, arm);
    };
    const ContactFrame<float> frame = frameOf(contact, bodies, a, b);
    return std::ranges::any_of(std::span(contact.points, contact.pointCount), [&](const ContactPoint<float>& point) {
        const TouchPoint<float> touch = frame.locate(point.position);
        const float closing = dot(planned(a, touch.armA) - planned(b, touch.armB), frame.normal) * (end - frame.time);
        return closing > max(touch.separation, 0.0f) / 2 + 1e-5f;  // m; less is rounding
    });
}

PendingContact pendingOf(const State& state, const ContactRecord& contact) {
    const Bodies& bodies = state.bodies;
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    const ContactFrame<float> frame = frameOf(contact, bodies, a, b);
    const Vec3 armB = centerOfPressure(contact, frame), armA = frame.centers + armB;
    const Velocity<float>&first = bodies.velocity(a), &second = bodies.velocity(b);
    const Vec3 closing = first.linear + cross(first.angular, armA) - second.linear - cross(second.angular, armB);
    return {.a = state.featureOf(a, contact.leafA),
            .b = state.featureOf(b, contact.leafB),
            .point = bodies[b].center + toDouble(second.linear * (frame.time - bodies.poses[b].clock) + armB),
            .normal = frame.normal,
            .separation = leastSeparation(contact, frame),
            .speed = dot(closing, frame.normal),
            .staticFriction = contact.grip.staticFriction,
            .dynamicFriction = contact.grip.dynamicFriction,
            .restitution = contact.restitution,
            .surfaceVelocity = contact.extras.surfaceVelocity};
}

// A hook has no way to be told of an error, so a value that a material could not have is ignored.
bool askHook(const State& state, const ContactHooks& hooks, ContactRecord& contact) {
    PendingContact pending = pendingOf(state, contact);
    hooks.changeContact(pending);
    const auto take = [](float& field, float value, float most) {
        field = value >= 0 && value <= most ? value : field;
    };
    take(contact.grip.staticFriction, pending.staticFriction, 1e6f);
    take(contact.grip.dynamicFriction, pending.dynamicFriction, 1e6f);
    take(contact.restitution, pending.restitution, 100);
    if (length(pending.surfaceVelocity) <= limits::speed) contact.extras.surfaceVelocity = pending.surfaceVelocity;
    return pending.enabled;
}

}  // namespace

float ruleContacts(State& state, const ContactHooks& hooks, Array<ContactRecord>& contacts, Index first, float end) {
    if (first == contacts.count()) return 0;
    const auto [a, b] = state.pairs[contacts[first].pair].body;
    const bool hooked =
        ((state.bodies.forms[a].filter.layers | state.bodies.forms[b].filter.layers) & hooks.layers) != 0;
    const bool collides = !hooked || !hooks.filterPair || hooks.filterPair(state.bodies.id(a), state.bodies.id(b));
    bool waived = false;
    float restitution = 0;
    Index kept = first;
    for (Index i = first; i < contacts.count(); ++i) {
        ContactRecord contact = contacts[i];
        const bool enabled = collides && (!hooked || !hooks.changeContact || askHook(state, hooks, contact));
        waived = waived || !enabled;
        if (!enabled || liesOnItsWay(state, contact, end)) continue;
        restitution = max(restitution, contact.restitution);
        contacts[kept++] = contact;
    }
    contacts.resize(kept);

    Array<std::uint64_t>& list = state.waivedPairs;
    const auto place = std::ranges::lower_bound(list, pairKey(a, b));
    if (waived && (place == list.end() || *place != pairKey(a, b))) list.insert(place, pairKey(a, b));
    return restitution;
}

}  // namespace hazumi
