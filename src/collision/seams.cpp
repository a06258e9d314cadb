// Ghosts: contacts that a leaf would make on its own, but that the surface it is part of cannot.
//
// A contact on a flat face is a cover if it holds the whole of the other leaf in front of that face's plane. Nothing
// that lies behind the plane can then be touched, so a contact that claims to, with another normal, is a seam's.
#include <algorithm>

#include "collision/collide.hpp"
#include "collision/grazing.hpp"

namespace hazumi {
namespace {

constexpr int maxCovers = 48;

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
        if (std::any_of(covers.begin(), covers.end(), repeats)) continue;
        if (side.heightOf(cover.held, cover.normal, cover.offset, finding.manifold.time) >= finding.depth - flush)
            covers.add(cover);
    }
    return covers;
}

/// An extended plane may come out of the ground again beyond a ridge. It shows by claiming, at the first touch, that
/// the body is deeper than it is.
void dropStrayPlanes(const Collider& a, const Collider& b, Array<Finding>& findings) {
    const float time = findings[0].manifold.time, deepest = min(findings[0].depth, 0.0f);
    for (Finding& finding : findings) {
        if (finding.standing != Standing::Extended) continue;
        const Manifold& manifold = finding.manifold;
        const Collider &ground = manifold.flipped ? b : a, &body = manifold.flipped ? a : b;
        const Gauge plane(manifold, relative(ground.poseAt(time), body.poseAt(time)));
        const float limit = deepest - flushFor(body.geometry->outerRadius * body.scale);
        for (int i = 0; i < manifold.pointCount; ++i) finding.spent |= plane.separationOf(manifold.points[i]) < limit;
    }
}

/// A hidden contact goes if a triangle next to it was indeed met sooner or deeper. Within the tolerances, two can each
/// seem to hide the other, and if both went the body would fall through.
void dropHiddenOn(const Side& side, Array<Finding>& findings) {
    for (auto finding = findings.begin(); finding != findings.end(); ++finding) {
        const Leaf leaf = side.groundLeaf(*finding);
        if (finding->standing != Standing::Hidden || leaf.triangle == noTriangle) continue;
        const std::vector<MeshTriangle>& triangles = side.ground.geometry->pieces[leaf.piece].mesh->triangles;
        const std::array<Index, 3>& own = triangles[leaf.triangle].corners;
        finding->spent = std::any_of(findings.begin(), finding, [&](const Finding& earlier) {
            const Leaf next = side.groundLeaf(earlier);
            return next.piece == leaf.piece && sameLeaf(side.otherLeaf(earlier), side.otherLeaf(*finding)) &&
                   std::ranges::find_first_of(own, triangles[next.triangle].corners) != own.end();
        });
    }
}

/// Whether a finding tells the solver something that a cover does not, even if its leaf lies behind that.
bool addsTo(const Side& side, const Cover& cover, const Finding& holder, const Finding& finding) {
    if (&finding == &holder) return true;
    // One in the same plane widens the footing, unless its points are not over its face at all.
    const bool onOwnFace = side.isReference(finding) && side.onFace(finding);
    return finding.standing != Standing::Extended &&
           length(side.normalOf(finding) - cover.normal) <= (onOwnFace ? mergeAngle(holder, finding) : sameNormal);
}

void dropCoveredOn(const Side& side, Array<Finding>& findings) {
    const float flush = flushFor(side.other.geometry->outerRadius * side.other.scale);
    for (const Cover& cover : findCovers(side, findings, flush)) {
        const Finding& holder = findings[cover.finding];
        if (holder.spent) continue;  // of two faces that each hide the other, the earlier or deeper stays
        for (Finding& finding : findings) {
            if (finding.spent || !sameLeaf(side.otherLeaf(finding), cover.held) || addsTo(side, cover, holder, finding))
                continue;
            if (extentAlong(side.ground, side.groundLeaf(finding), cover.normal) > cover.offset + flush) continue;
            const float time = finding.manifold.time;
            finding.spent =
                time >= holder.manifold.time || side.heightOf(cover.held, cover.normal, cover.offset, time) >= -flush;
        }
    }
}

bool hasSeams(const Geometry& geometry) {
    return geometry.pieces.size() > 1 || geometry.pieces[0].kind == PieceKind::Mesh;
}

}  // namespace

void dropGhosts(const Collider& a, const Collider& b, Array<Finding>& findings) {
    dropStrayPlanes(a, b, findings);
    removeSpent(findings);
    for (const Side& side : {Side{a, b, false}, Side{b, a, true}}) {
        if (!hasSeams(*side.ground.geometry)) continue;
        dropHiddenOn(side, findings);
        dropCoveredOn(side, findings);
    }
    removeSpent(findings);
}

}  // namespace hazumi
