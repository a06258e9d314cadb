// Meshes and compounds give a manifold for each pair of leaves. Here they become the few that the solver should see.
#pragma once

#include "base/array.hpp"
#include "collision/collider.hpp"
#include "collision/manifold.hpp"

namespace hazumi {

/// A manifold, and what is known of it at its own time.
struct Finding {
    Manifold manifold;
    Vec3 outOfA, outOfB;  // its normal, in the frame of each collider and pointing away from it
    float depth = 0;      // m; its least separation
    Index order = 0;      // in which it was found, which settles ties
    bool hidden = false;  // on a triangle that has a neighbour nearer to the body
    bool spent = false;   // dropped, or merged into another
};

/// Sorts the findings by time and depth.
void rank(Array<Finding>& findings);

/// Drops the contacts with seams between flush leaves of either collider. They must be ranked.
void dropCovered(const Collider& a, const Collider& b, Array<Finding>& findings);

/// Appends the ranked findings, with those that lie in one plane, to within `margin` m, merged.
void mergeFindings(const Collider& a, const Collider& b, float margin, Array<Finding>& findings,
                   Array<Manifold>& manifolds);

}  // namespace hazumi
