// When a contact will be struck, and whether that is an impact or is left to the solver.
//
// A point of a contact has a separation s, a parting speed u and an acceleration a along the normal. It arrives at the
// first root t of
//
//     s + u t + a t^2 / 2 = 0
#pragma once

#include <optional>
#include <span>

#include "dynamics/slice.hpp"
#include "world/state.hpp"

namespace hazumi {

// A slower rebound would rise under 0.05 mm (h = v^2 / 2g). Nobody could see it, and it would keep the body awake.
inline constexpr float minReboundSpeed = 0.03f;  // m/s

// A landing on an edge or a face above this speed is an impact even with no bounce. The solver stops the points one
// after another, which rocks the body and lets it walk; an impact stops them together.
inline constexpr float slapSpeed = 1;  // m/s

/// An impact that is due.
struct TimeOfImpact {
    Index contact;
    Index a, b;
    float time;   // s into the step
    float speed;  // m/s of closing
    bool bounces;
    bool breaks = false;  // one of the two, or both

    /// Ties go by the bodies, so that nothing far away has a say in the order.
    [[nodiscard]] bool before(const TimeOfImpact& other) const {
        return time != other.time ? time < other.time : pairKey(a, b) < pairKey(other.a, other.b);
    }
};

/// What the acceleration has added to a body's straight path by some time.
struct Fall {
    Vec3 acceleration;  // m/s^2
    float lasted = 0;   // s
    float spread = 0;   // s^2: the m that each m/s^2 has moved it

    [[nodiscard]] Vec3 velocity() const { return acceleration * lasted; }
    [[nodiscard]] Vec3 shift() const { return acceleration * spread; }
};

/// The world as impacts see it: each body on its path, and falling if nothing bears it.
struct Flights {
    const State& state;
    std::span<const Drive> drives;  // for each awake body
    Slice slice;

    // Substeps of length h add acceleration before they move, so they put a body at x + (v + a h / 2) t + a t^2 / 2.
    // Timing an impact on that very parabola is what keeps an elastic ball's energy.
    [[nodiscard]] HAZUMI_INLINE Fall fallOf(Index body, float time) const {
        const Body& record = state.bodies[body];
        if (record.borne || record.awakeIndex == none) return {};
        const float h = state.substepOf(body), t = time - state.bodies.poses[body].solvedUntil;
        return {drives[record.awakeIndex].acceleration.linear, h / 2 + t, (h + t) * t / 2};
    }

    /// The contact's first impact before `until`. `index` only names it in the result, so a contact that is not yet in
    /// the world can be asked about.
    [[nodiscard]] std::optional<TimeOfImpact> firstImpact(const ContactRecord& contact, Index index, float until) const;
};

/// m/s; a slower blow gives no rebound that could be seen.
inline float bounceSpeedOf(float restitution) { return restitution > 0 ? minReboundSpeed / restitution : infinity; }

/// Whether a blow on the contact can be a slap. One that already touches in a crowd can only tip over, and nobody
/// sees how that rocks it.
inline bool maySlap(const Bodies& bodies, const ContactRecord& contact, Index a, Index b) {
    return contact.pointCount > 1 && !(contact.grip.touching > 0 && bodies.inCrowd(a, b));
}

/// The travel in one step, in m, below which a pair neither bounces nor slaps. It is halved, since gravity may add
/// speed.
inline float calmTravel(float restitution, bool slaps, float reach, float step) {
    return 0.5f * min(min(bounceSpeedOf(restitution), slaps ? slapSpeed : infinity) * step, reach);
}

/// How far two bodies may leave the paths along which they were swept, in m, before they could pass through something.
inline float safeReach(const Form& a, const Form& b) { return min(max(a.core, a.margin), max(b.core, b.margin)); }

/// The velocity of b's point against a's, in m/s.
HAZUMI_INLINE Vec3 relativeVelocity(const Bodies& bodies, Index a, Index b, const TouchPoint<float>& touch) {
    const Velocity<float>&first = bodies.velocity(a), &second = bodies.velocity(b);
    return second.linear + cross(second.angular, touch.armB) - first.linear - cross(first.angular, touch.armA);
}

}  // namespace hazumi
