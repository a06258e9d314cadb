// The narrow phase for colliders of many leaves: compounds and meshes.
#pragma once

#include "collision/leaves/leaf_search.hpp"

namespace hazumi {

HAZUMI_INLINE bool mayCollide(const Collider& a, const Piece& pieceA, const Collider& b, const Piece& pieceB) {
    return isSolid(*a.geometry, pieceA) && isSolid(*b.geometry, pieceB) && !(isGround(pieceA) && isGround(pieceB)) &&
           accept(filterOf(a, pieceA), filterOf(b, pieceB));
}

/// As `collide`.
float collideLeaves(const Collider& a, const Collider& b, const SweepInterval& interval, CollisionScratch& scratch,
                    Array<Manifold>& manifolds);

}  // namespace hazumi
