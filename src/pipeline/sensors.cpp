// Sensors: which bodies are in them, and which came or went in this step.

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "pipeline/step.hpp"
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

// The corner of a body's path at or before a time, or the first after it.
Waypoint cornerOf(const Simulation& sim, Index body, float time, bool after) {
    const Body& record = sim.bodies[body];
    Waypoint corner = after ? Waypoint{body, sim.deltaTime(), record.center, sim.bodies.poses[body].rotation}
                            : Waypoint{body, 0, record.previousCenter, record.previousRotation};
    for (const Waypoint& waypoint : waypointsOf(sim, body)) {
        if (after ? waypoint.time > time && waypoint.time < corner.time : waypoint.time <= time) corner = waypoint;
    }
    return corner;
}

/// The straight stretch of its path that a body was on at some time, and when that ended.
struct Leg {
    Collider collider;
    float end;
};

Leg legOf(const Simulation& sim, Index body, float time, const Position& origin) {
    const Waypoint from = cornerOf(sim, body, time, false), to = cornerOf(sim, body, time, true);
    Collider collider = sim.colliderOf(body, {});
    const float rate = inverseOrZero(to.time - from.time);
    collider.velocity = toFloat(to.center - from.center) * rate;
    collider.angularVelocity = turnOf(to.rotation * inverse(from.rotation)) * rate;
    collider.pose = {toFloat(from.center - origin) - collider.velocity * from.time,
                     rotationBy(collider.angularVelocity * -from.time) * from.rotation};
    return {collider, to.time};
}

// A visitor enters if it overlapped at any time in the step, so that none slips through unseen. It stays only if
// it overlaps at the end.
void lookForVisitor(Simulation& sim, const Range& range, Index sensor, Index visitor, bool due) {
    if (!sim.bodies.forms[sensor].senses || !sim.bodies.forms[visitor].solid) return;
    const SensorEvent key{sim.bodies.id(sensor), 0, sim.bodies.id(visitor)};
    const auto [first, last] = std::equal_range(sim.sensorOverlaps.begin(), sim.sensorOverlaps.end(), key, pairBefore);
    if (!due)
        return void(std::for_each(first, last, [&](const SensorEvent& kept) { sim.foundOverlaps.add(range, kept); }));

    WorkerScratch& scratch = sim.scratchOf(range);
    Array<Index>& parts = scratch.indices;
    const bool allParts = sim.bodies.specs[sensor].sensor;
    const Position& origin = sim.bodies[visitor].center;
    parts.clear();
    for (float time = 0; time < sim.deltaTime();) {
        const Leg a = legOf(sim, sensor, time, origin), b = legOf(sim, visitor, time, origin);
        sense(a.collider, allParts, b.collider, time, min(a.end, b.end), scratch.collision, parts);
        time = min(a.end, b.end);
    }
    std::erase_if(parts, [&, begin = first, end = last](Index part) {
        return std::any_of(begin, end, [&](const SensorEvent& known) { return known.part == part; });
    });
    if (first != last)
        sense(sim.colliderFrom(sensor, origin), allParts, sim.colliderFrom(visitor, origin), 0, 0, scratch.collision,
              parts);
    for (const Index part : parts) sim.foundOverlaps.add(range, {key.sensor, part, key.visitor});
}

}  // namespace

void senseVisitors(Simulation& sim) {
    sim.workers.parallelFor(sim.pairs.sensing.count(), 32, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) {
            Pair& pair = sim.pairs[sim.pairs.sensing[i]];
            const auto [a, b] = pair.body;
            const bool due = std::exchange(pair.senseDue, false) || sim.bodies.isAwake(a) || sim.bodies.isAwake(b);
            lookForVisitor(sim, range, a, b, due);
            lookForVisitor(sim, range, b, a, due);
            if (due && pair.firstContact == none && !overlap(sim.broadPhase.box(a), sim.broadPhase.box(b)))
                sim.foundPairs.add(range, sim.pairs.sensing[i]);
        }
    });
    sim.foundPairs.drain([&](Index pair) { removePair(sim, pair); });

    Array<SensorEvent>&now = sim.overlaps, &then = sim.sensorOverlaps;
    now.clear();
    sim.foundOverlaps.drainInto(now);
    shellSort(std::span(now), before);
    now.erase(std::unique(now.begin(), now.end()), now.end());
    Events& events = sim.comingEvents;
    std::set_difference(now.begin(), now.end(), then.begin(), then.end(), std::back_inserter(events.sensorEnters),
                        before);
    std::set_difference(then.begin(), then.end(), now.begin(), now.end(), std::back_inserter(events.sensorLeaves),
                        before);
    then.swap(now);
}

}  // namespace hazumi
