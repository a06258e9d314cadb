// Between a JointDef and a joint's records.
#pragma once

#include "solver/joints/joint_block.hpp"
#include "world/state.hpp"

namespace hazumi {

/// Checks all but the number of rows.
Result<> checkJoint(const State& state, const JointDef& def);

/// Makes a new slot, or a joint that is in the world, into the one described. A joint that keeps its bodies keeps
/// its forces too. `def` must have passed its checks.
void configureJoint(State& state, Index joint, const JointDef& def);

JointDef describeJoint(const State& state, Index joint);
JointState jointState(const State& state, Index joint);

/// Wakes its bodies, and lets them collide again.
void eraseJoint(State& state, Index joint);

/// Reports and erases the listed joints, and empties the list. A joint may be in it twice.
void breakJoints(State& state, Array<Index>& list);

/// For a body whose motion, mass or centre of mass may have changed.
void remountJoints(State& state, Index body);

}  // namespace hazumi
