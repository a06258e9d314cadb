// What happened in a step. Events come in the same order on every machine and for every thread count.
// An event may name a body that has been removed since.
#pragma once

#include <cstdint>

#include "hazumi/types.hpp"

namespace hazumi {

/// The `triangle` of something that is no mesh.
inline constexpr std::uint32_t noTriangle = ~std::uint32_t{0};

/// One piece of a body.
struct Feature {
    BodyId body{};
    std::uint32_t part = 0;               ///< of a compound
    std::uint32_t triangle = noTriangle;  ///< the face of a mesh, or the triangle of a height field
    bool operator==(const Feature&) const = default;
};

/// The game's own numbers from the `Material` of a face, a cell, a part or a body.
struct MaterialTag {
    std::uint32_t id = 0;
    std::uint64_t userData = 0;
    bool operator==(const MaterialTag&) const = default;
};

struct BodyPair {
    BodyId a{}, b{};
    bool operator==(const BodyPair&) const = default;
};

/// Two bodies met at `WorldSettings::minHitSpeed` or faster.
struct Hit {
    Feature a{}, b{};
    Position point{};   ///< m
    Vec3 normal{};      ///< from a to b
    float speed = 0;    ///< m/s of closing along the normal
    float impulse = 0;  ///< N s along the normal
    MaterialTag materialA{}, materialB{};
};

struct SensorEvent {
    BodyId sensor{};
    std::uint32_t part = 0;  ///< of the sensor's compound
    BodyId visitor{};
    bool operator==(const SensorEvent&) const = default;
};

struct JointBreak {
    JointId joint{};
    BodyId a{}, b{};
    std::uint64_t userData = 0;
};

/// Where a body touches another, as the last step left it.
struct Contact {
    Feature self{}, other{};
    Position point{};       ///< m, the centre of pressure
    Vec3 normal{};          ///< from `other` to `self`
    float separation = 0;   ///< m; negative is overlap
    float normalForce = 0;  ///< N
    Vec3 frictionForce{};   ///< N on `self`
    bool sliding = false;
    MaterialTag selfMaterial{}, otherMaterial{};
};

}  // namespace hazumi
