// Checking and placing the joints of machines: gears, racks, pulleys and paths.
#pragma once

#include "base/checks.hpp"
#include "world/state.hpp"

namespace hazumi {

/// Takes a joint of any type, as only some may have a ratio or a linkage.
void checkMachine(const JointDef& def, Checks& checks);

/// Keeps the Machine of a checked definition. Returns that definition with its frames and its length filled in.
JointDef placeMachine(State& state, Index joint, const JointDef& def);

/// For a body that has been placed anew: its gears mesh as they now stand, and it seeks the nearest point of its path.
void interruptMachines(State& state, Index body);

}  // namespace hazumi
