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

// How stiff a constraint can be is set by the sweeps. A sweep stops a body against its neighbour, not against all that
// leans on it, and warm starting adds these corrections up. So under a large load the two sweeps of a substep act as a
// spring of about 2 m / h^2 for the mass m and the substep h. A soft constraint of the stiffness kappa m / h^2 must
// stay well below that. The difference is what damps a tall stack's sway: at kappa = 1.9 a brick wall shakes itself
// down.
inline constexpr float contactStiffness = 1.3f;  // kappa
inline constexpr float jointStiffness = 2.27f;   // likewise; a joint's rows are solved together, which is stiffer

// An island that has been given more substeps spends half of what they gain on damping. Its loads are uneven by then,
// and at the full stiffness a crate that leans on a lath keeps it humming.
inline constexpr float dampedShare = 0.5f;

/// Overlap is undone at a fixed rate, whatever the substep. The damping is greatest for vibrations of about that many
/// rad/s, which is where stacks sway, and nothing is pushed out faster than the eye follows.
inline Softness contactSoftness(float substep, bool damped) {
    const float share = damped ? dampedShare : 1;
    const float rate = min(16 / share, 0.1f / substep);  // 1/s
    const float b = share * contactStiffness / (rate * substep);
    return {rate, b / (1 + b), 1 / (1 + b)};
}

}  // namespace hazumi
