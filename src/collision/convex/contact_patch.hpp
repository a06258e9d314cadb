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

/// m; on a shape of this radius, smaller differences of depth are not worth a change of feature.
inline float toleranceFor(float radius) { return min(2e-3f * radius, 5e-4f); }

/// Two shapes at one moment.
struct ConvexPair {
    const Convex& a;
    const Convex& b;
    MatrixTransform bInA;
    float margin = 0;  // m; shapes that are farther apart give no points
    float reach = 0;   // m; if they are nearer, they give the points with gaps up to this. At least the margin

    [[nodiscard]] float tolerance() const { return toleranceFor(min(a.outerRadius, b.outerRadius)); }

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
