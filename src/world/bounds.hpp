// The boxes that stand for bodies in the broad phase.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// All that the body can come within its margin of, from its clock to the end of the step, at its present velocity.
Aabb sweptBox(const State& state, Index body);

/// A box with room to spare, so that the body stays in it for some steps.
inline Aabb roomyBox(const State& state, Index body, const Aabb& needed) {
    const Form& form = state.bodies.forms[body];
    if (form.motion == Motion::Fixed) return needed;
    constexpr float stepsAhead = 2;
    return swept(padded(needed, min(0.06f * form.outerRadius, 0.1f)),
                 state.bodies.velocity(body).linear * (stepsAhead * state.deltaTime()));
}

/// Whether a body has slowed down so far that its box would pair it with too many.
inline bool isTooRoomy(const Aabb& box, const Aabb& needed, const Aabb& roomy) {
    const Vec3 spare = roomy.halfSize() - needed.halfSize();
    return maxComponent(box.halfSize() - roomy.halfSize() - spare) > 0;
}

/// How far the body will move in the next step, for the watches of its pairs.
inline void foreseeTravel(State& state, Index body) {
    const Velocity<float>& velocity = state.bodies.velocity(body);
    Travel<float>& travel = state.bodies.travels[body];
    travel.willMove = velocity.linear * state.deltaTime();
    travel.willTurn = length(velocity.angular) * state.deltaTime() * state.bodies.forms[body].turnRadius;
}

/// For a body whose pose, shape or velocity changed between steps.
void refreshBounds(State& state, Index body);

}  // namespace hazumi
