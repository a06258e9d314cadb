// A tyre's grip. Its tread slides over the ground at the velocity s, and its force is against s, whichever way that
// points: so braking and cornering share one circle of friction. With V its speed over the ground, and the slip
// x = |s| / (peakSlip V),
//
//     force = mu load x (2 - x)          up to the peak, at x = 1,
//
// and beyond that mu eases down to the coefficient of sliding. At V = 0 any slip is beyond the peak, so a tyre that
// stands holds as static friction does.
#pragma once

#include "hazumi/material.hpp"
#include "hazumi/vehicle.hpp"
#include "math/scalar.hpp"

namespace hazumi {

struct Grip {
    float limit = 0;  // N: the most that it can give at this slip
    float give = 0;   // m/s at which it slides when it gives that much
};

struct TyreOnGround {
    float peak = 0, sliding = 0;  // coefficients
    float peakSlip = 0;
    float crawl = 0;  // m/s; slower than this, the slip at which it breaks away shrinks no further

    /// `slip` and `speed` are |s| and V, in m/s.
    [[nodiscard]] Grip gripAt(float load, float slip, float speed) const {
        const float x = slip / (peakSlip * max(speed, crawl));
        if (x <= 1) return {peak * load, max(peakSlip * speed / (2 - x), slip)};
        const float lost = min((x - 1) / (min(5.0f, 1 / peakSlip) - 1), 1.0f);
        return {(peak + (sliding - peak) * square(lost) * (3 - 2 * lost)) * load, slip};
    }
};

/// The share of its coefficients that a tyre has on ground of this friction.
inline float gripShareOn(float friction) { return min(friction / Material().staticFriction, 1.0f); }

/// The share that it has under a load. Rubber grips less the harder it is pressed.
inline float gripShareUnder(float load, float restLoad, const Tyre& tyre) {
    return restLoad > 0 ? 1 - tyre.loadSensitivity * (min(load / restLoad, 2.5f) - 1) : 1;
}

}  // namespace hazumi
