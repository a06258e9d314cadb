// The laws that every kind of contact follows: how it holds bodies apart, when it sticks, and when it touches.
#pragma once

#include "solver/body_lanes.hpp"

namespace hazumi {

inline constexpr float maxPushSpeed = 3;  // m/s at which overlap is undone

// Friction takes half of each correction. The contacts of a stack all answer the same sway at once, and with whole
// corrections they overshoot together and the stack shivers.
inline constexpr float frictionGain = 0.5f;

/// Keeps one point from closing by more than its gap in a substep. Both sweeps return the impulse to add, in N s,
/// given the point's parting speed.
template <class Real>
struct Gap {
    Real mass;            // kg, as felt at the point along the normal
    Real baseSeparation;  // m, at the start of the step
    Real separation;      // m, now
    Real impulse;         // N s in this substep; a contact never pulls

    HAZUMI_INLINE Real push(const KernelContext& context, Real speed) {
        const Softness& soft = context.contactSoftness;
        const Real rigid = mass * (speed + separation * Real(1 / context.substep));
        const Real bias = max(separation * Real(soft.biasRate), Real(-maxPushSpeed));
        const Real yielding = mass * Real(soft.massScale) * (speed + bias) + impulse * Real(soft.impulseScale);
        return accumulate(select(separation > Real(0.0f), rigid, yielding));
    }

    /// `opened` is how far the point has parted since the start of the step, in m.
    HAZUMI_INLINE Real relax(const KernelContext& context, Real speed, Real opened) {
        separation = baseSeparation + opened;
        const Real excess = mass * (speed + max(separation, Real(0.0f)) * Real(1 / context.substep));
        // A point that has not arrived must not slow down yet: its impact may be due in the next step.
        return accumulate(select(both(separation > Real(0.0f), impulse <= Real(0.0f)), Real(0.0f), excess));
    }

private:
    HAZUMI_INLINE Real accumulate(Real excess) {
        const Real before = impulse;
        impulse = max(before - excess, Real(0.0f));
        return impulse - before;
    }
};

/// A soft contact sags by its load over its stiffness, whatever the bodies' size. That does not show on a crate, but
/// would on a heap of dominoes. So a loaded contact that is deeper than its bodies' `give` is lifted, by pretending
/// that it is deeper still. The lift changes too slowly to take part in any vibration.
template <class Real>
HAZUMI_INLINE Real adjustLift(const KernelContext& context, Real lift, Real separation, Real load, Real give) {
    constexpr float riseSpeed = 0.015f, maxLift = 0.02f;  // m/s, m
    const Real rise = clamp((-separation - give) * Real(0.25f), Real(0.0f), Real(riseSpeed * context.step));
    const Real fall = max(separation, Real(0.0f)) * Real(0.5f);
    const Real adjusted = select(load > Real(0.0f), clamp(lift + rise - fall, Real(0.0f), Real(maxLift)), Real(0.0f));
    return select(lift < Real(0.0f), lift, adjusted);
}

// Static or dynamic friction is chosen once a step. Speed alone cannot tell them apart: a stuck contact twitches
// as it takes up its load, and a slow push never reaches any threshold. So we also measure the distance slid.
inline constexpr float slipToSlide = 0.003f;  // m
inline constexpr float speedToSlide = 0.15f;  // m/s

template <class Real>
HAZUMI_INLINE Real frictionCoefficient(const ContactGrip<Real>& grip, Real slidingSpeed) {
    const auto slides = either(grip.slip > Real(slipToSlide), slidingSpeed > Real(speedToSlide));
    return select(slides, grip.dynamicFriction, grip.staticFriction);
}

/// Whether an impulse has reached its limit, which is when a contact slides.
template <class Real>
HAZUMI_INLINE auto saturated(Real size, Real limit) {
    return size >= limit * Real(0.999f);
}

/// The records of a batch's contacts.
template <class Real>
class ContactLanes {
public:
    HAZUMI_INLINE ContactLanes(const KernelContext& context, const LinkLanes<Real>& links) {
        for (int lane = 0; lane < laneCount<Real>; ++lane) records_[lane] = &context.contacts[links[lane].item];
    }

    [[nodiscard]] HAZUMI_INLINE ContactPlane<Real> plane() const {
        return gather<ContactPlane, Real>([&](int lane) { return &records_[lane]->plane; });
    }
    [[nodiscard]] HAZUMI_INLINE ContactPoint<Real> point(int i) const {
        return gather<ContactPoint, Real>([&](int lane) { return &records_[lane]->points[i]; });
    }
    [[nodiscard]] HAZUMI_INLINE ContactGrip<Real> grip() const {
        return gather<ContactGrip, Real>([&](int lane) { return &records_[lane]->grip; });
    }
    [[nodiscard]] HAZUMI_INLINE ContactExtras<Real> extras() const {
        return gather<ContactExtras, Real>([&](int lane) { return &records_[lane]->extras; });
    }

    HAZUMI_INLINE void keep(const ContactGrip<Real>& grip) const {
        scatter(grip, [&](int lane) { return &records_[lane]->grip; });
    }
    HAZUMI_INLINE void keep(const ContactExtras<Real>& extras) const {
        scatter(extras, [&](int lane) { return &records_[lane]->extras; });
    }

    HAZUMI_INLINE void keepLift(ContactPlane<Real> plane, Real lift) const {
        if (!any(either(lift<plane.lift, lift> plane.lift))) return;
        plane.lift = lift;
        scatter(plane, [&](int lane) { return &records_[lane]->plane; });
    }

    /// A point that is not in use stays so.
    HAZUMI_INLINE void keepImpulse(int point, Real impulse) const {
        float impulses[laneCount<Real>];
        storeLanes(impulse, impulses);
        for (int lane = 0; lane < laneCount<Real>; ++lane)
            if (float& kept = records_[lane]->points[point].impulse; point == 0 || kept >= 0) kept = impulses[lane];
    }

private:
    ContactRecord* records_[laneCount<Real>];
};

/// Contacts lie scattered in memory, so each batch starts loading the next one's.
template <int Points, class Real>
HAZUMI_INLINE void prefetchContacts(const KernelContext& context, const LinkLanes<Real>& links) {
    for (int lane = 0; lane < links.count; ++lane) {
        const ContactRecord& contact = context.contacts[links.first[lane].item];
        HAZUMI_PREFETCH(&contact.plane);
        HAZUMI_PREFETCH(&contact.points[Points - 1]);
    }
}

/// What a step did to a contact.
template <class Real>
struct ContactOutcome {
    Real closingSpeed;  // m/s at the start, of the points that arrive in the step
    Real impulse;       // N s, over all substeps

    HAZUMI_INLINE void foresee(const KernelContext& context, Real separation, Real speed) {
        const auto arrives = separation + speed * Real(context.step) < Real(0.0f);
        closingSpeed = select(arrives, max(closingSpeed, -speed), closingSpeed);
    }

    /// Counts a substep's normal impulse, for the contact and for its bodies.
    HAZUMI_INLINE void bear(Real load, SpatialVector<Real>& a, SpatialVector<Real>& b) {
        impulse = impulse + load;
        a.load = a.load + load;
        b.load = b.load + load;
    }

    /// Notes whether each contact touches, and reports those that were hit, or began or ceased to touch.
    HAZUMI_INLINE void report(const KernelContext& context, const LinkLanes<Real>& links, Real separation,
                              ContactGrip<Real>& grip, Notice*& notices) const {
        // Letting go takes a wider gap than taking hold, so that a grazing contact does not flicker.
        constexpr float holdGap = 0.0002f, releaseGap = 0.001f;  // m
        const auto touched = grip.touching > Real(0.0f);
        const auto pressed = impulse > Real(0.0f);
        const auto touches = either(pressed, separation < select(touched, Real(releaseGap), Real(holdGap)));
        grip.touching = select(touches, Real(1.0f), Real(0.0f));

        const unsigned hit = laneBits(both(pressed, closingSpeed > Real(context.minHitSpeed)));
        const unsigned noticed = hit | (laneBits(touched) ^ laneBits(touches));
        for (int lane = 0; lane < links.count && (noticed >> lane) != 0; ++lane)
            if ((noticed >> lane & 1) != 0)
                *notices++ = {links[lane].item, (hit >> lane & 1) != 0 ? laneOf(closingSpeed, lane) : 0,
                              laneOf(impulse, lane)};
    }
};

}  // namespace hazumi
