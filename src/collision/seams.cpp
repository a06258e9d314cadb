// A contact on a flat face is a cover if it holds the whole of the other leaf in front of that face's plane. Nothing
// that lies behind the plane can then be touched, so a contact that claims to, with another normal, is a seam's.
#include "collision/seams.hpp"

#include <algorithm>
#include <tuple>

#include "collision/collide.hpp"
#include "collision/grazing.hpp"

namespace hazumi {
namespace {

constexpr int maxCovers = 48;

// Normals within about 0.1 degrees are the same. Flat faces may differ by 2, as the points they rest on stay put;
// a round body would roll to and fro between two such planes.
constexpr float sameNormal = 2e-3f, sameNormalForFlats = 0.035f;

// More manifolds than this, as for a ball in a finely cut bowl, are merged across wider angles.
constexpr Index manifoldsForEachPiece = 8;
constexpr float widestMerge = 0.4f;

float mergeAngle(const Finding& first, const Finding& second) {
    return first.manifold.radius == 0 && first.manifold.time == second.manifold.time ? sameNormalForFlats : sameNormal;
}

bool alike(const Finding& first, const Finding& second, float widening) {
    const float limit = max(mergeAngle(first, second), widening);
    // Each normal is fixed in its reference, so that is the frame to compare them in.
    const Vec3 difference = first.manifold.flipped ? first.outOfB - second.outOfB : first.outOfA - second.outOfA;
    return lengthSquared(difference) <= square(limit);
}

/// A finding as seen from the collider whose seams are in question, the ground.
struct Side {
    const Collider &ground, &other;
    bool isB;

    [[nodiscard]] bool isReference(const Finding& finding) const { return finding.manifold.flipped == isB; }
    [[nodiscard]] bool onFace(const Finding& finding) const {
        return isB ? finding.manifold.onFaceOfB : finding.manifold.onFaceOfA;
    }
    [[nodiscard]] Leaf groundLeaf(const Finding& finding) const {
        return isReference(finding) ? finding.manifold.reference : finding.manifold.incident;
    }
    [[nodiscard]] Leaf otherLeaf(const Finding& finding) const {
        return isReference(finding) ? finding.manifold.incident : finding.manifold.reference;
    }

    [[nodiscard]] Vec3 normalOf(const Finding& finding) const { return isB ? finding.outOfB : finding.outOfA; }

    /// The exact normal of the face that a finding is on, to which its own is only near.
    [[nodiscard]] Vec3 faceNormal(const Finding& finding) const {
        const Vec3 normal = normalOf(finding);
        const Piece& piece = ground.geometry->pieces[groundLeaf(finding).piece];
        if (piece.kind != PieceKind::Hull) return normal;
        const ConvexHull& hull = *piece.hull;
        return hull.faces[faceToward(hull, farthestVertex(hull, normal).index, normal)].normal;
    }

    /// m; how far a leaf of the other collider is in front of a plane of the ground.
    [[nodiscard]] float heightOf(Leaf leaf, const Vec3& normal, float offset, float time) const {
        const Transform pose = relative(ground.poseAt(time), other.poseAt(time));
        return dot(normal, pose.position) - offset - extentAlong(other, leaf, unrotate(pose.rotation, -normal));
    }
};

struct Cover {
    Index finding = 0;
    Leaf held;  // of the other collider
    Vec3 normal;
    float offset = 0;
};

using Covers = FixedList<Cover, maxCovers>;

bool sameLeaf(Leaf first, Leaf second) { return first.piece == second.piece && first.triangle == second.triangle; }

Covers findCovers(const Side& side, const Array<Finding>& findings, float flush) {
    Covers covers;
    for (Index i = 0; i < findings.count() && !covers.full(); ++i) {
        const Finding& finding = findings[i];
        if (finding.spent || !side.onFace(finding)) continue;
        Cover cover{i, side.otherLeaf(finding), side.faceNormal(finding)};
        cover.offset = extentAlong(side.ground, side.groundLeaf(finding), cover.normal);
        const auto repeats = [&](const Cover& known) {
            return sameLeaf(known.held, cover.held) && abs(known.offset - cover.offset) < flush &&
                   lengthSquared(known.normal - cover.normal) < square(sameNormal);
        };
        if (std::none_of(covers.begin(), covers.end(), repeats)) covers.add(cover);
    }
    return covers;
}

/// A hidden contact goes if a triangle next to it was indeed met sooner or deeper. Within the tolerances, two can each
/// seem to hide the other, and if both went the body would fall through.
void dropHiddenOn(const Side& side, Array<Finding>& findings) {
    for (auto finding = findings.begin(); finding != findings.end(); ++finding) {
        const Leaf leaf = side.groundLeaf(*finding);
        if (!finding->hidden || leaf.triangle == noTriangle) continue;
        const std::vector<MeshTriangle>& triangles = side.ground.geometry->pieces[leaf.piece].mesh->triangles;
        const std::array<Index, 3>& own = triangles[leaf.triangle].corners;
        finding->spent = std::any_of(findings.begin(), finding, [&](const Finding& earlier) {
            const Leaf next = side.groundLeaf(earlier);
            return next.piece == leaf.piece && sameLeaf(side.otherLeaf(earlier), side.otherLeaf(*finding)) &&
                   std::ranges::find_first_of(own, triangles[next.triangle].corners) != own.end();
        });
    }
}

void dropCoveredOn(const Side& side, Array<Finding>& findings) {
    dropHiddenOn(side, findings);
    const float flush = flushFor(side.other.geometry->outerRadius * side.other.scale);
    for (const Cover& cover : findCovers(side, findings, flush)) {
        const Finding& holder = findings[cover.finding];
        if (holder.spent) continue;
        for (Index i = 0; i < findings.count(); ++i) {
            Finding& finding = findings[i];
            // Of two faces that each hide the other, the earlier or deeper stays.
            if (finding.spent || (i <= cover.finding && side.onFace(finding))) continue;
            if (!sameLeaf(side.otherLeaf(finding), cover.held)) continue;
            const bool onOwnFace = side.isReference(finding) && side.onFace(finding);
            if (length(side.normalOf(finding) - cover.normal) <= (onOwnFace ? mergeAngle(holder, finding) : sameNormal))
                continue;
            if (extentAlong(side.ground, side.groundLeaf(finding), cover.normal) > cover.offset + flush) continue;
            const float time = min(finding.manifold.time, holder.manifold.time);
            const float sunk = time == holder.manifold.time ? min(holder.depth, 0.0f) : 0;
            finding.spent = side.heightOf(cover.held, cover.normal, cover.offset, time) >= sunk - flush;
        }
    }
}

bool hasSeams(const Geometry& geometry) {
    return geometry.pieces.size() > 1 || geometry.pieces[0].kind == PieceKind::Mesh;
}

/// Whether two leaves are of one part and one material, so that nobody can tell which was touched.
bool sameSurface(const Geometry& geometry, Leaf first, Leaf second) {
    const Piece& piece = geometry.pieces[first.piece];
    if (piece.part != geometry.pieces[second.piece].part) return false;
    return piece.kind != PieceKind::Mesh ||
           (first.piece == second.piece &&
            piece.mesh->materialOf(first.triangle) == piece.mesh->materialOf(second.triangle));
}

/// A manifold's plane in the frame of its incident body.
struct Gauge {
    Gauge(const Manifold& manifold, const Transform& incidentInReference)
        : normal(unrotate(incidentInReference.rotation, manifold.normal)),
          atOrigin(dot(manifold.normal, incidentInReference.position) - manifold.offset - manifold.radius) {}

    [[nodiscard]] float separationOf(const Vec3& point) const { return dot(normal, point) + atOrigin; }

    Vec3 normal;
    float atOrigin;
};

/// Moves into one finding the points of the later ones that share its plane. Each keeps its own separation.
void absorbInto(Index index, const Collider& a, const Collider& b, float margin, float widening,
                Array<Finding>& findings) {
    Manifold& merged = findings[index].manifold;
    const Collider &reference = merged.flipped ? b : a, &incident = merged.flipped ? a : b;
    const auto joins = [&](const Finding& finding) {
        const Manifold& other = finding.manifold;
        return !finding.spent && !other.round && other.flipped == merged.flipped && other.radius == merged.radius &&
               alike(findings[index], finding, widening) &&
               sameSurface(*reference.geometry, merged.reference, other.reference) &&
               sameSurface(*incident.geometry, merged.incident, other.incident);
    };
    if (merged.round || std::none_of(findings.begin() + index + 1, findings.end(), joins)) return;

    const Transform pose = relative(reference.poseAt(merged.time), incident.poseAt(merged.time));
    const Gauge plane(merged, pose);
    const float size = min(a.geometry->outerRadius * a.scale, b.geometry->outerRadius * b.scale);
    const float tolerance = toleranceFor(size);
    PatchPoints points;
    for (Index i = index; i < findings.count(); ++i) {
        if (!joins(findings[i])) continue;
        const Manifold& other = findings[i].manifold;
        const Gauge own(other, pose);
        if (abs(own.separationOf(other.points[0]) - plane.separationOf(other.points[0])) > margin) continue;
        if (points.count() > 80) keepBestPoints(points, plane.normal, tolerance);
        for (int k = 0; k < other.pointCount; ++k) points.add({other.points[k], own.separationOf(other.points[k])});
        findings[i].spent = i != index;
    }
    keepBestPoints(points, plane.normal, tolerance);
    merged.pointCount = 0;
    for (const auto& [position, separation] : points)
        merged.points[merged.pointCount++] = position + plane.normal * (separation - plane.separationOf(position));
}

void removeSpent(Array<Finding>& findings) {
    std::erase_if(findings, [](const Finding& finding) { return finding.spent; });
}

}  // namespace

void rank(Array<Finding>& findings) {
    std::sort(findings.begin(), findings.end(), [](const Finding& first, const Finding& second) {
        return std::tie(first.manifold.time, first.depth, first.order) <
               std::tie(second.manifold.time, second.depth, second.order);
    });
}

void dropCovered(const Collider& a, const Collider& b, Array<Finding>& findings) {
    if (hasSeams(*a.geometry)) dropCoveredOn({a, b, false}, findings);
    if (hasSeams(*b.geometry)) dropCoveredOn({b, a, true}, findings);
    removeSpent(findings);
}

void mergeFindings(const Collider& a, const Collider& b, float margin, Array<Finding>& findings,
                   Array<Manifold>& manifolds) {
    const auto most =
        static_cast<Index>(manifoldsForEachPiece * std::max(a.geometry->pieces.size(), b.geometry->pieces.size()));
    float widening = 0;
    do {
        for (Index i = 0; i + 1 < findings.count(); ++i)
            if (!findings[i].spent) absorbInto(i, a, b, margin, widening, findings);
        removeSpent(findings);
        widening = max(2 * widening, 0.02f);
    } while (findings.count() > most && widening < widestMerge);
    for (const Finding& finding : findings) manifolds.push_back(finding.manifold);
}

}  // namespace hazumi
