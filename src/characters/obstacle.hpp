// The shapes around a character, and where one of them stops its capsule.
#pragma once

#include <array>
#include <optional>

#include "collision/query_leaves.hpp"

namespace hazumi {

inline constexpr Vec3 up{0, 1, 0};
inline constexpr float skin = 2e-4f;           // m; the gap that it keeps, so that rounding never makes an overlap
inline constexpr float touchSlop = 10 * skin;  // m; nearer than this counts as touching
inline constexpr float sunkIn = 0.01f;         // m; an overlap deeper than any that resting contact leaves
inline constexpr float leastClosing = 1e-4f;   // the sine of the flattest angle at which it runs into what it touches

inline Vec3 levelPart(Vec3 vector) { return {vector.x, 0, vector.z}; }

/// A convex leaf near the character, where it will be at the end of the step. It is in the character's own axes, from
/// its feet at the start.
struct Obstacle {
    Index body = none;
    Leaf leaf;
    PlacedConvex shape;
    std::array<Vec3, 3> corners;  // of a triangle, in the character's axes too. `shape` points to them
    Vec3d normal;                 // of a triangle
    Aabb bounds;
    Vec3 shift;   // m that it takes along what stands on it in this step
    Vec3 oneWay;  // the only side from which it blocks; zero for all sides
    bool moves = false;
    bool yields = false;       // it is dynamic, so the solver keeps it out of the character
    bool isCharacter = false;  // so it backs out by itself
};

/// How far from its capsule a character can feel, in m.
struct Reach {
    float across = 0, along = 0;  // its up
};

struct Touch {
    const Obstacle* obstacle = nullptr;
    Vec3 point;
    Vec3 normal;         // out of the obstacle
    float distance = 0;  // m that the capsule can go
};

Aabb boundsOf(const PlacedConvex& shape);

/// Where an upright capsule or a ball that moves along the unit `direction` is stopped, if that is within `range` m.
std::optional<Touch> touchOn(const Obstacle& obstacle, const PlacedConvex& shape, Vec3 direction, float range);

/// The obstacle's nearest point to an upright capsule, if that is within `range` m. An overlap has a negative distance.
std::optional<Touch> nearestOn(const Obstacle& obstacle, const PlacedConvex& shape, float range);

}  // namespace hazumi
