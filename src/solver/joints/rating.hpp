// A joint breaks when its mean force or torque over a step passes its rating. So it can pass on no more than the
// rating times the step, and that bound holds while it is solved: a weak post must not stop a car first and break
// after.
#pragma once

#include "solver/joints/joint_measures.hpp"

namespace hazumi {

template <class Real>
struct Rating {
    Real impulse, moment;  // N s and N m s

    /// A hair over the joint's own, so that one which is held to this bound does break.
    HAZUMI_INLINE static Rating of(const JointLoad<Real>& load, float duration) {
        const Real time(1.001f * duration);
        return {load.breakForce * time, load.breakTorque * time};
    }

    /// The share of `more` that the joint can bear, after what it has `spent`.
    [[nodiscard]] HAZUMI_INLINE Real bearableShare(const Screw<Real>& spent, const Screw<Real>& more) const {
        return min(shareWithin(impulse, spent.linear, more.linear), shareWithin(moment, spent.angular, more.angular));
    }

private:
    HAZUMI_INLINE static Real shareWithin(Real most, const Vector3<Real>& spent, const Vector3<Real>& more) {
        const Real left = max(most - length(spent), Real(0.0f)) / max(length(more), Real(1e-18f));
        return select(length(spent + more) > most, min(left, Real(1.0f)), Real(1.0f));
    }
};

}  // namespace hazumi
