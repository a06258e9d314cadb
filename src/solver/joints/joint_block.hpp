// All rows of one joint, solved together, with one joint in each lane.
//
// The rows are coupled by K = J M^-1 J^T. Gaussian elimination takes the locks out of K, so they are met exactly, and
// what is left tells how the other rows respond while the locks hold: a door's motor feels the door's inertia about
// the hinge. Those rows have bounds, so they are solved one after another.
#pragma once

#include "solver/joints/joint_laws.hpp"

namespace hazumi {

/// Where a joint takes hold of one body, and how that yields.
template <class Real>
struct JointEnd {
    Vector3<Real> arm;  // m from the centre of mass
    Vector3<Real> inverseMass;
    Symmetric3<Real> inverseInertia;

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> velocity(const Velocity<Real>& body) const {
        return body.linear + cross(body.angular, arm);
    }

    /// What an impulse at the arm's tip does to the velocity of the body.
    [[nodiscard]] HAZUMI_INLINE Screw<Real> respond(const Screw<Real>& impulse) const {
        return {scaled(inverseMass, impulse.linear), inverseInertia * moment(impulse)};
    }

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> moment(const Screw<Real>& impulse) const {
        return cross(arm, impulse.linear) + impulse.angular;
    }

    /// No direction has more mobility than these.
    [[nodiscard]] HAZUMI_INLINE Real mostAngular() const {
        return inverseInertia.xx + inverseInertia.yy + inverseInertia.zz;
    }
    [[nodiscard]] HAZUMI_INLINE Real mostLinear() const {
        return maxComponent(inverseMass) + mostAngular() * lengthSquared(arm);
    }

    /// About an axis through the arm's tip, and at least: 1 / (I + m r^2).
    [[nodiscard]] HAZUMI_INLINE Real leastAngular(const Vector3<Real>& axis) const {
        const Real own = max(dot(axis, inverseInertia * axis), mostAngular() * Real(0.01f));
        return own / (Real(1.0f) + own * lengthSquared(arm) * inverseOrZero(maxComponent(inverseMass)));
    }
};

/// The share of a matrix's largest entry below which floats cannot tell another from zero. A row that the bodies'
/// own locks already hold has no more mobility than that, and must not act.
inline constexpr float roundingShare = 1e-6f;

/// The coefficient of friction on the rim of a cone: that of the default material.
inline constexpr float rimFriction = 0.5f;

template <class Real>
struct JointBlock {
    static constexpr int maxLocks = 6;
    static constexpr int couplingCount(int rows) { return rows * (rows + 1) / 2; }

    Row<Real>* rows = nullptr;
    Real* couplings = nullptr;  // the lower triangle of K, row by row
    int count = 0;
    JointEnd<Real> a, b;  // both arms end at a's anchor

    [[nodiscard]] HAZUMI_INLINE Screw<Real> velocity(const Velocity<Real>& first, const Velocity<Real>& second) const {
        return {a.velocity(first) - b.velocity(second), first.angular - second.angular};
    }

    HAZUMI_INLINE void apply(const Screw<Real>& impulse, Velocity<Real>& first, Velocity<Real>& second) const {
        const Screw<Real> onA = a.respond(impulse), onB = b.respond(impulse);
        first.linear += onA.linear;
        first.angular += onA.angular;
        second.linear -= onB.linear;
        second.angular -= onB.angular;
    }

    [[nodiscard]] Screw<Real> impulse() const {
        Screw<Real> sum;
        for (int i = 0; i < count; ++i) sum.add(rows[i].direction, rows[i].impulse);
        return sum;
    }

    /// Measures the rows. `centers` is from b's centre of mass to a's, and `closing` its rate of change.
    void aim(const Mount<Real> (&mounts)[2], const Posture<Real>& first, const Posture<Real>& second,
             const Vector3<Real>& centers, const Vector3<Real>& closing, float substep) {
        a = {rotate(first.rotation, mounts[0].arm), first.inverseMass, first.inverseInertia};
        b = {centers + a.arm, second.inverseMass, second.inverseInertia};
        const Quaternion<Real> frame = second.rotation * mounts[1].rotation;
        const Matrix3<Real> toWorld = toMatrix(frame), toFrame = transposed(toWorld);
        const Vector3<Real> velocity = closing + cross(first.spin, a.arm) - cross(second.spin, b.arm);
        const JointPose<Real> pose{toFrame * (b.arm - rotate(second.rotation, mounts[1].arm)),
                                   inverse(frame) * (first.rotation * mounts[0].rotation), toFrame * velocity,
                                   toFrame * (first.spin - second.spin)};

        // The arms swing along arcs, and b's frame turns under what moves in it (Coriolis).
        const Screw<Real> bend{bendOf(first, a.arm, substep) - bendOf(second, b.arm, substep) -
                                   cross(second.spin, velocity) * Real(substep),
                               (first.spinRate - second.spinRate - cross(second.spin, first.spin)) * Real(substep / 2)};
        const Real steepest = length(velocity) + length(pose.spin);

        for (int i = 0; i < count; ++i) {
            Row<Real>& row = rows[i];
            const Reading<Real> reading = pose.read(row.rule, row.value);
            const Vector3<Real> direction = toWorld * reading.direction;
            row.direction = {select(row.rule.angular(), {}, direction), select(row.rule.angular(), direction, {})};
            row.value = reading.value;
            row.scale = reading.scale;
            row.bend = dot(row.direction, bend) + min(reading.acceleration * Real(substep / 2), steepest);
        }
    }

    /// Rigid rows give a little, or those that contradict each other would build up force without end.
    void soften(Real give, Real firmness) {
        const Real mostLinear = a.mostLinear() + b.mostLinear(), mostAngular = a.mostAngular() + b.mostAngular();
        const Real leastLinear = maxComponent(a.inverseMass) + maxComponent(b.inverseMass);
        for (int i = 0; i < count; ++i) {
            Row<Real>& row = rows[i];
            const auto angular = row.rule.angular();
            Real least = leastLinear;
            if (any(angular))
                least = select(angular, a.leastAngular(row.direction.angular) + b.leastAngular(row.direction.angular),
                               least);
            row.rounding = select(angular, mostAngular, mostLinear) * Real(roundingShare);
            row.firmCompliance = (least * give + row.rounding) * firmness;
        }
    }

    void factor() {
        for (int i = 0; i < count; ++i) {
            const Screw<Real> onA = a.respond(rows[i].direction), onB = b.respond(rows[i].direction);
            const Screw<Real> change{onA.linear + cross(onA.angular, a.arm) + onB.linear + cross(onB.angular, b.arm),
                                     onA.angular + onB.angular};
            for (int k = 0; k <= i; ++k) coupling(i, k) = dot(rows[k].direction, change);
        }
        // Locks come first. From here on the diagonal holds the inverse pivot of a lock, and zero for other rows.
        for (int k = 0; k < count; ++k) {
            Row<Real>& row = rows[k];
            row.mobility = max(coupling(k, k), Real(0.0f));
            const Real pivot = inverseOrZero(row.mobility + max(row.firmCompliance, row.rounding));
            coupling(k, k) = select(row.rule.is(Law::Lock), pivot, Real(0.0f));
            if (k >= maxLocks) continue;
            for (int i = k + 1; i < count; ++i) {
                const Real multiple = coupling(i, k) * coupling(k, k);
                for (int j = k + 1; j <= i; ++j) coupling(i, j) = coupling(i, j) - multiple * coupling(j, k);
            }
        }
    }

    void plan(Phase phase, float substep, Real biasRate) {
        Real onRim(0.0f);  // N m s. Limits come last, so this is known by the time of the row that rubs
        for (int i = count - 1; i >= 0; --i) {
            Row<Real>& row = rows[i];
            row.plan(phase, substep, biasRate);
            onRim = select(both(row.rule.is(Law::Limit), row.rule.is(Measure::Swing)), abs(row.impulse), onRim);
            row.most = select(row.rule.is(Measure::Circling), onRim * Real(rimFriction), row.most);
            // A ball with friction of its own has no such row. Without this, a torque could whirl it round ever faster.
            const auto rubs = both(row.rule.is(Law::Rub), row.rule.is(Measure::Turn));
            row.most = select(rubs, row.most + onRim * Real(rimFriction), row.most);
        }
    }

    /// Meets the rows' demands, and returns the impulse that this adds.
    Screw<Real> solve(const Screw<Real>& velocity) {
        Real changes[maxJointRows];
        for (int i = 0; i < count; ++i) {
            const Row<Real>& row = rows[i];
            Real speed = dot(row.direction, velocity);
            for (int k = 0; k < i; ++k) speed = speed + coupling(i, k) * changes[k];
            changes[i] = coupling(i, i) * (row.low - speed - row.compliance * row.impulse);
            if (const auto bounded = !row.rule.is(Law::Lock); any(bounded)) {
                const Real mass = inverseOrZero(row.mobility + max(row.resistance, row.rounding));
                changes[i] = select(bounded, row.solve(speed, mass) - row.impulse, changes[i]);
            }
        }
        Screw<Real> sum;
        for (int k = count - 1; k >= 0; --k) {
            Real later(0.0f);
            for (int i = k + 1; i < count; ++i) later = later + coupling(i, k) * changes[i];
            changes[k] = changes[k] - coupling(k, k) * later;
            rows[k].impulse = rows[k].impulse + changes[k];
            sum.add(rows[k].direction, changes[k]);
        }
        return sum;
    }

    /// Makes the rigid rows soft after `solve`, by keeping only a share of their impulses. Returns what this adds.
    Screw<Real> slacken(Real share) {
        Screw<Real> sum;
        for (int i = 0; i < count; ++i) {
            Row<Real>& row = rows[i];
            const auto rigid = either(row.rule.is(Law::Lock), either(row.rule.is(Law::Limit), row.rule.is(Law::Servo)));
            const Real change = select(rigid, row.impulse * (share - Real(1.0f)), Real(0.0f));
            row.impulse = select(rigid, row.impulse + change, row.impulse);
            sum.add(row.direction, change);
        }
        return sum;
    }

    /// Lets a joint's friction take hold again after `slacken`. It was solved against impulses that are now partly
    /// taken back, and would otherwise creep at a speed in proportion to the joint's load, even uphill.
    void regrip(Velocity<Real>& first, Velocity<Real>& second) {
        for (int i = 0; i < count; ++i) {
            Row<Real>& row = rows[i];
            const auto rubs = both(row.rule.is(Law::Rub), !row.rule.is(Measure::Circling));
            if (!any(rubs)) continue;
            const Screw<Real> onA = a.respond(row.direction), onB = b.respond(row.direction);
            const Real mobility = dot(row.direction.linear, onA.linear + onB.linear) +
                                  dot(a.moment(row.direction), onA.angular) + dot(b.moment(row.direction), onB.angular);
            const Real impulse = row.solve(dot(row.direction, velocity(first, second)), inverseOrZero(mobility));
            const Real change = impulse - row.impulse;
            row.impulse = select(rubs, impulse, row.impulse);
            first.linear = select(rubs, first.linear + onA.linear * change, first.linear);
            first.angular = select(rubs, first.angular + onA.angular * change, first.angular);
            second.linear = select(rubs, second.linear - onB.linear * change, second.linear);
            second.angular = select(rubs, second.angular - onB.angular * change, second.angular);
        }
    }

private:
    [[nodiscard]] HAZUMI_INLINE Real& coupling(int row, int column) const {
        return couplings[row * (row + 1) / 2 + column];
    }
};

}  // namespace hazumi
