// From a vehicle's input to what its steering, engine and brakes do: the driver's hands and feet, and the gearbox.
#pragma once

#include "dynamics/vehicles.hpp"

namespace hazumi {

struct Commands {
    float curvature = 0;             // 1/m of the turn to the right that its wheels point along
    float lean = 0;                  // the tangent of the angle to the right that a rider wants
    float trackGap = 0;              // m/s by which the left track should outrun the right
    float torque = 0;                // N m that the engine offers the differentials; negative in reverse
    float topSpin = 0;               // rad/s of theirs at which it reaches its limit; likewise
    float drag = 0;                  // N m with which it holds them back
    float brake = 0, handbrake = 0;  // shares
};

/// Moves the steering wheel and the gear lever on by `time` s.
Commands operate(Vehicle& vehicle, std::span<const Wheel> wheels, float time);

/// The forward gear that an automatic would go to from the present one.
int gearFor(const Vehicle& vehicle, std::span<const Wheel> wheels, float throttle);

}  // namespace hazumi
