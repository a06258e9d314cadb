#include "pipeline/motor_reach.hpp"

#include "world/bounds.hpp"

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

void foreseeRow(State& state, const Joint& joint, const JointRow& row, Array<Index>& surging) {
    const float travel = surgeOf(row, state.deltaTime());
    const bool creeps = row.rule.velocity != 0 && abs(row.state.speed) > 0.1f * abs(row.rule.velocity);
    if (travel == 0 && !creeps) return;
    for (int side = 0; side < 2; ++side) {
        const Index body = joint.body[side];
        if (body == none || !state.bodies.isDynamic(body)) continue;
        if (creeps) state.bodies[body].stillTime = 0;  // what a motor moves is not at rest, however slow

        const Form& form = state.bodies.forms[body];
        const float surge = surgeOf(state, joint, side, row.rule.angular(), travel);
        if (surge <= max(max(form.margin, form.core), state.joints.surgeOf(body))) continue;
        if (state.joints.surgeOf(body) == 0) surging.push_back(body);
        setSurge(state, body, surge);
    }
}

}  // namespace

void MotorReach::widen(State& state, std::span<const Index> drivenJoints) {
    for (std::size_t i = 0; i < drivenJoints.size(); ++i) {
        state.joints.prefetchDrives(drivenJoints, i);
        const Joint& joint = state.joints[drivenJoints[i]];
        state.joints.forEachDrive(drivenJoints[i],
                                  [&](const JointRow& row) { foreseeRow(state, joint, row, surging_); });
    }
}

void MotorReach::narrow(State& state) {
    for (const Index body : surging_) setSurge(state, body, 0);
    surging_.clear();
}

}  // namespace hazumi
