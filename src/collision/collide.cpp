#include "collision/collide.hpp"

#include "collision/leaves/grazing.hpp"
#include "collision/leaves/internal_edges.hpp"
#include "collision/leaves/leaf_search.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

/// The centres of mass of two colliders, which move along straight lines.
struct LinearApproach {
    LinearApproach(const Collider& a, const Collider& b, const SweepInterval& interval)
        : velocity(b.velocity - a.velocity),
          offset(b.pose.position - a.pose.position + velocity * interval.start),
          duration(interval.end - interval.start) {}

    /// m^2; the square of the least distance between them.
    [[nodiscard]] float leastSquared() const {
        const float closing = -dot(offset, velocity);
        if (duration == 0 || closing <= 0) return lengthSquared(offset);
        return lengthSquared(offset + velocity * min(closing * inverseOrZero(lengthSquared(velocity)), duration));
    }

    Vec3 velocity, offset;  // of b from a, at the start
    float duration;
};

/// m; all of a collider lies this near its centre of mass.
HAZUMI_INLINE float boundingRadius(const Collider& collider) {
    const Vec3 shift = abs(collider.geometry->mass.center * collider.scale - collider.center);
    return collider.geometry->outerRadius * collider.scale + (shift.x + shift.y + shift.z);
}

HAZUMI_INLINE bool isCentredSphere(const Collider& collider, const Piece& piece) {
    return piece.kind == PieceKind::Sphere && lengthSquared(frameOf(collider, piece).position) == 0;
}

/// Two spheres about their centres of mass, whose spin makes no difference.
float collideCentredSpheres(float radiusA, float radiusB, const LinearApproach& approach, const SweepInterval& interval,
                            Array<Manifold>& manifolds) {
    const float radii = radiusA + radiusB, squared = lengthSquared(approach.offset);
    float time = interval.start;
    if (squared > square(radii + (approach.duration > 0 ? touchDistance : interval.margin))) {
        const float least = approach.leastSquared();
        if (least <= square(radii + touchDistance) && approach.duration > 0) {
            // Back along the line from its nearest point to where it enters the sphere of both radii.
            const float perSpeedSquared = inverseOrZero(lengthSquared(approach.velocity));
            const float toNearest = -dot(approach.offset, approach.velocity) * perSpeedSquared;
            const float miss = lengthSquared(approach.offset + approach.velocity * toNearest);
            time = min(time + toNearest - sqrt(max(square(radii) - miss, 0.0f) * perSpeedSquared), interval.end);
        } else if (lengthSquared(approach.offset + approach.velocity * approach.duration) <=
                   square(radii + interval.margin)) {
            time = interval.end;
        } else {
            return sqrt(squared) - radii;
        }
    }
    Manifold& manifold = manifolds.emplace_back();
    manifold.offset = radiusA;
    manifold.radius = radiusB;
    manifold.time = time;
    manifold.pointCount = 1;
    manifold.round = true;
    return 0;
}

HAZUMI_INLINE bool mayCollide(const Collider& a, const Piece& pieceA, const Collider& b, const Piece& pieceB) {
    return isSolid(*a.geometry, pieceA) && isSolid(*b.geometry, pieceB) && !(isGround(pieceA) && isGround(pieceB)) &&
           accept(filterOf(a, pieceA), filterOf(b, pieceB));
}

/// Two colliders of one convex piece each.
float collideSinglePieces(const Collider& a, const Collider& b, const SweepInterval& interval, CollisionCache& cache,
                          Array<Manifold>& manifolds) {
    const PlacedLeaf leafA = placePiece(a, 0, false), leafB = placePiece(b, 0, true);
    const bool ordered = inOrder(leafA, leafB);
    const PlacedLeaf &first = ordered ? leafA : leafB, &second = ordered ? leafB : leafA;
    ContactPatch patch;
    if (interval.end == interval.start) {
        const ConvexPair pair{first.shape, second.shape, relativePoseAt(first, second, interval.start), interval.margin,
                              interval.margin};
        collideShapes(pair, cache, patch);
        if (patch.points.empty()) return max(patch.separation, 0.0f);
        toManifold(first, second, pair, interval.start, patch, manifolds.emplace_back());
        return 0;
    }
    const ShapeSweep sweep(first, second, interval);
    const SweepResult result = sweepToContact(sweep, touchDistance, cache, patch);
    redirectGraze(sweep, result, patch);
    if (patch.points.empty()) return result.clearance;
    toManifold(first, second, result.pair, result.time, patch, manifolds.emplace_back());
    return 0;
}

/// Gathers the candidates between colliders of many leaves.
class CandidateCollector {
public:
    CandidateCollector(const SweepInterval& interval, CollisionScratch& scratch)
        : interval_(interval), scratch_(scratch), clearance_(searchDistance(interval)) {
        scratch.candidates.clear();
    }

    void addPieces(const Collider& a, Index indexA, const Collider& b, Index indexB) {
        const Piece &pieceA = a.geometry->pieces[indexA], &pieceB = b.geometry->pieces[indexB];
        if (!mayCollide(a, pieceA, b, pieceB)) return;
        if (pieceA.kind == PieceKind::Mesh) return addMesh(a, indexA, placePiece(b, indexB, true));
        if (pieceB.kind == PieceKind::Mesh) return addMesh(b, indexB, placePiece(a, indexA, false));
        const PlacedLeaf leafA = placePiece(a, indexA, false), leafB = placePiece(b, indexB, true);
        const ShapeSweep sweep =
            inOrder(leafA, leafB) ? ShapeSweep(leafA, leafB, interval_) : ShapeSweep(leafB, leafA, interval_);
        const SweepResult result = follow(sweep);
        keep(sweep, result, redirectGraze(sweep, result, patch_) ? Validity::Extended : Validity::Real);
    }

    [[nodiscard]] float clearance() const { return clearance_; }

private:
    void addMesh(const Collider& owner, Index piece, const PlacedLeaf& other) {
        TriangleSearch search(owner, piece, other, interval_);
        const float clearance = search.forEach(scratch_.triangle, [&](const ShapeSweep& sweep) {
            const SweepResult result = follow(sweep);
            if (patch_.points.empty()) return;
            const Vec3 center = search.inMesh(transform(result.pair.bInA, other.shape.center));
            keep(sweep, result, correctInternalEdge(search.mesh(), sweep.a.leaf.triangle, center, result.pair, patch_));
        });
        clearance_ = min(clearance_, clearance);
    }

    SweepResult follow(const ShapeSweep& sweep) {
        CollisionCache cache;
        const SweepResult result = sweepToContact(sweep, touchDistance, cache, patch_);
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

    const SweepInterval& interval_;
    CollisionScratch& scratch_;
    ContactPatch patch_;
    float clearance_;
};

float collideLeaves(const Collider& a, const Collider& b, const SweepInterval& interval, CollisionScratch& scratch,
                    Array<Manifold>& manifolds) {
    CandidateCollector collector(interval, scratch);
    forEachPiecePair(a, b, interval, [&](Index pieceA, Index pieceB) { collector.addPieces(a, pieceA, b, pieceB); });
    Array<CandidateContact>& candidates = scratch.candidates;
    if (candidates.size() > 1) {
        sortByTimeAndDepth(candidates);
        removeGhostContacts(a, b, candidates);
    }
    if (candidates.empty()) return collector.clearance();
    mergeCandidates(a, b, max(interval.margin, touchDistance), candidates, manifolds);
    return 0;
}

}  // namespace

float collide(const Collider& a, const Collider& b, const SweepInterval& interval, CollisionCache& cache,
              CollisionScratch& scratch, Array<Manifold>& manifolds) {
    const std::vector<Piece>&piecesA = a.geometry->pieces, &piecesB = b.geometry->pieces;
    if (piecesA.empty() || piecesB.empty()) return infinity;
    const Piece &pieceA = piecesA[0], &pieceB = piecesB[0];
    const bool single = &pieceA == &piecesA.back() && &pieceB == &piecesB.back();
    if (single && !mayCollide(a, pieceA, b, pieceB)) return 0;

    const LinearApproach approach(a, b, interval);
    if (single && isCentredSphere(a, pieceA) && isCentredSphere(b, pieceB))
        return collideCentredSpheres(pieceA.radius * a.scale, pieceB.radius * b.scale, approach, interval, manifolds);

    const float radii = boundingRadius(a) + boundingRadius(b);
    if (approach.leastSquared() > square(radii + interval.margin + touchDistance))
        return length(approach.offset) - radii;
    if (single && pieceA.kind != PieceKind::Mesh && pieceB.kind != PieceKind::Mesh)
        return collideSinglePieces(a, b, interval, cache, manifolds);
    return collideLeaves(a, b, interval, scratch, manifolds);
}

float extentAlong(const Collider& collider, Leaf leaf, Vec3 direction) {
    const Piece& piece = collider.geometry->pieces[leaf.piece];
    if (piece.kind == PieceKind::Mesh) {
        float most = -infinity;
        for (const Vec3& corner : piece.mesh->cornersOf(leaf.triangle))
            most = max(most, dot(direction, corner * collider.scale - collider.center));
        return most;
    }
    const Transform frame = frameOf(collider, piece);
    const Vec3 own = unrotate(frame.rotation, direction);
    if (piece.kind == PieceKind::Plane && lengthSquared(own - Vec3{0, 1, 0}) > 1e-10f) return infinity;
    return dot(direction, frame.position) + extent(convexOf(piece, collider.scale), own);
}

}  // namespace hazumi
