#include "pipeline/islands/effort.hpp"

#include <algorithm>
#include <bit>

#include "pipeline/islands/demand.hpp"
#include "solver/softness.hpp"

namespace hazumi {
namespace {

// The ceilings, in contacts times substeps. A pile of 3,000 boxes takes about 40,000 in a plain step. A joint's gap
// shows more than a contact's sag, so it may cost more. Above `fullSize` both shrink, so that one coin in a large pile
// cannot make all of it dear.
constexpr float contactBudget = 32'000, jointBudget = 100'000;
constexpr float fullSize = 400;      // contacts
constexpr float sliceBudget = 1024;  // contacts times slices
constexpr float fewSize = 256;       // contacts; a blow spreads through islands up to this size
constexpr float blowBudget = 1024;   // contacts times those of them that are struck in one step; likewise

// An island that flipped between two stiffnesses would be pumped like a swing. So it keeps its substeps until half of
// them would have done for a while, unless they are far too many, or it tumbles and has no swing to pump.
constexpr float patience = 0.5f;  // s
constexpr float excess = 4;
constexpr std::uint8_t longSpare = 255;

// Bodies that are made in a stack all begin to fall, and their weight then runs down it as a wave. A large island has
// no other help, so it gets these substeps for its first steps, if it is not larger than this.
constexpr std::uint16_t coldStiffening = 4;
constexpr std::uint8_t coldSteps = 4;
constexpr float coldSize = 25'000;  // contacts

// 1, 2, 3, 4, 6, 8, 12 and so on: few enough tiers that their batches fill, and none far above what was wanted.
// Returns the first that is enough, or the last that is within the ceiling.
std::uint16_t roundUp(float wanted, float ceiling) {
    unsigned level = 1;
    for (unsigned next = 2; static_cast<float>(level) < wanted && static_cast<float>(next) <= ceiling;
         next += std::bit_floor(next) / 2)
        level = next;
    return static_cast<std::uint16_t>(level);
}

// The most substeps that an island may have, in times the world's.
float ceilingOf(float budget, float size, int leastSubsteps) {
    return min(budget * min(fullSize / size, 1.0f) / (size * static_cast<float>(leastSubsteps)), float{maxStiffening});
}

// Of the body that had most, for the shortest time too much.
Effort lastEffort(const Bodies& bodies, std::span<const Index> members) {
    Effort most = bodies.efforts[members[0]];
    for (const Index body : members)
        if (const Effort& own = bodies.efforts[body];
            std::pair(own.wanted, most.spareSteps) > std::pair(most.wanted, own.spareSteps))
            most = own;
    return most;
}

Effort::Company companyOf(const Demand& demand, const Islands::Island& island) {
    if (island.bodies.count == 1) return Effort::Alone;
    return island.size <= fewSize && demand.meetings * island.size <= blowBudget ? Effort::Few : Effort::Crowd;
}

Effort effortFor(const State& state, const Demand& demand, const Islands::Island& island, const Effort& last) {
    Effort effort{.company = companyOf(demand, island), .newcomer = 0};
    const float step = state.deltaTime();
    while (effort.slices < maxSlices && demand.sliceRate * step > effort.slices &&
           island.size * 2 * effort.slices <= sliceBudget)
        effort.slices *= 2;

    const int least = state.settings.substeps;
    const float forContacts = ceilingOf(contactBudget, island.size, least);
    const float ceiling = island.joints.count > 0 ? ceilingOf(jointBudget, island.size, least) : forContacts;
    const float perRate = step / static_cast<float>(least);
    const bool plainWillDo = demand.ofContacts * square(perRate) <= 1;
    const float ofContacts = demand.ofContacts / (plainWillDo ? 1 : dampedShare);
    const float needed =
        max(min(sqrt(ofContacts) * perRate, forContacts), min(sqrt(demand.ofJoints) * perRate, ceiling));

    float wanted = max(needed, min(float(last.wanted), (demand.tumbles() ? 1 : excess) * needed));
    if (needed < 0.45f * last.wanted) effort.spareSteps = std::min<std::uint8_t>(last.spareSteps, longSpare - 1) + 1;
    if (effort.spareSteps == longSpare || effort.spareSteps * step > patience) wanted = min(wanted, 1.5f * needed);
    if (demand.isGuess()) effort.spareSteps = longSpare;
    effort.wanted = roundUp(max(wanted, last.wanted / 3.0f), ceiling);
    effort.stiffening = roundUp(static_cast<float>(effort.wanted) / effort.slices, maxStiffening);
    return effort;
}

// For a body that touches nothing, or whose island is too large to be worth a look.
Effort plainEffort(const Islands::Island& island, const Effort& last) {
    if (island.size == 0) return {.newcomer = 0};
    if (2 * island.newcomers <= island.bodies.count || island.size > coldSize)
        return {.company = Effort::Crowd, .newcomer = 0};
    const bool staysNew = last.newcomer > 0 && last.newcomer < coldSteps;
    return {.stiffening = coldStiffening,
            .company = Effort::Crowd,
            .newcomer = static_cast<std::uint8_t>(staysNew ? last.newcomer + 1 : 0)};
}

}  // namespace

bool isPossible(const Effort& effort) {
    return effort.stiffening >= 1 && effort.stiffening <= maxStiffening && std::has_single_bit(effort.slices) &&
           effort.slices <= maxSlices && effort.company <= Effort::Crowd;
}

void EffortPlanner::planIsland(State& state, std::span<const Drive> drives, const AwakeJoints& joints,
                               const Range& range, const Islands::Island& island) {
    const std::span<const Index> members = islands_.bodiesOf(island);
    Demand demand(state, drives, members, island.size);
    for (const Index joint : islands_.jointsOf(island)) demand.addJoint(state.joints[joint], joints.plan.inTree(joint));
    demand.foreseeSnap();
    for (const Link& link : islands_.contactsOf(island)) {
        islands_.prefetchAfter(state.pairs, link);
        if (demand.addContact(link, 2 * island.size <= sliceBudget) && island.size <= fewSize)
            foundLively_.add(range, state.pairs.contacts[link.item].pair);
    }

    const Effort effort = effortFor(state, demand, island, lastEffort(state.bodies, members));
    for (const Index body : members) state.bodies.efforts[body] = effort;
}

void EffortPlanner::plan(State& state, std::span<const Drive> drives, const AwakeJoints& joints, Array<Index>& lively) {
    Bodies& bodies = state.bodies;
    // The size at which the ceiling leaves no room to double the substeps.
    const float maxSize = sqrt(jointBudget * fullSize / static_cast<float>(2 * state.settings.substeps));
    islands_.find(state, joints, maxSize);
    for (const Index body : bodies.awake)
        if (const Islands::Island& island = islands_.around(body); island.size == 0 || island.size > maxSize)
            bodies.efforts[body] = plainEffort(island, bodies.efforts[body]);

    const std::span<const Islands::Island> islands = islands_.listed();
    workers_.parallelFor(static_cast<Index>(islands.size()), 8, [&](Range range) {
        for (const Islands::Island& island : partOf(islands, range)) planIsland(state, drives, joints, range, island);
    });
    foundLively_.drainInto(lively);

    sliced_.clear();
    for (int count = 2; count <= maxSlices; count *= 2) {
        for (const Islands::Island& island : islands)
            if (const std::span<const Index> members = islands_.bodiesOf(island);
                bodies.efforts[members[0]].slices == count)
                sliced_.insert(sliced_.end(), members.begin(), members.end());
        ends_[count] = sliced_.count();
    }
}

std::span<const Index> EffortPlanner::slicedInto(int count) const {
    return std::span(sliced_).subspan(ends_[count / 2], ends_[count] - ends_[count / 2]);
}

}  // namespace hazumi
