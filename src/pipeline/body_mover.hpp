// After the solver: each body's new pose, and at the end of the step all that follows from it.
#pragma once

#include "pipeline/level_guard.hpp"
#include "solver/solver.hpp"

namespace hazumi {

class BodyMover {
public:
    BodyMover(Memory memory, Workers& workers, InstructionSet instructionSet);

    /// Takes a tier's dynamic bodies to the end of its slice, by the shifts that the solver left. `caller` is
    /// the worker whose job this is, or else 0.
    void move(State& state, const Tier& tier, const Solver& solver, std::span<const Drive> drives, int caller);
    /// Starts afresh the bodies whose numbers overflowed.
    void endSlice(State& state);
    /// Moves the kinematic bodies, sets all clocks back, and lists the boxes that bodies have outgrown.
    void endStep(State& state, Array<BoxChange>& boxChanges);

private:
    void moveGroup(State& state, const Tier& tier, const Solver& solver, std::span<const Drive> drives,
                   const Range& range, const Range& group);
    void boxGroup(const State& state, const Range& range, std::span<const Index> group);

    Workers& workers_;
    InstructionSet instructionSet_;
    std::vector<LevelGuard> guards_;  // for each worker
    Collector<Index> foundOverflows_;
    Collector<BoxChange> foundBoxes_;
};

}  // namespace hazumi
