// Questions to ask of a world between steps. Any number of threads may ask at once.
#pragma once

#include <cstdint>

#include "hazumi/events.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

struct QueryFilter {
    std::uint64_t mask = ~std::uint64_t{0};  ///< the layers to look in
    BodyId ignore{};
    bool sensors = false;  ///< also find what is not solid
    bool fixed = true;     ///< find fixed bodies
    bool moving = true;    ///< find dynamic and kinematic bodies
};

struct Ray {
    Position origin{};             ///< m
    Vec3 direction{0, -1, 0};      ///< of any length
    float maxDistance = infinity;  ///< m
};

/// What a cast or a search found. It is false if that was nothing.
struct QueryHit {
    Feature feature{};
    Position point{};    ///< m, on the body's surface
    Vec3 normal{};       ///< out of the body
    float distance = 0;  ///< m; 0 if the query starts inside the body
    explicit operator bool() const { return static_cast<bool>(feature.body); }
};

/// Pushes each dynamic body in reach away from a centre, at its nearest point.
struct Blast {
    Position center{};                       ///< m
    float radius = 1;                        ///< m
    float impulse = 1;                       ///< N s at the centre, falling evenly to nothing at `radius`
    std::uint64_t mask = ~std::uint64_t{0};  ///< the layers that it moves
};

}  // namespace hazumi
