#include "pipeline/detection/contact_events.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "world/contacts.hpp"

namespace hazumi {
namespace {

Hit hitOf(const State& state, const Notice& notice) {
    const ContactRecord& contact = state.pairs.contacts[notice.item];
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    const ContactFrame<float> frame = frameNow(contact, state.bodies, a, b);
    return hitOn(state, contact, centerOfPressure(contact, frame), frame.normal, notice.speed, notice.impulse);
}

// Returns whether the pair must be looked at again after the next step. A bounce counts as touching for one step,
// so that a pair never begins and ends in the same one.
bool settle(State& state, Index index) {
    Pair& pair = state.pairs[index];
    bool touching = false;
    state.pairs.forEachContact(
        index, [&](Index contact) { touching = touching || state.pairs.contacts[contact].grip.touching > 0; });
    const bool fleeting = pair.struck && !touching;
    if (pair.touching != (touching || fleeting)) {
        pair.touching = !pair.touching;
        (pair.touching ? state.comingEvents.contactBegins : state.comingEvents.contactEnds)
            .push_back({state.bodies.id(pair.body[0]), state.bodies.id(pair.body[1])});
    }
    return fleeting;
}

}  // namespace

// They are kept in the order of the colour graph, which does not depend on how the bodies were shared out.
void ContactReporter::note(const State& state, std::span<Notice> notices) {
    if (notices.empty()) return;
    const auto before = [&](const Notice& a, const Notice& b) {
        const ColorGraph::Place first = state.contactColors.places[a.item], second = state.contactColors.places[b.item];
        return std::pair(first.list, first.slot) < std::pair(second.list, second.slot);
    };
    if (!std::ranges::is_sorted(notices, before)) shellSort(notices, before);
    notices_.swap(earlier_);
    notices_.resize(earlier_.size() + notices.size());
    std::ranges::merge(earlier_, notices, notices_.begin(), before);
}

void ContactReporter::endSlice(State& state) {
    const std::span<const Notice> notices = notices_;
    const auto pairOf = [&](const Notice& notice) { return state.pairs.contacts[notice.item].pair; };
    workers_.parallelFor(static_cast<Index>(notices.size()), 64, [&](Range range) {
        for (const Notice& notice : partOf(notices, range))
            if (notice.speed > 0 && notice.impulse < infinity && !state.pairs[pairOf(notice)].struck)
                foundHits_.add(range, hitOf(state, notice));
    });
    foundHits_.drainInto(state.comingEvents.hits);
    for (const Notice& notice : notices) {
        if (notice.speed > 0) state.pairs[pairOf(notice)].struck = true;
        state.unsettledPairs.push_back(state.pairs.id(pairOf(notice)));
    }
    notices_.clear();
}

void ContactReporter::endStep(State& state) {
    // A pair may be listed twice. Settling is the same each time.
    fleeting_.clear();
    for (const PairId pair : state.unsettledPairs)
        if (state.pairs.contains(pair) && settle(state, pair.index)) fleeting_.push_back(pair);
    for (const PairId pair : state.unsettledPairs) state.pairs[pair.index].struck = false;
    state.unsettledPairs = fleeting_;
}

}  // namespace hazumi
