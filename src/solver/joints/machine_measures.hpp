// What the rows of a machine measure. With w a spin, v a velocity and k the ratio:
//
//     gear              k wa . axisA + wb . axisB = 0
//     rack and pinion   k wa . axisA - vb . axisB = 0
//     pulley            |anchorA - pointA| + k |anchorB - pointB| <= length
//     path              a slider, whose frame b is wherever the curve is nearest to a's anchor
#pragma once

#include "dynamics/machine.hpp"
#include "solver/joints/joint_measures.hpp"

namespace hazumi {

/// The ends of a machine: a, b, and the carrier on which a toothed pair is mounted.
inline constexpr int machineEnds = 3;

/// A number, and for each end how it changes with that body's velocity and spin: a row of the Jacobian.
struct Gauge {
    double value = 0;  // m or rad
    Screw<float> of[machineEnds];
};

/// A machine has one gauge, but for a path, which has the offsets along and the turns about the x, y and z of its
/// frame.
struct Gauges {
    Gauge all[6];
};

struct MachineFrame {
    JointType type = JointType::Gear;
    const Machine* machine = nullptr;
    Mount<float> mounts[2];
    Index carrier = none;

    /// `ends` are the poses of the centres of mass. `run` is moved on to them.
    [[nodiscard]] Gauges read(const Pose (&ends)[machineEnds], MachineRun& run) const;

private:
    [[nodiscard]] Gauge readTeeth(const Pose (&ends)[machineEnds], MachineRun& run) const;
    [[nodiscard]] Gauge readRope(const Pose (&ends)[machineEnds]) const;
    [[nodiscard]] Gauges readPath(const Pose (&ends)[machineEnds], MachineRun& run) const;
};

}  // namespace hazumi
