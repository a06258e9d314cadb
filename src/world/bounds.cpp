#include "world/bounds.hpp"

#include "dynamics/path_box.hpp"

namespace hazumi {

Aabb sweptBox(const State& state, Index body) {
    const Form& form = state.bodies.forms[body];
    const BodyPose<float>& pose = state.bodies.poses[body];
    const PathBox<float> box =
        boxAroundPath<float>(form, state.geometryOf(body).outline, pose, state.bodies.velocity(body),
                             state.deltaTime() - pose.clock, form.margin + state.joints.surgeOf(body));
    return {box.low, box.high};
}

void refreshBounds(State& state, Index body) {
    foreseeTravel(state, body);
    if (!state.bodies.forms[body].present) return;
    const Aabb needed = sweptBox(state, body), roomy = roomyBox(state, body, needed);
    const Aabb& box = state.broadPhase.box(body);
    if (!encloses(box, needed) || isTooRoomy(box, needed, roomy)) state.broadPhase.move(body, roomy);
}

}  // namespace hazumi
