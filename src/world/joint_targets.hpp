// Spring motors whose target rotation moves, as an animation's does. A spring that is told only where its target is
// lags behind it by the speed times damping / stiffness. So for one step, the target has a spin too.
#pragma once

#include <span>

#include "world/state.hpp"

namespace hazumi {

/// Gives a joint a motor with a spring and a rotation, which it is to reach as the next step ends. Its target gets
/// there from the present one, or if there is none, at the joint's own spin.
void followRotation(State& state, Index joint, const Motor& motor);

/// In rad/s, in b's frame.
Vec3 targetSpinOf(const Joints& joints, Index joint);
void setTargetSpin(Joints& joints, Index joint, Vec3 spin, float step);

/// For the end of a step, when the targets have arrived.
void haltTargets(Joints& joints, std::span<const Index> driven);

}  // namespace hazumi
