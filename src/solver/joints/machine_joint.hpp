// The joint of a machine, through the stages of a substep.
//
// Other joints push their two bodies equally and oppositely at one point. A gear or a pulley does not, since its frame
// takes the difference. So each row here has a Jacobian of its own for each body. The rows' laws are those of any
// joint, and the tree solver takes a machine together with the hinges and motors of its parts, so a light pinion drives
// a heavy wheel exactly.
#pragma once

#include "solver/joints/joint_kernel.hpp"
#include "solver/joints/joint_plan.hpp"
#include "solver/joints/machine_measures.hpp"

namespace hazumi {

class MachineJoint {
public:
    MachineJoint(const MachineLink& given) : link(given) {}

    void prepare(const KernelContext& context, Joints& joints);
    void warmStart();
    /// These two plan the rows. They also solve them, unless a tree is to.
    void push(const KernelContext& context);
    void relax(const KernelContext& context);
    void endRelax();
    /// Returns whether the joint breaks.
    bool store(const KernelContext& context);

    /// Meets each row's demand in turn.
    void sweep();

    [[nodiscard]] std::span<Row<float>> rows() { return {rows_, static_cast<std::size_t>(count_)}; }
    [[nodiscard]] const Screw<float>& jacobian(const Row<float>& row, int end) const { return gaugeOf(row).of[end]; }
    [[nodiscard]] JointEnd<float> end(int which) const;
    [[nodiscard]] float speed(const Row<float>& row) const;
    /// Changes the bodies' velocities, and leaves the row's own impulse to the caller.
    void apply(const Row<float>& row, float impulse);

    MachineLink link;

private:
    [[nodiscard]] static int gaugeIndex(const Row<float>& row, JointType type);
    [[nodiscard]] const Gauge& gaugeOf(const Row<float>& row) const {
        return gauges_.all[gaugeIndex(row, frame_.type)];
    }
    /// The gauges after `time` s more at the present velocities.
    Gauges read(float time, MachineRun& run) const;
    void aim(const KernelContext& context);
    void plan(Phase phase, float substep);
    void strike(int which, const Screw<float>& impulse);
    [[nodiscard]] Screw<float> impulseOn(int which);

    Joints* joints_ = nullptr;
    MachineFrame frame_;
    const Member* members_[machineEnds]{};
    const Posture<float>* postures_[machineEnds]{};
    Row<float> rows_[maxJointRows];
    int count_ = 0;
    Gauges gauges_;
    float biasRate_ = 0, massScale_ = 1;
    Screw<float> owed_[machineEnds];  // see RowJoints
    Screw<float> total_;              // on a, about its centre of mass, in the step so far
};

}  // namespace hazumi
