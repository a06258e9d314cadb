// What a surface is made of, and what it collides with.
#pragma once

#include <cstdint>

namespace hazumi {

/// How two surfaces' coefficients become one. Where their modes differ, the first of Average, Minimum, Maximum
/// and Multiply wins. Unset gives way to the other surface's mode, and two unset modes average.
enum class Combine : std::uint8_t { Unset, Average, Minimum, Maximum, Multiply };

struct Material {
    float restitution = 0;                     ///< parting speed over closing speed; 0 is dead and 1 elastic
    float staticFriction = 0.5f;               ///< Coulomb coefficient while stuck
    float dynamicFriction = 0.5f;              ///< Coulomb coefficient while sliding
    float rollingResistance = 0;               ///< m; the torque against rolling is this times the normal force
    Combine frictionCombine = Combine::Unset;  ///< for both frictions and rolling resistance
    Combine restitutionCombine = Combine::Unset;
    std::uint32_t id = 0;        ///< the game's own number for it, such as one for gravel
    std::uint64_t userData = 0;  ///< the game's own, of the part, faces or cells that have it
    bool operator==(const Material&) const = default;
};

/// 64 layers, one to a bit. Two things meet only if each is in a layer of the other's mask.
struct Filter {
    std::uint64_t layers = 1;
    std::uint64_t mask = ~std::uint64_t{0};
    bool operator==(const Filter&) const = default;
};

}  // namespace hazumi
