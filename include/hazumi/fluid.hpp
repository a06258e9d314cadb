// Water and air. A body that carries a fluid is filled with it, and one with no shape fills the whole world.
#pragma once

#include <vector>

#include "hazumi/types.hpp"

namespace hazumi {

/// Raises a fluid's top by amplitude * sin(k x - sqrt(g k) t + phase), where k = 2 pi / length, x is the distance from
/// the carrier's origin along `direction`, and t is the world's time.
struct Wave {
    Vec3 direction{1, 0, 0};  ///< in which it travels, in the carrier's axes; only x and z count
    float amplitude = 0.1f;   ///< m, from the mean level to a crest
    float length = 10;        ///< m, from crest to crest
    float phase = 0;          ///< rad
    bool operator==(const Wave&) const = default;
};

/// Buoys and drags each dynamic body by as much of it as is inside the carrier's shape.
struct Fluid {
    float density = 1000;       ///< kg/m^3; air's is 1.225
    float drag = 1;             ///< scales drag, lift and the damping of what floats; 0 leaves only buoyancy
    Vec3 current{};             ///< m/s in the carrier's axes, besides the carrier's own motion; in air, the wind
    std::vector<Wave> waves{};  ///< at most 16
    bool operator==(const Fluid&) const = default;
};

/// A body entered a fluid at `WorldSettings::minHitSpeed` or faster.
struct Splash {
    BodyId body{};
    BodyId fluid{};    ///< the carrier
    Position point{};  ///< m, on the surface
    float speed = 0;   ///< m/s into the surface
};

}  // namespace hazumi
