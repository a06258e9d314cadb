// The stage of a step that moves the characters.
#pragma once

#include "characters/walker.hpp"
#include "world/state.hpp"

namespace hazumi {

struct CharacterMover {
    /// Gives each character's body the velocity that takes it to where it will end the step.
    void move(State& state);

    Memory memory;
    Array<Index> nearbyBodies{memory};
    Array<Obstacle> obstacles{memory};
};

/// A null `ground` leaves the character in the air.
void setGround(State& state, Character& character, BodyId ground);

}  // namespace hazumi
