#include "collision/leaves/candidates.hpp"

#include <algorithm>
#include <tuple>

#include "base/sort.hpp"
#include "collision/convex/contact_patch.hpp"

namespace hazumi {
namespace {

// More manifolds than this, as for a ball in a finely cut bowl, are merged across wider angles.
constexpr Index manifoldsForEachPiece = 8;
constexpr float widestMerge = 0.4f;

bool alike(const CandidateContact& first, const CandidateContact& second, float widening) {
    const float limit = max(mergeAngle(first, second), widening);
    // Each normal is fixed in its reference, so that is the frame to compare them in.
    const Vec3 difference = first.manifold.flipped ? first.outOfB - second.outOfB : first.outOfA - second.outOfA;
    return lengthSquared(difference) <= square(limit);
}

/// Whether two leaves are of one part and one material, so that nobody can tell which was touched.
bool sameSurface(const Geometry& geometry, Leaf first, Leaf second) {
    const Piece& piece = geometry.pieces[first.piece];
    if (piece.part != geometry.pieces[second.piece].part) return false;
    return piece.kind != PieceKind::Mesh ||
           (first.piece == second.piece &&
            piece.mesh->materialOf(first.triangle) == piece.mesh->materialOf(second.triangle));
}

/// Moves into the first candidate the points of the others that share its plane. Each keeps its own separation.
void absorb(std::span<CandidateContact> candidates, const Collider& a, const Collider& b, float margin,
            float widening) {
    Manifold& merged = candidates[0].manifold;
    const Collider &reference = merged.flipped ? b : a, &incident = merged.flipped ? a : b;
    const auto joins = [&](const CandidateContact& candidate) {
        const Manifold& other = candidate.manifold;
        return !candidate.discarded && !other.round && other.flipped == merged.flipped &&
               other.radius == merged.radius && alike(candidates[0], candidate, widening) &&
               sameSurface(*reference.geometry, merged.reference, other.reference) &&
               sameSurface(*incident.geometry, merged.incident, other.incident);
    };
    if (merged.round || std::none_of(candidates.begin() + 1, candidates.end(), joins)) return;

    const Transform pose = relative(reference.poseAt(merged.time), incident.poseAt(merged.time));
    const IncidentPlane plane(merged, pose);
    const float size = min(a.geometry->outerRadius * a.scale, b.geometry->outerRadius * b.scale);
    const float tolerance = toleranceFor(size, min(halfThicknessOf(a), halfThicknessOf(b)));
    PatchPoints points;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (!joins(candidates[i])) continue;
        const Manifold& other = candidates[i].manifold;
        const IncidentPlane own(other, pose);
        if (abs(own.separationOf(other.points[0]) - plane.separationOf(other.points[0])) > margin) continue;
        if (points.count() > 80) keepBestPoints(points, plane.normal, tolerance, margin);
        for (int k = 0; k < other.pointCount; ++k) points.add({other.points[k], own.separationOf(other.points[k])});
        candidates[i].discarded = i > 0;
    }
    keepBestPoints(points, plane.normal, tolerance, margin);
    merged.pointCount = 0;
    for (const auto& [position, separation] : points)
        merged.points[merged.pointCount++] = position + plane.normal * (separation - plane.separationOf(position));
}

}  // namespace

void sortByTimeAndDepth(Array<CandidateContact>& candidates) {
    shellSort(std::span(candidates), [](const CandidateContact& first, const CandidateContact& second) {
        return std::tie(first.group, first.manifold.time, first.depth, first.order) <
               std::tie(second.group, second.manifold.time, second.depth, second.order);
    });
}

void mergeCandidates(const Collider& a, const Collider& b, float margin, Array<CandidateContact>& candidates,
                     Array<Manifold>& manifolds) {
    const auto most =
        static_cast<Index>(manifoldsForEachPiece * std::max(a.geometry->pieces.size(), b.geometry->pieces.size()));
    float widening = 0;
    const auto partsOf = [&](const CandidateContact& candidate) {
        const Manifold& it = candidate.manifold;
        return std::uint64_t{a.geometry->pieces[(it.flipped ? it.incident : it.reference).piece].part} << 32 |
               b.geometry->pieces[(it.flipped ? it.reference : it.incident).piece].part;
    };
    do {
        forEachGroup(candidates, partsOf, [&](std::span<CandidateContact> group) {
            for (; group.size() > 1; group = group.subspan(1))
                if (!group[0].discarded) absorb(group, a, b, margin, widening);
        });
        removeDiscarded(candidates);
        widening = max(2 * widening, 0.02f);
    } while (candidates.count() > most && widening < widestMerge);
    for (const CandidateContact& candidate : candidates) manifolds.push_back(candidate.manifold);
}

}  // namespace hazumi
