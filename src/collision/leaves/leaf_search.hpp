// Finds, through the trees of compounds and meshes, the leaves of two colliders that may come near each other.
#pragma once

#include <array>

#include "collision/sweep.hpp"

namespace hazumi {

/// A box that moves along a straight line.
struct SweptBox {
    Vec3 center, halfSize, shift;
};

/// One collider's motion through a interval, seen from the unscaled geometry of another.
class RelativeMotion {
public:
    RelativeMotion(const Collider& viewer, const Collider& mover, const SweepInterval& interval);

    /// Holds all that comes within the search distance of a box in the mover's geometry. `round` says that what is in
    /// the box is a sphere, which turning leaves in place.
    [[nodiscard]] SweptBox follow(const Aabb& box, bool round) const;
    [[nodiscard]] SweptBox follow(const Piece& piece) const {
        return follow(piece.bounds, piece.kind == PieceKind::Sphere);
    }

private:
    const Collider& viewer_;
    const Collider& mover_;
    const SweepInterval& interval_;
    MatrixTransform atStart_, atEnd_;
};

/// m; leaves that a search passes over are at least this far apart. Looking past the margin lets a pair that finds
/// nothing skip some steps.
inline float searchDistance(const SweepInterval& interval) { return 1.5f * interval.margin + touchDistance; }

template <class Visit>
void forEachItem(const BoxTree& tree, const SweptBox& box, const Visit& visit) {
    if (maxComponent(abs(box.shift)) <= maxComponent(box.halfSize)) {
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
void forEachPiecePair(const Collider& a, const Collider& b, const SweepInterval& interval, const Visit& visit) {
    const bool aSmaller = a.geometry->outerRadius * a.scale < b.geometry->outerRadius * b.scale;
    const Collider &small = aSmaller ? a : b, &large = aSmaller ? b : a;
    const Geometry &smallShape = *small.geometry, &largeShape = *large.geometry;
    const auto visitPiece = [&](Index piece) {
        const auto visitPair = [&](Index other) { aSmaller ? visit(piece, other) : visit(other, piece); };
        if (largeShape.pieces.size() == 1) return visitPair(0);
        forEachItem(largeShape.tree, RelativeMotion(large, small, interval).follow(smallShape.pieces[piece]),
                    visitPair);
    };
    if (smallShape.pieces.size() == 1) return visitPiece(0);
    forEachItem(smallShape.tree, RelativeMotion(small, large, interval).follow(largeShape.bounds, false), visitPiece);
}

/// The triangles of a mesh, one at a time, each as a leaf to be met by one convex piece.
class TriangleSearch {
public:
    TriangleSearch(const Collider& owner, Index piece, const PlacedLeaf& other, const SweepInterval& interval);
    TriangleSearch(const TriangleSearch&) = delete;
    TriangleSearch& operator=(const TriangleSearch&) = delete;

    /// Calls `visit(sweep)` for each triangle that may be met. Returns a distance in m that the others surely keep
    /// at the start.
    template <class Visit>
    float forEach(TriangleAsHull& hull, const Visit& visit) {
        const Collider& other = sweep_.b.collider;
        const Piece& piece = other.geometry->pieces[sweep_.b.leaf.piece];
        forEachItem(mesh_.tree, RelativeMotion(triangle_.collider, other, sweep_.interval).follow(piece),
                    [&](Index index) {
                        if (select(index, hull)) visit(sweep_);
                    });
        return clearance_;
    }

    [[nodiscard]] const TriangleMesh& mesh() const { return mesh_; }

    /// A point of the triangles' frame, in the mesh's own.
    [[nodiscard]] Vec3 inMesh(const Vec3& point) const { return (point + origin_) / triangle_.collider.scale; }

private:
    /// Makes this the triangle of the sweep. False if it is plainly out of reach.
    bool select(Index index, TriangleAsHull& hull);

    const TriangleMesh& mesh_;
    PlacedLeaf triangle_;
    ShapeSweep sweep_;
    Vec3 origin_;  // m, in the scaled mesh. It is near the other piece, so the arithmetic is as fine on a large mesh
    std::array<Vec3, 3> corners_;
    float stray_ = 0;  // m; how far the other piece can leave the straight way
    float clearance_ = 0;
};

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
