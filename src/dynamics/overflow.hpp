// Each number that a caller gives has a limit, but some of their combinations, such as a plank of 1,000 km on a hinge,
// are past what floats can solve.
#pragma once

#include "dynamics/body.hpp"

namespace hazumi {

/// Whether a velocity or a shift is not a number, or is far past any that the limit on speed allows.
inline bool overflowed(const Vec3& linear, const Vec3& angular) {
    return !(lengthSquared(linear) + lengthSquared(angular) < 1e20f);
}

inline bool overflowed(const Movement& movement) {
    return overflowed(movement.velocity.linear, movement.velocity.angular) ||
           overflowed(movement.shift.linear, movement.shift.angular);
}

}  // namespace hazumi
