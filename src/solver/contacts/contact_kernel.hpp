// The contact constraint, for a batch of contacts with one in each lane.
//
// Each point is a row along the normal. Friction acts once for the whole contact, at the middle of the points that
// touch: two rows in the plane, and one against twisting about the normal. The rows are fixed for the step, so a
// point's separation follows from the bodies' shifts alone:
//
//     s = s0 + n . (shiftB - shiftA) + (armB x n) . turnB - (armA x n) . turnA
#pragma once

#include "solver/contacts/contact_laws.hpp"
#include "solver/row.hpp"

namespace hazumi {

/// Friction against turning about the normal. A point resists with its own load, at its distance from the middle.
template <class Real, int Points>
struct TwistRow {
    Vector3<Real> spinA, spinB;  // rad/s for each N m s
    Real mass, impulse;          // kg m^2, N m s
    Real reach[Points];          // m

    HAZUMI_INLINE void apply(Real amount, SpatialVector<Real>& a, SpatialVector<Real>& b) const {
        a.angular -= spinA * amount;
        b.angular += spinB * amount;
    }
};

/// Rolling resistance, and the speed of a conveyor's surface.
template <class Real>
struct ExtraRows {
    Real surfaceSpeed[2];  // m/s along each tangent
    Symmetric3<Real> inverseInertiaA, inverseInertiaB;
    Real mass, resistance;  // kg m^2, m
    Vector3<Real> impulse;  // N m s

    HAZUMI_INLINE void apply(const Vector3<Real>& amount, SpatialVector<Real>& a, SpatialVector<Real>& b) const {
        a.angular -= inverseInertiaA * amount;
        b.angular += inverseInertiaB * amount;
    }

    HAZUMI_INLINE void resistRolling(Real load, SpatialVector<Real>& a, SpatialVector<Real>& b) {
        const Vector3<Real> wanted = impulse - (b.angular - a.angular) * mass;
        const Vector3<Real> total = wanted * min(resistance * load / max(length(wanted), Real(1e-18f)), Real(1.0f));
        apply(total - impulse, a, b);
        impulse = total;
    }
};

template <class Real, int Points, bool Extras>
struct ContactBatch {
    struct Nothing {};
    static constexpr bool twists = Points > 1;

    BodyLanes<Real> bodyA, bodyB;
    Vector3<Real> normal;
    LinearMasses<Real> masses;
    Jacobian<Real> jacobians[Points];
    Gap<Real> gaps[Points];
    FrictionRows<Real> friction;
    Real coefficient;
    ContactOutcome<Real> outcome;
    std::conditional_t<twists, TwistRow<Real, Points>, Nothing> twist;
    std::conditional_t<Extras, ExtraRows<Real>, Nothing> extras;

    HAZUMI_INLINE static void prefetch(const KernelContext& context, const LinkLanes<Real>& links) {
        prefetchContacts<Points>(context, links);
    }

    HAZUMI_INLINE void prepare(const KernelContext& context, const LinkLanes<Real>& links) {
        const ContactLanes<Real> records(context, links);
        const ContactPlane<Real> plane = records.plane();
        ContactPoint<Real> points[Points];
        for (int i = 0; i < Points; ++i) points[i] = records.point(i);

        const SpatialVector<Real> a = bodyA.velocity(context), b = bodyB.velocity(context);
        const InverseMass<Real> responseA = bodyA.response(context), responseB = bodyB.response(context);
        const auto frame = frameOf(plane, points[0].position, bodyA.pose(context), a, bodyB.pose(context), b);
        normal = frame.normal;
        masses = {responseA.linear, responseB.linear};
        outcome = {Real(0.0f), Real(0.0f)};

        TouchPoint<Real> touches[Points];
        Real deepest(-outOfReach), lastLoad(0.0f);
        for (int i = 0; i < Points; ++i) {
            touches[i] = frame.locate(points[i].position);
            touches[i].separation = select(points[i].impulse < Real(0.0f), Real(-outOfReach), touches[i].separation);
            points[i].impulse = select(plane.lift < Real(0.0f), Real(0.0f), max(points[i].impulse, Real(0.0f)));
            deepest = min(deepest, touches[i].separation);
            lastLoad = lastLoad + points[i].impulse;
        }
        for (TouchPoint<Real>& touch : touches) aimAtMidStep(context, frame, a, b, touch);
        const Real lift = adjustLift(context, plane.lift, deepest, lastLoad, min(responseA.give, responseB.give));
        records.keepLift(plane, lift);

        for (int i = 0; i < Points; ++i) {
            jacobians[i] = Jacobian<Real>::at(touches[i].armA, touches[i].armB, normal, responseA, responseB);
            const Real speed = jacobians[i].along(normal, a, b);
            const Real separation = touches[i].separation - lift - speed * frame.time;
            gaps[i] = {inverseOrZero(coupling(normal, jacobians[i], normal, jacobians[i], masses)), separation,
                       separation, points[i].impulse};
            outcome.foresee(context, separation, speed);
        }

        const ContactGrip<Real> grip = records.grip();
        prepareFriction(touches, frame.centers, grip, responseA, responseB);
        if constexpr (Extras) prepareExtras(records.extras(), responseA, responseB);
        coefficient = frictionCoefficient(grip, slidingSpeed(a, b));
    }

    HAZUMI_INLINE void warmStart(const KernelContext& /*context*/, SpatialVector<Real>& a, SpatialVector<Real>& b) {
        HAZUMI_UNROLL
        for (int i = 0; i < Points; ++i) jacobians[i].apply(normal, masses, gaps[i].impulse, a, b);
        friction.apply(masses, friction.impulse[0], friction.impulse[1], a, b);
        if constexpr (twists) twist.apply(twist.impulse, a, b);
        if constexpr (Extras) extras.apply(extras.impulse, a, b);
    }

    HAZUMI_INLINE void push(const KernelContext& context, SpatialVector<Real>& a, SpatialVector<Real>& b) {
        const Vector3<Real> n = normal;
        const LinearMasses<Real> m = masses;
        HAZUMI_UNROLL
        for (int i = 0; i < Points; ++i)
            jacobians[i].apply(n, m, gaps[i].push(context, jacobians[i].along(n, a, b)), a, b);
    }

    HAZUMI_INLINE void relax(const KernelContext& context, SpatialVector<Real>& a, SpatialVector<Real>& b) {
        const Vector3<Real> n = normal;
        const LinearMasses<Real> m = masses;
        const SpatialVector<Real> shiftA = bodyA.shift(context), shiftB = bodyB.shift(context);
        Real opened[Points];
        HAZUMI_UNROLL
        for (int i = 0; i < Points; ++i) opened[i] = jacobians[i].along(n, shiftA, shiftB);
        HAZUMI_UNROLL
        for (int i = 0; i < Points; ++i)
            jacobians[i].apply(n, m, gaps[i].relax(context, jacobians[i].along(n, a, b), opened[i]), a, b);

        const Real pressure = load();
        if constexpr (twists) resistTwist(a, b);
        if constexpr (Extras) extras.resistRolling(pressure, a, b);
        friction.solve(m, slidingSpeed(0, a, b), slidingSpeed(1, a, b), coefficient * pressure, a, b);
        outcome.bear(pressure, a, b);
    }

    HAZUMI_INLINE void store(const KernelContext& context, const LinkLanes<Real>& links, Notice*& notices) const {
        const ContactLanes<Real> records(context, links);
        Real separation = gaps[0].separation;
        for (int i = 0; i < Points; ++i) {
            separation = min(separation, gaps[i].separation);
            records.keepImpulse(i, gaps[i].impulse);
        }

        ContactGrip<Real> grip = records.grip();
        keepFriction(context, grip);
        outcome.report(context, links, separation, grip, notices);
        records.keep(grip);
        if constexpr (Extras) {
            ContactExtras<Real> kept = records.extras();
            kept.rollingImpulse = extras.impulse;
            records.keep(kept);
        }
    }

private:
    // A point that a body hangs from swings along an arc about the centre of mass: a ring's on its peg, or the core of
    // a roly-poly. A row that is aimed at the middle of the arc follows its chord. One aimed at its start would sink
    // in, and the body would gain energy from each push out. A body hangs where the contact's force points away from
    // its centre of mass. Then the arm from a also follows the two centres, to where they are at mid-step.
    HAZUMI_INLINE void aimAtMidStep(const KernelContext& context, const ContactFrame<Real>& frame,
                                    const SpatialVector<Real>& a, const SpatialVector<Real>& b,
                                    TouchPoint<Real>& touch) const {
        const Real zero(0.0f), halfStep(context.step / 2);
        const auto hangs = either(both(dot(normal, touch.armA) < zero, lengthSquared(masses.a) > zero),
                                  both(dot(normal, touch.armB) > zero, lengthSquared(masses.b) > zero));
        const auto swings = both(either(hangs, frame.radius > zero), frame.time <= zero);
        if (!any(swings)) return;
        const Vector3<Real> core = touch.armB + normal * frame.radius, turn = b.angular * halfStep;
        const Vector3<Real> swing = cross(turn, core) / (Real(1.0f) + lengthSquared(turn));
        const Vector3<Real> overA = select(hangs, swing + (b.linear - a.linear) * halfStep, swing);
        touch.armA = select(swings, touch.armA + overA, touch.armA);
        touch.armB = select(swings, touch.armB + swing, touch.armB);
    }

    HAZUMI_INLINE void prepareFriction(const TouchPoint<Real> (&touches)[Points], const Vector3<Real>& centers,
                                       const ContactGrip<Real>& grip, const InverseMass<Real>& a,
                                       const InverseMass<Real>& b) {
        const Vector3<Real> armB = middleOf(touches);
        friction.aim(normal, centers + armB, armB, a, b);
        friction.mass = friction.mass * Real(frictionGain);
        for (int i = 0; i < 2; ++i) friction.impulse[i] = dot(grip.frictionImpulse, friction.tangent[i]);
        if constexpr (twists) {
            twist.spinA = a.angular * normal;
            twist.spinB = b.angular * normal;
            twist.mass = inverseOrZero(dot(normal, twist.spinA + twist.spinB));
            twist.impulse = grip.twistImpulse;
            for (int i = 0; i < Points; ++i) twist.reach[i] = length(touches[i].armB - armB);
        }
    }

    // Points that stand higher than the deepest count less, so that a tilted box grips at its low edge.
    HAZUMI_INLINE static Vector3<Real> middleOf(const TouchPoint<Real> (&touches)[Points]) {
        if constexpr (Points == 1) return touches[0].armB;
        constexpr float fade = 0.002f;  // m
        Real deepest = touches[0].separation, total(0.0f);
        for (int i = 1; i < Points; ++i) deepest = min(deepest, touches[i].separation);
        Vector3<Real> sum;
        for (const TouchPoint<Real>& touch : touches) {
            const Real weight = max(Real(1.0f) - (touch.separation - deepest) * Real(1 / fade), Real(0.0f));
            sum += touch.armB * weight;
            total = total + weight;
        }
        return sum / total;
    }

    HAZUMI_INLINE void prepareExtras(const ContactExtras<Real>& given, const InverseMass<Real>& a,
                                     const InverseMass<Real>& b) {
        // The largest row sum bounds the largest eigenvalue, so this one mass never overshoots about any axis.
        const Symmetric3<Real> w = a.angular + b.angular;
        const Real bound =
            max(max(w.xx + abs(w.xy) + abs(w.xz), w.yy + abs(w.xy) + abs(w.yz)), w.zz + abs(w.xz) + abs(w.yz));
        extras = {{dot(given.surfaceVelocity, friction.tangent[0]), dot(given.surfaceVelocity, friction.tangent[1])},
                  a.angular,
                  b.angular,
                  inverseOrZero(bound),
                  given.rollingResistance,
                  given.rollingImpulse};
    }

    [[nodiscard]] HAZUMI_INLINE Real load() const {
        Real sum = gaps[0].impulse;
        for (int i = 1; i < Points; ++i) sum = sum + gaps[i].impulse;
        return sum;
    }

    [[nodiscard]] HAZUMI_INLINE Real twistLimit() const {
        Real sum(0.0f);
        for (int i = 0; i < Points; ++i) sum = sum + gaps[i].impulse * twist.reach[i];
        return coefficient * sum;
    }

    HAZUMI_INLINE void resistTwist(SpatialVector<Real>& a, SpatialVector<Real>& b) {
        const Real limit = twistLimit();
        const Real total = clamp(twist.impulse - twist.mass * dot(normal, b.angular - a.angular), -limit, limit);
        twist.apply(total - twist.impulse, a, b);
        twist.impulse = total;
    }

    [[nodiscard]] HAZUMI_INLINE Real slidingSpeed(int row, const SpatialVector<Real>& a,
                                                  const SpatialVector<Real>& b) const {
        if constexpr (Extras) return friction.speed(row, a, b) - extras.surfaceSpeed[row];
        return friction.speed(row, a, b);
    }

    // In m/s, by sliding and by twisting.
    [[nodiscard]] HAZUMI_INLINE Real slidingSpeed(const SpatialVector<Real>& a, const SpatialVector<Real>& b) const {
        const Real speed = sqrt(square(slidingSpeed(0, a, b)) + square(slidingSpeed(1, a, b)));
        if constexpr (twists)
            return speed + abs(dot(normal, b.angular - a.angular)) * min(twist.reach[0], twist.reach[1]);
        return speed;
    }

    HAZUMI_INLINE void keepFriction(const KernelContext& context, ContactGrip<Real>& grip) const {
        const Vector3<Real> impulse = friction.worldImpulse();
        auto slides =
            both(saturated(length(impulse), coefficient * load()), dot(impulse, grip.frictionImpulse) >= Real(0.0f));
        grip.frictionImpulse = impulse;
        if constexpr (twists) {
            slides = either(slides, both(saturated(abs(twist.impulse), twistLimit()),
                                         twist.impulse * grip.twistImpulse > Real(0.0f)));
            grip.twistImpulse = twist.impulse;
        }
        const Real speed = slidingSpeed(bodyA.velocity(context), bodyB.velocity(context));
        grip.slip = select(both(slides, load() > Real(0.0f)), grip.slip + speed * Real(context.step), Real(0.0f));
    }
};

}  // namespace hazumi
