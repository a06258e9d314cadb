// The stage of a step that moves the characters.
#pragma once

#include "characters/surroundings.hpp"
#include "characters/touches.hpp"
#include "world/state.hpp"

namespace hazumi {

struct CharacterMover {
    /// Gives each character's body the velocity that takes it to where it will end the step.
    void move(State& state);

    Memory memory;
    const ContactHooks& hooks;
    Surroundings surroundings{memory, hooks};
    TouchEvents touchEvents{memory};
};

/// The rotation of a character's body at a heading, in rad.
Quat rotationOf(const CharacterDef& def, float heading);

/// A null `ground` leaves the character in the air.
void setGround(State& state, Character& character, BodyId ground);

}  // namespace hazumi
