// The two things that have a say in a fresh contact: a pushable character's own way, and a game's hooks. Few pairs have
// either, so the narrow phase leaves them until last, and collides them on the caller's thread.
#pragma once

#include "hazumi/contact_hooks.hpp"
#include "world/state.hpp"

namespace hazumi {

/// Whether a pair is one of those.
inline bool isRuled(const State& state, const ContactHooks& hooks, Index a, Index b) {
    const Form &formA = state.bodies.forms[a], &formB = state.bodies.forms[b];
    return formA.walks || formB.walks || ((formA.filter.layers | formB.filter.layers) & hooks.layers) != 0;
}

/// Changes or drops a pair's fresh contacts, which are those from `first` on. They hold until `end` s into the step.
/// Returns the greatest restitution of those that are left.
float ruleContacts(State& state, const ContactHooks& hooks, Array<ContactRecord>& contacts, Index first, float end);

}  // namespace hazumi
