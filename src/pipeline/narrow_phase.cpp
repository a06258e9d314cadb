// The narrow phase: keeps each pair's contacts true to where its bodies are and where they are going.
//
// Workers collide pairs and rewrite contacts in place. What changes the shape of the world's lists, such as a new
// contact, they leave as a PairUpdate; those are then made by one thread, in a fixed order.

#include <algorithm>

#include "pipeline/forecast.hpp"
#include "pipeline/step.hpp"
#include "world/contacts.hpp"

namespace hazumi {
namespace {

// A one-way body holds what arrives on its solid side, and goes on holding what it already does.
bool passesThrough(const State& state, const ContactRecord& contact, float margin) {
    const Bodies& bodies = state.bodies;
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    for (const Index platform : {a, b}) {
        const std::optional<Vec3>& side = bodies.specs[platform].oneWay;
        if (!side) continue;
        const ContactFrame<float> frame = frameOf(contact, bodies, a, b);
        const Vec3 outward = platform == a ? frame.normal : -frame.normal;
        const bool held = state.pairs[contact.pair].firstContact != none;
        if (dot(outward, rotate(bodies.poses[platform].rotation, normalized(*side))) < 0.5f) return true;
        if (!held && leastSeparation(contact, frame) < -margin / 2) return true;
    }
    return false;
}

// Overwrites a pair's contacts with as many fresh ones. Returns whether they may all stay in their lists.
bool overwriteContacts(State& state, Index pair, const ContactRecord* fresh) {
    bool sameLists = true;
    state.pairs.forEachContact(pair, [&](Index index) {
        ContactRecord& contact = state.pairs.contacts[index];
        if (!state.contactColors.contains(index) || state.contactColors.kindOf(index) != kindOf(*fresh)) {
            sameLists = false;
        } else if (contact.flipped != fresh->flipped) {
            Link& link = state.contactColors.linkOf(index);
            link = {index, link.b, link.a, link.movesB, link.movesA};
        }
        const Index next = contact.next;
        contact = *fresh++;
        contact.next = next;
    });
    return sameLists;
}

// Puts the contacts on the scratch, from `first` on, in the place of the pair's.
void adoptContacts(Simulation& sim, const Range& range, Index index, Index first) {
    WorkerScratch& scratch = sim.scratchOf(range);
    const Pair& pair = sim.pairs[index];
    const std::span fresh(scratch.contacts.data() + first, scratch.contacts.count() - first);

    Index present = 0;
    sim.pairs.forEachContact(index, [&](Index /*contact*/) { ++present; });
    const auto count = static_cast<Index>(fresh.size());
    const bool touchKept =
        std::any_of(fresh.begin(), fresh.end(), [](const ContactRecord& c) { return c.grip.touching > 0; });
    if (present != count || touchKept != pair.touching ||
        !(sim.bodies.isAwake(pair.body[0]) || sim.bodies.isAwake(pair.body[1]))) {
        sim.updates.add(range, {index, PairUpdate::Replace, range.worker, first, count});
    } else {
        if (!overwriteContacts(sim, index, fresh.data())) sim.updates.add(range, {index, PairUpdate::Recolor});
        scratch.contacts.resize(first);
    }

    for (int side = 0; side < 2 && present + count > 0; ++side)
        if (!sim.bodies.isDynamic(pair.body[1 - side]) &&
            (present != count || sim.bodies[pair.body[side]].fixedNeighbours > 1))
            sim.foundBodies.add(range, pair.body[side]);
}

// How far the pair may move before these contacts are out of date, in m. A point that is not among them is at least
// the margin away; the other half of that is kept for what the solver does unforeseen.
float shelfLife(const Form& a, const Form& b, std::span<const ContactRecord> contacts, float margin) {
    for (const ContactRecord& contact : contacts)
        if (contact.plane.time > 0) return -1;
    return a.curved || b.curved ? margin / 200 : margin / 2;
}

bool boxesParted(const State& state, Index a, Index b) {
    return !overlap(state.broadPhase.box(a), state.broadPhase.box(b));
}

void collidePair(Simulation& sim, const Range& range, Index index) {
    WorkerScratch& scratch = sim.scratchOf(range);
    Pair& pair = sim.pairs[index];
    const auto [a, b] = pair.body;
    const Form &formA = sim.bodies.forms[a], &formB = sim.bodies.forms[b];
    const BodyPose<float>&poseA = sim.bodies.poses[a], &poseB = sim.bodies.poses[b];

    // Measure from the smaller body, whose details need the finer floats.
    const Vec3 centers = between(poseA, poseB);
    const bool fromA = formA.outerRadius < formB.outerRadius;
    const Collider colliderA = sim.colliderOf(a, fromA ? Vec3{} : -centers),
                   colliderB = sim.colliderOf(b, fromA ? centers : Vec3{});

    const float margin = min(formA.margin, formB.margin) + (sim.joints.surgeOf(a) + sim.joints.surgeOf(b));
    const float start = max(poseA.clock, poseB.clock);
    const float speed = length(colliderB.velocity - colliderA.velocity) +
                        length(colliderA.angularVelocity) * formA.turnRadius +
                        length(colliderB.angularVelocity) * formB.turnRadius;
    const bool sweeps = speed * (sim.deltaTime() - start) > margin / 2;
    scratch.manifolds.clear();
    const float clearance = collide(colliderA, colliderB, {start, sweeps ? sim.deltaTime() : start, margin}, pair.cache,
                                    scratch.collision, scratch.manifolds);
    if (scratch.manifolds.empty() && pair.firstContact == none && pair.sensingIndex == none && start == 0 &&
        boxesParted(sim, a, b))
        return sim.updates.add(range, {index, PairUpdate::Remove});

    const Index first = scratch.contacts.count();
    float restitution = 0;
    for (const Manifold& manifold : scratch.manifolds) {
        scratch.contacts.push_back(makeContact(sim, index, manifold));
        restitution = max(restitution, scratch.contacts.back().restitution);
        if ((formA.oddSurface || formB.oddSurface) && passesThrough(sim, scratch.contacts.back(), margin))
            scratch.contacts.pop_back();
    }
    const std::span fresh(scratch.contacts.data() + first, scratch.contacts.count() - first);

    Watch& watch = sim.pairs.watches[pair.watchIndex];
    watch.slack = start > 0 ? -1 : (fresh.empty() ? clearance - margin / 2 : shelfLife(formA, formB, fresh, margin));
    watch.calm = fresh.empty() ? infinity : calmTravel(restitution, min(formA.core, formB.core), sim.deltaTime());
    inheritImpulses(sim, index, fresh);
    // Most fast pairs have no impact either, and it is far cheaper to find that out while they are in the cache.
    const auto struck = [&](const ContactRecord& contact) { return forecast(sim, contact, none).has_value(); };
    if (speed * sim.deltaTime() > watch.calm && std::ranges::any_of(fresh, struck)) sim.foundPairs.add(range, index);
    adoptContacts(sim, range, index, first);
}

void applyUpdate(Simulation& sim, const PairUpdate& update) {
    if (update.kind == PairUpdate::Remove) return removePair(sim, update.pair);
    if (update.kind == PairUpdate::Recolor) {
        deactivateContacts(sim, update.pair);
    } else {
        const WorkerScratch& scratch = sim.scratches[static_cast<std::size_t>(update.scratch)];
        replaceContacts(sim, update.pair, {scratch.contacts.data() + update.first, update.count});
    }

    const auto [a, b] = sim.pairs[update.pair].body;
    if (sim.pairs[update.pair].firstContact != none) {
        for (const Index body : {a, b})
            if (sim.bodies.isDynamic(body)) wakeIsland(sim, body);
        activateContacts(sim, update.pair);
    } else if (!sim.bodies.isAwake(a) && !sim.bodies.isAwake(b)) {
        sim.pairs.unwatch(update.pair);
    }
}

// One thread does this, so it loads ahead: first a pair, and then what that is linked to.
void applyUpdates(Simulation& sim, std::span<const PairUpdate> updates) {
    constexpr std::size_t lead = 4;
    for (std::size_t i = 0; i < updates.size(); ++i) {
        if (i + 2 * lead < updates.size()) HAZUMI_PREFETCH(&sim.pairs[updates[i + 2 * lead].pair]);
        if (i + lead < updates.size()) sim.pairs.prefetchLinks(sim.bodies, updates[i + lead].pair);
        applyUpdate(sim, updates[i]);
    }
}

void commit(Simulation& sim) {
    sim.updates.drainRuns([&](std::span<const PairUpdate> updates) { applyUpdates(sim, updates); });
    for (WorkerScratch& scratch : sim.scratches) scratch.contacts.clear();
    accelerateBodies(sim);  // those that the new contacts woke
    sim.livelyPairs.clear();
    sim.foundPairs.drainInto(sim.livelyPairs);
    sim.foundFreshPairs.drainInto(sim.livelyPairs);

    Array<Index>& atSeams = sim.bodyList;
    atSeams.clear();
    sim.foundBodies.drain([&](Index body) {
        if (sim.bodies[body].fixedNeighbours > 1 || sim.bodies[body].atSeam) atSeams.push_back(body);
    });
    std::sort(atSeams.begin(), atSeams.end());
    atSeams.erase(std::unique(atSeams.begin(), atSeams.end()), atSeams.end());
    sim.workers.parallelFor(atSeams.count(), 16, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) smoothSeams(sim, atSeams[i], sim.scratchOf(range).indices);
    });
}

// A pair that rests far apart raises no alarm, so a few watches in each step are asked whether their boxes still meet.
void flagPartedPairs(Simulation& sim, Index begin, Index end) {
    for (Index i = begin; i < end; ++i) {
        const Watch& watch = sim.pairs.watches[i];
        if (watch.calm == infinity && boxesParted(sim, watch.a, watch.b)) sim.pairs.watches[i].slack = -1;
    }
}

}  // namespace

void updateContacts(Simulation& sim) {
    constexpr Index group = 128;
    sim.workers.parallelFor(sim.pairs.watches.count(), group, [&](Range range) {
        Array<Index>&stale = sim.scratchOf(range).indices, &lively = sim.scratchOf(range).moreIndices;
        stale.clear();
        lively.clear();
        for (Index begin = range.begin; begin < range.end; begin += group) {
            const Index end = std::min(begin + group, range.end);
            if ((begin / group + sim.clock.steps) % 32 == 0) flagPartedPairs(sim, begin, end);
            Alarm alarms[group];
            const Index count =
                sim.kernels.checkWatches(sim.bodies.travels.data(), sim.pairs.watches.data(), begin, end, alarms);
            for (const Alarm& alarm : std::span(alarms, count))
                (alarm.stale ? stale : lively).push_back(sim.pairs.watched[alarm.watch]);
        }
        sim.pairs.forEachListed(sim.bodies, stale, [&](Index pair) { collidePair(sim, range, pair); });
        for (const Index pair : lively) sim.foundFreshPairs.add(range, pair);
    });
    commit(sim);
}

void updateListedContacts(Simulation& sim) {
    sim.workers.parallelFor(sim.pairList.count(), 16, [&](Range range) {
        sim.pairs.forEachListed(sim.bodies, partOf(sim.pairList, range),
                                [&](Index pair) { collidePair(sim, range, pair); });
    });
    commit(sim);
}

}  // namespace hazumi
