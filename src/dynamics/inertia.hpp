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

/// A body's rotation, and the spin that it has there.
struct Attitude {
    Quat rotation;
    Vec3 spin;  // rad/s
};

/// Where a body is after `duration` s with no torque on it. Its angular momentum and its energy are kept.
Attitude turnFreely(const Body& body, const Attitude& start, float duration);

}  // namespace hazumi
