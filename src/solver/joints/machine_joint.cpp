#include "solver/joints/machine_joint.hpp"

namespace hazumi {

int MachineJoint::gaugeIndex(const Row<float>& row, JointType type) {
    if (type != JointType::Path) return 0;
    return (row.rule.angular() ? 3 : 0) + static_cast<int>(dot(row.rule.axis, Vec3{0, 1, 2}));
}

JointEnd<float> MachineJoint::end(int which) const {
    return {{}, postures_[which]->inverseMass, postures_[which]->inverseInertia};
}

float MachineJoint::speed(const Row<float>& row) const {
    float sum = 0;
    for (int which = 0; which < machineEnds; ++which) {
        const Velocity<float>& velocity = members_[which]->movement->velocity;
        sum += dot(jacobian(row, which), Screw<float>{velocity.linear, velocity.angular});
    }
    return sum;
}

void MachineJoint::strike(int which, const Screw<float>& impulse) {
    if (!link.moves[which]) return;  // other threads read a body that cannot move
    const Screw<float> change = end(which).respond(impulse);
    members_[which]->movement->velocity.linear += change.linear;
    members_[which]->movement->velocity.angular += change.angular;
}

void MachineJoint::apply(const Row<float>& row, float impulse) {
    for (int which = 0; which < machineEnds; ++which)
        strike(which, {jacobian(row, which).linear * impulse, jacobian(row, which).angular * impulse});
}

Screw<float> MachineJoint::impulseOn(int which) {
    Screw<float> sum;
    for (const Row<float>& row : rows()) sum.add(jacobian(row, which), row.impulse);
    return sum;
}

Gauges MachineJoint::read(float time, MachineRun& run) const {
    Pose ends[machineEnds];
    for (int which = 0; which < machineEnds; ++which) {
        const Velocity<float>& velocity = members_[which]->movement->velocity;
        const Posture<float>& posture = *postures_[which];
        ends[which] = {members_[which]->center + toDouble(posture.shift + velocity.linear * time),
                       time == 0 ? posture.rotation : rotationBy(velocity.angular * time) * posture.rotation};
    }
    return frame_.read(ends, run);
}

void MachineJoint::aim(const KernelContext& context) {
    gauges_ = read(0, joints_->machines[link.joint].run);
    for (Row<float>& row : rows()) {
        row.value = static_cast<float>(gaugeOf(row).value);
        row.mobility = 0;
        for (int which = 0; which < machineEnds; ++which)
            row.mobility += dot(jacobian(row, which), end(which).respond(jacobian(row, which)));
        row.rounding = row.mobility * roundingShare;
        row.firmCompliance = (row.mobility * context.joints.give + row.rounding) * link.firmness;
    }
}

void MachineJoint::prepare(const KernelContext& context, Joints& joints) {
    joints_ = &joints;
    const Joint& joint = joints[link.joint];
    frame_ = {joints_->specs[link.joint].type,
              &joints_->machines[link.joint],
              {joint.mounts[0], joint.mounts[1]},
              link.carrier};
    for (int which = 0; which < machineEnds; ++which) {
        members_[which] = &context.joints.members[link.members[which]];
        postures_[which] = &context.joints.postures[link.members[which]];
        owed_[which] = {};
    }
    count_ = 0;
    joints_->forEachRow(link.joint, [&](const JointRow& stored) {
        rows_[count_++] = {.rule = stored.rule, .direction = {}, .impulse = stored.state.force * context.substep};
    });
    biasRate_ = link.inTree ? context.joints.exactBiasRate : context.joints.swept.biasRate;
    massScale_ = context.joints.swept.massScale;
    total_ = {};
    aim(context);
}

void MachineJoint::warmStart() {
    for (int which = 0; which < machineEnds; ++which) {
        strike(which, impulseOn(which));
        owed_[which] = {};
    }
}

// A rope swings and a path curves, so a gauge changes by more than its speed says. Reading it again, where the bodies
// are about to be, tells by how much.
void MachineJoint::push(const KernelContext& context) {
    for (int which = 0; which < machineEnds; ++which) strike(which, owed_[which]);
    if (!hasTeeth(frame_.type)) {
        MachineRun run = frame_.machine->run;
        const Gauges ahead = read(context.substep, run);
        for (Row<float>& row : rows()) {
            const double change = ahead.all[gaugeIndex(row, frame_.type)].value - gaugeOf(row).value;
            row.bend = static_cast<float>(change / context.substep) - speed(row);
        }
    }
    plan(Phase::Push, context.substep);
}

void MachineJoint::relax(const KernelContext& context) {
    Screw<float> before[machineEnds];
    for (int which = 0; which < machineEnds; ++which) before[which] = impulseOn(which);
    aim(context);
    for (int which = 0; which < machineEnds; ++which) {
        owed_[which] = impulseOn(which);
        owed_[which].add(before[which], -1);
    }
    total_.add(owed_[0], -1);
    plan(Phase::Relax, context.substep);
}

void MachineJoint::endRelax() { total_.add(impulseOn(0), 1); }

void MachineJoint::sweep() {
    for (Row<float>& row : rows()) {
        const float impulse = row.solve(speed(row), inverseOrZero(row.mobility + max(row.resistance, row.rounding)));
        apply(row, impulse - std::exchange(row.impulse, impulse));
    }
}

// Outside a tree, the rigid rows are soft while they push errors out, as those of any swept joint are.
void MachineJoint::plan(Phase phase, float substep) {
    for (Row<float>& row : rows()) row.plan(phase, substep, biasRate_);
    if (link.inTree) return;
    for (int pass = 0; pass < count_; ++pass) sweep();
    for (Row<float>& row : rows()) {
        if (phase != Phase::Push || !(row.rule.is(Law::Lock) || row.rule.is(Law::Limit))) continue;
        apply(row, row.impulse * (massScale_ - 1));
        row.impulse *= massScale_;
    }
}

bool MachineJoint::store(const KernelContext& context) {
    const Row<float>* row = rows_;
    joints_->forEachRow(link.joint, [&](JointRow& stored) {
        stored.state = {row->impulse / context.substep, row->value, speed(*row), row->mobility};
        ++row;
    });
    if (MachineRun& run = joints_->machines[link.joint].run; !(abs(run.value) < unbounded)) run = {};  // an overflow

    JointLoad<float>& load = (*joints_)[link.joint].load;
    load.force = total_.linear / context.duration;
    load.torque =
        total_.angular / context.duration - cross(rotate(postures_[0]->rotation, frame_.mounts[0].arm), load.force);
    return load.breaks();
}

}  // namespace hazumi
