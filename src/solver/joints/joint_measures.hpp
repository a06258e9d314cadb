// The measures of a joint's rows: for each, its value, and the direction in which an impulse changes it.
#pragma once

#include "solver/joints/posture.hpp"

namespace hazumi {

/// An impulse and a moment at a's anchor; or the velocity and spin of a against b there. World axes.
template <class Real>
struct Screw {
    Vector3<Real> linear, angular;

    HAZUMI_INLINE void add(const Screw& other, Real times) {
        linear += other.linear * times;
        angular += other.angular * times;
    }
};

template <class Real>
HAZUMI_INLINE Real dot(const Screw<Real>& a, const Screw<Real>& b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

/// The angle of the point (x, y), from -pi to pi, good to a float's precision.
template <class Real>
HAZUMI_INLINE Real angleOf(Real x, Real y) {
    // Fold into the first eighth of a turn, and halve the angle so that a short series will do.
    const Real ratio = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), Real(1e-30f));
    const Real t = ratio / (Real(1.0f) + sqrt(Real(1.0f) + ratio * ratio));
    Real series(0.0f);
    HAZUMI_UNROLL
    for (int n = 15; n >= 1; n -= 2) series = Real(1.0f / static_cast<float>(n)) - series * (t * t);

    Real angle = Real(2.0f) * t * series;
    angle = select(abs(y) > abs(x), Real(static_cast<float>(pi / 2)) - angle, angle);
    angle = select(x < Real(0.0f), Real(static_cast<float>(pi)) - angle, angle);
    return select(y < Real(0.0f), -angle, angle);
}

/// The angle, give or take whole turns, that is nearest to `near`.
template <class Real>
HAZUMI_INLINE Real unwound(Real angle, Real near) {
    const Real turn(static_cast<float>(2 * pi));
    return angle + nearestWhole((near - angle) / turn) * turn;
}

template <class Real>
struct Reading {
    Real value{};
    Vector3<Real> direction;  // in b's frame; the value changes at direction . (velocity or spin)
    Real acceleration{};      // of the value, were the velocity and spin steady in b's frame
    Real scale{1.0f};         // by which the direction was multiplied, and so must be the distance to a limit
};

/// Frame a as seen from frame b.
template <class Real>
struct JointPose {
    Vector3<Real> offset;  // m
    Quaternion<Real> rotation;
    Vector3<Real> velocity, spin;  // m/s, rad/s

    /// `last` is the row's latest value, which tells how many whole turns it has made.
    [[nodiscard]] HAZUMI_INLINE Reading<Real> read(const RowRule<Real>& rule, Real last) const {
        Reading<Real> result{dot(offset, rule.axis), rule.axis};
        if (const auto mask = rule.is(Measure::Distance); any(mask)) take(mask, distance(rule.axis), result);
        if (!any(rule.angular())) return result;

        // A range shorter than a turn leaves no doubt.
        const Real near = select(rule.max - rule.min < Real(6.0f), (rule.min + rule.max) * Real(0.5f), last);
        const Vector3<Real> turned = rotate(rotation, rule.axis);
        if (const auto mask = rule.is(Measure::Twist); any(mask)) take(mask, twistOf(rule, turned, near), result);
        if (const auto mask = rule.is(Measure::Tilt); any(mask)) take(mask, tilt(rule, turned), result);
        if (const auto mask = rule.is(Measure::Heading); any(mask)) take(mask, heading(rule, turned, near), result);
        if (const auto mask = rule.is(Measure::Swing); any(mask)) take(mask, swing(rule.axis, turned), result);
        if (const auto mask = rule.is(Measure::Circling); any(mask)) take(mask, circling(rule.axis, turned), result);
        if (const auto mask = rule.is(Measure::Angle); any(mask)) take(mask, wholeAngle(), result);
        if (const auto mask = rule.is(Measure::Turn); any(mask)) take(mask, turn(rule), result);
        return result;
    }

private:
    template <class Mask>
    HAZUMI_INLINE static void take(Mask mask, const Reading<Real>& yes, Reading<Real>& result) {
        result = {select(mask, yes.value, result.value), select(mask, yes.direction, result.direction),
                  select(mask, yes.acceleration, result.acceleration), select(mask, yes.scale, result.scale)};
    }

    [[nodiscard]] HAZUMI_INLINE Reading<Real> distance(const Vector3<Real>& counted) const {
        const Vector3<Real> span = scaled(offset, counted), direction = normalized(span, normalized(counted));
        const Real value = length(span);
        return {value, direction, lengthSquared(across(scaled(velocity, counted), direction)) * inverseOrZero(value)};
    }

    // What is left of the rotation once the shortest swing of the axis is taken out. It has no meaning where the axis
    // points backward, and near there the least turn changes it wildly: its gradient has the length 1 / c, with c the
    // cosine of half the swing. A limit is the same limit when multiplied by c, and that has a gradient of length 1
    // everywhere. A spring or a motor has its gradient capped instead.
    [[nodiscard]] HAZUMI_INLINE Reading<Real> twist(const RowRule<Real>& rule, const Vector3<Real>& turned,
                                                    Real near) const {
        const Real along = dot(vectorPart(rotation), rule.axis), half = angleOf(rotation.w, along);
        const Real squared = max(square(rotation.w) + square(along), Real(1e-8f));  // of c
        const auto limit = rule.is(Law::Limit);
        const Real scale = select(limit, sqrt(squared), Real(1.0f));
        const Real divisor = select(limit, scale, max(squared, Real(0.025f)));
        return {unwound(half + half, near), (rule.axis + turned) / (divisor + divisor), Real(0.0f), scale};
    }

    // The twist is at its lock where the quaternion, with the lock's own twist taken out, has no part along the axis.
    // That part is smooth everywhere, so a locked twist needs no angle at all.
    [[nodiscard]] HAZUMI_INLINE Reading<Real> lockedTwist(const RowRule<Real>& rule) const {
        const Quaternion<Real> rest =
            rotation * rotationBy(rule.axis * select(rule.is(Law::Lock), -rule.min, Real(0.0f)));
        const Real along = dot(vectorPart(rest), rule.axis);
        return {rule.min + (along + along), rule.axis * rest.w + cross(vectorPart(rest), rule.axis)};
    }

    [[nodiscard]] HAZUMI_INLINE Reading<Real> twistOf(const RowRule<Real>& rule, const Vector3<Real>& turned,
                                                      Real near) const {
        const auto twists = rule.is(Measure::Twist), locked = rule.is(Law::Lock);
        Reading<Real> result;
        if (any(both(twists, !locked))) result = twist(rule, turned, near);
        if (any(both(twists, locked))) take(locked, lockedTwist(rule), result);
        return result;
    }

    [[nodiscard]] HAZUMI_INLINE static Reading<Real> circling(const Vector3<Real>& axis, const Vector3<Real>& turned) {
        return {Real(0.0f), normalized(across(axis, turned), perpendicular(axis))};
    }

    [[nodiscard]] HAZUMI_INLINE Reading<Real> tilt(const RowRule<Real>& rule, const Vector3<Real>& turned) const {
        return {dot(turned, rule.toward), normalized(cross(turned, rule.toward), cross(rule.axis, rule.toward)),
                dot(rule.toward, cross(spin, cross(spin, turned)))};
    }

    [[nodiscard]] HAZUMI_INLINE static Reading<Real> heading(const RowRule<Real>& rule, const Vector3<Real>& turned,
                                                             Real near) {
        return {unwound(angleOf(dot(turned, rule.axis), dot(turned, rule.toward)), near),
                cross(rule.axis, rule.toward)};
    }

    [[nodiscard]] HAZUMI_INLINE static Reading<Real> swing(const Vector3<Real>& axis, const Vector3<Real>& turned) {
        const Vector3<Real> normal = cross(axis, turned);
        return {angleOf(dot(axis, turned), length(normal)), normalized(normal, perpendicular(axis))};
    }

    // Three such rows pull about the axis of the error, by the short way round. As springs they have the potential
    // 4 k (1 - cos(angle / 2)), which is smooth in every pose, as no set of three angles is.
    [[nodiscard]] HAZUMI_INLINE Reading<Real> turn(const RowRule<Real>& rule) const {
        const Vector3<Real>& toward = rule.toward;
        const Real cosine = sqrt(max(Real(1.0f) - lengthSquared(toward), Real(0.0f)));
        const Quaternion<Real> error = rotation * Quaternion<Real>{-toward.x, -toward.y, -toward.z, cosine};
        return {dot(vectorPart(error), rule.axis) * select(error.w < Real(0.0f), Real(-2.0f), Real(2.0f)), rule.axis};
    }

    [[nodiscard]] HAZUMI_INLINE Reading<Real> wholeAngle() const {
        const Vector3<Real> axis = select(rotation.w < Real(0.0f), -vectorPart(rotation), vectorPart(rotation));
        return {Real(2.0f) * angleOf(abs(rotation.w), length(axis)), normalized(axis)};
    }
};

}  // namespace hazumi
