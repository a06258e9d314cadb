#include "pipeline/detection/sensors.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "world/contacts.hpp"

namespace hazumi {
namespace {

auto pairRank(const SensorEvent& e) {
    return std::tuple(e.sensor.index, e.visitor.index, e.sensor.generation, e.visitor.generation);
}
bool pairBefore(const SensorEvent& a, const SensorEvent& b) { return pairRank(a) < pairRank(b); }
bool before(const SensorEvent& a, const SensorEvent& b) {
    return std::pair(pairRank(a), a.part) < std::pair(pairRank(b), b.part);
}

}  // namespace

Sensors::Sensors(Memory memory, Workers& workers)
    : workers_(workers), foundOverlaps_(memory, workers), foundParted_(memory, workers), overlaps_(memory) {
    scratches_.reserve(static_cast<std::size_t>(workers.count()));
    for (int worker = 0; worker < workers.count(); ++worker) scratches_.push_back({memory});
}

// A visitor enters if it overlapped at any time in the step, so that none slips through unseen. It stays only if
// it overlaps at the end.
void Sensors::lookForVisitor(const State& state, const Trails& trails, const Range& range, Index sensor, Index visitor,
                             bool due) {
    if (!state.bodies.forms[sensor].senses || !state.bodies.forms[visitor].solid) return;
    const SensorEvent key{state.bodies.id(sensor), 0, state.bodies.id(visitor)};
    const auto [first, last] =
        std::equal_range(state.sensorOverlaps.begin(), state.sensorOverlaps.end(), key, pairBefore);
    if (!due)
        return void(std::for_each(first, last, [&](const SensorEvent& kept) { foundOverlaps_.add(range, kept); }));

    WorkerScratch& scratch = scratches_[static_cast<std::size_t>(range.worker)];
    Array<Index>& parts = scratch.parts;
    const bool allParts = state.bodies.specs[sensor].sensor;
    const Position& origin = state.bodies[visitor].center;
    parts.clear();
    for (float time = 0; time < state.deltaTime();) {
        const Trails::Leg a = trails.legOf(state, sensor, time, origin), b = trails.legOf(state, visitor, time, origin);
        hazumi::sense(a.collider, allParts, b.collider, time, min(a.end, b.end), scratch.collision, parts);
        time = min(a.end, b.end);
    }
    std::erase_if(parts, [&, begin = first, end = last](Index part) {
        return std::any_of(begin, end, [&](const SensorEvent& known) { return known.part == part; });
    });
    if (first != last)
        hazumi::sense(state.colliderFrom(sensor, origin), allParts, state.colliderFrom(visitor, origin), 0, 0,
                      scratch.collision, parts);
    for (const Index part : parts) foundOverlaps_.add(range, {key.sensor, part, key.visitor});
}

void Sensors::sense(State& state, Trails& trails) {
    if (!state.pairs.sensing.empty()) trails.sort();
    workers_.parallelFor(state.pairs.sensing.count(), 32, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) {
            Pair& pair = state.pairs[state.pairs.sensing[i]];
            const auto [a, b] = pair.body;
            const bool due = std::exchange(pair.senseDue, false) || state.bodies.isAwake(a) || state.bodies.isAwake(b);
            lookForVisitor(state, trails, range, a, b, due);
            lookForVisitor(state, trails, range, b, a, due);
            if (due && pair.firstContact == none && !overlap(state.broadPhase.box(a), state.broadPhase.box(b)))
                foundParted_.add(range, state.pairs.sensing[i]);
        }
    });
    foundParted_.drain([&](Index pair) { removePair(state, pair); });

    Array<SensorEvent>&now = overlaps_, &then = state.sensorOverlaps;
    now.clear();
    foundOverlaps_.drainInto(now);
    shellSort(std::span(now), before);
    now.erase(std::unique(now.begin(), now.end()), now.end());
    Events& events = state.comingEvents;
    std::set_difference(now.begin(), now.end(), then.begin(), then.end(), std::back_inserter(events.sensorEnters),
                        before);
    std::set_difference(then.begin(), then.end(), now.begin(), now.end(), std::back_inserter(events.sensorLeaves),
                        before);
    then.swap(now);
    trails.clear();
}

}  // namespace hazumi
