// Turns the jointed bodies through one substep.
#pragma once

#include "math/lanes.hpp"
#include "solver/kernels.hpp"

namespace hazumi {

/// Euler's equations, I dw/dt = (I w) x w, in the principal frame.
template <class Real>
struct EulerEquations {
    Vector3<Real> moments, inverseMoments;

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> rate(const Vector3<Real>& w) const {
        return scaled(inverseMoments,
                      Vector3<Real>{(moments.y - moments.z) * w.y * w.z,  //
                                    (moments.z - moments.x) * w.z * w.x, (moments.x - moments.y) * w.x * w.y});
    }

    /// The spin in the middle of the substep, by the implicit midpoint rule, which keeps the energy. That rule turns
    /// the momentum by 2 atan(t / 2) where the body turns by t, so it is given a time longer by tan(t / 2) / (t / 2).
    [[nodiscard]] HAZUMI_INLINE Vector3<Real> middle(const Vector3<Real>& start, float substep) const {
        const Real turnSquared = lengthSquared(start) * Real(substep * substep);
        const Real stretch = Real(1.0f) + min(turnSquared, Real(1.0f)) * Real(1.0f / 12);
        // The iteration converges only for turns under a radian.
        const Real halfTime = Real(substep / 2) * stretch / max(turnSquared, Real(1.0f));
        Vector3<Real> result = start;
        for (int iteration = 0; iteration < 4; ++iteration) result = start + rate(result) * halfTime;
        return result;
    }

    /// The spin at the end, with the very energy of that at the start.
    [[nodiscard]] HAZUMI_INLINE Vector3<Real> end(const Vector3<Real>& start, const Vector3<Real>& middle) const {
        const Vector3<Real> result = middle + (middle - start);
        const Real before = dot(start, scaled(moments, start)), after = dot(result, scaled(moments, result));
        return result * select(after > Real(1e-30f), sqrt(before / max(after, Real(1e-30f))), Real(1.0f));
    }
};

/// For the lanes whose spin changes as they turn. `posture` has its new rotation already, and `old` the one before.
template <class Real>
HAZUMI_INLINE void tumble(const PrincipalInertia<Real>& inertia, float substep, const Quaternion<Real>& old,
                          Posture<Real>& posture, Vector3<Real>& spin, Vector3<Real>& unforced) {
    const Real one(1.0f);
    const Vector3<Real>& moments = inertia.moments;
    const EulerEquations<Real> euler{moments, {one / moments.x, one / moments.y, one / moments.z}};
    const Matrix3<Real> before = toMatrix(old * inertia.axes);
    const Vector3<Real> start = transposed(before) * spin, middle = euler.middle(start, substep);
    const Vector3<Real> meanSpin = before * middle;
    const Quaternion<Real> rotation = normalized(rotationBy(meanSpin * Real(substep)) * old);
    const Matrix3<Real> after = toMatrix(rotation * inertia.axes);
    const Symmetric3<Real> w = fromPrincipal(after, euler.inverseMoments);
    const Vector3<Real> newSpin = after * euler.end(start, middle);
    // A guess that lagged would feed a top's nodding. But a guided body will be turned back to its mean spin.
    const Vector3<Real> likelySpin = select(posture.guided > Real(0.0f), meanSpin, newSpin);

    // The next substep starts from the constraints' impulse in this one, which now meets the new inertia.
    const Vector3<Real> impulse = before * scaled(moments, transposed(before) * (spin - unforced));

    const auto tumbles = inertia.tumbles > Real(0.0f);
    const Symmetric3<Real> kept = posture.inverseInertia;
    posture.inverseInertia = {select(tumbles, w.xx, kept.xx), select(tumbles, w.yy, kept.yy),
                              select(tumbles, w.zz, kept.zz), select(tumbles, w.xy, kept.xy),
                              select(tumbles, w.xz, kept.xz), select(tumbles, w.yz, kept.yz)};
    posture.rotation = select(tumbles, rotation, posture.rotation);
    posture.spin = select(tumbles, likelySpin, posture.spin);
    posture.spinRate = select(tumbles, after * euler.rate(transposed(after) * likelySpin), posture.spinRate);
    unforced = select(tumbles, newSpin - w * impulse, unforced);
    spin = select(tumbles, newSpin, spin);
}

template <class Real>
HAZUMI_INLINE void distrustWildSpin(Posture<Real>& posture, float substep) {
    const Real share = trustIn(posture.spin, substep);
    posture.spin *= share;
    posture.spinRate *= share * share;
}

template <class Real>
void turnMembers(const KernelContext& context, Index begin, Index end) {
    constexpr Index lanes = laneCount<Real>;
    for (Index first = begin; first < end; first += lanes) {
        const Member* members[lanes];
        Posture<float>* postures[lanes];
        for (Index lane = 0; lane < lanes; ++lane) {
            const Index member = first + lane < end ? first + lane : end - 1;
            members[lane] = &context.joints.members[member];
            postures[lane] = &context.joints.postures[member];
        }
        const auto velocityAt = [&](int lane) { return &members[lane]->movement->velocity; };
        const auto unforcedAt = [&](int lane) { return members[lane]->unforced; };
        const auto postureAt = [&](int lane) { return postures[lane]; };

        auto velocity = gather<Velocity, Real>(velocityAt);
        auto posture = gather<Posture, Real>(postureAt);
        const Quaternion<Real> old = posture.rotation;
        posture.rotation = rotationBy(velocity.angular * Real(context.substep)) * old;
        posture.shift += velocity.linear * Real(context.substep);
        posture.spin = velocity.angular;

        const auto inertia = gather<PrincipalInertia, Real>([&](int lane) { return &members[lane]->inertia; });
        if (any(inertia.tumbles > Real(0.0f))) {
            auto unforced = gather<Velocity, Real>(unforcedAt);
            tumble(inertia, context.substep, old, posture, velocity.angular, unforced.angular);
            scatter(velocity, velocityAt);
            scatter(unforced, unforcedAt);
        }
        distrustWildSpin(posture, context.substep);
        scatter(posture, postureAt);
    }
}

}  // namespace hazumi
