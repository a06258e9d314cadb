// Works out a vehicle's defaults from its mass and the places of its wheels.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// Does nothing unless the chassis's mass, its centre or gravity has changed since the last call.
void tune(const State& state, Vehicle& vehicle, std::span<Wheel> wheels);

/// Turns the wheels as if they had been rolling at the chassis's velocity, and picks the gear for that.
void startRolling(const State& state, Vehicle& vehicle, std::span<Wheel> wheels);

}  // namespace hazumi
