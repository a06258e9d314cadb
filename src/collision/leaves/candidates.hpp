// Meshes and compounds give a candidate contact for each pair of leaves. The candidates are sorted, rid of ghosts and
// merged. Without merging, a crate on a fine mesh would give the solver hundreds of manifolds that all say the same.
#pragma once

#include <span>

#include "base/array.hpp"
#include "collision/collider.hpp"
#include "collision/manifold.hpp"

namespace hazumi {

/// What became of a contact when its leaf was looked at as part of a surface.
enum class Validity : std::uint8_t {
    Real,
    Extended,  // it was on an edge, and is now on the plane of a face, which is taken to run on past that edge
    Hidden,    // a neighbour stands nearer to the body, and should have a contact that makes this one needless
};

/// A manifold, and what is known of it at its own time.
struct CandidateContact {
    Manifold manifold;
    Vec3 outOfA, outOfB;      // its normal, in the frame of each collider and pointing away from it
    float depth = 0;          // m; the distance between its leaves, negative where they overlap
    std::uint64_t group = 0;  // see `forEachGroup`
    Index order = 0;          // in which it was found, which settles ties
    Validity validity = Validity::Real;
    bool discarded = false;  // dropped, or merged into another
};

/// Sorts the candidates by time and depth, within their groups.
void sortByTimeAndDepth(Array<CandidateContact>& candidates);

/// Removes the contacts with seams between flush leaves of either collider.
void removeGhostContacts(const Collider& a, const Collider& b, Array<CandidateContact>& candidates);

/// Appends the candidates, with those that lie in one plane, to within `margin` m, merged.
void mergeCandidates(const Collider& a, const Collider& b, float margin, Array<CandidateContact>& candidates,
                     Array<Manifold>& manifolds);

inline void removeDiscarded(Array<CandidateContact>& candidates) {
    std::erase_if(candidates, [](const CandidateContact& candidate) { return candidate.discarded; });
}

/// Calls `visit(span)` so that all candidates with the same key come in one call, in order of time and depth. Each step
/// compares each candidate with each, which for a raft of 400 crates on a fine mesh would be millions of pairs. A few
/// are not worth grouping.
template <class Key, class Visit>
void forEachGroup(Array<CandidateContact>& candidates, const Key& keyOf, const Visit& visit) {
    constexpr Index few = 32;
    const bool grouped = candidates.count() > few;
    for (CandidateContact& candidate : candidates) candidate.group = grouped ? keyOf(candidate) : 0;
    sortByTimeAndDepth(candidates);
    for (Index first = 0, end = 0; first < candidates.count(); first = end) {
        while (end < candidates.count() && candidates[end].group == candidates[first].group) ++end;
        visit(std::span(candidates).subspan(first, end - first));
    }
}

// Normals within about 0.1 degrees are the same. Flat faces may differ by 2, as the points they rest on stay put;
// a round body would roll to and fro between two such planes.
inline constexpr float sameNormal = 2e-3f, sameNormalForFlats = 0.035f;

inline float mergeAngle(const CandidateContact& first, const CandidateContact& second) {
    return first.manifold.radius == 0 && first.manifold.time == second.manifold.time ? sameNormalForFlats : sameNormal;
}

/// A manifold's plane in the frame of its incident body.
struct IncidentPlane {
    IncidentPlane(const Manifold& manifold, const Transform& incidentInReference)
        : normal(unrotate(incidentInReference.rotation, manifold.normal)),
          atOrigin(dot(manifold.normal, incidentInReference.position) - manifold.offset - manifold.radius) {}

    [[nodiscard]] float separationOf(const Vec3& point) const { return dot(normal, point) + atOrigin; }

    Vec3 normal;
    float atOrigin;
};

}  // namespace hazumi
