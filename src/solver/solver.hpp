// The solver: it takes the awake bodies through a step in a few substeps, under their contacts and joints.
#pragma once

#include "solver/joints/joint_solver.hpp"
#include "solver/schedule.hpp"

namespace hazumi {

/// What drives an awake body through the step.
struct alignas(64) Drive {
    SpatialVector<float> acceleration;  // m/s^2 and rad/s^2, from everything but constraints
    SpatialVector<float> unforced;      // its velocity in this substep, had no constraint acted in it
};

class Solver {
public:
    Solver(Memory memory, Workers& workers, const Kernels& kernels);

    /// Leaves each awake body's new velocity and its shift in its Movement.
    void solve(Bodies& bodies, Pairs& pairs, Joints& allJoints, ColorGraph& contactColors,
               const WorldSettings& settings);

    Array<Drive> drives;           // one for each of Bodies::awake, filled by the caller
    Array<Notice> contactNotices;  // of the last solve
    JointSolver joints;

private:
    void integrateVelocities(Bodies& bodies, float substep, bool first);
    void integratePositions(Bodies& bodies, float substep);

    Workers& workers_;
    Schedule contacts_;
};

}  // namespace hazumi
