// The contact constraint, for a batch of contacts with one in each lane.
//
// Each point is a row along the normal. Friction acts once for the whole contact, at the middle of the points that
// touch: two rows in the plane, and one against twisting about the normal. The rows are fixed for a slice, so a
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

    HAZUMI_INLINE void apply(Real amount, Velocity<Real>& a, Velocity<Real>& b) const {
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

    HAZUMI_INLINE void apply(const Vector3<Real>& amount, Velocity<Real>& a, Velocity<Real>& b) const {
        a.angular -= inverseInertiaA * amount;
        b.angular += inverseInertiaB * amount;
    }

    HAZUMI_INLINE void resistRolling(Real load, Velocity<Real>& a, Velocity<Real>& b) {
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

        const Velocity<Real> a = bodyA.velocity(context), b = bodyB.velocity(context);
        const InverseMass<Real> inverseA = bodyA.inverseMass(context), inverseB = bodyB.inverseMass(context);
        const BodyPose<Real> poseA = bodyA.pose(context), poseB = bodyB.pose(context);
        const auto frame = frameOf(plane, points[0].position, poseA, a, poseB, b);
        normal = frame.normal;
        masses = {inverseA.linear, inverseB.linear};
        outcome.begin(poseA, poseB);

        const Yield<Real> yieldA(inverseA, poseA, a, frame.time), yieldB(inverseB, poseB, b, frame.time);
        // The core of a capsule lies on its axis, and must stay there: see Yield.
        const auto rocks = both(frame.radius > Real(0.0f), lengthSquared(poseB.axis) <= Real(0.0f));
        const auto smallerIsB = isSmaller(inverseB, inverseA);
        TouchPoint<Real> touches[Points];
        for (int i = 0; i < Points; ++i) {
            const auto active = plane.activePoints > Real(static_cast<float>(i));
            TouchPoint<Real>& touch = touches[i] = frame.locate(points[i].position);
            touch.separation = select(active, touch.separation, Real(outOfReach));
            aimAtMiddle(context, frame, a, b, rocks, smallerIsB, touch);

            jacobians[i] = Jacobian<Real>::at(touch.armA, touch.armB, normal, yieldA, yieldB);
            const Real speed = jacobians[i].along(normal, a, b);
            const Real separation = touch.separation - speed * (frame.time - Real(context.start));
            gaps[i] = {inverseOrZero(coupling(normal, jacobians[i], normal, jacobians[i], masses)), separation,
                       separation, select(active, points[i].force * Real(context.substep), Real(0.0f))};
            outcome.foresee(context, separation, speed);
        }

        const ContactGrip<Real> grip = records.grip();
        prepareFriction(touches, grip, Real(context.substep), yieldA, yieldB);
        if constexpr (Extras) prepareExtras(records.extras(), Real(context.substep), inverseA, inverseB);
        coefficient = frictionCoefficient(grip, slidingSpeed(a, b));
    }

    HAZUMI_INLINE void warmStart(const KernelContext& /*context*/, Velocity<Real>& a, Velocity<Real>& b) {
        HAZUMI_UNROLL
        for (int i = 0; i < Points; ++i) jacobians[i].apply(normal, masses, gaps[i].impulse, a, b);
        friction.apply(masses, friction.impulse[0], friction.impulse[1], a, b);
        if constexpr (twists) twist.apply(twist.impulse, a, b);
        if constexpr (Extras) extras.apply(extras.impulse, a, b);
    }

    HAZUMI_INLINE void push(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
        const Vector3<Real> n = normal;
        const LinearMasses<Real> m = masses;
        HAZUMI_UNROLL
        for (int i = 0; i < Points; ++i)
            jacobians[i].apply(n, m, gaps[i].push(context, jacobians[i].along(n, a, b)), a, b);
    }

    HAZUMI_INLINE void relax(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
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
            records.keepForce(i, gaps[i].impulse * Real(1 / context.substep));
        }

        ContactGrip<Real> grip = records.grip();
        keepFriction(context, grip);
        outcome.report(context, links, separation, grip, notices);
        records.keep(grip);
        if constexpr (Extras) {
            ContactExtras<Real> kept = records.extras();
            kept.rollingTorque = extras.impulse * Real(1 / context.substep);
            records.keep(kept);
        }
    }

private:
    // By the radius of gyration. A body that is not dynamic counts as the larger.
    HAZUMI_INLINE static auto isSmaller(const InverseMass<Real>& one, const InverseMass<Real>& other) {
        const auto trace = [](const Symmetric3<Real>& m) { return m.xx + m.yy + m.zz; };
        const Real otherMass = maxComponent(other.linear);
        return either(trace(one.angular) * otherMass > trace(other.angular) * maxComponent(one.linear),
                      otherMass <= Real(0.0f));
    }

    // A row that stays fixed for a slice is right to second order if it is aimed at the middle of the slice. Aimed at
    // the start, it would let a crate creep off a turntable along the tangent. The point stays with the smaller
    // body, and the other's arm follows the two centres.
    //
    // A point that a body hangs from, or the core of a round one, also swings along an arc about its centre of mass: a
    // ring's on its peg, or a roly-poly's. A row that is aimed at the middle of the arc follows its chord. One aimed at
    // its start would sink in, and the body would gain energy from each push out. A body hangs where the contact's
    // force points away from its centre of mass.
    template <class Mask>
    HAZUMI_INLINE void aimAtMiddle(const KernelContext& context, const ContactFrame<Real>& frame,
                                   const Velocity<Real>& a, const Velocity<Real>& b, Mask rocks, Mask smallerIsB,
                                   TouchPoint<Real>& touch) const {
        const Real zero(0.0f);
        const Real halfTime = select(frame.time > Real(context.start), zero, Real(context.duration / 2));
        const auto hangs = either(both(dot(normal, touch.armA) < zero, lengthSquared(masses.a) > zero),
                                  both(dot(normal, touch.armB) > zero, lengthSquared(masses.b) > zero));
        const auto swings = either(hangs, rocks);
        const auto staysWithB = either(hangs, smallerIsB);
        if (any(swings)) {
            const Vector3<Real> core = touch.armB + normal * frame.radius, turn = b.angular * halfTime;
            const Vector3<Real> swing = cross(turn, core) / (Real(1.0f) + lengthSquared(turn));
            touch.armA = select(swings, touch.armA + swing, touch.armA);
            touch.armB = select(swings, touch.armB + swing, touch.armB);
        }
        const Vector3<Real> drift = (b.linear - a.linear) * halfTime;
        touch.armA = select(staysWithB, touch.armA + drift, touch.armA);
        touch.armB = select(staysWithB, touch.armB, touch.armB - drift);
    }

    HAZUMI_INLINE void prepareFriction(const TouchPoint<Real> (&touches)[Points], const ContactGrip<Real>& grip,
                                       Real substep, const Yield<Real>& a, const Yield<Real>& b) {
        const Vector3<Real> armB = middleOf(touches);
        friction.aim(normal, (touches[0].armA - touches[0].armB) + armB, armB, a, b);
        friction.mass = friction.mass * Real(frictionGain);
        for (int i = 0; i < 2; ++i) friction.impulse[i] = dot(grip.frictionForce, friction.tangent[i]) * substep;
        if constexpr (twists) {
            twist.spinA = a.inverseMass.angular * normal;
            twist.spinB = b.inverseMass.angular * normal;
            twist.mass = inverseOrZero(dot(normal, twist.spinA + twist.spinB));
            twist.impulse = grip.frictionTorque * substep;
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

    HAZUMI_INLINE void prepareExtras(const ContactExtras<Real>& given, Real substep, const InverseMass<Real>& a,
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
                  given.rollingTorque * substep};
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

    HAZUMI_INLINE void resistTwist(Velocity<Real>& a, Velocity<Real>& b) {
        const Real limit = twistLimit();
        const Real total = clamp(twist.impulse - twist.mass * dot(normal, b.angular - a.angular), -limit, limit);
        twist.apply(total - twist.impulse, a, b);
        twist.impulse = total;
    }

    [[nodiscard]] HAZUMI_INLINE Real slidingSpeed(int row, const Velocity<Real>& a, const Velocity<Real>& b) const {
        if constexpr (Extras) return friction.speed(row, a, b) - extras.surfaceSpeed[row];
        return friction.speed(row, a, b);
    }

    // In m/s, by sliding and by twisting.
    [[nodiscard]] HAZUMI_INLINE Real slidingSpeed(const Velocity<Real>& a, const Velocity<Real>& b) const {
        const Real speed = sqrt(square(slidingSpeed(0, a, b)) + square(slidingSpeed(1, a, b)));
        if constexpr (twists)
            return speed + abs(dot(normal, b.angular - a.angular)) * min(twist.reach[0], twist.reach[1]);
        return speed;
    }

    HAZUMI_INLINE void keepFriction(const KernelContext& context, ContactGrip<Real>& grip) const {
        const Vector3<Real> impulse = friction.worldImpulse();
        auto slides =
            both(saturated(length(impulse), coefficient * load()), dot(impulse, grip.frictionForce) >= Real(0.0f));
        grip.frictionForce = impulse * Real(1 / context.substep);
        if constexpr (twists) {
            slides = either(slides, both(saturated(abs(twist.impulse), twistLimit()),
                                         twist.impulse * grip.frictionTorque > Real(0.0f)));
            grip.frictionTorque = twist.impulse * Real(1 / context.substep);
        }
        const Real speed = slidingSpeed(bodyA.velocity(context), bodyB.velocity(context));
        grip.slip = select(both(slides, load() > Real(0.0f)), grip.slip + speed * Real(context.duration), Real(0.0f));
    }
};

}  // namespace hazumi
