// A convex leaf together with the collider that carries it.
#pragma once

#include "collision/convex/contact_patch.hpp"
#include "collision/manifold.hpp"
#include "collision/relative_motion.hpp"

namespace hazumi {

/// Most frames are not turned against their collider's, which saves the arithmetic.
HAZUMI_INLINE bool isTurned(const Transform& frame) { return lengthSquared(vectorPart(frame.rotation)) != 0; }

HAZUMI_INLINE Vec3 outOf(const Transform& frame, const Vec3& direction) {
    return isTurned(frame) ? rotate(frame.rotation, direction) : direction;
}

HAZUMI_INLINE Vec3 intoFrame(const Transform& frame, const Vec3& direction) {
    return isTurned(frame) ? unrotate(frame.rotation, direction) : direction;
}

struct PlacedLeaf {
    const Collider& collider;
    Convex shape;
    Transform frame;  // of the shape, in the collider's frame
    Leaf leaf;
    bool second = false;  // the collider is b of the pair

    /// The middle of the shape, in the collider's frame.
    [[nodiscard]] Vec3 center() const { return outOf(frame, shape.center) + frame.position; }
};

/// Any piece but a mesh.
HAZUMI_INLINE PlacedLeaf placePiece(const Collider& collider, Index index, bool second) {
    const Piece& piece = collider.geometry->pieces[index];
    return {collider, convexOf(piece, collider.scale), frameOf(collider, piece), {index, noTriangle}, second};
}

/// Whether two leaves are in the order that `collideShapes` wants. Of two alike the larger comes first, so that it is
/// the reference and a small body on a large one stands on its own corners.
HAZUMI_INLINE bool inOrder(const PlacedLeaf& a, const PlacedLeaf& b) {
    return a.shape.kind != b.shape.kind ? a.shape.kind < b.shape.kind : a.shape.outerRadius >= b.shape.outerRadius;
}

/// Turns the frame of b's collider in that of a's into the frame of b's shape in that of a's.
void narrowToLeaves(const PlacedLeaf& a, const PlacedLeaf& b, MatrixTransform& pose);

inline MatrixTransform betweenLeaves(const PlacedLeaf& a, const PlacedLeaf& b, const MatrixTransform& colliders) {
    MatrixTransform pose = colliders;
    narrowToLeaves(a, b, pose);
    return pose;
}

/// The frame of b's shape in that of a's, at a time in the step.
inline MatrixTransform relativePoseAt(const PlacedLeaf& a, const PlacedLeaf& b, float time) {
    MatrixTransform pose = relativePoseAt(a.collider, b.collider, time);
    narrowToLeaves(a, b, pose);
    return pose;
}

/// Ties the best points of a patch, which must have some, to the bodies. They stand as `pair` at `time`.
void toManifold(const PlacedLeaf& a, const PlacedLeaf& b, const ConvexPair& pair, float time, ContactPatch& patch,
                Manifold& manifold);

}  // namespace hazumi
