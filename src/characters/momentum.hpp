// The momentum of a pushable character. Its body is dynamic, and sets out on each step at the velocity that the walker
// has planned. Whatever it ends with beyond that was done to it by the world, and is its own from then on.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// Takes over what has pushed its body since its last turn. A push that outdoes its gravity takes it off the ground.
void takeKnock(State& state, Character& character);

/// Changes the velocity that it tries to walk at.
void setWish(Character& character, Vec3 wish);

/// In m/s^2, against its up.
float gravityOf(const State& state, const Character& character);

}  // namespace hazumi
