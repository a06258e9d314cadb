// Finds where a wheel meets the ground as it is lowered along its suspension.
//
// A wheel is three discs: one in the middle, and a slightly smaller one at each shoulder, so that it rolls onto its
// shoulder as it leans and does not drop into a crack. A disc moves in its own plane. That plane cuts a face of the
// ground in a line, so the cast is that of a circle onto a line, and is exact at kerbs and seams.
#pragma once

#include "collision/manifold.hpp"
#include "world/state.hpp"

namespace hazumi {

struct WheelCast {
    Position hub;  // m, at rest
    Mat3 axes;     // its axle to the right, up along the suspension, and ahead
    float radius = 0, width = 0;
    float lowest = 0;   // m of lift at which it hangs free; negative
    float highest = 0;  // m over the hub at rest; ground above this is a wall, and the chassis's business
    float time = 0;     // s into the step at which the ground is taken
};

struct WheelTouch {
    Index body = none;
    Leaf leaf;
    float lift = 0;  // m
    Vec3 point;      // m from the hub at rest
    Vec3 normal;
};

/// Of all that the chassis could collide with, what lifts the wheel most.
WheelTouch castWheel(const State& state, Index chassis, const WheelCast& cast);

}  // namespace hazumi
