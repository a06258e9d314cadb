// How a body turns with no torque on it. Its angular momentum stays put, but its spin does not, unless that is about a
// principal axis.
#pragma once

#include "math/rotation.hpp"

namespace hazumi {

/// A body's principal axes, and its angular momentum along them in kg m^2/s.
template <class Real>
struct Tumble {
    Quaternion<Real> frame;
    Vector3<Real> momentum;
};

template <class Real>
HAZUMI_INLINE Vector3<Real> reciprocal(const Vector3<Real>& v) {
    return {Real(1.0f) / v.x, Real(1.0f) / v.y, Real(1.0f) / v.z};
}

template <class Mask, class Real>
HAZUMI_INLINE Tumble<Real> select(Mask mask, const Tumble<Real>& yes, const Tumble<Real>& no) {
    return {select(mask, yes.frame, no.frame), select(mask, yes.momentum, no.momentum)};
}

/// Moments of inertia that differ by a smaller share are equal but for their rounding.
inline constexpr float sameMoment = 1e-6f;

/// The symmetric top has a closed form (Landau and Lifshitz, Mechanics, 33). With the moment A across its axis e and C
/// about it, it goes round L at the rate L / A, and meanwhile turns about e at (1 / C - 1 / A) L . e.
template <class Real>
Tumble<Real> precess(const Vector3<Real>& moments, const Tumble<Real>& start, const Real& duration) {
    const Real across = middleComponent(moments), perAcross = Real(1.0f) / across;
    const auto rateAbout = [&](const Real& moment) {
        return select(abs(moment - across) > across * Real(sameMoment), Real(1.0f) / moment - perAcross, Real(0.0f));
    };
    const Vector3<Real> rates{rateAbout(moments.x), rateAbout(moments.y), rateAbout(moments.z)};
    const Quaternion<Real> own = normalized(rotationBy(scaled(rates, start.momentum) * duration));
    return {start.frame * rotationBy(start.momentum * (duration * perAcross)) * own, unrotate(own, start.momentum)};
}

/// The turn in rad of one stride of the implicit midpoint rule for Euler's equations. In the principal frame the
/// angular momentum L turns backward as the body turns, to L' = R(w t)^T L after a time t. With w = I^-1 (L + L') / 2,
/// the change in L is at right angles to w, so the energy is kept exactly, as is the momentum.
///
/// A lane stops changing once it has converged, so its result does not depend on the others.
template <class Real, class Mask>
HAZUMI_INLINE Vector3<Real> midpointTurn(const Vector3<Real>& turnPerMomentum, const Vector3<Real>& momentum,
                                         Mask open) {
    Vector3<Real> mean = momentum, turn = scaled(turnPerMomentum, mean);
    for (int iteration = 0; iteration < 12 && any(open); ++iteration) {
        // A turn by the angle t about e changes L by 2 tan(t / 2) times the mean of its two values, crossed with e.
        const Real squared = min(lengthSquared(turn), Real(1.0f));
        const Real stretch = Real(0.5f) + squared * (Real(1.0f / 24) + squared * Real(1.0f / 240));  // tan(t / 2) / t
        mean = momentum + cross(mean, turn) * stretch;
        const Vector3<Real> guess = turn;
        turn = select(open, scaled(turnPerMomentum, mean), guess);
        open = both(open, lengthSquared(turn - guess) >= Real(1e-11f));
    }
    return turn;
}

/// Any other body is integrated, in the lanes that are `wanted`.
template <class Real, class Mask>
Tumble<Real> integrateTumble(const Vector3<Real>& moments, const Tumble<Real>& start, const Real& duration,
                             const Mask& wanted) {
    constexpr float maxAngle = 0.3f;  // rad in a stride; the iteration converges only for small turns
    constexpr float maxStrides = 128;
    const Vector3<Real> inverseMoments = reciprocal(moments), spin = scaled(inverseMoments, start.momentum);
    const Real needed = min(length(spin) * abs(duration) * Real(1 / maxAngle), Real(maxStrides - 1));
    const Real strides = max(nearestWhole(needed + Real(0.5f)), Real(1.0f));

    Tumble<Real> tumble = start;
    for (Real left = select(wanted, strides, Real(0.0f)); any(left > Real(0.0f)); left = left - Real(1.0f)) {
        const auto open = left > Real(0.0f);
        const Quaternion<Real> turn =
            rotationBy(midpointTurn(inverseMoments * (duration / strides), tumble.momentum, open));
        tumble = select(open, Tumble<Real>{tumble.frame * turn, unrotate(turn, tumble.momentum)}, tumble);
    }
    // Past the most strides the iteration no longer converges, and could make energy.
    const Real before = dot(start.momentum, spin);
    const Real after = dot(tumble.momentum, scaled(inverseMoments, tumble.momentum));
    if (const auto gained = after > before * Real(1.001f); any(gained))
        tumble.momentum = select(gained, tumble.momentum * sqrt(before / after), tumble.momentum);
    return tumble;
}

/// Where the `wanted` lanes are after `duration` s. Their angular momentum and their energy are kept.
template <class Real, class Mask>
HAZUMI_INLINE Tumble<Real> tumbleFreely(const Vector3<Real>& moments, const Tumble<Real>& start, const Real& duration,
                                        const Mask& wanted) {
    const Real middle = middleComponent(moments);
    const auto symmetric =
        min(maxComponent(moments) - middle, middle - minComponent(moments)) <= middle * Real(sameMoment);
    Tumble<Real> end = start;
    if (any(both(wanted, !symmetric))) end = integrateTumble(moments, start, duration, both(wanted, !symmetric));
    if (any(both(wanted, symmetric))) end = select(symmetric, precess(moments, start, duration), end);
    return end;
}

}  // namespace hazumi
