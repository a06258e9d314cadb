#include "world/waking.hpp"

#include <algorithm>

#include "world/contacts.hpp"

namespace hazumi {
namespace {

void enlistIsland(State& state, Index first) {
    for (Index body = first; state.bodies.isAsleep(body);) {
        const Index next = state.bodies[body].nextInIsland;
        state.bodies.enlistAwake(body);
        if (state.joints.holds(body)) state.joints.rearranged.raise();
        state.comingEvents.wokeUp.push_back(state.bodies.id(body));
        body = next;
    }
}

void wakeSoftBodiesNear(State& state, Index body) {
    for (SoftBody& soft : state.softBodies.records) {
        if (!soft.asleep) continue;
        const auto isTied = [&](const SoftHold& hold) { return hold.body == state.bodies.id(body); };
        if ((state.bodies.forms[body].present && overlap(state.broadPhase.box(body), soft.box)) ||
            std::ranges::any_of(soft.holds, isTied))
            soft.wake();
    }
}

}  // namespace

void wakeIsland(State& state, Index body) {
    Bodies& bodies = state.bodies;
    if (!bodies.isAsleep(body)) return;
    const Index first = bodies.awake.count();
    enlistIsland(state, body);
    for (Index i = first; i < bodies.awake.count(); ++i) {
        const Index woken = bodies.awake[i];
        forEachNeighbour(state, woken, [&](Index other) {
            if (bodies.isDynamic(other)) enlistIsland(state, other);  // those that rest on a kinematic body
        });
        state.pairs.forEachOf(bodies, woken, [&](Index pair) {
            state.pairs.watch(pair);
            activateContacts(state, pair);
        });
    }
}

void disturb(State& state, Index body) {
    wakeIsland(state, body);
    state.bodies[body].stillTime = 0;
    wakeFieldRange(state, body);
    forEachNeighbour(state, body, [&](Index other) {
        if (!state.bodies.isDynamic(other)) return;
        wakeIsland(state, other);
        state.bodies[other].stillTime = 0;
    });
    state.pairs.forEachOf(state.bodies, body, [&](Index index) {
        Pair& pair = state.pairs[index];
        pair.senseDue = true;
        state.pairs.watch(index);
        if (pair.watchIndex != none) state.pairs.watches[pair.watchIndex].slack = -1;
    });
}

void wakeFieldRange(State& state, Index carrier) {
    wakeSoftBodiesNear(state, carrier);
    const bool hasFluid = state.fluids.of(carrier) != nullptr;
    if (hasFluid && state.geometryOf(carrier).pieces.empty())
        for (Index body = 0; body < state.bodies.slots.capacity(); ++body)
            if (state.bodies.isDynamic(body)) wakeIsland(state, body);
    if (!(state.bodies.specs[carrier].hasFields || hasFluid) || !state.bodies.forms[carrier].present) return;
    // By index, since the order of waking must not depend on the shape of the broad phase's trees.
    const Aabb& range = state.broadPhase.box(carrier);
    Array<Index> sleepers(state.memory);
    state.broadPhase.forEachOverlap(range, [&](Index body) {
        if (state.bodies.isAsleep(body) && state.bodies.isDynamic(body)) sleepers.push_back(body);
    });
    std::sort(sleepers.begin(), sleepers.end());
    for (const Index body : sleepers) wakeIsland(state, body);
}

}  // namespace hazumi
