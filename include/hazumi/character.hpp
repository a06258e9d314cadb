// Characters: upright capsules that walk where they are told, instead of tumbling where they are pushed.
#pragma once

#include <cstdint>
#include <optional>

#include "hazumi/events.hpp"
#include "hazumi/material.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

struct CharacterDef {
    Position position{};           ///< m, of its feet
    float radius = 0.3f;           ///< m
    float height = 1.8f;           ///< m, from feet to crown
    float stepHeight = 0.3f;       ///< m; the highest step that it climbs
    float maxSlope = 0.78539816f;  ///< rad; the steepest slope that it stands on
    float mass = 70;               ///< kg; its weight presses on what it stands on
    float pushForce = 300;         ///< N; the most that it pushes a body with
    Filter filter{};
    std::uint64_t userData = 0;
    std::optional<Vec3> up{};        ///< from its feet to its head, of any length; by default +y
    std::optional<float> gravity{};  ///< m/s^2 against `up`; by default as much of the world's as points that way
    float heading = 0;               ///< rad by which its body is turned about `up`; a change takes the next step
    bool turnsWithGround = false;    ///< its heading follows the turning of what it stands on
    bool pushable = false;           ///< its mass is real: blows, forces, fields, blasts and joints move it
};

struct CharacterState {
    Position position{};  ///< m, of its feet
    Vec3 velocity{};      ///< m/s, in the world
    bool onGround = false;
    Vec3 groundNormal{};   ///< of unit length, or zero off the ground
    BodyId ground{};       ///< what it stands on
    BodyId body{};         ///< the capsule that stands for it in events and queries, with its origin at the feet
    Vec3 drift{};          ///< m/s, its velocity apart from walking: its ground's, or in the air that of its flight
    bool crushed = false;  ///< something is pressed into it, and it has no room to give way
};

/// A surface is ground, or a ceiling, if it is within `maxSlope` of level.
enum class TouchKind : std::uint8_t { Ground, Wall, Ceiling };

/// A surface that a character ran into in the last step, or touched at its end.
struct CharacterTouch {
    TouchKind kind = TouchKind::Ground;
    Feature other{};
    CharacterId character{};  ///< whose body `other` is, if anyone's
    Position point{};         ///< m
    Vec3 normal{};            ///< out of `other`
    Material material{};      ///< of that face, part or body
};

}  // namespace hazumi
