// How an upright capsule gets through the shapes around it in one step: it is carried, freed, moved level and
// then moved up or down, sliding along whatever it meets. This is geometry alone; character_mover.cpp adds the world.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "collision/query_leaves.hpp"
#include "hazumi/character.hpp"

namespace hazumi {

inline constexpr Vec3 up{0, 1, 0};

/// A convex leaf near the character, where it will be at the end of the step. Positions are from the character's
/// feet at the start.
struct Obstacle {
    Index body = none;
    PlacedConvex shape;
    std::array<Vec3, 3> corners;  // of a triangle, which `shape` points to
    float rise = 0;               // m that it lifts what stands on it in this step
    Vec3 oneWay;                  // the only side from which it blocks; zero for all sides
    bool moves = false;
    bool yields = false;  // it is dynamic, so the solver keeps it out of the character
};

struct Touch {
    const Obstacle* obstacle = nullptr;
    Vec3 point;
    Vec3 normal;         // out of the obstacle
    float distance = 0;  // m that the capsule can go
};

/// What a character is to do in a step, in m.
struct Intent {
    Vec3 carry;             // with its ground
    Vec3 level;             // by itself
    float rise = 0;         // in flight
    bool onGround = false;  // so it keeps to the ground and climbs steps
    float footing = 0;      // the height above its feet of the point that it stands on
};

struct Stride {
    static constexpr std::size_t maxWalls = 6;

    Vec3 feet;                    // m; where it ends
    std::optional<Touch> ground;  // with the normal of the surface, even on an edge
    bool hitCeiling = false;
    std::array<Touch, maxWalls> walls;  // that stood in its way
    std::size_t wallCount = 0;
};

Stride takeStride(const CharacterDef& def, const Intent& intent, std::span<const Obstacle> obstacles);

/// How far from its capsule a stride can feel, in m.
float reachOf(const CharacterDef& def, const Intent& intent);

/// The capsule, with its feet at a point.
PlacedConvex capsuleOf(const CharacterDef& def, Vec3 feet);

}  // namespace hazumi
