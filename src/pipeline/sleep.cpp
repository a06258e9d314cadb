// Sleep. An island is a set of dynamic bodies that reach each other through contacts or joints. When all of one
// have been still for a while, it leaves every list that a step walks, and costs nothing until something wakes it.
// Islands are not kept up while awake: they are searched for now and then, among the bodies that are still.

#include "pipeline/step.hpp"
#include "world/bounds.hpp"
#include "world/contacts.hpp"

namespace hazumi {
namespace {

constexpr float timeToSleep = 0.5f;  // s
constexpr std::uint64_t stepsBetweenSearches = 8;

// Lists the island of `seed`, and returns whether all of it is still. It gives up at the first body that is not,
// or that an earlier search of this step (which gave up) had reached.
bool gatherIsland(Simulation& sim, Index seed, std::uint64_t firstSearch, Array<Index>& island) {
    const std::uint64_t search = ++sim.islandSearches;
    island.assign(1, seed);
    sim.islandMarks[seed] = search;
    if (!sim.bodies.isDynamic(seed)) return true;  // a kinematic body is an island of its own

    bool still = true;
    for (Index i = 0; i < island.count() && still; ++i)
        forEachNeighbour(sim, island[i], [&](Index other) {
            if (!sim.bodies.isAwake(other) || sim.islandMarks[other] == search) return;
            if (!sim.bodies.isDynamic(other) || sim.bodies[other].stillTime < timeToSleep ||
                sim.islandMarks[other] >= firstSearch) {
                still = false;
                return;
            }
            sim.islandMarks[other] = search;
            island.push_back(other);
        });
    return still;
}

void putToSleep(State& state, const Array<Index>& island) {
    Bodies& bodies = state.bodies;
    for (Index i = 0; i < island.count(); ++i) {
        const Index body = island[i];
        bodies.delistAwake(body);
        if (state.joints.holds(body)) state.joints.rearranged.raise();
        bodies[body].nextInIsland = island[(i + 1) % island.count()];
        bodies[body].previousCenter = bodies[body].center;
        bodies[body].previousRotation = bodies.poses[body].rotation;
        bodies.velocity(body).linear = bodies.velocity(body).angular = {};
        bodies.travels[body] = {};
        state.comingEvents.fellAsleep.push_back(bodies.id(body));
    }
    for (const Index body : island)
        state.pairs.forEachOf(bodies, body, [&](Index pair) {
            if (bodies.isAwake(state.pairs[pair].other(body))) return;
            state.pairs.unwatch(pair);
            deactivateContacts(state, pair);
        });
}

}  // namespace

void sleepQuietIslands(Simulation& sim) {
    if (!sim.settings.sleep || sim.clock.steps % stepsBetweenSearches != 0) return;
    sim.islandMarks.resize(sim.bodies.slots.capacity());
    const std::uint64_t firstSearch = sim.islandSearches + 1;

    Array<Index>&seeds = sim.bodyList, &island = sim.pairList;
    seeds.clear();
    for (const Index body : sim.bodies.awake)
        if (sim.bodies[body].stillTime >= timeToSleep) seeds.push_back(body);
    for (const Index seed : seeds)
        if (sim.islandMarks[seed] < firstSearch && gatherIsland(sim, seed, firstSearch, island))
            putToSleep(sim, island);
}

}  // namespace hazumi
