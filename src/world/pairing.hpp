// The rules for which two bodies make a pair.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// Whether their filters and `ignorePair` let two bodies meet.
bool mayMeet(const State& state, Index a, Index b);
/// Whether their motions, filters and joints let two bodies collide.
bool mayCollide(const State& state, Index a, Index b);
/// Whether one is a sensor that can notice the other.
bool maySense(const State& state, Index a, Index b);
/// Decides anew whether two bodies make a pair, after a change to the rules between just those two.
void pairAnew(State& state, Index a, Index b);

}  // namespace hazumi
