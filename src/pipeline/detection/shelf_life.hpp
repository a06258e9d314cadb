// How long a pair's contacts are used before they are found anew.
//
// A contact is a plane in one body and points in the other, so its gaps stay right to first order as the two move. What
// goes out of date is which points there are, and where they lie on the plane.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// In a crowd nobody can tell just where two bodies touch. So two convex ones that move against each other faster than
/// their shelf life allows keep their contact for a few steps all the same, while they go a small share of their size.
struct Lease {
    /// For the colliders of a pair, over a whole step in which their watch will be charged `travel` m.
    static Lease of(const State& state, const Pair& pair, const Collider& a, const Collider& b, float travel,
                    float margin);

    float life = 0;   // m of its watch's slack
    float reach = 0;  // m, as in SweepInterval
};

/// The watch of a pair that has just been given these contacts. `restitution` is their greatest.
Watch watchContacts(const State& state, const Pair& pair, std::span<const ContactRecord> contacts, float restitution,
                    float margin, const Lease& lease);

/// The watch of a pair that is at least `clearance` m apart.
inline Watch watchApart(const Pair& pair, float clearance, float margin) {
    return {clearance - margin / 2, infinity, pair.body[0], pair.body[1]};
}

}  // namespace hazumi
