// The laws that every kind of contact follows: how it holds bodies apart, when it sticks, and when it touches.
#pragma once

#include "solver/body_lanes.hpp"

namespace hazumi {

inline constexpr float maxPushSpeed = 3;  // m/s at which overlap is undone

/// The gap of a point that is not in use, in m. Nothing closes that in a step.
inline constexpr float outOfReach = 1e9f;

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
        const auto justArrived = separation > Real(context.freshArrival);
        separation = baseSeparation + opened;
        const Real excess = mass * (speed + max(separation, Real(0.0f)) * Real(1 / context.substep));
        // A point that has not arrived must not slow down yet, nor one that arrives as the slice ends: its impact is
        // due in the next.
        const auto early = either(justArrived, both(separation > Real(0.0f), impulse <= Real(0.0f)));
        return accumulate(select(early, max(excess, Real(0.0f)), excess));
    }

private:
    HAZUMI_INLINE Real accumulate(Real excess) {
        const Real before = impulse;
        impulse = max(before - excess, Real(0.0f));
        return impulse - before;
    }
};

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

    HAZUMI_INLINE void keepForce(int point, Real force) const {
        float forces[laneCount<Real>];
        storeLanes(force, forces);
        for (int lane = 0; lane < laneCount<Real>; ++lane) records_[lane]->points[point].force = forces[lane];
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
    Real maxDepth;      // m, past which the level's guard must hear of it

    /// Only one body of a contact with the level has a depth of its own.
    HAZUMI_INLINE void begin(const BodyPose<Real>& a, const BodyPose<Real>& b) {
        const auto withLevel = min(a.maxDepth, b.maxDepth) <= Real(0.0f);
        *this = {Real(0.0f), Real(0.0f), select(withLevel, a.maxDepth + b.maxDepth, Real(outOfReach))};
    }

    HAZUMI_INLINE void foresee(const KernelContext& context, Real separation, Real speed) {
        const auto arrives = separation + speed * Real(context.duration) < Real(0.0f);
        closingSpeed = select(arrives, max(closingSpeed, -speed), closingSpeed);
    }

    /// Counts a substep's normal impulse, for the contact and for its bodies.
    HAZUMI_INLINE void bear(Real load, Velocity<Real>& a, Velocity<Real>& b) {
        impulse = impulse + load;
        a.normalImpulses = a.normalImpulses + load;
        b.normalImpulses = b.normalImpulses + load;
    }

    /// Notes whether each contact touches, and reports those that were hit, sank too deep, or began or ceased to touch.
    HAZUMI_INLINE void report(const KernelContext& context, const LinkLanes<Real>& links, Real separation,
                              ContactGrip<Real>& grip, Notice*& notices) const {
        // Letting go takes a wider gap than taking hold, so that a grazing contact does not flicker.
        constexpr float holdGap = 0.0002f, releaseGap = 0.001f;  // m
        const auto touched = grip.touching > Real(0.0f);
        const auto pressed = impulse > Real(0.0f);
        const auto touches = either(pressed, separation < select(touched, Real(releaseGap), Real(holdGap)));
        grip.touching = select(touches, Real(1.0f), Real(0.0f));

        const unsigned hit = laneBits(both(pressed, closingSpeed > Real(context.minHitSpeed)));
        const unsigned deep = laneBits(separation < -maxDepth);
        const unsigned noticed = hit | deep | (laneBits(touched) ^ laneBits(touches));
        for (int lane = 0; lane < links.count && (noticed >> lane) != 0; ++lane)
            if ((noticed >> lane & 1) != 0)
                *notices++ = {links[lane].item, (hit >> lane & 1) != 0 ? laneOf(closingSpeed, lane) : 0,
                              laneOf(impulse, lane), (deep >> lane & 1) != 0};
    }
};

}  // namespace hazumi
