#include "pipeline/detection/narrow_phase.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "pipeline/detection/seams.hpp"
#include "pipeline/detection/shelf_life.hpp"
#include "pipeline/wide/step_kernels.hpp"
#include "world/contacts.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

// A one-way body holds what arrives on its solid side, and goes on holding what it already does.
bool passesThrough(const State& state, const ContactRecord& contact, float margin) {
    const Bodies& bodies = state.bodies;
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    if (!bodies.forms[a].oddSurface && !bodies.forms[b].oddSurface) return false;
    if (!bodies.specs[a].oneWay && !bodies.specs[b].oneWay) return false;
    const ContactFrame<float> frame = frameOf(contact, bodies, a, b);
    if (letsThrough(bodies, a, frame.normal) || letsThrough(bodies, b, -frame.normal)) return true;
    return state.pairs[contact.pair].firstContact == none && leastSeparation(contact, frame) < -margin / 2;
}

// Appends the contacts for some manifolds that were looked for from `start` on. Returns their greatest restitution.
float makeContacts(const State& state, Index pair, std::span<const Manifold> manifolds, float start, float margin,
                   Array<ContactRecord>& contacts) {
    float restitution = 0;
    for (const Manifold& manifold : manifolds) {
        ContactRecord& contact = contacts.emplace_back();
        fillContact(state, pair, manifold, contact);
        if (manifold.time == start) contact.plane.time = 0;  // it holds from now on, so later steps may use it too
        restitution = max(restitution, contact.restitution);
        if (passesThrough(state, contact, margin)) contacts.pop_back();
    }
    return restitution;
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

/// The part of the step in which a pair is looked at, and how near counts.
struct Outlook {
    HAZUMI_INLINE Outlook(const Flights& flights, Index a, Index b) {
        const State& state = flights.state;
        const Bodies& bodies = state.bodies;
        start = max(bodies.poses[a].clock, bodies.poses[b].clock);
        end = max(start, flights.slice.covers(bodies, a, b) ? flights.slice.end : state.deltaTime());
        margin =
            min(bodies.forms[a].margin, bodies.forms[b].margin) + (state.joints.surgeOf(a) + state.joints.surgeOf(b));
        midStep = start > 0 || flights.slice.count > 1;
    }

    float start, end;  // s into the step
    float margin;      // m
    // The next step charges a watch with the way from this step's start to its end, which may be shorter than the way
    // from here. So what is found within a step pays for the rest of it at once.
    bool midStep;
};

bool boxesParted(const State& state, Index a, Index b) {
    return !overlap(state.broadPhase.box(a), state.broadPhase.box(b));
}

// A thousand bodies that are made on one spot would have half a million contacts. So of those that lie inside each
// other in such a crowd, each body takes on a few dozen, and the others as the crowd thins.
bool waitsItsTurn(const Bodies& bodies, const Pair& pair) {
    constexpr Index taken = 32;
    const auto [a, b] = pair.body;
    if (pair.firstContact != none || !bodies.isDynamic(a) || !bodies.isDynamic(b)) return false;
    if (lengthSquared(between(bodies.poses[a], bodies.poses[b])) >
        square(bodies.forms[a].core + bodies.forms[b].core) / 2)
        return false;
    const Index crowd = std::min(bodies[a].solidPairs, bodies[b].solidPairs);
    Hasher hasher;
    hasher.add(b - a);
    return crowd > 2 * taken && hasher.value() % 1024 * crowd >= std::uint64_t{1024} * taken;
}

}  // namespace

NarrowPhase::NarrowPhase(Memory memory, Workers& workers, InstructionSet instructionSet, const ContactHooks& hooks)
    : memory_(memory), workers_(workers), instructionSet_(instructionSet), hooks_(hooks) {
    scratches_.reserve(static_cast<std::size_t>(workers.count()));
    for (int worker = 0; worker < workers.count(); ++worker) scratches_.push_back({memory});
}

// Puts the contacts in the worker's scratch, from `first` on, in the place of the pair's.
void NarrowPhase::adoptContacts(State& state, const Range& range, Index index, Index first) {
    WorkerScratch& scratch = scratchOf(range);
    const Bodies& bodies = state.bodies;
    const Pair& pair = state.pairs[index];
    const std::span fresh(scratch.contacts.data() + first, scratch.contacts.count() - first);
    const std::uint64_t key = pairKey(pair.body[0], pair.body[1]);

    Index present = 0;
    state.pairs.forEachContact(index, [&](Index /*contact*/) { ++present; });
    const auto count = static_cast<Index>(fresh.size());
    const bool touchKept =
        std::ranges::any_of(fresh, [](const ContactRecord& contact) { return contact.grip.touching > 0; });
    if (present != count || touchKept != pair.touching ||
        !(bodies.isAwake(pair.body[0]) || bodies.isAwake(pair.body[1]))) {
        foundUpdates_.add(range, {key, index, PairUpdate::Replace, range.worker, first, count});
    } else {
        if (!overwriteContacts(state, index, fresh.data())) foundUpdates_.add(range, {key, index, PairUpdate::Recolor});
        scratch.contacts.resize(first);
    }

    for (int side = 0; side < 2 && present + count > 0; ++side)
        if (!bodies.isDynamic(pair.body[1 - side]) && (present != count || bodies[pair.body[side]].fixedNeighbours > 1))
            foundAtSeams_.add(range, pair.body[side]);
}

// For a pair that had no contact, and has none now.
void NarrowPhase::keepApart(State& state, const Flights& flights, const Range& range, Index index, float clearance) {
    const Bodies& bodies = state.bodies;
    const Pair& pair = state.pairs[index];
    const auto [a, b] = pair.body;
    const Outlook look(flights, a, b);
    if (pair.sensingIndex == none && look.start == 0 && boxesParted(state, a, b))
        return foundUpdates_.add(range, {pairKey(a, b), index, PairUpdate::Remove});

    Watch& watch = state.pairs.watches[pair.watchIndex];
    watch = watchApart(pair, clearance, look.margin);
    if (look.midStep) watch.slack -= passingSpeed(bodies, a, b) * (look.end - look.start);
    if (pair.touching || !(bodies.isAwake(a) || bodies.isAwake(b)))
        foundUpdates_.add(range, {pairKey(a, b), index, PairUpdate::Replace});
}

// The pairs without a contact go through the wide kernel first, which rules out most of them.
void NarrowPhase::collideListed(State& state, const Flights& flights, const Range& range, std::span<const Index> list) {
    constexpr Index groupSize = 64;  // what they read stays in the nearest cache
    const Bodies& bodies = state.bodies;
    inGroups({0, static_cast<Index>(list.size())}, groupSize, [&](Range group) {
        Passing passings[groupSize];
        Index count = 0;
        state.pairs.forEachListed(bodies, partOf(list, group), [&](Index pair) {
            auto [a, b] = state.pairs[pair].body;
            if (const Index contact = state.pairs[pair].firstContact; contact != none) {
                for (const Index body : {a, b}) HAZUMI_PREFETCH(&bodies.materials[body]);
                if (contact < state.contactColors.places.count()) HAZUMI_PREFETCH(&state.contactColors.places[contact]);
                return;
            }
            if (bodies.forms[a].outerRadius < bodies.forms[b].outerRadius) std::swap(a, b);
            const Outlook look(flights, a, b);
            passings[count++] = {
                {a, &state.geometryOf(a).outline}, {b, &state.geometryOf(b).outline}, look.margin, look.end, 0};
        });
        stepKernelsFor(instructionSet_, count).findClearances(BodyArrays(bodies), passings, count);

        const Passing* next = passings;
        for (const Index pair : partOf(list, group)) {
            const float clearance = state.pairs[pair].firstContact == none ? next++->clearance : 0;
            clearance > 0 ? keepApart(state, flights, range, pair, clearance)
                          : collidePair(state, flights, range, pair);
        }
    });
}

void NarrowPhase::collidePair(State& state, const Flights& flights, const Range& range, Index index) {
    WorkerScratch& scratch = scratchOf(range);
    Pair& pair = state.pairs[index];
    if (waitsItsTurn(state.bodies, pair)) {
        state.pairs.watches[pair.watchIndex].slack = -1;
        return;
    }
    const auto [a, b] = pair.body;
    if (!ruling_ && isRuled(state, hooks_, a, b)) return foundRuled_.add(range, index);

    // Measure from the smaller body, whose details need the finer floats.
    const Vec3 centers = between(state.bodies.poses[a], state.bodies.poses[b]);
    const bool fromA = state.bodies.forms[a].outerRadius < state.bodies.forms[b].outerRadius;
    const Collider colliderA = state.colliderOf(a, fromA ? Vec3{} : -centers),
                   colliderB = state.colliderOf(b, fromA ? centers : Vec3{});

    const Outlook look(flights, a, b);
    const float speed = passingSpeed(state.bodies, a, b), travel = speed * (look.end - look.start);
    const Lease lease = look.midStep ? Lease{} : Lease::of(state, pair, colliderA, colliderB, travel, look.margin);
    const SweepInterval interval{.start = look.start,
                                 .end = travel > look.margin / 2 ? look.end : look.start,
                                 .margin = look.margin,
                                 .travel = travel,
                                 .reach = lease.reach,
                                 .rough = state.bodies.inCrowd(a, b)};
    scratch.manifolds.clear();
    const float clearance = collide(colliderA, colliderB, interval, pair.cache, scratch.collision, scratch.manifolds);
    if (scratch.manifolds.empty() && pair.firstContact == none)
        return keepApart(state, flights, range, index, clearance);

    const Index first = scratch.contacts.count();
    float restitution = makeContacts(state, index, scratch.manifolds, look.start, look.margin, scratch.contacts);
    if (ruling_) restitution = ruleContacts(state, hooks_, scratch.contacts, first, look.end);
    const std::span fresh(scratch.contacts.data() + first, scratch.contacts.count() - first);
    inheritForces(state, index, fresh);

    Watch& watch = state.pairs.watches[pair.watchIndex];
    watch = fresh.empty() ? watchApart(pair, clearance, look.margin)
                          : watchContacts(state, pair, fresh, restitution, look.margin, lease);
    if (look.midStep) watch.slack -= travel;
    if (ruling_ && !scratch.manifolds.empty()) watch.slack = -1;  // the answer may be another next time

    // Most fast pairs have no impact either, and it is far cheaper to find that out while they are in the cache.
    const auto struck = [&](const ContactRecord& contact) {
        return flights.firstImpact(contact, none, look.end).has_value();
    };
    if ((look.midStep || speed * state.deltaTime() > watch.calm) && std::ranges::any_of(fresh, struck))
        foundLively_.add(range, index);
    adoptContacts(state, range, index, first);
}

void NarrowPhase::apply(State& state, const PairUpdate& update) const {
    if (update.kind == PairUpdate::Remove) return removePair(state, update.pair);
    if (update.kind == PairUpdate::Recolor) {
        deactivateContacts(state, update.pair);
    } else {
        const WorkerScratch& scratch = scratches_[static_cast<std::size_t>(update.worker)];
        replaceContacts(state, update.pair, {scratch.contacts.data() + update.first, update.count});
    }

    const auto [a, b] = state.pairs[update.pair].body;
    if (state.pairs[update.pair].firstContact != none) {
        for (const Index body : {a, b})
            if (state.bodies.isDynamic(body)) wakeIsland(state, body);
        activateContacts(state, update.pair);
    } else if (!state.bodies.isAwake(a) && !state.bodies.isAwake(b)) {
        state.pairs.unwatch(update.pair);
    }
}

// The order of the updates decides the contacts' colours. That of the watches is shuffled by pairs anywhere in the
// world, so it must not be used.
void NarrowPhase::commit(State& state, Array<Index>& lively) {
    updates_.clear();
    foundUpdates_.drainInto(updates_);
    std::ranges::sort(updates_, {}, &PairUpdate::key);
    constexpr Index lead = 4;  // one thread does this, so it loads ahead: first a pair, and then what that is linked to
    for (Index i = 0; i < updates_.count(); ++i) {
        if (i + 2 * lead < updates_.count()) HAZUMI_PREFETCH(&state.pairs[updates_[i + 2 * lead].pair]);
        if (i + lead < updates_.count()) state.pairs.prefetchLinks(state.bodies, updates_[i + lead].pair);
        apply(state, updates_[i]);
    }
    for (WorkerScratch& scratch : scratches_) scratch.contacts.clear();
    foundLively_.drainInto(lively);

    atSeams_.clear();
    foundAtSeams_.drain([&](Index body) {
        if (state.bodies[body].fixedNeighbours > 1 || state.bodies[body].atSeam) atSeams_.push_back(body);
    });
    std::sort(atSeams_.begin(), atSeams_.end());
    atSeams_.erase(std::unique(atSeams_.begin(), atSeams_.end()), atSeams_.end());
    workers_.parallelFor(atSeams_.count(), 16, [&](Range range) {
        for (const Index body : partOf(atSeams_, range)) smoothSeams(state, body, scratchOf(range).indices);
    });
}

void NarrowPhase::collideRuled(State& state, const Flights& flights, Array<Index>& lively) {
    listedPairs_.clear();
    foundRuled_.drainInto(listedPairs_);
    if (listedPairs_.empty()) return;
    const auto keyOf = [&](Index pair) { return pairKey(state.pairs[pair].body[0], state.pairs[pair].body[1]); };
    shellSort(std::span(listedPairs_), [&](Index a, Index b) { return keyOf(a) < keyOf(b); });
    ruling_ = true;
    for (const Index pair : listedPairs_) collidePair(state, flights, {}, pair);
    ruling_ = false;
    commit(state, lively);
}

void NarrowPhase::update(State& state, const Flights& flights, Array<Index>& lively) {
    constexpr Index groupSize = 128;
    Pairs& pairs = state.pairs;
    workers_.parallelFor(pairs.watches.count(), groupSize, [&](Range range) {
        Array<Index>& stale = scratchOf(range).indices;
        stale.clear();
        inGroups(range, groupSize, [&](Range group) {
            Alarm alarms[groupSize];
            const Index count = stepKernelsFor(instructionSet_, group.end - group.begin)
                                    .checkWatches(state.bodies.travels.data(), pairs.watches.data(), group.begin,
                                                  group.end, static_cast<Index>(state.clock.steps), alarms);
            for (const Alarm& alarm : std::span(alarms, count)) {
                const Watch& watch = pairs.watches[alarm.watch];
                if (alarm.stale || (!alarm.lively && boxesParted(state, watch.a, watch.b)))
                    stale.push_back(pairs.watched[alarm.watch]);
                else if (alarm.lively)
                    foundLively_.add(range, pairs.watched[alarm.watch]);
            }
        });
        collideListed(state, flights, range, stale);
    });
    commit(state, lively);
    collideRuled(state, flights, lively);
}

void NarrowPhase::updateAround(State& state, const Flights& flights, std::span<const Index> bodies, Which which,
                               Array<Index>& lively) {
    Pairs& pairs = state.pairs;
    listed_.resize(state.bodies.slots.capacity());
    for (const Index body : bodies) listed_[body] = 1;
    listedPairs_.clear();
    pairs.forEachOfEach(state.bodies, bodies, [&](std::size_t i, Index pair) {
        const Index other = pairs[pair].other(bodies[i]);
        if (!pairs[pair].solid || (listed_[other] != 0 && other < bodies[i])) return;
        if (which == StalePairs) {
            const float speed = passingSpeed(state.bodies, bodies[i], other);
            float& slack = pairs.watches[pairs[pair].watchIndex].slack;
            slack -= speed * flights.slice.duration();
            if (slack > 0) {
                if (pairs[pair].firstContact != none && speed > minReboundSpeed) lively.push_back(pair);
                return;
            }
        }
        listedPairs_.push_back(pair);
    });
    for (const Index body : bodies) listed_[body] = 0;

    workers_.parallelFor(listedPairs_.count(), 16,
                         [&](Range range) { collideListed(state, flights, range, partOf(listedPairs_, range)); });
    commit(state, lively);
    collideRuled(state, flights, lively);
}

}  // namespace hazumi
