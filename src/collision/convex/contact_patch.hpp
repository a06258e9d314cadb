// A contact patch: the normal and the points that two convex shapes have between them. The normal belongs to one shape,
// the reference, and the points lie on the other, the incident shape. It becomes a Manifold once it is cut down to four
// points and written in the frames of the two bodies.
#pragma once

#include "collision/convex/convex.hpp"
#include "collision/convex/fixed_list.hpp"
#include "math/matrix_transform.hpp"

namespace hazumi {

/// The cosine of 1 degree: directions that are nearer than this count as those of one face.
inline constexpr float sameFaceCosine = 0.99985f;

/// m; shapes that are nearer than this touch, unless one of them is thin.
inline constexpr float maxTouchDistance = 1e-3f;

/// m; shapes that are nearer than this touch. It is at most an eighth of the thinner one's thickness, or a coin would
/// touch a table with both its faces. The least value is some ten times the rounding of a position 10 m away.
inline float touchDistanceFor(float halfThickness) { return clamp(0.25f * halfThickness, 1e-5f, maxTouchDistance); }

/// m; on a shape of this size, smaller differences of depth are not worth a change of feature.
inline float toleranceFor(float radius, float halfThickness) {
    return min(2e-3f * radius, 0.5f * touchDistanceFor(halfThickness));
}

/// m; what stands out of a face by less than this is flush with it, for a body of this size. Real steps of a few
/// millimetres still block.
inline float flushFor(float radius, float halfThickness) {
    return min(0.05f * radius, touchDistanceFor(halfThickness));
}

/// m; half the thickness of a collider's thinnest convex piece.
inline float halfThicknessOf(const Collider& collider) {
    return collider.geometry->thinnest > 0 ? collider.geometry->thinnest * collider.scale : infinity;
}

inline float flushFor(const Collider& collider) {
    return flushFor(collider.geometry->outerRadius * collider.scale, halfThicknessOf(collider));
}

/// Two shapes at one moment.
struct ConvexPair {
    const Convex& a;
    const Convex& b;
    MatrixTransform bInA;
    float margin = 0;  // m; shapes that are farther apart give no points
    float reach = 0;   // m; if they are nearer, they give the points with gaps up to this. At least the margin

    [[nodiscard]] float halfThickness() const { return min(a.halfThickness, b.halfThickness); }
    [[nodiscard]] float touchDistance() const { return touchDistanceFor(halfThickness()); }
    [[nodiscard]] float tolerance() const { return toleranceFor(min(a.outerRadius, b.outerRadius), halfThickness()); }

    [[nodiscard]] ConvexPair swapped() const { return {b, a, inverse(bInA), margin, reach}; }
};

struct PatchPoint {
    Vec3 position;         // m, on the incident shape's surface
    float separation = 0;  // m
};

using PatchPoints = FixedList<PatchPoint, 96>;

/// All of it is in the frame of the reference shape. Shapes that are apart give no points, but still a normal and
/// the gap along it, from which a sweep can tell how far they may safely move.
struct ContactPatch {
    Vec3 normal;           // out of the reference
    float separation = 0;  // m; no more than the distance between the shapes
    float radius = 0;      // m; the incident shape rolls about points that lie this far behind its surface
    bool flipped = false;  // the reference is b
    bool onReferenceFace = false, onIncidentFace = false;
    PatchPoints points;

    /// Starts anew, with a as the reference and no points.
    void begin(const Vec3& axis, float gap) {
        normal = axis;
        separation = gap;
        radius = 0;
        flipped = onReferenceFace = onIncidentFace = false;
        points.clear();
    }

    /// The least separation of any point.
    [[nodiscard]] float deepest() const {
        float least = infinity;
        for (const PatchPoint& point : points) least = min(least, point.separation);
        return least;
    }
};

/// Keeps at most four points: the deepest, and those that give it the widest footing. Points within about `tolerance`
/// of each other count as one, and `reach` is the widest gap that may soon close.
void keepBestPoints(PatchPoints& points, const Vec3& normal, float tolerance, float reach);

}  // namespace hazumi
