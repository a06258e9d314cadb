#include "world/pairing.hpp"

#include <algorithm>

#include "world/contacts.hpp"
#include "world/waking.hpp"

namespace hazumi {

bool maySense(const State& state, Index a, Index b) {
    const Form &formA = state.bodies.forms[a], &formB = state.bodies.forms[b];
    return ((formA.senses && formB.solid) || (formB.senses && formA.solid)) && mayMeet(state, a, b);
}

bool mayMeet(const State& state, Index a, Index b) {
    const Form &formA = state.bodies.forms[a], &formB = state.bodies.forms[b];
    if (!formA.ownFilters && !formB.ownFilters && !accept(formA.filter, formB.filter)) return false;
    return !(formA.ignoresSome && formB.ignoresSome &&
             std::binary_search(state.ignoredPairs.begin(), state.ignoredPairs.end(), pairKey(a, b)));
}

bool mayCollide(const State& state, Index a, Index b) {
    const Bodies& bodies = state.bodies;
    const auto ridesOn = [&](Index body, Index ground) {
        return state.characters.standsOn(body, bodies.id(ground)) && bodies.isDynamic(ground);
    };
    return bodies.forms[a].solid && bodies.forms[b].solid && (bodies.isDynamic(a) || bodies.isDynamic(b)) &&
           !ridesOn(a, b) && !ridesOn(b, a) && mayMeet(state, a, b) && !state.joints.separates(a, b);
}

void pairAnew(State& state, Index a, Index b) {
    const Bodies& bodies = state.bodies;
    if (!bodies.forms[a].present || !bodies.forms[b].present) return;
    const bool solid = mayCollide(state, a, b);
    const bool senses =
        maySense(state, a, b) && (bodies.forms[a].motion != Motion::Fixed || bodies.forms[b].motion != Motion::Fixed);
    if (const Index pair = state.pairs.find(bodies, a, b); pair != none) {
        if (state.pairs[pair].solid == solid && (state.pairs[pair].sensingIndex != none) == senses) return;
        for (const Index body : {a, b})
            if (bodies.isDynamic(body)) disturb(state, body);
        removePair(state, pair);
    }
    // Also if their boxes are apart for now: they may meet again before the broad phase has noticed.
    if (solid || senses) state.pairs.add(state.bodies, std::min(a, b), std::max(a, b), solid, senses);
}

}  // namespace hazumi
