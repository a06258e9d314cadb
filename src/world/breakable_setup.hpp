// Between a body's `breakable` and its record.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// A body's shape as convex pieces. A fixed body collides with the faces of its mesh, but breaks as the solid.
struct SolidForm {
    GeometryKey key{};
    std::shared_ptr<const Geometry> geometry{};
};

/// Checks that a body whose `own` geometry is given could break, and returns its solid.
Result<SolidForm> checkBreakable(const State& state, const BodyDef& def, const SolidForm& own);

/// For a body that has its new form and mass. A structure's bonds are found anew if it was `reshaped`.
void configureBreakable(State& state, Index body, const BodyDef& def, const SolidForm& solid, bool reshaped);

void eraseBreakable(State& state, Index body);

/// The closing speed in m/s above which a blow from `other` breaks the body. It may be infinite.
float breakingSpeed(const State& state, Index body, Index other);

}  // namespace hazumi
