// How long a pair's contacts are used before they are found anew.
//
// A contact is a plane in one body and points in the other, so its gaps stay right to first order as the two move. What
// goes out of date is which points there are, and where they lie on the plane.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// How far the pair may move before these contacts are out of date, in m.
float shelfLife(const State& state, std::span<const ContactRecord> contacts, bool curved, float margin);

/// In a crowd nobody can tell just where two bodies touch. So two convex ones that move against each other faster than
/// their shelf life allows keep their contact for a few steps all the same, while they go a small share of their size.
struct Lease {
    static constexpr float mostSteps = 3;

    /// For the colliders of a pair, over a whole step in which their watch will be charged `travel` m.
    static Lease of(const State& state, const Pair& pair, const Collider& a, const Collider& b, float travel,
                    float margin);

    /// Lengthens the life of a watch that has any. It is charged a toll, so that it runs out even if the bodies stop.
    void extend(Watch& watch) const {
        if (watch.slack <= 0 || life <= watch.slack) return;
        watch.slack = life;
        watch.toll = life / (mostSteps - 0.01f);
    }

    float life = 0;   // m of its watch's slack
    float reach = 0;  // m, as in SweepInterval
};

}  // namespace hazumi
