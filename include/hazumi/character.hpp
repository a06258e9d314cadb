// Characters: upright capsules that walk where they are told, instead of tumbling where they are pushed.
#pragma once

#include <cstdint>

#include "hazumi/material.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

struct CharacterDef {
    Position position{};           ///< m, of its feet; up is +y
    float radius = 0.3f;           ///< m
    float height = 1.8f;           ///< m, from feet to crown
    float stepHeight = 0.3f;       ///< m; the highest step that it climbs
    float maxSlope = 0.78539816f;  ///< rad; the steepest slope that it stands on
    float mass = 70;               ///< kg; its weight presses on what it stands on
    float pushForce = 300;         ///< N; the most that it pushes a body with
    Filter filter{};
    std::uint64_t userData = 0;
};

struct CharacterState {
    Position position{};  ///< m, of its feet
    Vec3 velocity{};      ///< m/s, in the world
    bool onGround = false;
    Vec3 groundNormal{};  ///< of unit length, or zero off the ground
    BodyId ground{};      ///< what it stands on
    BodyId body{};  ///< the kinematic capsule that stands for it in events and queries, with its origin at the feet
};

}  // namespace hazumi
