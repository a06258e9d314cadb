// What the queries share: candidate the leaves of a collider that lie in their way, and measuring against one leaf.
#pragma once

#include <array>
#include <optional>

#include "collision/convex/gjk.hpp"
#include "collision/queries.hpp"

namespace hazumi {

/// A convex shape, and where its frame is, from the same origin as a collider's pose.
struct PlacedConvex {
    Convex convex;
    Transform pose;
};

inline PlacedConvex placedConvex(const Collider& collider, const Piece& piece) {
    return {convexOf(piece, collider.scale), collider.pose * frameOf(collider, piece)};
}

inline bool sees(PieceFilter filter, const Collider& target, const Piece& piece) {
    const Geometry& geometry = *target.geometry;
    if (!geometry.hasOwnFilters && !geometry.hasSensorParts) return (target.filter.layers & filter.mask) != 0;
    const PartTraits& part = geometry.parts[piece.part];
    return (filter.sensors || !part.sensor) && (part.filter.value_or(target.filter).layers & filter.mask) != 0;
}

/// A point in the geometry's own axes and units, where its trees are.
inline Vec3 inGeometry(const Collider& collider, Vec3 point) {
    return (untransform(collider.pose, point) + collider.center) / collider.scale;
}

/// A box that moves through a geometry's trees.
struct BoxPath {
    Vec3 origin, halfSize, direction;

    template <class Visit>
    void search(const BoxTree& tree, float range, const Visit& visit) const {
        tree.forEachAlong(origin, halfSize, direction, range, visit);
    }
};

/// The path through `target` of a shape that is grown by `margin` m.
BoxPath pathOf(const PlacedConvex& shape, float margin, Vec3 direction, const Collider& target);

/// Calls `float visit(pieceIndex, range)` for the pieces in the way, as a BoxTree does.
template <class Path, class Visit>
void forEachPiece(const Geometry& geometry, const Path& path, float range, const Visit& visit) {
    if (geometry.pieces.size() == 1) {
        visit(0, range);
    } else {
        path.search(geometry.tree, range, visit);
    }
}

/// Calls `float visit(leaf, placedConvex, range)` for the leaves in the way, the nearer mostly first. Ranges are in m,
/// and each call returns the one that is still of interest.
template <class Path, class Visit>
void forEachLeaf(const Collider& target, PieceFilter filter, const Path& path, float range, const Visit& visit) {
    forEachPiece(*target.geometry, path, range / target.scale, [&](Index index, float /*unscaled*/) {
        const Piece& piece = target.geometry->pieces[index];
        if (!sees(filter, target, piece)) return range / target.scale;
        if (piece.kind != PieceKind::Mesh) {
            range = visit(Leaf{index}, placedConvex(target, piece), range);
            return range / target.scale;
        }
        const Transform pose = target.pose * frameOf(target, piece);
        path.search(piece.mesh->tree, range / target.scale, [&](Index triangle, float /*unscaled*/) {
            std::array<Vec3, 3> corners = piece.mesh->cornersOf(triangle);
            for (Vec3& corner : corners) corner *= target.scale;
            range = visit(Leaf{index, triangle}, PlacedConvex{convexOf(corners), pose}, range);
            return range / target.scale;
        });
        return range / target.scale;
    });
}

/// The point of `leaf`, which may be a plane, that is nearest to `shape`. The distance is negative for an overlap, and
/// only rough if it is over `maxDistance`.
SurfacePoint nearestTo(const PlacedConvex& shape, const PlacedConvex& leaf, float maxDistance = infinity);

/// Where `shape` first touches `leaf` as it moves along the unit `direction`. If they overlap from the start, the
/// distance is minus the depth.
std::optional<SurfacePoint> firstTouch(const PlacedConvex& shape, const PlacedConvex& leaf, Vec3 direction,
                                       float maxDistance);

}  // namespace hazumi
