// How an upright capsule gets through the shapes around it in one step: it is carried, freed, moved level and
// then moved up or down, sliding along whatever it meets. This is geometry alone; character_mover.cpp adds the world.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "characters/obstacle.hpp"
#include "hazumi/character.hpp"

namespace hazumi {

/// What a character is to do in a step, in m.
struct Intent {
    Vec3 carry;             // with its ground
    Vec3 level;             // by itself
    Vec3 drift;             // the part of `level` that is its flight, and not its walking
    float rise = 0;         // in flight
    bool onGround = false;  // so it keeps to the ground and climbs steps
    float footing = 0;      // the height above its feet of the point that it stands on
};

struct Stride {
    static constexpr std::size_t maxWalls = 6;

    Vec3 feet;                    // m; where it ends
    std::optional<Touch> ground;  // with the normal of the surface, even on an edge
    bool hitCeiling = false;
    bool crushed = false;               // there was no room to get out of something
    float shoved = 0;                   // m that it went to get out of what overlapped it
    std::array<Touch, maxWalls> walls;  // that stood in its way
    std::size_t wallCount = 0;
};

Stride takeStride(const CharacterDef& def, const Intent& intent, std::span<const Obstacle> obstacles);

/// How far from its capsule a stride can feel if it is shoved by at most `leeway` m.
Reach reachOf(const CharacterDef& def, const Intent& intent, float leeway);

/// The y of the normal of the steepest ground that it stands on.
float leastUprightOf(const CharacterDef& def);

/// The capsule, with its feet at a point.
PlacedConvex capsuleOf(const CharacterDef& def, Vec3 feet);

}  // namespace hazumi
