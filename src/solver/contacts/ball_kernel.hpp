// The contact between two free balls: contact_kernel.hpp with all that vanishes for spheres left out.
//
// The arms lie along the normal, so the normal impulse turns nothing, and friction feels the same mass in every
// direction. That takes a third of the memory, and piles of balls are bound by memory.
#pragma once

#include "solver/contacts/contact_laws.hpp"

namespace hazumi {

template <class Real>
struct BallBatch {
    struct Ball {
        Real inverseMass;  // 1/kg
        Real arm;          // m, from its centre to the contact
        Real spin;         // rad/s for each N s of friction: the arm over the moment of inertia
    };

    BodyLanes<Real> bodyA, bodyB;
    Vector3<Real> normal;
    Ball ballA, ballB;
    Gap<Real> gap;
    Vector3<Real> friction;  // N s on b
    Real frictionMass, coefficient;
    ContactOutcome<Real> outcome;

    HAZUMI_INLINE static void prefetch(const KernelContext& context, const LinkLanes<Real>& links) {
        prefetchContacts<1>(context, links);
    }

    HAZUMI_INLINE void prepare(const KernelContext& context, const LinkLanes<Real>& links) {
        const ContactLanes<Real> records(context, links);
        const ContactPlane<Real> plane = records.plane();
        const ContactPoint<Real> point = records.point(0);
        const Velocity<Real> a = bodyA.velocity(context), b = bodyB.velocity(context);
        const BodyPose<Real> poseA = bodyA.pose(context), poseB = bodyB.pose(context);

        const Real time = max(plane.time, max(poseA.clock, poseB.clock));
        const Vector3<Real> centers = betweenAt(poseA, a, poseB, b, time);
        normal = normalized(centers);
        const Real distance = dot(normal, centers), speed = partingSpeed(a, b);
        ballA = ballOf(bodyA.inverseMass(context), distance - plane.radius);
        ballB = ballOf(bodyB.inverseMass(context), plane.radius);

        const auto active = plane.activePoints > Real(0.0f);
        const Real apart = select(active, distance - plane.offset - plane.radius, Real(outOfReach));
        const Real separation = apart - speed * (time - Real(context.start));
        gap = {inverseOrZero(ballA.inverseMass + ballB.inverseMass), separation, separation,
               select(active, point.force * Real(context.substep), Real(0.0f))};
        outcome.begin(poseA, poseB);
        outcome.foresee(context, separation, speed);

        const ContactGrip<Real> grip = records.grip();
        friction = across(grip.frictionForce, normal) * Real(context.substep);
        frictionMass = Real(frictionGain) * inverseOrZero(ballA.inverseMass + ballA.arm * ballA.spin +
                                                          ballB.inverseMass + ballB.arm * ballB.spin);
        coefficient = frictionCoefficient(grip, length(slidingVelocity(a, b)));
    }

    HAZUMI_INLINE void warmStart(const KernelContext& /*context*/, Velocity<Real>& a, Velocity<Real>& b) {
        press(gap.impulse, a, b);
        rub(friction, a, b);
    }

    HAZUMI_INLINE void push(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
        press(gap.push(context, partingSpeed(a, b)), a, b);
    }

    HAZUMI_INLINE void relax(const KernelContext& context, Velocity<Real>& a, Velocity<Real>& b) {
        press(gap.relax(context, partingSpeed(a, b), partingSpeed(bodyA.shift(context), bodyB.shift(context))), a, b);

        const Vector3<Real> wanted = friction - slidingVelocity(a, b) * frictionMass;
        const Vector3<Real> total =
            wanted * min(coefficient * gap.impulse / max(length(wanted), Real(1e-18f)), Real(1.0f));
        rub(total - friction, a, b);
        friction = total;
        outcome.bear(gap.impulse, a, b);
    }

    HAZUMI_INLINE void store(const KernelContext& context, const LinkLanes<Real>& links, Notice*& notices) const {
        const ContactLanes<Real> records(context, links);
        records.keepForce(0, gap.impulse * Real(1 / context.substep));
        ContactGrip<Real> grip = records.grip();
        const auto slides = both(saturated(length(friction), coefficient * gap.impulse),
                                 dot(friction, grip.frictionForce) > Real(0.0f));
        const Real speed = length(slidingVelocity(bodyA.velocity(context), bodyB.velocity(context)));
        grip.slip = select(slides, grip.slip + speed * Real(context.duration), Real(0.0f));
        grip.frictionForce = friction * Real(1 / context.substep);
        outcome.report(context, links, gap.separation, grip, notices);
        records.keep(grip);
    }

private:
    HAZUMI_INLINE static Ball ballOf(const InverseMass<Real>& response, Real arm) {
        return {response.linear.x, arm, arm * response.angular.xx};
    }

    template <class Motion>
    [[nodiscard]] HAZUMI_INLINE Real partingSpeed(const Motion& a, const Motion& b) const {
        return dot(normal, b.linear - a.linear);
    }

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> slidingVelocity(const Velocity<Real>& a, const Velocity<Real>& b) const {
        return across(b.linear - a.linear, normal) - cross(a.angular * ballA.arm + b.angular * ballB.arm, normal);
    }

    HAZUMI_INLINE void press(Real impulse, Velocity<Real>& a, Velocity<Real>& b) const {
        a.linear -= normal * (impulse * ballA.inverseMass);
        b.linear += normal * (impulse * ballB.inverseMass);
    }

    HAZUMI_INLINE void rub(const Vector3<Real>& impulse, Velocity<Real>& a, Velocity<Real>& b) const {
        const Vector3<Real> turn = cross(normal, impulse);
        a.linear -= impulse * ballA.inverseMass;
        a.angular -= turn * ballA.spin;
        b.linear += impulse * ballB.inverseMass;
        b.angular -= turn * ballB.spin;
    }
};

}  // namespace hazumi
