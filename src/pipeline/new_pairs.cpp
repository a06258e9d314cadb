// From the broad phase's new overlaps to pairs.

#include <algorithm>

#include "base/hash.hpp"
#include "pipeline/step.hpp"
#include "world/contacts.hpp"

namespace hazumi {
namespace {

// Keeps the overlaps that need a pair. One is dropped only some time after its boxes have parted, so it may still be
// there: the body with fewer pairs is searched for it.
void sortOutOverlaps(Simulation& sim, const Range& range) {
    Array<Index>&searched = sim.scratchOf(range).indices, &sought = sim.scratchOf(range).moreIndices;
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
        bodies.poses[a].rotation != bodies.poses[b].rotation || !bodies.isDynamic(a) || !bodies.isDynamic(b))
        return;
    Hasher hasher;
    hasher.add(b);
    const auto part = [&](int shift) { return static_cast<float>(hasher.value() >> shift & 0xffff) / 32768 - 1; };
    const Vec3 hair = Vec3{part(0), part(16), part(32)} * (0.001f * form.core);
    bodies.place(b, bodies[b].center + toDouble(unlocked(hair, bodies[b].locks.position)), bodies.poses[b].rotation);
}

}  // namespace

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
