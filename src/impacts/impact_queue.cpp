#include "impacts/impact_queue.hpp"

#include <algorithm>

#include "base/sort.hpp"

namespace hazumi {
namespace {

constexpr int maxRounds = 256;  // the longest chain of impacts between two sweeps
// Each impact has all pairs of its bodies looked at again. Past this many looks in a slice, the rest of a body's
// impacts are left to the solver. Otherwise a tray under 4,000 boxes would cost 4,000 looks for each of them.
constexpr Index maxLooks = 8192;

template <class Visit>
void forEachMover(const Bodies& bodies, const TimeOfImpact& due, const Visit& visit) {
    for (const Index body : {due.a, due.b})
        if (bodies.isDynamic(body)) visit(body);
}

// Whether the blow may reach other bodies than its two. In a crowd only joints pass it on, and the solver does the
// rest.
bool spreads(const State& state, const TimeOfImpact& due) {
    bool result = false;
    forEachMover(state.bodies, due, [&](Index body) {
        result = result || state.joints.holds(body) || state.bodies.efforts[body].company == Effort::Few;
    });
    return result;
}

}  // namespace

ImpactQueue::ImpactQueue(Memory memory, Workers& workers)
    : yieldedJoints(memory), breaking(memory), memory_(memory), workers_(workers) {
    impacts_.reserve(static_cast<std::size_t>(workers.count()));
    for (int worker = 0; worker < workers.count(); ++worker) {
        impacts_.emplace_back(memory);
        pairLists_.emplace_back(memory);
    }
}

void ImpactQueue::foresee(const Flights& flights, const Range& range, std::span<const Index> list) {
    const Pairs& pairs = flights.state.pairs;
    pairs.forEachListed(flights.state.bodies, list, [&](Index pair) {
        if (pairs[pair].firstContact == none) return;
        if (!flights.slice.covers(flights.state.bodies, pairs[pair].body[0], pairs[pair].body[1]))
            return postponedPairs_.add(range, pair);
        pairs.forEachContact(pair, [&](Index contact) {
            if (const auto found = flights.firstImpact(pairs.contacts[contact], contact, flights.slice.end))
                foundImpacts_.add(range, *found);
        });
    });
}

// Takes the impacts that come first for both their bodies. They share no body, so they can be resolved at once.
void ImpactQueue::pickDue(const Bodies& bodies) {
    for (Index i = 0; i < pending_.count(); ++i)
        forEachMover(bodies, pending_[i], [&](Index body) {
            Index& first = marks_[body].firstDue;
            if (first == none || pending_[i].before(pending_[first])) first = i;
        });
    due_.clear();
    for (Index i = 0; i < pending_.count(); ++i) {
        bool first = true;
        forEachMover(bodies, pending_[i], [&](Index body) { first = first && marks_[body].firstDue == i; });
        if (first) due_.push_back(pending_[i]);
    }
    for (const TimeOfImpact& impact : pending_)
        forEachMover(bodies, impact, [&](Index body) { marks_[body].firstDue = none; });
    // The order in which they were foreseen depends on how the workers shared the pairs, and that of the hits must not.
    shellSort(std::span(due_), [](const TimeOfImpact& a, const TimeOfImpact& b) { return a.before(b); });
}

void ImpactQueue::noteStruck(const Impact::Struck& struck) {
    Mark& mark = marks_[struck.body];
    if (mark.round == 0) struckInSlice_.push_back(struck.body);
    if (mark.round != round_) struckInRound_.push_back(struck.body);
    mark.round = round_;
    mark.strayed += struck.strayed;
}

void ImpactQueue::noteImpact(State& state, const TimeOfImpact& due, const Hit& hit) {
    ContactRecord& contact = state.pairs.contacts[due.contact];
    if (contact.impacts++ == 0) struckContacts_.push_back(due.contact);
    if (hit.impulse > 0) {
        if (hit.speed > state.settings.minHitSpeed) state.comingEvents.hits.push_back(hit);
        state.pairs[contact.pair].struck = true;
        state.unsettledPairs.push_back(state.pairs.id(contact.pair));
    }
    forEachMover(state.bodies, due, [&](Index body) { noteStruck({body, 0}); });
}

// Its bodies had no contact with each other, and need one for the rest of the step. So they are swept anew.
void ImpactQueue::noteYielded(const State& state, Index joint) {
    yieldedJoints.push_back(joint);
    for (const Index body : state.joints[joint].body)
        if (body != none && state.bodies.isDynamic(body)) noteStruck({body, infinity});
}

void ImpactQueue::setBreakingAside(const Bodies& bodies) {
    std::erase_if(due_, [&](const TimeOfImpact& due) {
        if (!due.breaks) return false;
        breaking.push_back(due);
        forEachMover(bodies, due, [&](Index body) { noteStruck({body, infinity}); });
        return true;
    });
}

// These are taken out of the due impacts and resolved one at a time, the earliest first. An impact that is overtaken
// by that is foreseen again.
void ImpactQueue::resolveSpreading(State& state, const Flights& flights) {
    if (std::ranges::none_of(due_, [&](const TimeOfImpact& due) { return spreads(state, due); })) return;
    Impact& impact = impacts_[0];
    for (const TimeOfImpact& due : due_) {
        if (!spreads(state, due) || overtaken(due)) continue;
        noteImpact(state, due, impact.resolve(state, flights, due, true));
        for (const Impact::Struck& struck : impact.struck) noteStruck(struck);
        for (const Blow::Hold& hold : impact.blow.holds) {
            const Screw<float> impulse = impact.blow.impulseOf(hold);
            state.joints[hold.joint].blows.force += impulse.linear / state.deltaTime();
            state.joints[hold.joint].blows.torque += impulse.angular / state.deltaTime();
            struckJoints_.push_back(hold.joint);
            if (hold.yielded) noteYielded(state, hold.joint);
        }
    }
    std::erase_if(due_, [&](const TimeOfImpact& due) { return overtaken(due); });
}

void ImpactQueue::resolveRest(State& state, const Flights& flights) {
    hits_.resize(due_.size());
    workers_.parallelFor(due_.count(), 4, [&](Range range) {
        Impact& impact = impacts_[static_cast<std::size_t>(range.worker)];
        for (Index i = range.begin; i < range.end; ++i) {
            hits_[i] = impact.resolve(state, flights, due_[i], false);
            for (const Impact::Struck& struck : impact.struck) foundStruck_.add(range, struck);
        }
    });
    for (Index i = 0; i < due_.count(); ++i) noteImpact(state, due_[i], hits_[i]);
    foundStruck_.drain([&](const Impact::Struck& struck) { noteStruck(struck); });
}

// For the bodies that were just struck. Deflected ones wait for their new sweep.
void ImpactQueue::foreseeAgain(const Flights& flights) {
    const Bodies& bodies = flights.state.bodies;
    const Pairs& pairs = flights.state.pairs;
    for (const Index body : struckInRound_) marks_[body].looks += bodies[body].solidPairs;
    std::erase_if(pending_, [&](const TimeOfImpact& due) { return overtaken(due); });
    std::erase_if(struckInRound_, [&](Index body) {
        Mark& mark = marks_[body];
        const Form& form = bodies.forms[body];
        if (!mark.deflected && mark.strayed > max(form.margin, 0.5f * form.core)) {
            mark.deflected = true;
            deflected_.push_back(body);
        }
        return mark.deflected || mark.looks > maxLooks;
    });
    workers_.parallelFor(struckInRound_.count(), Pairs::walkWidth, [&](Range range) {
        Array<Index>& list = pairLists_[static_cast<std::size_t>(range.worker)];
        list.clear();
        const std::span struck = partOf(struckInRound_, range);
        pairs.forEachOfEach(bodies, struck, [&](std::size_t i, Index pair) {
            if (pairs[pair].firstContact == none) return;
            const Index other = pairs[pair].other(struck[i]);
            if (!marks_[other].deflected && (marks_[other].round != round_ || struck[i] < other)) list.push_back(pair);
        });
        foresee(flights, range, list);
    });
    struckInRound_.clear();
}

std::span<const Index> ImpactQueue::run(State& state, const Flights& flights, Array<Index>& lively) {
    marks_.resize(state.bodies.slots.capacity());
    for (const Index body : deflected_) marks_[body] = {.round = marks_[body].round, .looks = marks_[body].looks};
    deflected_.clear();

    workers_.parallelFor(lively.count(), 64, [&](Range range) { foresee(flights, range, partOf(lively, range)); });
    lively.clear();
    pending_.clear();
    for (int i = 0;; ++i) {
        foundImpacts_.drain([&](const TimeOfImpact& found) {
            if (std::max(marks_[found.a].looks, marks_[found.b].looks) <= maxLooks) pending_.push_back(found);
        });
        postponedPairs_.drainInto(lively);
        if (pending_.empty() || i == maxRounds) break;
        pickDue(state.bodies);
        ++round_;
        if (!state.breakables.empty()) setBreakingAside(state.bodies);
        resolveSpreading(state, flights);
        resolveRest(state, flights);
        foreseeAgain(flights);
    }
    for (const Index contact : struckContacts_) state.pairs.contacts[contact].impacts = 0;
    struckContacts_.clear();
    return deflected_;
}

void ImpactQueue::endSlice() {
    for (const Index body : struckInSlice_) marks_[body] = {};
    struckInSlice_.clear();
    deflected_.clear();
    round_ = 0;
}

void ImpactQueue::endStep(Joints& joints) {
    for (const Index joint : struckJoints_) joints[joint].blows = {};
    struckJoints_.clear();
}

}  // namespace hazumi
