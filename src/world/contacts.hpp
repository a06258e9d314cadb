// Making contacts from manifolds, and putting them into and taking them out of the world.
#pragma once

#include <span>

#include "solver/kernels.hpp"
#include "world/state.hpp"

namespace hazumi {

/// The triangle's, or else the part's, or else the body's.
const Material& materialOf(const State& state, Index body, Leaf leaf);
MaterialTag tagOf(const State& state, Index body, Leaf leaf);

/// The event for a blow on a contact, at `fromB` m from the centre of its second body.
Hit hitOn(const State& state, const ContactRecord& contact, const Vec3& fromB, const Vec3& normal, float speed,
          float impulse);

/// Two surfaces' coefficient, from the one of each.
float combine(float a, float b, Combine modeA, Combine modeB);

/// Makes a blank contact one of the pair, with no forces yet.
void fillContact(const State& state, Index pair, const Manifold& manifold, ContactRecord& contact);

/// Gives a contact the friction that a new one would have.
void assignFriction(const State& state, ContactRecord& contact);

/// Hands the forces of a pair's present contacts to the fresh ones that will replace them.
void inheritForces(const State& state, Index pair, std::span<ContactRecord> fresh);

/// Whether a one-way body lets the other through. It holds what arrives on its solid side, `outward` being the
/// direction in which it would push.
bool letsThrough(const Bodies& bodies, Index platform, const Vec3& outward);

ContactKind kindOf(const ContactRecord& contact);
Link linkOf(const State& state, Index contact);

/// Puts the pair's contacts into the colour graph, where they are not already.
void activateContacts(State& state, Index pair);
void deactivateContacts(State& state, Index pair);

void replaceContacts(State& state, Index pair, std::span<const ContactRecord> fresh);

/// Removes the pair with its contacts, and reports their end.
void removePair(State& state, Index pair);

}  // namespace hazumi
