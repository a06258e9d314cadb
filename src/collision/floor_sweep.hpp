// A convex leaf over the middle of a floor or a wall, which is the commonest contact of all. No edge is in reach, so
// there is no axis to search for and nothing to clip: all follows from which way is down, as the leaf sees it.
#pragma once

#include <optional>

#include "collision/collide.hpp"
#include "collision/placed_leaf.hpp"

namespace hazumi {

struct FloorContact {
    Manifold manifold;    // it has no points if they do not meet
    Vec3 down;            // the normal, in the frame of the leaf's collider and pointing away from it
    float depth = 0;      // m; the distance between them then, negative where they overlap
    float clearance = 0;  // m; that distance at the start, or 0
};

/// Sweeps as `collide` does. Returns nothing unless `ground` is a plane or a hull that does not turn, and the leaf
/// stays over one of its faces.
std::optional<FloorContact> sweepOverFloor(const PlacedLeaf& ground, const PlacedLeaf& leaf,
                                           const SweepInterval& interval);

}  // namespace hazumi
