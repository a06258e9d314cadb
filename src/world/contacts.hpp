// Making contacts from manifolds, and putting them into and taking them out of the world.
#pragma once

#include <span>

#include "solver/kernels.hpp"
#include "world/state.hpp"

namespace hazumi {

/// The triangle's, or else the part's, or else the body's.
const Material& materialOf(const State& state, Index body, Leaf leaf);

/// A contact of the pair with no impulses yet.
ContactRecord makeContact(const State& state, Index pair, const Manifold& manifold);

/// Hands the impulses of a pair's present contacts to the fresh ones that will replace them.
void inheritImpulses(const State& state, Index pair, std::span<ContactRecord> fresh);

/// In N s for one substep, over all its points.
inline float normalImpulse(const ContactRecord& contact) {
    float sum = 0;
    for (int i = 0; i < contact.pointCount; ++i) sum += contact.points[i].impulse;
    return sum;
}

ContactKind kindOf(const ContactRecord& contact);
Link linkOf(const State& state, Index contact);

/// Puts the pair's contacts into the colour graph, where they are not already.
void activateContacts(State& state, Index pair);
void deactivateContacts(State& state, Index pair);

void replaceContacts(State& state, Index pair, std::span<const ContactRecord> fresh);

/// Removes the pair with its contacts, and reports their end.
void removePair(State& state, Index pair);

}  // namespace hazumi
