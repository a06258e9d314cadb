// Inertia in world axes, and what it does to a spinning body.
#pragma once

#include "dynamics/body.hpp"

namespace hazumi {

/// `v` without its locked components.
inline Vec3 unlocked(const Vec3& v, const Axes& locked) {
    return {locked.x ? 0 : v.x, locked.y ? 0 : v.y, locked.z ? 0 : v.z};
}

/// `v`, but no longer than `most`.
inline Vec3 capped(const Vec3& v, float most) {
    const float squared = lengthSquared(v);
    if (squared <= most * most) return v;
    const float largest = maxComponent(abs(v));  // dividing by it first keeps the square finite
    return largest < infinity && squared > 0 ? normalized(v / largest) * most : Vec3{};
}

/// The inverse inertia tensor of a dynamic body at some rotation, with its locks.
Sym3 inverseInertia(const Body& body, const Quat& rotation);

/// How a body turns in `duration` with no torque on it.
struct FreeTurn {
    Quat rotation;
    Vec3 meanSpin;  // rad/s
};

FreeTurn turnFreely(const Body& body, const Quat& rotation, const Vec3& spin, float duration);

/// The spin that keeps a body's angular momentum once it has turned from one rotation to another.
Vec3 carrySpin(const Body& body, const Quat& from, const Quat& to, const Vec3& spin);

}  // namespace hazumi
