#include "world/joint_targets.hpp"

#include <algorithm>
#include <array>

#include "world/joint_setup.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

bool followsRotation(const RowRule<float>& rule) { return rule.is(Measure::Turn) && rule.is(Law::Spring); }

JointTerm* findTerm(Joints& joints, Index joint, JointTerm::Field field) {
    for (Index term = joints.specs[joint].firstTerm; term != none; term = joints.terms[term].next)
        if (joints.terms[term].field == field) return &joints.terms[term];
    return nullptr;
}

Vec3 ownSpinOf(const State& state, Index index) {
    const Joint& joint = state.joints[index];
    const auto [a, b] = joint.body;
    const Vec3 spin = state.bodies.velocity(a).angular;
    if (b == none) return unrotate(joint.mounts[1].rotation, spin);
    return unrotate(state.bodies.poses[b].rotation * joint.mounts[1].rotation, spin - state.bodies.velocity(b).angular);
}

bool hasGainsOf(const JointTerm& term, const Motor& motor) {
    return term.hasSpring && motor.spring == term.spring && term.numbers[2] == motor.maxForce &&
           term.scaleByMass == motor.scaleByMass;
}

}  // namespace

void followRotation(State& state, Index joint, const Motor& motor) {
    Joints& joints = state.joints;
    const Quat target = motor.rotation.value_or(Quat{});
    JointTerm* rotation = findTerm(joints, joint, JointTerm::Rotation);
    Vec3 spin = rotation == nullptr ? ownSpinOf(state, joint) : Vec3{};
    bool moves = true;
    if (rotation != nullptr) {
        const Quat before{rotation->numbers[0], rotation->numbers[1], rotation->numbers[2], rotation->numbers[3]};
        moves = before != target;
        // Called twice in a step, the two turns add up.
        spin = targetSpinOf(joints, joint) +
               (moves ? turnOf(target * inverse(acceptRotation(before))) / state.deltaTime() : Vec3{});
    }

    if (rotation == nullptr || !hasGainsOf(*findTerm(joints, joint, JointTerm::Motor), motor)) {
        JointDef def = describeJoint(state, joint);
        def.motor = motor;
        configureJoint(state, joint, def);
    } else if (moves) {  // what `configureJoint` would do, in a fraction of its time
        std::ranges::copy(std::array{target.x, target.y, target.z, target.w}, rotation->numbers);
        joints.forEachDrive(joint, [toward = towardOf(target)](JointRow& row) {
            if (followsRotation(row.rule)) row.rule.toward = toward;
        });
        for (const Index body : joints[joint].body) {
            if (body == none || !state.bodies.isDynamic(body)) continue;
            wakeIsland(state, body);
            state.bodies[body].stillTime = 0;
        }
    }
    setTargetSpin(joints, joint, spin, state.deltaTime());
}

Vec3 targetSpinOf(const Joints& joints, Index joint) {
    Vec3 spin;
    joints.forEachDrive(joint, [&](const JointRow& row) {
        if (followsRotation(row.rule)) spin += row.rule.axis * row.rule.velocity;
    });
    return spin;
}

// A row has one goal for the whole step, so that is where the target is halfway through it.
void setTargetSpin(Joints& joints, Index joint, Vec3 spin, float step) {
    joints.forEachDrive(joint, [&](JointRow& row) {
        if (!followsRotation(row.rule)) return;
        row.rule.velocity = dot(row.rule.axis, spin) + 0.0f;  // never -0, which a saved state would not bring back
        row.rule.position = 0.0f - row.rule.velocity * step / 2;
    });
}

void haltTargets(Joints& joints, std::span<const Index> driven) {
    for (std::size_t i = 0; i < driven.size(); ++i) {
        joints.prefetchDrives(driven, i);
        setTargetSpin(joints, driven[i], {}, 0);
    }
}

}  // namespace hazumi
