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
    /// Whether the solver moves this body now.
    [[nodiscard]] bool holds(const Bodies& bodies, Index body) const {
        return !slots.empty() && bodies.isDynamic(body) && bodies.isAwake(body) &&
               bodies.efforts[body].tier() == bodies.efforts[bodies.awake[slots[0]]].tier();
    }
};

/// What acts on bodies in each substep, besides contacts and joints: wheels, and fluids on light things.
class SubstepStage {
public:
    /// Returns whether it has any work in this tier. If not, it gets no further call.
    virtual bool begin(const Tier& tier, std::span<Drive> drives) = 0;
    /// Applies the impulses of its last substep anew. In other substeps the solver repeats them by itself.
    virtual void warmStart() {}
    /// Changes the velocities at which the bodies are about to move.
    virtual void push() = 0;
    /// The bodies have moved at their present velocities.
    virtual void follow() {}

protected:
    ~SubstepStage() = default;
};

class Solver {
public:
    Solver(Memory memory, Workers& workers, const Kernels& kernels);

    /// Leaves each body's new velocity and its shift in its Movement. `drives` has one for each awake body.
    void solve(const Tier& tier, Bodies& bodies, Pairs& pairs, Joints& joints, std::span<Drive> drives,
               float minHitSpeed);

    std::vector<SubstepStage*> stages;

    // Of the last solve:
    Array<Velocity<float>> startVelocities;  // for each of the tier's slots
    Array<Notice> contactNotices;

private:
    void integrateVelocities(const Tier& tier, Bodies& bodies, std::span<Drive> drives, bool repeatImpulses);
    void integratePositions(const Tier& tier, Bodies& bodies);

    Workers& workers_;
    Schedule contacts_;
    std::vector<SubstepStage*> busyStages_;
};

}  // namespace hazumi
