// The laws of a joint's rows. Each comes down to the same demand on the row's speed v and impulse P:
//
//     low <= v + compliance * P <= high,    |P| <= most
//
// where P is positive only at `low`, and negative only at `high`.
#pragma once

#include "solver/joints/joint_measures.hpp"

namespace hazumi {

/// Errors are undone no faster than this, in m/s or rad/s, so that frames which start far apart meet gently.
inline constexpr float maxMendingSpeed = 20;

/// The first sweep of a substep pushes errors out. The second takes back the speed that this gave.
enum class Phase : std::uint8_t { Push, Relax };

template <class Real>
struct Row {
    RowRule<Real> rule;
    Screw<Real> direction;  // one half of it is zero
    Real value{};           // m or rad
    Real scale{1.0f};       // see Reading
    Real bend{};            // m/s or rad/s that the curves of the bodies' paths add to its speed over a substep
    Real mobility{};        // speed for each unit of impulse, with the joint's locks holding
    Real firmCompliance{};  // of a rigid law
    Real rounding{};        // mobility too small to tell from none

    Real low{}, high{};
    Real compliance{};
    Real resistance{};  // to a change of impulse: at least the compliance, and never zero
    Real most{};
    Real impulse{};  // N s or N m s in this substep

    HAZUMI_INLINE void plan(Phase phase, float substep, Real biasRate) {
        const auto soft = either(rule.is(Law::Spring), rule.is(Law::SoftLimit));
        const auto motor = either(either(rule.is(Law::Motor), rule.is(Law::Servo)), rule.is(Law::Rub));
        const Real zero(0.0f), rate(1 / substep), mending = phase == Phase::Push ? biasRate : zero;
        const Real fastest(maxMendingSpeed), curve = phase == Phase::Push ? bend : zero;

        // A limit lets the value come just up to it within the substep.
        const Real toMin = (rule.min - value) * scale, toMax = (rule.max - value) * scale;
        const Real mendLow = clamp(toMin * mending, -fastest, fastest), mendHigh = max(toMax * mending, -fastest);
        const auto locked = rule.is(Law::Lock);
        const Real firmLow = select(either(locked, toMin > zero), mendLow, toMin * rate) - curve;
        const Real firmHigh = select(locked, mendLow, select(toMax < zero, mendHigh, toMax * rate)) - curve;

        // A spring's demand stands for both sweeps.
        low = select(soft, low, firmLow);
        high = select(soft, high, firmHigh);
        compliance = select(soft, compliance, phase == Phase::Push ? firmCompliance : zero);
        resistance = select(soft, resistance, firmCompliance);
        most = rule.maxForce * Real(substep);

        if (any(motor)) {
            const Real speed =
                clamp(motorSpeed(substep, biasRate), min(toMin * rate, zero), max(toMax * rate, zero)) - curve;
            low = select(motor, speed, low);
            high = select(motor, speed, high);
            compliance = select(motor, zero, compliance);
            resistance = select(motor, min(rounding, firmCompliance), resistance);
        }
        if (phase == Phase::Push && any(soft)) planSpring(soft, substep);
    }

    /// The impulse that meets the demand, were this row alone. `mass` is the inverse of all that opposes a change.
    [[nodiscard]] HAZUMI_INLINE Real solve(Real speed, Real mass) const {
        const Real felt = speed + compliance * impulse, zero(0.0f);
        return clamp(max(impulse + mass * (low - felt), zero) + min(impulse + mass * (high - felt), zero), -most, most);
    }

private:
    // A servo comes no faster than it can brake with half its force, v^2 = a x, so it does not overshoot.
    [[nodiscard]] HAZUMI_INLINE Real motorSpeed(float substep, Real biasRate) const {
        constexpr float maxTurn = 0.25f;  // rad in a substep
        const Real error = rule.position - value;
        Real fastest = sqrt(min(rule.maxForce * mobility, Real(1e18f)) * abs(error));
        fastest = select(abs(rule.velocity) > Real(0.0f), min(fastest, abs(rule.velocity)), fastest);
        fastest = select(rule.angular(), min(fastest, Real(maxTurn / substep)), fastest);
        return select(rule.is(Law::Servo), clamp(error * biasRate, -fastest, fastest), rule.velocity);
    }

    // P = h (k (x0 - x - foresight h v) + c (v0 - v)). With no foresight a spring keeps its energy, but is stable only
    // while it is slow beside the substep. With a foresight of 1 it is always stable, and damped. So the foresight
    // grows with (omega h)^2.
    template <class Mask>
    HAZUMI_INLINE void planSpring(Mask soft, float substep) {
        const Real h(substep), zero(0.0f), far(1e30f);
        const Real moved = select(rule.perMass > zero, inverseOrZero(mobility), Real(1.0f));
        const Real stiffness = rule.stiffness * moved, damping = rule.damping * moved;
        const Real foresight = min(Real(4 * substep * substep) * stiffness * mobility, Real(1.0f));
        const Real mass = h * (damping + max(foresight, Real(1e-6f)) * h * stiffness);
        const Real give = Real(1.0f) / max(mass, Real(1e-18f));

        const auto spring = rule.is(Law::Spring);
        const Real goal = select(spring, rule.position, clamp(value, rule.min, rule.max));
        const Real speed = h * (stiffness * (goal - value) + damping * rule.velocity) * give;
        low = select(soft, select(either(spring, value < rule.min), speed, -far), low);
        high = select(soft, select(either(spring, value > rule.max), speed, far), high);
        compliance = select(soft, give, compliance);
        resistance = select(soft, max(give, rounding), resistance);
    }
};

}  // namespace hazumi
