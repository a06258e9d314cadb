// Finds, through the trees of compounds, the pieces of two colliders that may come near each other.
#pragma once

#include "collision/sweep.hpp"

namespace hazumi {

/// A box that moves along a straight line.
struct SweptBox {
    Vec3 center, halfSize, shift;

    /// Whether it moves so far that the box around its whole path would be mostly empty.
    [[nodiscard]] bool isFast() const { return maxComponent(abs(shift)) > maxComponent(halfSize); }
};

/// m; leaves that a search passes over are at least this far apart. Looking past the margin lets a pair that finds
/// nothing skip some steps.
inline float searchDistance(const SweepInterval& interval) { return 1.5f * interval.margin + maxTouchDistance; }

/// Holds, in the viewer's unscaled geometry, all that comes within the search distance of a box in the mover's.
/// `round` says that what is in the box is a sphere, which turning leaves in place.
SweptBox follow(const RelativeMotion& motion, const Aabb& box, bool round);

template <class Visit>
void forEachItem(const BoxTree& tree, const SweptBox& box, const Visit& visit) {
    if (!box.isFast()) {
        tree.forEachOverlap(swept({box.center - box.halfSize, box.center + box.halfSize}, box.shift), visit);
        return;
    }
    tree.forEachAlong(box.center, box.halfSize, box.shift, 1, [&](Index item, float range) {
        visit(item);
        return range;
    });
}

/// Calls `visit(piece of a, piece of b)` for each pair whose boxes may meet.
template <class Visit>
void forEachPiecePair(const PairMotion& motion, const Visit& visit) {
    const Collider &a = motion.bFromA.viewer, &b = motion.bFromA.mover;
    const bool aSmaller = a.geometry->outerRadius * a.scale < b.geometry->outerRadius * b.scale;
    const RelativeMotion &ofSmall = aSmaller ? motion.aFromB : motion.bFromA,
                         &ofLarge = aSmaller ? motion.bFromA : motion.aFromB;
    const Geometry &small = *ofSmall.mover.geometry, &large = *ofLarge.mover.geometry;
    const auto visitPiece = [&](Index index) {
        const auto visitPair = [&](Index other) { aSmaller ? visit(index, other) : visit(other, index); };
        if (large.pieces.size() == 1) return visitPair(0);
        const Piece& piece = small.pieces[index];
        forEachItem(large.tree, follow(ofSmall, piece.bounds, piece.kind == PieceKind::Sphere), visitPair);
    };
    if (small.pieces.size() == 1) return visitPiece(0);
    forEachItem(small.tree, follow(ofLarge, large.bounds, false), visitPiece);
}

/// Whether a piece pushes and is pushed.
inline bool isSolid(const Geometry& geometry, const Piece& piece) {
    return !geometry.hasSensorParts || !geometry.parts[piece.part].sensor;
}

inline Filter filterOf(const Collider& collider, const Piece& piece) {
    const Geometry& geometry = *collider.geometry;
    return geometry.hasOwnFilters ? geometry.parts[piece.part].filter.value_or(collider.filter) : collider.filter;
}

/// Planes and meshes never meet each other.
inline bool isGround(const Piece& piece) { return piece.kind == PieceKind::Plane || piece.kind == PieceKind::Mesh; }

}  // namespace hazumi
