#include "collision/leaves/collide_leaves.hpp"

#include "collision/floor_sweep.hpp"
#include "collision/leaves/ceiling.hpp"
#include "collision/leaves/flat_regions.hpp"
#include "collision/leaves/grazing.hpp"
#include "collision/leaves/internal_edges.hpp"
#include "collision/leaves/thinning.hpp"

namespace hazumi {
namespace {

/// Sweeps pairs of leaves, and keeps their contacts as candidates.
class CandidateCollector {
public:
    CandidateCollector(const PairMotion& motion, CollisionScratch& scratch)
        : motion_(motion), scratch_(scratch), clearance_(searchDistance(motion.bFromA.interval)) {
        scratch.candidates.clear();
    }

    void addPieces(Index indexA, Index indexB) {
        const Collider &a = motion_.bFromA.viewer, &b = motion_.bFromA.mover;
        const Piece &pieceA = a.geometry->pieces[indexA], &pieceB = b.geometry->pieces[indexB];
        if (!mayCollide(a, pieceA, b, pieceB)) return;
        if (pieceA.kind == PieceKind::Mesh) return addMesh(motion_.bFromA, indexA, placePiece(b, indexB, true));
        if (pieceB.kind == PieceKind::Mesh) return addMesh(motion_.aFromB, indexB, placePiece(a, indexA, false));
        const PlacedLeaf leafA = placePiece(a, indexA, false), leafB = placePiece(b, indexB, true);
        const bool ordered = inOrder(leafA, leafB);
        const PlacedLeaf &first = ordered ? leafA : leafB, &second = ordered ? leafB : leafA;
        if (const std::optional<FloorContact> contact = sweepOverFloor(first, second, motion_.bFromA.interval))
            return keep(*contact);
        const ShapeSweep sweep(first, second, ordered ? motion_.bFromA : motion_.aFromB);
        const SweepResult result = run(sweep);
        keep(sweep, result, redirectGraze(sweep, result, patch_) ? Validity::Extended : Validity::Real);
    }

    [[nodiscard]] float clearance() const { return clearance_; }

private:
    void addMesh(const RelativeMotion& motion, Index piece, const PlacedLeaf& other) {
        if (motion.mover.geometry->pieces.size() > 2 && motion.viewer.geometry->pieces.size() == 1) {
            if (!ceiling_) ceiling_.emplace(motion, *motion.viewer.geometry->pieces[piece].mesh);
            if (ceiling_->clears(other)) return;
        }
        Array<NearTriangle>& near = scratch_.nearTriangles;
        TriangleSearch search(motion, piece, other);
        search.findNear(near);
        FlatRegions regions;
        findFlatRegions(search, near, regions);
        for (const FlatRegion& region : regions) addRegion(search, region, near);
        thinOutUnderFace(search, near);
        for (const NearTriangle& one : near)
            if (!one.settled && search.load(one, scratch_.triangle)) addTriangle(search, one);
        clearance_ = min(clearance_, search.clearance());
    }

    /// Settles the region's triangles, unless the piece meets its plane away from them.
    void addRegion(const TriangleSearch& search, const FlatRegion& region, std::span<NearTriangle> near) {
        PlacedLeaf plane = region.asLeaf();
        const ShapeSweep sweep(plane, search.sweep().b, search.motion());
        const SweepResult result = run(sweep);
        if (!patch_.points.empty()) {
            plane.leaf.triangle = region.triangleUnder(near, plane, result, patch_);
            if (plane.leaf.triangle == none) return;
            keep(sweep, result, Validity::Real);
        }
        for (NearTriangle& one : near) one.settled = one.settled || region.holds(one);
    }

    void addTriangle(const TriangleSearch& search, const NearTriangle& near) {
        const ShapeSweep& sweep = search.sweep();
        const SweepResult result = run(sweep);
        if (patch_.points.empty()) return;
        const Validity validity = correctInternalEdge(search, result.pair, patch_);
        // A piece that meets the far side of a triangle has most likely come through the one next to it.
        const Vec3 normal = patch_.flipped ? rotate(result.pair.bInA, -patch_.normal) : patch_.normal;
        const float cosine = dot(normal, search.mesh().triangles[near.index].normal);
        const bool farSide = result.time > sweep.interval.start && (near.height < 0 ? -cosine : cosine) < -0.7f;
        keep(sweep, result, farSide ? Validity::Hidden : validity);
    }

    SweepResult run(const ShapeSweep& sweep) {
        CollisionCache cache;
        const SweepResult result = sweepToContact(sweep, SweepUntil::Touching, cache, patch_);
        clearance_ = min(clearance_, result.clearance);
        return result;
    }

    void keep(const ShapeSweep& sweep, const SweepResult& result, Validity validity) {
        if (patch_.points.empty()) return;
        const PlacedLeaf &first = sweep.a, &second = sweep.b;
        const MatrixTransform& pose = result.pair.bInA;
        const Vec3 outOfFirst = patch_.flipped ? rotate(pose, -patch_.normal) : patch_.normal;
        const Vec3 outOfSecond = patch_.flipped ? patch_.normal : unrotate(pose, -patch_.normal);

        CandidateContact& candidate = scratch_.candidates.emplace_back();
        (first.second ? candidate.outOfB : candidate.outOfA) = rotate(first.frame.rotation, outOfFirst);
        (first.second ? candidate.outOfA : candidate.outOfB) = rotate(second.frame.rotation, outOfSecond);
        candidate.depth = validity == Validity::Extended ? patch_.separation : patch_.deepest();
        candidate.validity = validity;
        candidate.order = scratch_.candidates.count();
        toManifold(first, second, result.pair, result.time, patch_, candidate.manifold);
    }

    void keep(const FloorContact& contact) {
        clearance_ = min(clearance_, contact.clearance);
        const Manifold& manifold = contact.manifold;
        if (manifold.pointCount == 0) return;
        scratch_.candidates.push_back({.manifold = manifold,
                                       .outOfA = manifold.flipped ? contact.down : manifold.normal,
                                       .outOfB = manifold.flipped ? manifold.normal : contact.down,
                                       .depth = contact.depth,
                                       .order = scratch_.candidates.count()});
    }

    const PairMotion& motion_;
    CollisionScratch& scratch_;
    ContactPatch patch_;
    std::optional<Ceiling> ceiling_;
    float clearance_;
};

}  // namespace

float collideLeaves(const Collider& a, const Collider& b, const SweepInterval& interval, CollisionScratch& scratch,
                    Array<Manifold>& manifolds) {
    const PairMotion motion(a, b, interval);
    CandidateCollector collector(motion, scratch);
    forEachPiecePair(motion, [&](Index pieceA, Index pieceB) { collector.addPieces(pieceA, pieceB); });
    Array<CandidateContact>& candidates = scratch.candidates;
    if (candidates.size() > 1) removeGhostContacts(a, b, candidates);
    if (candidates.empty()) return collector.clearance();
    mergeCandidates(a, b, max(interval.margin, maxTouchDistance), candidates, manifolds);
    return 0;
}

}  // namespace hazumi
