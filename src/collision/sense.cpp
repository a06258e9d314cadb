// Sensors: the same search as for contacts, but only for whether there is one.
#include <algorithm>

#include "collision/collide.hpp"
#include "collision/leaves/triangle_search.hpp"
#include "collision/queries.hpp"

namespace hazumi {
namespace {

bool overlaps(const ShapeSweep& sweep) {
    CollisionCache cache;
    ContactPatch patch;
    sweepToContact(sweep, SweepUntil::Overlapping, cache, patch);
    return !patch.points.empty();
}

bool overlapsMesh(const RelativeMotion& motion, Index piece, const PlacedLeaf& other, CollisionScratch& scratch) {
    TriangleSearch search(motion, piece, other);
    search.findNear(scratch.nearTriangles);
    return std::ranges::any_of(scratch.nearTriangles, [&](const NearTriangle& near) {
        return search.load(near, scratch.triangle) && overlaps(search.sweep());
    });
}

/// What touches no triangle of a closed mesh may still be inside it.
bool encloses(const Collider& owner, Index index, const PlacedLeaf& visitor, float time) {
    const Piece& piece = owner.geometry->pieces[index];
    const Vec3 point = untransform(owner.poseAt(time), transform(visitor.collider.poseAt(time), visitor.center()));
    const Vec3 inMesh = (point + owner.center) / owner.scale;
    return piece.mesh->closed && overlap(piece.bounds, {inMesh, inMesh}) &&
           containsPoint(owner, transform(owner.pose, point));
}

bool piecesOverlap(const PairMotion& motion, Index indexA, Index indexB, CollisionScratch& scratch) {
    const Collider &a = motion.bFromA.viewer, &b = motion.bFromA.mover;
    if (a.geometry->pieces[indexA].kind == PieceKind::Mesh) {
        const PlacedLeaf visitor = placePiece(b, indexB, true);
        return overlapsMesh(motion.bFromA, indexA, visitor, scratch) ||
               encloses(a, indexA, visitor, motion.bFromA.interval.start);
    }
    if (b.geometry->pieces[indexB].kind == PieceKind::Mesh)
        return overlapsMesh(motion.aFromB, indexB, placePiece(a, indexA, false), scratch);
    const PlacedLeaf leafA = placePiece(a, indexA, false), leafB = placePiece(b, indexB, true);
    return inOrder(leafA, leafB) ? overlaps({leafA, leafB, motion.bFromA}) : overlaps({leafB, leafA, motion.aFromB});
}

}  // namespace

void sense(const Collider& sensor, bool allParts, const Collider& visitor, float start, float end,
           CollisionScratch& scratch, Array<std::uint32_t>& parts) {
    if (sensor.geometry->pieces.empty() || visitor.geometry->pieces.empty()) return;
    const SweepInterval interval{start, end, 0};
    const Index first = parts.count();
    const PairMotion motion(sensor, visitor, interval);
    forEachPiecePair(motion, [&](Index sensorIndex, Index visitorIndex) {
        const Piece &feeler = sensor.geometry->pieces[sensorIndex], &piece = visitor.geometry->pieces[visitorIndex];
        if ((!allParts && isSolid(*sensor.geometry, feeler)) || !isSolid(*visitor.geometry, piece)) return;
        if ((isGround(feeler) && isGround(piece)) || !accept(filterOf(sensor, feeler), filterOf(visitor, piece)))
            return;
        const auto place = std::lower_bound(parts.begin() + first, parts.end(), feeler.part);
        if (place != parts.end() && *place == feeler.part) return;
        if (piecesOverlap(motion, sensorIndex, visitorIndex, scratch)) parts.insert(place, feeler.part);
    });
}

}  // namespace hazumi
