// The solver: it takes some bodies through a slice of time in substeps, under their contacts and joints.
//
// It is Erin Catto's soft step (Solver2D, 2024). Each substep adds the forces to the velocities, sweeps once over the
// constraints to push errors out, moves the bodies, and sweeps once more to take back the speed that pushing gave.
// A sweep solves one constraint exactly, then the next (projected Gauss-Seidel), from the impulses of the substep
// before.
#pragma once

#include "solver/joints/joint_solver.hpp"
#include "solver/schedule.hpp"

namespace hazumi {

/// Bodies that are solved together, since their islands want the same substeps.
struct Tier {
    std::span<const Index> slots;  // into Bodies::awake: the dynamic bodies, and the kinematic ones that they touch
    const LinkLists& contacts;
    JointSolver& joints;
    float start, duration;  // s
    int substeps;
    bool damped = false;  // see `dampedShare`

    [[nodiscard]] float substep() const { return duration / static_cast<float>(substeps); }
};

class Solver {
public:
    Solver(Memory memory, Workers& workers, const Kernels& kernels);

    /// Leaves each body's new velocity and its shift in its Movement. `drives` has one for each awake body.
    void solve(const Tier& tier, Bodies& bodies, Pairs& pairs, Joints& joints, std::span<Drive> drives,
               float minHitSpeed);

    // Of the last solve:
    Array<Velocity<float>> startVelocities;  // for each of the tier's slots
    Array<Notice> contactNotices;

private:
    void integrateVelocities(const Tier& tier, Bodies& bodies, std::span<Drive> drives, bool repeatImpulses);
    void integratePositions(const Tier& tier, Bodies& bodies);

    Workers& workers_;
    Schedule contacts_;
};

}  // namespace hazumi
