// The boxes that stand for bodies in the broad phase.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// All that the body can come within its margin of, from its clock to the end of the step, at its present velocity.
inline Aabb sweptBox(const State& state, Index body) {
    const Form& form = state.bodies.forms[body];
    const BodyPose<float>& pose = state.bodies.poses[body];
    const Velocity<float>& velocity = state.bodies.velocity(body);
    const float remaining = state.deltaTime() - pose.clock;

    Aabb box{splat(-form.outerRadius), splat(form.outerRadius)};  // it holds the body at any rotation
    if (form.turnRadius > 0) {
        const Aabb& bounds = state.geometryOf(body).bounds;
        const Aabb local{bounds.low * form.scale - form.localCenter, bounds.high * form.scale - form.localCenter};
        const float swing = length(form.round ? swingOf(pose, velocity.angular) : velocity.angular);
        const Aabb turned = padded(transform({{}, pose.rotation}, local), swing * remaining * form.turnRadius);
        box = {max(box.low, turned.low), min(box.high, turned.high)};
    }
    return placed(swept(padded(box, form.margin + state.joints.surgeOf(body)), velocity.linear * remaining),
                  state.bodies[body].center);
}

/// A box with room to spare, so that the body stays in it for some steps.
inline Aabb roomyBox(const State& state, Index body, const Aabb& needed) {
    const Form& form = state.bodies.forms[body];
    if (form.motion == Motion::Fixed) return needed;
    constexpr float stepsAhead = 2;
    return swept(padded(needed, min(0.06f * form.outerRadius, 0.1f)),
                 state.bodies.velocity(body).linear * (stepsAhead * state.deltaTime()));
}

/// Whether a body should get a new box: it is leaving its own, or has slowed down and would pair with too many.
inline bool outgrown(const Aabb& box, const Aabb& needed, const Aabb& roomy) {
    const Vec3 spare = roomy.halfSize() - needed.halfSize();
    return !encloses(box, needed) || maxComponent(box.halfSize() - roomy.halfSize() - spare) > 0;
}

/// How far the body will move in the next step, for the watches of its pairs.
inline void foreseeTravel(State& state, Index body) {
    const Velocity<float>& velocity = state.bodies.velocity(body);
    Travel<float>& travel = state.bodies.travels[body];
    travel.willMove = velocity.linear * state.deltaTime();
    travel.willTurn = length(velocity.angular) * state.deltaTime() * state.bodies.forms[body].turnRadius;
}

/// For a body whose pose, shape or velocity changed between steps.
inline void refreshBounds(State& state, Index body) {
    foreseeTravel(state, body);
    if (!state.bodies.forms[body].present) return;
    const Aabb needed = sweptBox(state, body), roomy = roomyBox(state, body, needed);
    if (outgrown(state.broadPhase.box(body), needed, roomy)) state.broadPhase.move(body, roomy);
}

}  // namespace hazumi
