// The last guard of finite state. Each number that a caller gives has a limit, but some of their combinations, such as
// a plank of 1,000 km on a hinge, are past what floats can solve. Such a body stops for a step, and the rest go on.

#include "pipeline/step.hpp"

namespace hazumi {
namespace {

void clearImpulses(ContactRecord& contact) {
    for (int i = 0; i < contact.pointCount; ++i) contact.points[i].impulse = 0;
    contact.grip = {.frictionImpulse = {},
                    .staticFriction = contact.grip.staticFriction,
                    .dynamicFriction = contact.grip.dynamicFriction};
    contact.extras.rollingImpulse = {};
    if (!contact.muted()) contact.plane.lift = 0;
}

void clearLoads(Joints& joints, Index joint) {
    JointLoad<float>& load = joints[joint].load;
    load = {{}, 0, {}, 0, {}, load.breakForce, {}, load.breakTorque};
    joints.forEachRow(joint, [](JointRow& row) {
        row.state = {.value = abs(row.state.value) < unbounded ? row.state.value : 0, .mobility = unbounded};
    });
}

}  // namespace

void stopOverflow(State& state, Index body) {
    state.bodies.movements[body] = {};
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        state.pairs.forEachContact(pair, [&](Index contact) { clearImpulses(state.pairs.contacts[contact]); });
    });
    state.joints.forEachOf(body, [&](Index joint) { clearLoads(state.joints, joint); });
}

}  // namespace hazumi
