// The narrow phase for one pair of colliders. A collider is made of leaves: convex pieces, and the triangles of meshes.
//
//     leaves/leaf_search   finds the pairs of leaves that may come near each other
//     sweep                advances each such pair to the time when it first touches
//     floor_sweep          does that and all the rest in one, for a leaf that is well inside a large face
//     pairs/               finds the normal and the points between two leaves, with the algorithms in convex/
//     leaves/candidates    drops the contacts with internal edges, and merges those that lie in one plane
//     placed_leaf          writes each contact in the frames of its two bodies, as a Manifold
#pragma once

#include "base/array.hpp"
#include "collision/collider.hpp"
#include "collision/convex/triangle_as_hull.hpp"
#include "collision/leaves/candidates.hpp"
#include "collision/leaves/near_triangle.hpp"
#include "collision/manifold.hpp"

namespace hazumi {

/// The part of a step to look at, and how near counts.
struct SweepInterval {
    float start = 0;          // s into the step
    float end = 0;            // s; equal to `start` for a pair so slow that the margin covers its motion
    float margin = 0;         // m
    float travel = infinity;  // m; if known, the most that any point of one moves against the other in it
    // m; positive for contacts that are to last some steps. Shapes that are within the margin at the start are then
    // taken at once, with their points that are within this.
    float reach = 0;
    bool rough = false;  // a near miss that is slow to prove may give a contact, as is good enough in a crowd
};

/// What a pair remembers to be quicker next time. Plain bytes with no padding; zeroed, it remembers nothing.
struct CollisionCache {
    std::uint16_t kind = 0, featureA = 0, featureB = 0, depth = 0;
};

/// Working memory for one thread, so that a settled step allocates nothing.
struct CollisionScratch {
    Memory memory;
    Array<CandidateContact> candidates{memory};
    Array<NearTriangle> nearTriangles{memory};
    TriangleAsHull triangle{};
};

/// Appends the manifolds between the solid pieces of a and b whose filters accept each other.
///
/// Without motion (end == start) these are the leaves within the margin of each other, with their points that are.
/// With motion, each pair of leaves is taken on its own. One that touches at the start (within 1 mm, or less if it is
/// thin) is taken then; any other at the moment when it first does, or else at the end if it is then within the margin.
/// So a near miss gives nothing. Such a manifold also has the points that the rest of the motion could bring down.
///
/// Returns the clearance in m at `start`: a distance that is surely between them, and 0 if there are manifolds.
float collide(const Collider& a, const Collider& b, const SweepInterval& interval, CollisionCache& cache,
              CollisionScratch& scratch, Array<Manifold>& manifolds);

/// The most that dot(direction, x) is for any x of the leaf, in the collider's frame. Infinite for a plane, unless
/// the direction is its normal.
float extentAlong(const Collider& collider, Leaf leaf, Vec3 direction);

/// Appends, once each and in rising order, the sensor parts of `sensor` (all its parts, if `allParts`) that a solid
/// piece of `visitor` overlaps at any time from `start` to `end`.
void sense(const Collider& sensor, bool allParts, const Collider& visitor, float start, float end,
           CollisionScratch& scratch, Array<std::uint32_t>& parts);

}  // namespace hazumi
