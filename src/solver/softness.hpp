// Soft constraints, after Erin Catto. A constraint acts as a damped spring whose stiffness suits the mass that it
// moves, integrated implicitly, so it is stable at any time step. For an error C and a speed v it adds the impulse
//
//     -mass * massScale * (v + biasRate * C) - impulseScale * impulseSoFar
#pragma once

#include "math/scalar.hpp"

namespace hazumi {

struct Softness {
    float biasRate = 0;  // 1/s
    float massScale = 1;
    float impulseScale = 0;
};

/// `substep` is in s.
inline Softness softness(float hertz, float dampingRatio, float substep) {
    const float omega = 2 * static_cast<float>(pi) * hertz;
    const float a = 2 * dampingRatio + substep * omega;
    const float b = substep * omega * a;
    return {omega / a, b / (1 + b), 1 / (1 + b)};
}

}  // namespace hazumi
