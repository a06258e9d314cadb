// Ghost contacts: those that a leaf would make on its own, but that the surface which it is part of cannot. The side of
// a floor tile is an example, where it lies flush against the next tile.
//
// A contact on a flat face is a cover if the whole of the other leaf is in front of that face's plane. That leaf then
// cannot touch anything that lies wholly behind the plane, so a contact that says it does, with another normal, is a
// ghost. A real step stands out of the plane, and so keeps its contact.
#include <algorithm>

#include "collision/collide.hpp"
#include "collision/convex/contact_patch.hpp"

namespace hazumi {
namespace {

constexpr int maxCovers = 48;

/// A candidate as seen from the collider whose seams are in question, the ground.
struct Side {
    const Collider &ground, &other;
    bool isB;

    [[nodiscard]] bool isReference(const CandidateContact& candidate) const {
        return candidate.manifold.flipped == isB;
    }
    [[nodiscard]] bool onFace(const CandidateContact& candidate) const {
        return isB ? candidate.manifold.onFaceOfB : candidate.manifold.onFaceOfA;
    }
    [[nodiscard]] Leaf groundLeaf(const CandidateContact& candidate) const {
        return isReference(candidate) ? candidate.manifold.reference : candidate.manifold.incident;
    }
    [[nodiscard]] Leaf otherLeaf(const CandidateContact& candidate) const {
        return isReference(candidate) ? candidate.manifold.incident : candidate.manifold.reference;
    }

    [[nodiscard]] Vec3 normalOf(const CandidateContact& candidate) const {
        return isB ? candidate.outOfB : candidate.outOfA;
    }

    /// The exact normal of the face that a candidate is on, to which its own is only near.
    [[nodiscard]] Vec3 faceNormal(const CandidateContact& candidate) const {
        const Vec3 normal = normalOf(candidate);
        const Piece& piece = ground.geometry->pieces[groundLeaf(candidate).piece];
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
    Index candidate = 0;
    Leaf held;  // of the other collider
    Vec3 normal;
    float offset = 0;
};

using Covers = FixedList<Cover, maxCovers>;

bool sameLeaf(Leaf first, Leaf second) { return first.piece == second.piece && first.triangle == second.triangle; }

Covers findCovers(const Side& side, std::span<const CandidateContact> candidates, float flush) {
    Covers covers;
    for (Index i = 0; i < candidates.size() && !covers.full(); ++i) {
        const CandidateContact& candidate = candidates[i];
        if (candidate.discarded || !side.onFace(candidate)) continue;
        const auto sharesLeaf = [&](const CandidateContact& other) {
            return &other != &candidate && !other.discarded &&
                   sameLeaf(side.otherLeaf(other), side.otherLeaf(candidate));
        };
        if (std::ranges::none_of(candidates, sharesLeaf)) continue;  // there is nothing that it could cover
        Cover cover{i, side.otherLeaf(candidate), side.faceNormal(candidate)};
        cover.offset = extentAlong(side.ground, side.groundLeaf(candidate), cover.normal);
        const auto repeats = [&](const Cover& known) {
            return sameLeaf(known.held, cover.held) && abs(known.offset - cover.offset) < flush &&
                   lengthSquared(known.normal - cover.normal) < square(sameNormal);
        };
        if (std::any_of(covers.begin(), covers.end(), repeats)) continue;
        if (side.heightOf(cover.held, cover.normal, cover.offset, candidate.manifold.time) >= candidate.depth - flush)
            covers.add(cover);
    }
    return covers;
}

/// A face's plane that was extended past its edge may come out of the ground again beyond a ridge, where it would push
/// on a body in mid-air. Such a plane is known by giving a deeper overlap, at the first touch, than any leaf has.
void dropStrayPlanes(const Collider& a, const Collider& b, Array<CandidateContact>& candidates) {
    const CandidateContact& first =
        *std::ranges::min_element(candidates, {}, [](const auto& it) { return std::pair(it.manifold.time, it.depth); });
    const float time = first.manifold.time, deepest = min(first.depth, 0.0f);
    for (CandidateContact& candidate : candidates) {
        if (candidate.validity != Validity::Extended) continue;
        const Manifold& manifold = candidate.manifold;
        const Collider &ground = manifold.flipped ? b : a, &body = manifold.flipped ? a : b;
        const IncidentPlane plane(manifold, relative(ground.poseAt(time), body.poseAt(time)));
        const float limit = deepest - flushFor(body);
        for (int i = 0; i < manifold.pointCount; ++i)
            candidate.discarded |= plane.separationOf(manifold.points[i]) < limit;
    }
}

/// A hidden contact goes if a triangle next to it was indeed met sooner or deeper. Within the tolerances, two can each
/// seem to hide the other, and if both went the body would fall through.
void dropHiddenOn(const Side& side, std::span<CandidateContact> candidates) {
    for (auto candidate = candidates.begin(); candidate != candidates.end(); ++candidate) {
        const Leaf leaf = side.groundLeaf(*candidate);
        if (candidate->validity != Validity::Hidden || leaf.triangle == noTriangle) continue;
        const std::vector<MeshTriangle>& triangles = side.ground.geometry->pieces[leaf.piece].mesh->triangles;
        const std::array<Index, 3>& own = triangles[leaf.triangle].corners;
        candidate->discarded = std::any_of(candidates.begin(), candidate, [&](const CandidateContact& earlier) {
            const Leaf next = side.groundLeaf(earlier);
            return next.piece == leaf.piece && sameLeaf(side.otherLeaf(earlier), side.otherLeaf(*candidate)) &&
                   std::ranges::find_first_of(own, triangles[next.triangle].corners) != own.end();
        });
    }
}

/// Whether a candidate tells the solver something that a cover does not, even if its leaf lies behind that.
bool addsTo(const Side& side, const Cover& cover, const CandidateContact& holder, const CandidateContact& candidate) {
    if (&candidate == &holder) return true;
    // One in the same plane widens the footing, unless its points are not over its face at all.
    const bool onOwnFace = side.isReference(candidate) && side.onFace(candidate);
    return candidate.validity != Validity::Extended &&
           length(side.normalOf(candidate) - cover.normal) <= (onOwnFace ? mergeAngle(holder, candidate) : sameNormal);
}

void dropCoveredOn(const Side& side, std::span<CandidateContact> candidates) {
    const float flush = flushFor(side.other);
    for (const Cover& cover : findCovers(side, candidates, flush)) {
        const CandidateContact& holder = candidates[cover.candidate];
        if (holder.discarded) continue;  // of two faces that each hide the other, the earlier or deeper stays
        for (CandidateContact& candidate : candidates) {
            if (candidate.discarded || !sameLeaf(side.otherLeaf(candidate), cover.held) ||
                addsTo(side, cover, holder, candidate))
                continue;
            if (extentAlong(side.ground, side.groundLeaf(candidate), cover.normal) > cover.offset + flush) continue;
            const float time = candidate.manifold.time;
            candidate.discarded =
                time >= holder.manifold.time || side.heightOf(cover.held, cover.normal, cover.offset, time) >= -flush;
        }
    }
}

bool hasSeams(const Geometry& geometry) {
    return geometry.pieces.size() > 1 || geometry.pieces[0].kind == PieceKind::Mesh;
}

}  // namespace

void removeGhostContacts(const Collider& a, const Collider& b, Array<CandidateContact>& candidates) {
    dropStrayPlanes(a, b, candidates);
    removeDiscarded(candidates);
    for (const Side& side : {Side{a, b, false}, Side{b, a, true}}) {
        if (!hasSeams(*side.ground.geometry)) continue;
        const auto otherLeafOf = [&](const CandidateContact& candidate) {
            return std::uint64_t{side.otherLeaf(candidate).piece} << 32 | side.otherLeaf(candidate).triangle;
        };
        forEachGroup(candidates, otherLeafOf, [&](std::span<CandidateContact> group) {
            dropHiddenOn(side, group);
            dropCoveredOn(side, group);
        });
    }
    removeDiscarded(candidates);
}

}  // namespace hazumi
