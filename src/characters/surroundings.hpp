// What lies around a character, in its own axes: from its feet, with y along its up.
#pragma once

#include "characters/obstacle.hpp"
#include "hazumi/contact_hooks.hpp"
#include "world/state.hpp"

namespace hazumi {

struct Surroundings {
    /// Finds the leaves within reach of the capsule, as they will stand in `duration` s. In that time the
    /// character is taken along by `carry` m, in world axes.
    void gather(const State& state, const Character& character, Reach reach, float duration, Vec3 carry);

    /// Whether the character could grow taller by `growth` m where it stands.
    bool hasHeadroom(const State& state, const Character& character, float growth);

    Memory memory;
    const ContactHooks& hooks;
    Array<Index> bodies{memory};
    Array<Obstacle> obstacles{memory};  // in order of body
};

}  // namespace hazumi
