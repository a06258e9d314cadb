// The characters of a world. Each has a body, whose origin is where its feet are.
#pragma once

#include "base/checks.hpp"
#include "base/slots.hpp"
#include "hazumi/body.hpp"
#include "hazumi/character.hpp"

namespace hazumi {

Checks checkCharacter(const CharacterDef& def);

inline Motion motionOf(const CharacterDef& def) { return def.pushable ? Motion::Dynamic : Motion::Kinematic; }

struct Character {
    CharacterDef def{};  // but for the position, which is the body's
    BodyId body{};

    Vec3 wish{};          // m/s over its ground; only the level part counts
    float jumpSpeed = 0;  // m/s, for the next step
    Vec3 drift{};  // m/s, besides the wish: its ground's velocity, or in the air what it has of that and of falling

    BodyId ground{};  // null in the air
    Vec3 groundNormal{};
    Vec3 foothold{};  // m, from its feet to the point that it stands on
    float load = 0;   // N, with which it presses on a dynamic ground
    bool crushed = false;
    float facing = 0;  // rad; the heading that its body has

    // See characters/momentum.hpp.
    Vec3 planned{};      // m/s, the velocity that its body was given
    Vec3 slip{};         // m/s, level: what pushes have added to its wish and its drift
    float heldDown = 0;  // m/s that pushes have lately pressed it into its ground with
};

struct TouchRecord {
    Index character = none;
    BodyId self{};  // its body, which tells it from a later character of the same index
    CharacterTouch touch{};
};

struct Characters {
    Memory memory;
    Slots<CharacterId> slots{memory};
    Array<Character> records{memory};
    Array<Index> owners{memory};         // by body: its character, or `none`. It may be shorter than the list of bodies
    Array<TouchRecord> touches{memory};  // of the last step, in order of character

    [[nodiscard]] Index ownerOf(Index body) const { return body < owners.count() ? owners[body] : none; }

    void setOwner(Index body, Index character) {
        if (body >= owners.count()) owners.resize(body + 1, none);
        owners[body] = character;
    }

    /// A character's body does not collide with a dynamic ground, which it would hold down with infinite force.
    [[nodiscard]] bool standsOn(Index body, BodyId ground) const {
        return ownerOf(body) != none && records[ownerOf(body)].ground == ground;
    }
};

}  // namespace hazumi
