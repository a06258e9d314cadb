#include "collision/collide.hpp"

#include "collision/grazing.hpp"
#include "collision/leaf_search.hpp"
#include "collision/mesh_edges.hpp"
#include "collision/shape_pairs.hpp"

namespace hazumi {
namespace {

/// The centres of mass of two colliders, which move along straight lines.
struct Approach {
    Approach(const Collider& a, const Collider& b, const Lookout& lookout)
        : velocity(b.velocity - a.velocity),
          offset(b.pose.position - a.pose.position + velocity * lookout.start),
          duration(lookout.end - lookout.start) {}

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
float collideSpheres(float radiusA, float radiusB, const Approach& approach, const Lookout& lookout,
                     Array<Manifold>& manifolds) {
    const float radii = radiusA + radiusB, squared = lengthSquared(approach.offset);
    float time = lookout.start;
    if (squared > square(radii + (approach.duration > 0 ? touchDistance : lookout.margin))) {
        const float least = approach.leastSquared();
        if (least <= square(radii + touchDistance) && approach.duration > 0) {
            // Back along the line from its nearest point to where it enters the sphere of both radii.
            const float perSpeedSquared = inverseOrZero(lengthSquared(approach.velocity));
            const float toNearest = -dot(approach.offset, approach.velocity) * perSpeedSquared;
            const float miss = lengthSquared(approach.offset + approach.velocity * toNearest);
            time = min(time + toNearest - sqrt(max(square(radii) - miss, 0.0f) * perSpeedSquared), lookout.end);
        } else if (lengthSquared(approach.offset + approach.velocity * approach.duration) <=
                   square(radii + lookout.margin)) {
            time = lookout.end;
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
float collideConvexes(const Collider& a, const Collider& b, const Lookout& lookout, CollisionCache& cache,
                      Array<Manifold>& manifolds) {
    const PlacedLeaf leafA = placePiece(a, 0, false), leafB = placePiece(b, 0, true);
    const bool ordered = inOrder(leafA, leafB);
    const PlacedLeaf &first = ordered ? leafA : leafB, &second = ordered ? leafB : leafA;
    Patch patch;
    if (lookout.end == lookout.start) {
        const ConvexPair pair{first.shape, second.shape, placementAt(first, second, lookout.start), lookout.margin,
                              lookout.margin};
        touch(pair, cache, patch);
        if (patch.points.empty()) return max(patch.separation, 0.0f);
        toManifold(first, second, pair, lookout.start, patch, manifolds.emplace_back());
        return 0;
    }
    const Passage passage(first, second, lookout);
    const Meeting meeting = meet(passage, touchDistance, cache, patch);
    easeGraze(passage, meeting, patch);
    if (patch.points.empty()) return meeting.clearance;
    toManifold(first, second, meeting.pair, meeting.time, patch, manifolds.emplace_back());
    return 0;
}

/// Gathers the findings between colliders of many leaves.
class Gatherer {
public:
    Gatherer(const Lookout& lookout, CollisionScratch& scratch)
        : lookout_(lookout), scratch_(scratch), clearance_(searchDistance(lookout)) {
        scratch.findings.clear();
    }

    void addPieces(const Collider& a, Index indexA, const Collider& b, Index indexB) {
        const Piece &pieceA = a.geometry->pieces[indexA], &pieceB = b.geometry->pieces[indexB];
        if (!mayCollide(a, pieceA, b, pieceB)) return;
        if (pieceA.kind == PieceKind::Mesh) return addMesh(a, indexA, placePiece(b, indexB, true));
        if (pieceB.kind == PieceKind::Mesh) return addMesh(b, indexB, placePiece(a, indexA, false));
        const PlacedLeaf leafA = placePiece(a, indexA, false), leafB = placePiece(b, indexB, true);
        const Passage passage =
            inOrder(leafA, leafB) ? Passage(leafA, leafB, lookout_) : Passage(leafB, leafA, lookout_);
        const Meeting meeting = follow(passage);
        keep(passage, meeting, easeGraze(passage, meeting, patch_) ? Standing::Extended : Standing::Real);
    }

    [[nodiscard]] float clearance() const { return clearance_; }

private:
    void addMesh(const Collider& owner, Index piece, const PlacedLeaf& other) {
        TriangleSearch search(owner, piece, other, lookout_);
        const float clearance = search.forEach(scratch_.triangle, [&](const Passage& passage) {
            const Meeting meeting = follow(passage);
            if (patch_.points.empty()) return;
            const Vec3 center = search.inMesh(transform(meeting.pair.bInA, other.shape.center));
            keep(passage, meeting, mendAtSeams(search.mesh(), passage.a.leaf.triangle, center, meeting.pair, patch_));
        });
        clearance_ = min(clearance_, clearance);
    }

    Meeting follow(const Passage& passage) {
        CollisionCache cache;
        const Meeting meeting = meet(passage, touchDistance, cache, patch_);
        clearance_ = min(clearance_, meeting.clearance);
        return meeting;
    }

    void keep(const Passage& passage, const Meeting& meeting, Standing standing) {
        if (patch_.points.empty()) return;
        const PlacedLeaf &first = passage.a, &second = passage.b;
        const Placement& placement = meeting.pair.bInA;
        const Vec3 outOfFirst = patch_.flipped ? rotate(placement, -patch_.normal) : patch_.normal;
        const Vec3 outOfSecond = patch_.flipped ? patch_.normal : unrotate(placement, -patch_.normal);

        Finding& finding = scratch_.findings.emplace_back();
        (first.second ? finding.outOfB : finding.outOfA) = rotate(first.frame.rotation, outOfFirst);
        (first.second ? finding.outOfA : finding.outOfB) = rotate(second.frame.rotation, outOfSecond);
        finding.depth = standing == Standing::Extended ? patch_.separation : patch_.deepest();
        finding.standing = standing;
        finding.order = scratch_.findings.count();
        toManifold(first, second, meeting.pair, meeting.time, patch_, finding.manifold);
    }

    const Lookout& lookout_;
    CollisionScratch& scratch_;
    Patch patch_;
    float clearance_;
};

float collideLeaves(const Collider& a, const Collider& b, const Lookout& lookout, CollisionScratch& scratch,
                    Array<Manifold>& manifolds) {
    Gatherer gatherer(lookout, scratch);
    forEachPiecePair(a, b, lookout, [&](Index pieceA, Index pieceB) { gatherer.addPieces(a, pieceA, b, pieceB); });
    Array<Finding>& findings = scratch.findings;
    if (findings.size() > 1) {
        rank(findings);
        dropGhosts(a, b, findings);
    }
    if (findings.empty()) return gatherer.clearance();
    mergeFindings(a, b, max(lookout.margin, touchDistance), findings, manifolds);
    return 0;
}

}  // namespace

float collide(const Collider& a, const Collider& b, const Lookout& lookout, CollisionCache& cache,
              CollisionScratch& scratch, Array<Manifold>& manifolds) {
    const std::vector<Piece>&piecesA = a.geometry->pieces, &piecesB = b.geometry->pieces;
    if (piecesA.empty() || piecesB.empty()) return infinity;
    const Piece &pieceA = piecesA[0], &pieceB = piecesB[0];
    const bool single = &pieceA == &piecesA.back() && &pieceB == &piecesB.back();
    if (single && !mayCollide(a, pieceA, b, pieceB)) return 0;

    const Approach approach(a, b, lookout);
    if (single && isCentredSphere(a, pieceA) && isCentredSphere(b, pieceB))
        return collideSpheres(pieceA.radius * a.scale, pieceB.radius * b.scale, approach, lookout, manifolds);

    const float radii = boundingRadius(a) + boundingRadius(b);
    if (approach.leastSquared() > square(radii + lookout.margin + touchDistance))
        return length(approach.offset) - radii;
    if (single && pieceA.kind != PieceKind::Mesh && pieceB.kind != PieceKind::Mesh)
        return collideConvexes(a, b, lookout, cache, manifolds);
    return collideLeaves(a, b, lookout, scratch, manifolds);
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
