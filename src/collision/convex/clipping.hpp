// Contact points from two support features. Both are in the frame of the patch, and points with a gap over the pair's
// reach are left out.
#pragma once

#include "collision/convex/support_feature.hpp"

namespace hazumi {

/// Makes the patch a contact on the face `reference`: its points are the corners of the part of `incident` that lies
/// over that face.
void clipToFace(const ConvexPair& pair, const SupportFeature& reference, const SupportFeature& incident,
                ContactPatch& patch);

/// Adds the two ends of the stretch along which two nearly parallel lines lie side by side. They are on surfaces whose
/// radii of curvature add up to `radii`.
void clipToLine(const ConvexPair& pair, const Segment& reference, const Segment& incident, float radii,
                ContactPatch& patch);

/// The cosine of 10 degrees: lines that are nearer than this to parallel may lie along each other.
inline constexpr float parallelCosine = 0.985f;

/// Adds the point where the shapes are nearest, unless clipping has found one that is as deep.
inline void includeDeepest(const ConvexPair& pair, const PatchPoint& deepest, ContactPatch& patch) {
    if (patch.deepest() > deepest.separation + 0.2f * pair.tolerance()) patch.points.add(deepest);
}

/// Where two lines come nearest, as shares of the way from tail to head. Each is outside 0 to 1 if that is off its
/// segment. The lines must not be parallel.
struct Crossing {
    float first = 0, second = 0;
};

inline Crossing crossingOf(const Segment& first, const Segment& second) {
    const Vec3 u = first.head - first.tail, v = second.head - second.tail, offset = second.tail - first.tail;
    const Vec3 normal = cross(u, v), weighted = normal * inverseOrZero(lengthSquared(normal));
    return {dot(cross(offset, v), weighted), dot(cross(offset, u), weighted)};
}

inline Vec3 pointAt(const Segment& segment, float share) {
    return segment.tail + (segment.head - segment.tail) * share;
}

/// The point of a segment that is nearest to `point`.
template <class Real>
HAZUMI_INLINE Vector3<Real> nearestOnSegment(const Vector3<Real>& tail, const Vector3<Real>& direction,
                                             const Vector3<Real>& point) {
    const Real share = dot(point - tail, direction) / max(lengthSquared(direction), Real(1e-30f));
    return tail + direction * clamp(share, Real(0.0f), Real(1.0f));
}

}  // namespace hazumi
