// What a step does for joints before and after the solver.

#include "pipeline/step.hpp"
#include "world/bounds.hpp"
#include "world/joint_setup.hpp"

namespace hazumi {
namespace {

// The most that a motor or spring can move its row in a step, beyond where its present speed takes it. In m or rad.
float surgeOf(const JointRow& row, float step) {
    const RowRule<float>& rule = row.rule;
    const RowState<float>& state = row.state;
    const float error = rule.position - state.value;
    float wanted = rule.velocity * step;
    float acceleration = rule.maxForce * state.mobility;
    if (rule.is(Law::Servo)) {
        wanted = wanted == 0 ? error : clamp(error, -abs(wanted), abs(wanted));
    } else if (rule.is(Law::Spring)) {
        if (rule.stiffness > 0) wanted += error;
        const float effort = rule.stiffness * error + rule.damping * (rule.velocity - state.speed);
        acceleration = min(acceleration, abs(effort) * (rule.perMass > 0 ? 1 : state.mobility));
    } else if (!rule.is(Law::Motor)) {
        return 0;
    }
    wanted = clamp(wanted, min(rule.min - state.value, 0.0f), max(rule.max - state.value, 0.0f));
    return min(abs(wanted - state.speed * step), acceleration * step * step);
}

// How far that moves the surface of one of the joint's bodies, in m. The lighter of the two moves more.
float surgeOf(const State& state, const Joint& joint, int side, bool angular, float travel) {
    const auto mobility = [&](Index body) {
        if (body == none) return 0.0f;
        const Sym3& w = state.bodies.inverseMasses[body].angular;
        return angular ? w.xx + w.yy + w.zz : maxComponent(state.bodies.inverseMasses[body].linear);
    };
    const float share = mobility(joint.body[side]) * inverseOrZero(mobility(joint.body[0]) + mobility(joint.body[1]));
    if (!angular) return travel * share;
    return min(travel * share, 2.0f) *
           (length(joint.mounts[side].arm) + state.bodies.forms[joint.body[side]].turnRadius);
}

void setSurge(State& state, Index body, float surge) {
    state.joints.attachments[body].surge = surge;
    refreshBounds(state, body);
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        if (state.pairs[pair].watchIndex != none) state.pairs.watches[state.pairs[pair].watchIndex].slack = -1;
    });
}

void foreseeRow(Simulation& sim, const Joint& joint, const JointRow& row) {
    const float travel = surgeOf(row, sim.deltaTime());
    const bool creeps = row.rule.velocity != 0 && abs(row.state.speed) > 0.1f * abs(row.rule.velocity);
    for (int side = 0; side < 2; ++side) {
        const Index body = joint.body[side];
        if (body == none || !sim.bodies.isDynamic(body)) continue;
        if (creeps) sim.bodies[body].stillTime = 0;  // what a motor moves is not at rest, however slow

        const Form& form = sim.bodies.forms[body];
        const float surge = surgeOf(sim, joint, side, row.rule.angular(), travel);
        if (surge <= max(max(form.margin, form.core), sim.joints.surgeOf(body))) continue;
        if (sim.joints.surgeOf(body) == 0) sim.surgingBodies.push_back(body);
        setSurge(sim, body, surge);
    }
}

}  // namespace

// Contacts are found along the paths that bodies have before the solver. A strong motor can take a flipper from rest
// right through a ball within the step, so what it may reach is looked at too.
void foreseeMotors(Simulation& sim) {
    sim.solver.joints.replan(sim.joints, sim.bodies);
    for (const Index joint : sim.solver.joints.plan().driven)
        sim.joints.forEachRow(joint, [&](const JointRow& row) { foreseeRow(sim, sim.joints[joint], row); });
}

void finishJoints(Simulation& sim) {
    for (const Index body : sim.surgingBodies) setSurge(sim, body, 0);
    sim.surgingBodies.clear();

    Array<Notice>& strained = sim.solver.joints.notices;
    for (const JointBlow& blow : sim.jointBlows) {
        sim.joints[blow.joint].load.force += blow.impulse.linear / sim.deltaTime();
        sim.joints[blow.joint].load.torque += blow.impulse.angular / sim.deltaTime();
        strained.push_back({blow.joint, 0, 0});
    }
    sim.jointBlows.clear();

    for (const Notice& notice : strained) {
        const Index joint = notice.item;
        if (!sim.joints.slots.used(joint) || !sim.joints[joint].load.breaks()) continue;
        const auto [a, b] = sim.joints[joint].body;
        sim.comingEvents.jointBreaks.push_back({sim.joints.slots.id(joint), sim.bodies.id(a),
                                                b == none ? BodyId{} : sim.bodies.id(b),
                                                sim.joints.specs[joint].userData});
        eraseJoint(sim, joint);
    }
}

}  // namespace hazumi
