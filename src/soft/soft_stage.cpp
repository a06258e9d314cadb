#include "soft/soft_stage.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "dynamics/inertia.hpp"
#include "dynamics/overflow.hpp"
#include "soft/group.hpp"
#include "soft/soft_events.hpp"
#include "soft/soft_setup.hpp"
#include "tasks/collector.hpp"
#include "world/bounds.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

constexpr float softSleepTime = 1;  // s for which a soft body must be still
// A body is watched for a quarter of a second at a time, and sleeps after two (pipeline/islands/sleep.cpp).
constexpr float bodyStillTime = 0.25f, bodySleepTime = 0.5f;

bool isMoving(const State& state, Index body) {
    return state.bodies.isAwake(body) && state.bodies[body].stillTime == 0 && state.bodies.forms[body].solid;
}

// Whether something moves among its nodes.
bool isStirred(const State& state, const SoftBody& soft) {
    bool stirred = false;
    const auto look = [&](Index body) {
        const Form& form = state.bodies.forms[body];
        if (stirred || !isMoving(state, body) || !(form.ownFilters || accept(form.filter, soft.model->def.filter)))
            return;
        const Aabb box = padded(state.broadPhase.box(body), soft.model->spacing + soft.model->radius);
        stirred = std::ranges::any_of(
            soft.nodes, [&](const SoftNode& node) { return overlap(box, placed({{}, {}}, node.position)); });
    };
    state.broadPhase.forEachOverlap(soft.box, look, {.fixed = false});
    return stirred;
}

/// Calls `visit(body)` for each that it touches or is tied to.
template <class Visit>
void forEachHeld(const State& state, const SoftBody& soft, const Visit& visit) {
    for (const SoftTouch& touch : soft.touches)
        if (state.bodies.slots.contains(touch.body)) visit(touch.body.index);
    for (const SoftHold& hold : soft.holds)
        if (state.bodies.slots.contains(hold.body)) visit(hold.body.index);
}

bool holdsAwakeBody(const State& state, const SoftBody& soft) {
    bool found = false;
    forEachHeld(state, soft, [&](Index body) { found = found || state.bodies.isAwake(body); });
    return found;
}

// All that it could reach in this step, if it were struck by the fastest body in its box, or flicked by its own motion.
Aabb reachOf(const State& state, const SoftBody& soft) {
    const float step = state.deltaTime();
    Aabb ways{{}, {}};
    for (const SoftNode& node : soft.nodes) ways = merged(ways, node.velocity * step);
    for (const SoftHold& hold : soft.holds)
        ways = merged(ways, toFloat(soft::anchorOf(state, hold) - soft.nodes[hold.node].position));
    const auto addWay = [&](Index body) { ways = merged(ways, state.bodies.velocity(body).linear * step); };
    state.broadPhase.forEachOverlap({soft.box.low + ways.low, soft.box.high + ways.high}, addWay, {.fixed = false});
    const float room = 0.5f * maxComponent(ways.high - ways.low) + length(state.settings.gravity) * square(step);
    return padded({soft.box.low + ways.low, soft.box.high + ways.high}, room + 0.1f * soft.model->spacing);
}

void addVelocity(State& state, Index body, const SpatialVector<float>& change) {
    Velocity<float>& velocity = state.bodies.velocity(body);
    velocity.linear = capped(velocity.linear + change.linear, state.bodies[body].maxSpeed);
    velocity.angular = capped(velocity.angular + change.angular, state.bodies[body].maxAngularSpeed);
    refreshBounds(state, body);
}

}  // namespace

struct SoftStage::Scratch {
    Scratch(Memory memory, const Workers& workers)
        : groups(static_cast<std::size_t>(workers.count())), foundHandovers(memory, workers), handovers(memory) {}

    std::vector<soft::Group> groups;  // by worker
    Collector<soft::Handover> foundHandovers;
    Array<soft::Handover> handovers;
    soft::Baths baths;
    std::vector<SoftEvent> events;

    std::vector<Aabb> reaches;                  // by soft body
    std::vector<Index> leaders;                 // by soft body: one of its group with a lower index, or itself
    std::vector<Index> owners;                  // by body: a soft body that may move it; `none` between steps
    std::vector<Index> awake, owned;            // soft bodies and bodies; in the end in order of their group
    std::vector<Index> firstAwake, firstOwned;  // by group, and one more
    std::vector<Index> byLeft;                  // all soft bodies, in order of their reaches' left sides
    std::vector<Index> kept, stillGroups;

    Index leaderOf(Index soft) {
        while (leaders[soft] != soft) soft = leaders[soft] = leaders[leaders[soft]];
        return soft;
    }

    void join(Index a, Index b) {
        a = leaderOf(a);
        b = leaderOf(b);
        leaders[std::max(a, b)] = std::min(a, b);
    }

    [[nodiscard]] Index groupCount() const { return static_cast<Index>(firstAwake.size()) - 1; }
    [[nodiscard]] std::span<const Index> membersOf(Index group) const {
        return std::span(awake).subspan(firstAwake[group], firstAwake[group + 1] - firstAwake[group]);
    }

    void joinNeighbours(const State& state);
    void claimBodies(const State& state, Index soft);
    void sortIntoGroups(State& state);
    [[nodiscard]] bool isStill(const State& state, Index group) const;
};

// Sweeps the boxes from left to right. Sleepers join too, and wake if anything in their group is awake.
void SoftStage::Scratch::joinNeighbours(const State& state) {
    const Array<SoftBody>& records = state.softBodies.records;
    shellSort(std::span(byLeft), [&](Index a, Index b) {
        return reaches[a].low.x != reaches[b].low.x ? reaches[a].low.x < reaches[b].low.x : a < b;
    });
    for (std::size_t i = 0; i < byLeft.size(); ++i) {
        const Index a = byLeft[i];
        for (std::size_t j = i + 1; j < byLeft.size() && reaches[byLeft[j]].low.x <= reaches[a].high.x; ++j) {
            const Index b = byLeft[j];
            if (overlap(reaches[a], reaches[b]) && accept(records[a].model->def.filter, records[b].model->def.filter))
                join(a, b);
        }
    }
}

// A soft body that is still leaves sleeping bodies asleep, and rests on them as on the level.
void SoftStage::Scratch::claimBodies(const State& state, Index soft) {
    const SoftBody& record = state.softBodies.records[soft];
    const auto claim = [&](Index body) {
        if (!state.bodies.isDynamic(body) || !state.bodies.forms[body].enabled) return;
        if (!state.bodies.isAwake(body) && record.stillTime >= softSleepTime) return;
        if (owners[body] != none) return join(soft, owners[body]);
        owners[body] = soft;
        owned.push_back(body);
    };
    forEachHeld(state, record, claim);
    const auto claimIfSolid = [&](Index body) {
        const Form& form = state.bodies.forms[body];
        if (form.solid && (form.ownFilters || accept(form.filter, record.model->def.filter))) claim(body);
    };
    state.broadPhase.forEachOverlap(reaches[soft], claimIfSolid, {.fixed = false});
}

void SoftStage::Scratch::sortIntoGroups(State& state) {
    Array<SoftBody>& records = state.softBodies.records;
    for (const Index soft : byLeft)
        if (!records[soft].asleep) records[leaderOf(soft)].asleep = false;
    awake.clear();
    for (const Index soft : byLeft) {
        records[soft].asleep = records[leaderOf(soft)].asleep;
        if (!records[soft].asleep) awake.push_back(soft);
    }
    const auto groupOfBody = [&](Index body) { return leaderOf(owners[body]); };
    shellSort(std::span(awake),
              [&](Index a, Index b) { return std::pair(leaderOf(a), a) < std::pair(leaderOf(b), b); });
    shellSort(std::span(owned),
              [&](Index a, Index b) { return std::pair(groupOfBody(a), a) < std::pair(groupOfBody(b), b); });
    firstAwake.clear();
    firstOwned.clear();
    Index next = 0;
    kept.clear();
    for (Index i = 0; i < awake.size(); ++i) {
        if (leaderOf(awake[i]) != awake[i]) continue;
        firstAwake.push_back(i);
        firstOwned.push_back(static_cast<Index>(kept.size()));
        for (; next < owned.size() && groupOfBody(owned[next]) <= awake[i]; ++next)
            if (groupOfBody(owned[next]) == awake[i]) kept.push_back(owned[next]);
    }
    firstAwake.push_back(static_cast<Index>(awake.size()));
    firstOwned.push_back(static_cast<Index>(kept.size()));
    for (const Index body : owned) owners[body] = none;
    owned = kept;
}

bool SoftStage::Scratch::isStill(const State& state, Index group) const {
    return state.settings.sleep && std::ranges::all_of(membersOf(group), [&](Index index) {
               const SoftBody& soft = state.softBodies.records[index];
               bool still = soft.stillTime >= softSleepTime && soft.model->def.canSleep;
               forEachHeld(state, soft, [&](Index body) {
                   still = still && (!state.bodies.isAwake(body) || state.bodies[body].stillTime >= bodyStillTime);
               });
               return still && !isStirred(state, soft);
           });
}

SoftStage::SoftStage(Memory memory, Workers& workers, InstructionSet instructionSet)
    : memory_(memory), workers_(workers), instructionSet_(instructionSet) {}
SoftStage::~SoftStage() = default;

void SoftStage::move(State& state, std::span<const Drive> drives, FieldPull fieldPull) {
    Array<SoftBody>& records = state.softBodies.records;
    active_ = false;
    if (!soft::isLinked()) return;
    for (SoftBody& soft : records) {
        if (!soft.model) continue;
        soft::releaseHolds(state, soft);
        if (soft.asleep && (holdsAwakeBody(state, soft) || isStirred(state, soft))) soft.asleep = false;
        active_ = active_ || !soft.asleep;
    }
    if (!scratch_ && !records.empty()) scratch_ = std::make_unique<Scratch>(memory_, workers_);
    if (!active_) return;

    Scratch& all = *scratch_;
    all.reaches.resize(records.size());
    all.leaders.resize(records.size());
    all.owners.resize(state.bodies.slots.capacity(), none);
    all.owned.clear();
    all.byLeft.clear();
    for (Index soft = 0; soft < records.count(); ++soft) {
        if (!records[soft].model) continue;
        all.leaders[soft] = soft;
        all.byLeft.push_back(soft);
        all.reaches[soft] = records[soft].asleep ? records[soft].box : reachOf(state, records[soft]);
        all.claimBodies(state, soft);
    }
    all.joinNeighbours(state);
    all.sortIntoGroups(state);
    all.baths.beginStep(state);

    workers_.parallelFor(all.groupCount(), 1, [&](Range range) {
        soft::Group& group = all.groups[static_cast<std::size_t>(range.worker)];
        for (Index index = range.begin; index < range.end; ++index) {
            const auto bodies =
                std::span(all.owned).subspan(all.firstOwned[index], all.firstOwned[index + 1] - all.firstOwned[index]);
            loadGroup(
                state,
                {all.membersOf(index), bodies, drives, fieldPull, &all.baths, &soft::softKernelsFor(instructionSet_)},
                group);
            solveGroup(group);
            storeGroup(group);
            for (const soft::Partner& partner : group.partners) {
                if (partner.given.linear == Vec3{} && partner.given.angular == Vec3{}) continue;
                const soft::Handover handover = handoverOf(state, partner, group.substeps);
                if (!overflowed(handover.before.linear + handover.after.linear,
                                handover.before.angular + handover.after.angular) &&
                    !overflowed(partner.given.linear, partner.given.angular))
                    all.foundHandovers.add(range, handover);
            }
        }
    });
    all.handovers.clear();
    all.foundHandovers.drainInto(all.handovers);
    for (const soft::Handover& handover : all.handovers) wakeIsland(state, handover.body);
}

void SoftStage::pushBodies(State& state, std::span<Drive> drives) {
    if (!active_) return;
    for (const soft::Handover& handover : scratch_->handovers) {
        SpatialVector<float>& acceleration = drives[state.bodies[handover.body].awakeIndex].acceleration;
        acceleration.linear += handover.acceleration.linear;
        acceleration.angular += handover.acceleration.angular;
        addVelocity(state, handover.body, handover.before);
    }
}

// A body that a soft body holds up would fall if that slept first, so they go to sleep in the same step.
void SoftStage::endStep(State& state) {
    if (!soft::isLinked()) return;
    for (Index soft = 0; soft < state.softBodies.records.count(); ++soft)
        if (state.softBodies.records[soft].model) soft::noteEvents(state, soft, scratch_->events);
    if (!active_) return;
    Scratch& all = *scratch_;
    for (const soft::Handover& handover : all.handovers) addVelocity(state, handover.body, handover.after);
    all.stillGroups.clear();
    for (Index group = 0; group < all.groupCount(); ++group) {
        const bool still = all.isStill(state, group);
        if (still) all.stillGroups.push_back(group);
        for (const Index soft : all.membersOf(group))
            forEachHeld(state, state.softBodies.records[soft], [&](Index body) {
                if (!state.bodies.isDynamic(body) || !state.bodies.isAwake(body)) return;
                float& stillTime = state.bodies[body].stillTime;
                stillTime = still ? bodySleepTime : min(stillTime, bodyStillTime);
            });
    }
}

void SoftStage::restQuietGroups(State& state) {
    if (!active_) return;
    for (const Index group : scratch_->stillGroups) {
        const std::span<const Index> members = scratch_->membersOf(group);
        if (std::ranges::any_of(members,
                                [&](Index soft) { return holdsAwakeBody(state, state.softBodies.records[soft]); }))
            continue;
        for (const Index index : members) {
            SoftBody& soft = state.softBodies.records[index];
            soft.asleep = true;
            for (SoftNode& node : soft.nodes) node.velocity = node.moved = {};
        }
    }
}

}  // namespace hazumi
