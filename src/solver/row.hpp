// One row of a constraint's Jacobian: a direction at a point that two bodies share.
#pragma once

#include "dynamics/path.hpp"

namespace hazumi {

/// The inverse masses of a constraint's two bodies, in 1/kg along each world axis.
template <class Real>
struct LinearMasses {
    Vector3<Real> a, b;
};

/// How one of a contact's bodies yields to it.
///
/// The inverse inertia is that at the body's clock, but a contact may be found for later, when the body has swung on.
/// A torque across a pole would then seem to have a part along it, where the pole yields thousands of times more. So
/// the torques on a slender body are swung back with it.
template <class Real>
struct Yield {
    InverseMass<Real> inverseMass;
    Quaternion<Real> back;
    decltype(Real() > Real()) swings;
    bool anySwings;

    HAZUMI_INLINE Yield(const InverseMass<Real>& given, const BodyPose<Real>& pose, const Velocity<Real>& velocity,
                        Real time)
        : inverseMass(given), swings(time > pose.clock), anySwings(any(swings)) {
        if (!anySwings) return;
        // One eigenvalue far above the others brings the sum of the squares near the square of the sum.
        const Symmetric3<Real>& w = given.angular;
        const Real scale = inverseOrZero(w.xx + w.yy + w.zz);
        const Real squares = lengthSquared(Vector3<Real>{w.xx, w.yy, w.zz} * scale) +
                             Real(2.0f) * lengthSquared(Vector3<Real>{w.xy, w.xz, w.yz} * scale);
        swings = both(swings, squares > Real(2.0f / 3));
        anySwings = any(swings);
        if (anySwings) back = rotationBy(swingOf(pose, velocity.angular) * (pose.clock - time));
    }

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> atClock(const Vector3<Real>& torque) const {
        return anySwings ? select(swings, rotate(back, torque), torque) : torque;
    }
};

/// The angular half of a row. The direction is kept apart, since several rows often share one.
template <class Real>
struct Jacobian {
    Vector3<Real> turnA, turnB;  // m: arm x direction
    Vector3<Real> spinA, spinB;  // rad/s for each N s: the inverse inertia times the turn

    HAZUMI_INLINE static Jacobian at(const Vector3<Real>& armA, const Vector3<Real>& armB,
                                     const Vector3<Real>& direction, const Yield<Real>& a, const Yield<Real>& b) {
        const Vector3<Real> turnA = a.atClock(cross(armA, direction)), turnB = b.atClock(cross(armB, direction));
        return {turnA, turnB, a.inverseMass.angular * turnA, b.inverseMass.angular * turnB};
    }

    /// The speed of b's point against a's along the direction; or, of two shifts, the distance.
    template <class Motion>
    [[nodiscard]] HAZUMI_INLINE Real along(const Vector3<Real>& direction, const Motion& a, const Motion& b) const {
        return dot(direction, b.linear - a.linear) + (dot(turnB, b.angular) - dot(turnA, a.angular));
    }

    /// Pushes b along the direction with `impulse`, and a the other way.
    HAZUMI_INLINE void apply(const Vector3<Real>& direction, const LinearMasses<Real>& masses, Real impulse,
                             Velocity<Real>& a, Velocity<Real>& b) const {
        a.linear -= scaled(masses.a, direction) * impulse;
        a.angular -= spinA * impulse;
        b.linear += scaled(masses.b, direction) * impulse;
        b.angular += spinB * impulse;
    }
};

/// The speed that 1 N s along one row gives to another (or the same): an entry of J M^-1 J^T, in 1/kg.
template <class Real>
HAZUMI_INLINE Real coupling(const Vector3<Real>& direction1, const Jacobian<Real>& jacobian1,
                            const Vector3<Real>& direction2, const Jacobian<Real>& jacobian2,
                            const LinearMasses<Real>& masses) {
    return dot(direction1, scaled(masses.a + masses.b, direction2)) + dot(jacobian1.turnA, jacobian2.spinA) +
           dot(jacobian1.turnB, jacobian2.spinB);
}

/// Coulomb friction at one point: two rows in the tangent plane, whose impulse is kept within a circle.
template <class Real>
struct FrictionRows {
    Vector3<Real> tangent[2];
    Jacobian<Real> jacobian[2];
    Real mass;  // kg
    Real impulse[2];

    HAZUMI_INLINE void aim(const Vector3<Real>& normal, const Vector3<Real>& armA, const Vector3<Real>& armB,
                           const Yield<Real>& a, const Yield<Real>& b) {
        tangent[0] = perpendicular(normal);
        tangent[1] = cross(normal, tangent[0]);
        for (int i = 0; i < 2; ++i) jacobian[i] = Jacobian<Real>::at(armA, armB, tangent[i], a, b);

        // One mass for both rows, so that a sliding contact's impulse ends exactly against its velocity, as
        // Coulomb's law says. The larger eigenvalue of the 2 by 2 coupling gives the mass that never overshoots.
        const LinearMasses<Real> masses{a.inverseMass.linear, b.inverseMass.linear};
        const Real k00 = coupling(tangent[0], jacobian[0], tangent[0], jacobian[0], masses);
        const Real k11 = coupling(tangent[1], jacobian[1], tangent[1], jacobian[1], masses);
        const Real k01 = coupling(tangent[0], jacobian[0], tangent[1], jacobian[1], masses);
        const Real mean = (k00 + k11) * Real(0.5f), scale = inverseOrZero(mean);
        const Real spread = sqrt(square((k00 - mean) * scale) + square(k01 * scale));
        mass = scale / (Real(1.0f) + spread);
    }

    [[nodiscard]] HAZUMI_INLINE Real speed(int row, const Velocity<Real>& a, const Velocity<Real>& b) const {
        return jacobian[row].along(tangent[row], a, b);
    }

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> worldImpulse() const {
        return tangent[0] * impulse[0] + tangent[1] * impulse[1];
    }

    HAZUMI_INLINE void apply(const LinearMasses<Real>& masses, Real impulse0, Real impulse1, Velocity<Real>& a,
                             Velocity<Real>& b) const {
        const Vector3<Real> push = tangent[0] * impulse0 + tangent[1] * impulse1;
        a.linear -= scaled(masses.a, push);
        a.angular -= jacobian[0].spinA * impulse0 + jacobian[1].spinA * impulse1;
        b.linear += scaled(masses.b, push);
        b.angular += jacobian[0].spinB * impulse0 + jacobian[1].spinB * impulse1;
    }

    /// Opposes the sliding speeds (m/s), with a total impulse of at most `limit` N s.
    HAZUMI_INLINE void solve(const LinearMasses<Real>& masses, Real speed0, Real speed1, Real limit, Velocity<Real>& a,
                             Velocity<Real>& b) {
        const Real wanted0 = impulse[0] - mass * speed0, wanted1 = impulse[1] - mass * speed1;
        const Real size = sqrt(square(wanted0) + square(wanted1));
        const Real scale = min(limit / max(size, Real(1e-18f)), Real(1.0f));
        const Real total0 = wanted0 * scale, total1 = wanted1 * scale;
        apply(masses, total0 - impulse[0], total1 - impulse[1], a, b);
        impulse[0] = total0;
        impulse[1] = total1;
    }
};

}  // namespace hazumi
