#include "collision/convex/gjk.hpp"

#include "collision/convex/epa.hpp"
#include "collision/convex/simplex.hpp"

namespace hazumi {
namespace {

constexpr int maxIterations = 48;  // polyhedra need about 5, and curved shapes about 20

/// Grows the cores back into the shapes.
ClosestPoints onSurfaces(const MinkowskiDifference& difference, const Simplex& simplex, const Vec3d& axis,
                         double coreDistance) {
    const Vec3 normal = toFloat(axis);
    const float distance = static_cast<float>(coreDistance) - difference.a.rounding - difference.b.rounding;
    const Vec3 pointA = simplex.pointOnA() + normal * difference.a.rounding;
    return {distance, normal, pointA, pointA + normal * distance};
}

/// The axis with the widest gap so far, between the cores.
struct BestAxis {
    Vec3d axis;
    double gap = -static_cast<double>(infinity);
};

/// Where shapes barely touch, the simplex is a sliver, and EPA can lose its way in the rounding. It is then known by
/// finding a deeper overlap than GJK's best axis allows.
ClosestPoints deepestPoints(const MinkowskiDifference& difference, const Simplex& simplex, const BestAxis& best) {
    Simplex expanded = simplex;
    const Vec3d outward = expandToSurface(difference, expanded);
    const double gap = -dot(difference.support(outward).position, outward);
    if (gap < best.gap - 100 * difference.tolerance()) return onSurfaces(difference, simplex, best.axis, best.gap);
    return onSurfaces(difference, expanded, -outward, gap);
}

}  // namespace

ClosestPoints findClosestPoints(const Convex& a, const Convex& b, const MatrixTransform& bInA, float maxDistance) {
    const MinkowskiDifference difference{a, b, bInA};
    const double tolerance = difference.tolerance();
    const double farEnough = static_cast<double>(maxDistance + a.rounding + b.rounding) + tolerance;

    Simplex simplex;
    simplex.corners[simplex.count++] = difference.support(toDouble(a.center - transform(bInA, b.center)));
    Vec3d nearest = simplex.corners[0].position;
    BestAxis best;
    for (int iteration = 0;; ++iteration) {
        // The true distance lies between `gap` and `distance`, which close in on it.
        const double distance = length(nearest);
        if (distance <= 0.1 * tolerance) return deepestPoints(difference, simplex, best);
        const Vec3d axis = nearest / distance;
        const SupportPoint corner = difference.support(-axis);
        const double gap = dot(corner.position, axis);
        if (gap > best.gap) best = {axis, gap};
        if (gap > farEnough) return onSurfaces(difference, simplex, axis, gap);
        if (distance - gap <= tolerance) return onSurfaces(difference, simplex, axis, distance);

        simplex.corners[simplex.count++] = corner;
        const Vec3d next = simplex.shrinkTowardOrigin();
        if (simplex.count == 4) return deepestPoints(difference, simplex, best);
        if (lengthSquared(next) >= lengthSquared(nearest) || iteration == maxIterations)
            return gap > 0 ? onSurfaces(difference, simplex, axis, distance) : deepestPoints(difference, simplex, best);
        nearest = next;
    }
}

}  // namespace hazumi
