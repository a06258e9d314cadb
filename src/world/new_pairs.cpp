// From the broad phase's new overlaps to pairs.

#include <algorithm>

#include "base/hash.hpp"
#include "world/contacts.hpp"
#include "world/step.hpp"

namespace hazumi {
namespace {

bool maySense(const State& state, Index a, Index b) {
    const Form &formA = state.bodies.forms[a], &formB = state.bodies.forms[b];
    return ((formA.senses && formB.solid) || (formB.senses && formA.solid)) && mayMeet(state, a, b);
}

// Keeps the overlaps that need a pair. One is dropped only some time after its boxes have parted, so it may still be
// there: the body with fewer pairs is searched for it.
void sortOutOverlaps(Simulation& sim, const Range& range) {
    Array<Index>&searched = sim.deskOf(range).indices, &sought = sim.deskOf(range).moreIndices;
    searched.clear();
    sought.clear();
    for (auto [a, b] : partOf(sim.proxyPairs, range)) {
        if (!mayCollide(sim, a, b) && !maySense(sim, a, b)) continue;
        if (sim.bodies[b].pairCount < sim.bodies[a].pairCount) std::swap(a, b);
        searched.push_back(a);
        sought.push_back(b);
    }
    sim.pairs.forEachOfEach(sim.bodies, searched, [&](std::size_t i, Index pair) {
        if (sim.pairs[pair].other(searched[i]) == sought[i]) sought[i] = none;
    });
    for (Index i = 0; i < sought.count(); ++i)
        if (sought[i] != none)
            sim.foundProxyPairs.add(range, {std::min(searched[i], sought[i]), std::max(searched[i], sought[i])});
}

// Copies made on one spot have no line along which to part. Were they all given the same one, a thousand would need a
// kilometre of it, and shoot off. So each is moved by a hair, in a direction of its own.
void partTwins(Bodies& bodies, Index a, Index b) {
    const Form& form = bodies.forms[b];
    if (bodies[a].center != bodies[b].center || bodies.forms[a].geometry != form.geometry ||
        bodies.stances[a].rotation != bodies.stances[b].rotation || !bodies.isDynamic(a) || !bodies.isDynamic(b))
        return;
    Hasher hasher;
    hasher.add(b);
    const auto part = [&](int shift) { return static_cast<float>(hasher.value() >> shift & 0xffff) / 32768 - 1; };
    const Vec3 hair = Vec3{part(0), part(16), part(32)} * (0.001f * form.core);
    bodies.place(b, bodies[b].center + toDouble(unlocked(hair, bodies[b].locks.position)), bodies.stances[b].rotation);
}

}  // namespace

bool mayMeet(const State& state, Index a, Index b) {
    const Form &formA = state.bodies.forms[a], &formB = state.bodies.forms[b];
    if (!formA.ownFilters && !formB.ownFilters && !accept(formA.filter, formB.filter)) return false;
    return !(formA.ignoresSome && formB.ignoresSome &&
             std::binary_search(state.ignoredPairs.begin(), state.ignoredPairs.end(), pairKey(a, b)));
}

bool mayCollide(const State& state, Index a, Index b) {
    const Bodies& bodies = state.bodies;
    return bodies.forms[a].solid && bodies.forms[b].solid && (bodies.isDynamic(a) || bodies.isDynamic(b)) &&
           !state.characters.standsOn(a, bodies.id(b)) && !state.characters.standsOn(b, bodies.id(a)) &&
           mayMeet(state, a, b) && !state.joints.separates(a, b);
}

void pairAnew(State& state, Index a, Index b) {
    const Bodies& bodies = state.bodies;
    if (!bodies.forms[a].present || !bodies.forms[b].present) return;
    const bool solid = mayCollide(state, a, b);
    const bool senses =
        maySense(state, a, b) && (bodies.forms[a].motion != Motion::Fixed || bodies.forms[b].motion != Motion::Fixed);
    if (const Index pair = state.pairs.find(bodies, a, b); pair != none) {
        if (state.pairs[pair].solid == solid && (state.pairs[pair].sensingIndex != none) == senses) return;
        for (const Index body : {a, b})
            if (bodies.isDynamic(body)) disturb(state, body);
        removePair(state, pair);
    }
    // Also if their boxes are apart for now: they may meet again before the broad phase has noticed.
    if (solid || senses) state.pairs.add(state.bodies, std::min(a, b), std::max(a, b), solid, senses);
}

void findNewPairs(Simulation& sim) {
    sim.broadPhase.findNewPairs(sim.boxChanges, sim.workers, sim.proxyPairs);
    sim.boxChanges.clear();

    sim.workers.parallelFor(sim.proxyPairs.count(), 64, [&](Range range) { sortOutOverlaps(sim, range); });
    sim.foundProxyPairs.drain([&](const ProxyPair& found) {
        const bool solid = mayCollide(sim, found.a, found.b);
        if (solid) partTwins(sim.bodies, found.a, found.b);
        sim.pairs.add(sim.bodies, found.a, found.b, solid, maySense(sim, found.a, found.b));
    });
}

}  // namespace hazumi
