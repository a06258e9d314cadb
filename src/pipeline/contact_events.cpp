// Hits that did not bounce, and pairs that began or ceased to touch.

#include "pipeline/step.hpp"

namespace hazumi {
namespace {

Hit hitOf(const State& state, const Notice& notice) {
    const ContactRecord& contact = state.pairs.contacts[notice.item];
    const Index a = state.pairs.bodyA(contact), b = state.pairs.bodyB(contact);
    const ContactFrame<float> frame = frameNow(contact, state.bodies, a, b);
    return {state.featureOf(a, contact.leafA),
            state.featureOf(b, contact.leafB),
            state.bodies[b].center + toDouble(centerOfPressure(contact, frame)),
            frame.normal,
            notice.speed,
            notice.impulse};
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

void reportContacts(Simulation& sim) {
    const Array<Notice>& notices = sim.solver.contactNotices;
    sim.workers.parallelFor(notices.count(), 64, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) {
            const Index pair = sim.pairs.contacts[notices[i].item].pair;
            sim.foundPairs.add(range, pair);
            if (notices[i].speed > 0 && notices[i].impulse < infinity && !sim.pairs[pair].struck)
                sim.foundHits.add(range, hitOf(sim, notices[i]));
        }
    });
    sim.foundHits.drainInto(sim.comingEvents.hits);
    sim.foundPairs.drain([&](Index pair) { sim.unsettledPairs.push_back(sim.pairs.id(pair)); });

    // A pair may be listed twice. Settling is the same each time.
    sim.pairList.clear();
    for (const PairId pair : sim.unsettledPairs)
        if (sim.pairs.contains(pair) && settle(sim, pair.index)) sim.pairList.push_back(pair.index);
    for (const PairId pair : sim.unsettledPairs) sim.pairs[pair.index].struck = false;
    sim.unsettledPairs.clear();
    for (const Index pair : sim.pairList) sim.unsettledPairs.push_back(sim.pairs.id(pair));
}

}  // namespace hazumi
