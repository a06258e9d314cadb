// A rigid body's stand-in, which moves through the soft bodies' substeps. It knows the body's mass, the forces that
// were on it in the last step, and the level that it rests on.
#pragma once

#include <span>
#include <vector>

#include "world/state.hpp"

namespace hazumi::soft {

/// A point at which a partner rests on a body that is not dynamic.
struct Support {
    Vec3 arm, normal;
    Vec3 velocity;  // m/s, of the other body there
    float gap = 0;  // m
    float friction = 0;
};

/// What the rigid step has to add to a body, so that it ends where its partner did and as fast.
struct Handover {
    Index body = none;
    SpatialVector<float> before, after;  // m/s and rad/s, added at the start and at the end
    SpatialVector<float> acceleration;
};

struct Partner {
    Index body = none;
    bool yields = false;  // soft bodies can move it
    bool moves = false;
    Vec3 center;  // m, from the group's origin, at the start of the step
    InverseMass<float> inverseMass{};
    SpatialVector<float> velocity, startVelocity, acceleration;

    SpatialVector<float> shift;  // m and rad since the start of the step, to the end of this substep as foreseen
    SpatialVector<float> nudge;  // what constraints have added to that. Kept apart, or rounding would swallow it
    Quat turn;                   // since the start of the step
    float substep = 0;           // s

    SpatialVector<float> pull;   // the part of `nudge` that soft bodies gave
    SpatialVector<float> given;  // m/s and rad/s that they have given in this step
    SpatialVector<float> lead;   // the same, each weighed by the share of the step that was still to come
    Index firstSupport = 0, endSupport = 0;
    bool supported = false;

    /// How far the point that began the step at `arm` from its centre has gone.
    [[nodiscard]] Vec3 shiftAt(const Vec3& arm) const {
        const Vec3 t = cross(vectorPart(turn), arm + arm), swing = t * turn.w + cross(vectorPart(turn), t);
        return shift.linear + swing + (nudge.linear + cross(nudge.angular, arm + swing));
    }

    /// How far the point that is now at `arm` has gone in this substep.
    [[nodiscard]] HAZUMI_INLINE Vec3 strideAt(const Vec3& arm) const {
        return velocity.linear * substep + nudge.linear + cross(velocity.angular * substep + nudge.angular, arm);
    }

    /// In 1/kg, at `arm` along the unit `direction`.
    [[nodiscard]] HAZUMI_INLINE float mobility(const Vec3& arm, const Vec3& direction) const {
        const Vec3 lever = cross(arm, direction);
        return dot(direction, scaled(inverseMass.linear, direction)) + dot(lever, inverseMass.angular * lever);
    }

    /// `push` is an impulse times the substep, in kg m.
    HAZUMI_INLINE void take(const Vec3& push, const Vec3& arm) {
        const Vec3 linear = scaled(inverseMass.linear, push), angular = inverseMass.angular * cross(arm, push);
        nudge.linear += linear;
        nudge.angular += angular;
        pull.linear += linear;
        pull.angular += angular;
    }

    /// `twirl` is an angular impulse times the substep, in kg m^2.
    void takeTurn(const Vec3& twirl) {
        nudge.angular += inverseMass.angular * twirl;
        pull.angular += inverseMass.angular * twirl;
    }

    void beginSubstep(float duration);
    void rest(std::span<const Support> supports);
    /// `share` of the step was left when the substep began.
    void endSubstep(float share);
};

/// The stand-in of a body that keeps its velocity, `elapsed` s into the step.
Partner steadyPartner(const State& state, Index body, const Position& origin, float elapsed, float substep);
Partner yieldingPartner(const State& state, std::span<const Drive> drives, Index body, const Position& origin,
                        std::vector<Support>& supports);

Handover handoverOf(const State& state, const Partner& partner, Index substeps);

}  // namespace hazumi::soft
