// Sensors: the same search as for contacts, but only for whether there is one.
#include <algorithm>

#include "collision/collide.hpp"
#include "collision/leaf_search.hpp"
#include "collision/queries.hpp"

namespace hazumi {
namespace {

bool overlaps(const Passage& passage) {
    CollisionCache cache;
    Patch patch;
    meet(passage, 0, cache, patch);
    return !patch.points.empty();
}

bool overlapsMesh(const Collider& owner, Index piece, const PlacedLeaf& other, const Lookout& lookout,
                  CollisionScratch& scratch) {
    bool found = false;
    TriangleSearch search(owner, piece, other, lookout);
    search.forEach(scratch.triangle, [&](const Passage& passage) { found = found || overlaps(passage); });
    return found;
}

/// What touches no triangle of a closed mesh may still be inside it.
bool encloses(const Collider& owner, Index index, const PlacedLeaf& visitor, float time) {
    const Piece& piece = owner.geometry->pieces[index];
    const Vec3 point = untransform(owner.poseAt(time), transform(visitor.collider.poseAt(time), visitor.center()));
    const Vec3 inMesh = (point + owner.center) / owner.scale;
    return piece.mesh->closed && overlap(piece.bounds, {inMesh, inMesh}) &&
           containsPoint(owner, transform(owner.pose, point));
}

bool piecesOverlap(const Collider& a, Index indexA, const Collider& b, Index indexB, const Lookout& lookout,
                   CollisionScratch& scratch) {
    if (a.geometry->pieces[indexA].kind == PieceKind::Mesh) {
        const PlacedLeaf visitor = placePiece(b, indexB, true);
        return overlapsMesh(a, indexA, visitor, lookout, scratch) || encloses(a, indexA, visitor, lookout.start);
    }
    if (b.geometry->pieces[indexB].kind == PieceKind::Mesh)
        return overlapsMesh(b, indexB, placePiece(a, indexA, false), lookout, scratch);
    const PlacedLeaf leafA = placePiece(a, indexA, false), leafB = placePiece(b, indexB, true);
    return inOrder(leafA, leafB) ? overlaps({leafA, leafB, lookout}) : overlaps({leafB, leafA, lookout});
}

}  // namespace

void sense(const Collider& sensor, bool allParts, const Collider& visitor, float start, float end,
           CollisionScratch& scratch, Array<std::uint32_t>& parts) {
    if (sensor.geometry->pieces.empty() || visitor.geometry->pieces.empty()) return;
    const Lookout lookout{start, end, 0};
    const Index first = parts.count();
    forEachPiecePair(sensor, visitor, lookout, [&](Index sensorIndex, Index visitorIndex) {
        const Piece &feeler = sensor.geometry->pieces[sensorIndex], &piece = visitor.geometry->pieces[visitorIndex];
        if ((!allParts && isSolid(*sensor.geometry, feeler)) || !isSolid(*visitor.geometry, piece)) return;
        if ((isGround(feeler) && isGround(piece)) || !accept(filterOf(sensor, feeler), filterOf(visitor, piece)))
            return;
        const auto place = std::lower_bound(parts.begin() + first, parts.end(), feeler.part);
        if (place != parts.end() && *place == feeler.part) return;
        if (piecesOverlap(sensor, sensorIndex, visitor, visitorIndex, lookout, scratch))
            parts.insert(place, feeler.part);
    });
}

}  // namespace hazumi
