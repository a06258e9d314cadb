// Questions to ask of a world between steps. Any number of threads may ask at once.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "hazumi/events.hpp"
#include "hazumi/result.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

/// A game's own test of a body. It may read the world but not change it. Which bodies it is asked about, and in what
/// order, is not defined.
struct BodyTest {
    bool (*passes)(void* context, BodyId body) = nullptr;
    void* context = nullptr;
};

struct QueryFilter {
    std::uint64_t mask = ~std::uint64_t{0};  ///< the layers to look in
    BodyId ignore{};
    bool sensors = false;                 ///< also find what is not solid
    bool fixed = true;                    ///< find fixed bodies
    bool moving = true;                   ///< find dynamic and kinematic bodies
    std::span<const BodyId> ignoreAll{};  ///< more bodies to pass through
    BodyTest accept{};                    ///< find only the bodies that pass it
    bool mayLeave = false;  ///< a cast passes out of what it starts in, unless it is a shape that goes deeper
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
    MaterialTag material{};
    explicit operator bool() const { return static_cast<bool>(feature.body); }
};

/// True only if something was hit. After bad input it is false, and has an `error`.
struct FirstHit : QueryHit {
    std::optional<Error> error{};
};

/// Likewise, with no word of what was hit.
struct AnyHit {
    bool found = false;
    std::optional<Error> error{};
    explicit operator bool() const { return found; }
};

/// Pushes each dynamic body in reach away from a centre, at its nearest point.
struct Blast {
    Position center{};                       ///< m
    float radius = 1;                        ///< m
    float impulse = 1;                       ///< N s at the centre, falling evenly to nothing at `radius`
    std::uint64_t mask = ~std::uint64_t{0};  ///< the layers that it moves
};

/// Pushes each dynamic body in reach by as much of its area as it shows to a centre.
struct PressureBlast {
    Position center{};                       ///< m
    float radius = 5;                        ///< m
    float impulsePerArea = 1000;             ///< N s/m^2 at the centre, falling evenly to nothing at `radius`
    float maxSpeed = 30;                     ///< m/s; the most that it adds to a body's speed, or by spin to its rim's
    std::uint64_t mask = ~std::uint64_t{0};  ///< the layers that it moves
    std::uint64_t shelter = ~std::uint64_t{0};  ///< the layers that shelter what lies behind them
};

}  // namespace hazumi
