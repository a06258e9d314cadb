// The joints of the bodies that are awake. The lists follow from the state, so they are no part of it.
#pragma once

#include "solver/joints/joint_plan.hpp"
#include "world/state.hpp"

namespace hazumi {

struct AwakeJoints {
    explicit AwakeJoints(Memory memory) : all(memory), driven(memory), plan(memory) {}

    /// Makes the lists again if a joint came, went, woke or slept.
    void refresh(State& state);

    Array<Index> all;     // in rising order
    Array<Index> driven;  // those with a motor or a spring
    JointPlan plan;       // tells which are in trees
    std::uint64_t edition = 0;
};

/// The dynamic body with which a joint is listed, so that it is listed once. `none` if the joint is idle.
Index ownerOf(const State& state, const Joint& joint);

}  // namespace hazumi
