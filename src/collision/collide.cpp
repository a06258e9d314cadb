#include "collision/collide.hpp"

#include "collision/floor_sweep.hpp"
#include "collision/leaves/collide_leaves.hpp"
#include "collision/leaves/grazing.hpp"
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
    const float touchDistance = touchDistanceFor(min(radiusA, radiusB));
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

/// Two colliders of one convex piece each.
float collideSinglePieces(const Collider& a, const Collider& b, const SweepInterval& interval, CollisionCache& cache,
                          Array<Manifold>& manifolds) {
    const PlacedLeaf leafA = placePiece(a, 0, false), leafB = placePiece(b, 0, true);
    const bool ordered = inOrder(leafA, leafB);
    const PlacedLeaf &first = ordered ? leafA : leafB, &second = ordered ? leafB : leafA;
    if (const std::optional<FloorContact> contact = sweepOverFloor(first, second, interval)) {
        if (contact->manifold.pointCount == 0) return contact->clearance;
        manifolds.push_back(contact->manifold);
        return 0;
    }

    ContactPatch patch;
    if (interval.end == interval.start) {
        const ConvexPair pair{first.shape, second.shape, relativePoseAt(first, second, interval.start), interval.margin,
                              max(interval.margin, interval.reach)};
        collideShapes(pair, cache, patch);
        if (patch.points.empty()) return max(patch.separation, 0.0f);
        toManifold(first, second, pair, interval.start, patch, manifolds.emplace_back());
        return 0;
    }
    const ShapeSweep sweep(first, second, interval);
    const SweepResult result = sweepToContact(sweep, SweepUntil::Touching, cache, patch);
    redirectGraze(sweep, result, patch);
    if (patch.points.empty()) return result.clearance;
    toManifold(first, second, result.pair, result.time, patch, manifolds.emplace_back());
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
    if (approach.leastSquared() > square(radii + interval.margin + maxTouchDistance))
        return length(approach.offset) - radii;
    if (single && pieceA.kind != PieceKind::Mesh && pieceB.kind != PieceKind::Mesh)
        return collideSinglePieces(a, b, interval, cache, manifolds);
    // Which of several leaves is met first tells the ghosts at their seams, so these are never swept roughly.
    return collideLeaves(a, b, {interval.start, interval.end, interval.margin, interval.travel}, scratch, manifolds);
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
