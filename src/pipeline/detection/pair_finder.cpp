#include "pipeline/detection/pair_finder.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "dynamics/inertia.hpp"
#include "world/bounds.hpp"
#include "world/pairing.hpp"

namespace hazumi {
namespace {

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

PairFinder::PairFinder(Memory memory, Workers& workers)
    : workers_(workers), overlaps_(memory), unpaired_(memory, workers) {
    for (int worker = 0; worker < workers.count(); ++worker) searches_.push_back({memory, memory});
}

// Keeps the overlaps that need a pair. One is dropped only some time after its boxes have parted, so it may still be
// there: the body with fewer pairs is searched for it.
void PairFinder::sortOut(const State& state, const Range& range, const Range& group) {
    Search& search = searches_[static_cast<std::size_t>(range.worker)];
    Array<Index>&searched = search.searched, &sought = search.sought;
    searched.clear();
    sought.clear();
    for (auto [a, b] : partOf(overlaps_, group)) {
        if (!mayCollide(state, a, b) && !maySense(state, a, b)) continue;
        if (state.bodies[b].pairCount < state.bodies[a].pairCount) std::swap(a, b);
        searched.push_back(a);
        sought.push_back(b);
    }
    state.pairs.forEachOfEach(state.bodies, searched, [&](std::size_t i, Index pair) {
        if (state.pairs[pair].other(searched[i]) == sought[i]) sought[i] = none;
    });
    for (Index i = 0; i < sought.count(); ++i)
        if (sought[i] != none)
            unpaired_.add(range, {std::min(searched[i], sought[i]), std::max(searched[i], sought[i])});
}

void PairFinder::find(State& state, Array<BoxChange>& changes) {
    state.broadPhase.findNewPairs(changes, workers_, overlaps_);
    changes.clear();

    workers_.parallelFor(overlaps_.count(), 64, [&](Range range) {
        inGroups(range, 256, [&](Range group) { sortOut(state, range, group); });
    });
    unpaired_.drain([&](const ProxyPair& found) {
        const bool solid = mayCollide(state, found.a, found.b);
        if (solid) partTwins(state.bodies, found.a, found.b);
        state.pairs.add(state.bodies, found.a, found.b, solid, maySense(state, found.a, found.b));
    });
}

void coverPaths(const State& state, std::span<const Index> bodies, Array<BoxChange>& changes) {
    for (const Index body : bodies) {
        if (!state.bodies.forms[body].present) continue;
        const Aabb &box = state.broadPhase.box(body), needed = sweptBox(state, body);
        if (!encloses(box, needed)) changes.push_back({body, merged(box, needed)});
    }
}

}  // namespace hazumi
