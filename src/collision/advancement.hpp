// Conservative advancement (Mirtich, 1996), with a bound of second order. A contact test at one moment gives an axis
// that parts the shapes, fixed in the reference. Along it, the gap is the least over the incident's points, and no
// point accelerates by more than a (see AccelerationBound). So if the gap is g0 now and g1 a time T later,
//
//     gap(t) >= g0 + (g1 - g0) t / T - a t (T - t) / 2
//
// and nothing can touch before that parabola reaches zero. The shapes are advanced to that time and tested again.
// Without spin the parabola is a straight line, and one advance is exact. Testing only the two ends of a step would let
// a fast body pass through a thin one.
#pragma once

#include "collision/convex/contact_patch.hpp"

namespace hazumi {

inline constexpr int maxAdvancements = 160;  // a miss takes about 1, a hit 3, and a graze by a blade at 100 rad/s 20

/// The first time, up to `horizon`, at which the parabola can reach zero. `now` is positive.
inline float safeTime(float now, float later, float acceleration, float horizon) {
    const float closing = (now - later) / horizon + 0.5f * acceleration * horizon;
    const float discriminant = square(closing) - 2 * acceleration * now;
    if (closing <= 0 || discriminant < 0) return horizon;
    const float root = 2 * now / (closing + sqrt(discriminant));
    return later > 0 && root > 0.999f * horizon ? horizon : min(root, horizon);
}

/// Likewise for all the `rest` of a sweep. The parabola sags with the square of the horizon, so under spin a nearer
/// one allows a longer stride. `gapAfter(t)` is asked for the gap there.
template <class GapAfter>
float safeStride(float now, float atEnd, float acceleration, float rest, const GapAfter& gapAfter) {
    const float stride = safeTime(now, atEnd, acceleration, rest);
    if (stride == rest || acceleration * rest * stride <= 2 * maxTouchDistance) return stride;
    const float horizon = max(2 * stride, sqrt(8 * now / acceleration));
    return horizon < 0.75f * rest ? max(stride, safeTime(now, gapAfter(horizon), acceleration, horizon)) : stride;
}

}  // namespace hazumi
