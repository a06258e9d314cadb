// Sensors: the same search as for contacts, but only for whether there is one.
#include <algorithm>

#include "collision/collide.hpp"
#include "collision/leaves/leaf_search.hpp"
#include "collision/queries.hpp"

namespace hazumi {
namespace {

bool overlaps(const ShapeSweep& sweep) {
    CollisionCache cache;
    ContactPatch patch;
    sweepToContact(sweep, 0, cache, patch);
    return !patch.points.empty();
}

bool overlapsMesh(const Collider& owner, Index piece, const PlacedLeaf& other, const SweepInterval& interval,
                  CollisionScratch& scratch) {
    bool found = false;
    TriangleSearch search(owner, piece, other, interval);
    search.forEach(scratch.triangle, [&](const ShapeSweep& sweep) { found = found || overlaps(sweep); });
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

bool piecesOverlap(const Collider& a, Index indexA, const Collider& b, Index indexB, const SweepInterval& interval,
                   CollisionScratch& scratch) {
    if (a.geometry->pieces[indexA].kind == PieceKind::Mesh) {
        const PlacedLeaf visitor = placePiece(b, indexB, true);
        return overlapsMesh(a, indexA, visitor, interval, scratch) || encloses(a, indexA, visitor, interval.start);
    }
    if (b.geometry->pieces[indexB].kind == PieceKind::Mesh)
        return overlapsMesh(b, indexB, placePiece(a, indexA, false), interval, scratch);
    const PlacedLeaf leafA = placePiece(a, indexA, false), leafB = placePiece(b, indexB, true);
    return inOrder(leafA, leafB) ? overlaps({leafA, leafB, interval}) : overlaps({leafB, leafA, interval});
}

}  // namespace

void sense(const Collider& sensor, bool allParts, const Collider& visitor, float start, float end,
           CollisionScratch& scratch, Array<std::uint32_t>& parts) {
    if (sensor.geometry->pieces.empty() || visitor.geometry->pieces.empty()) return;
    const SweepInterval interval{start, end, 0};
    const Index first = parts.count();
    forEachPiecePair(sensor, visitor, interval, [&](Index sensorIndex, Index visitorIndex) {
        const Piece &feeler = sensor.geometry->pieces[sensorIndex], &piece = visitor.geometry->pieces[visitorIndex];
        if ((!allParts && isSolid(*sensor.geometry, feeler)) || !isSolid(*visitor.geometry, piece)) return;
        if ((isGround(feeler) && isGround(piece)) || !accept(filterOf(sensor, feeler), filterOf(visitor, piece)))
            return;
        const auto place = std::lower_bound(parts.begin() + first, parts.end(), feeler.part);
        if (place != parts.end() && *place == feeler.part) return;
        if (piecesOverlap(sensor, sensorIndex, visitor, visitorIndex, interval, scratch))
            parts.insert(place, feeler.part);
    });
}

}  // namespace hazumi
