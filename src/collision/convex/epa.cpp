#include "collision/convex/epa.hpp"

#include <optional>
#include <utility>

#include "collision/convex/fixed_list.hpp"

namespace hazumi {
namespace {

constexpr int maxCorners = 96;  // only curved shapes that overlap deeply need so many

struct Facet {
    Vec3d normal;
    double distance = 0;  // of its plane from the origin
    int corners[3] = {};  // counter-clockwise from outside
};

/// A convex polyhedron inside the difference, which grows until its nearest facet lies on the difference's surface.
class Polytope {
public:
    explicit Polytope(const Simplex& tetrahedron) {
        for (const SupportPoint& corner : tetrahedron.corners) corners_.add(corner);
        if (dot(cross(at(1) - at(0), at(2) - at(0)), at(3) - at(0)) > 0) std::swap(corners_[0], corners_[1]);
        addFacet(0, 1, 2);
        addFacet(1, 0, 3);
        addFacet(2, 1, 3);
        addFacet(0, 2, 3);
    }

    [[nodiscard]] Facet nearestFacet() const {
        const Facet* nearest = facets_.begin();
        for (const Facet& facet : facets_)
            if (facet.distance < nearest->distance) nearest = &facet;
        return *nearest;
    }

    /// Replaces the facets that a new corner sees by a fan from it to their horizon. False if there is no room.
    bool grow(const SupportPoint& corner, double tolerance) {
        if (corners_.full()) return false;
        FixedList<Edge, 3 * maxCorners> horizon;
        for (int i = facets_.count() - 1; i >= 0; --i) {
            const Facet& facet = facets_[i];
            if (dot(facet.normal, corner.position) - facet.distance <= 1e-4 * tolerance) continue;
            for (int k = 0; k < 3; ++k) toggle(horizon, {facet.corners[k], facet.corners[(k + 1) % 3]});
            facets_.swapRemove(i);
        }
        corners_.add(corner);
        for (const Edge& edge : horizon) addFacet(edge.tail, edge.head, corners_.count() - 1);
        return !horizon.empty() && !facets_.full();
    }

    /// The simplex of the surface's point nearest to the origin. Where several facets share the plane of `nearest`,
    /// that point may be in any of them.
    [[nodiscard]] Simplex footOn(const Facet& nearest, double tolerance) const {
        Simplex best = simplexOf(nearest);
        double least = length(best.shrinkTowardOrigin());
        for (const Facet& facet : facets_) {
            if (least <= nearest.distance + tolerance) break;
            if (facet.distance > nearest.distance + tolerance) continue;
            Simplex other = simplexOf(facet);
            const double distance = length(other.shrinkTowardOrigin());
            if (distance >= least) continue;
            least = distance;
            best = other;
        }
        return best;
    }

private:
    struct Edge {
        int tail = 0, head = 0;
    };

    /// An edge between two removed facets is met once each way, and so leaves the horizon again.
    static void toggle(FixedList<Edge, 3 * maxCorners>& horizon, Edge edge) {
        for (int i = 0; i < horizon.count(); ++i) {
            if (horizon[i].tail != edge.head || horizon[i].head != edge.tail) continue;
            horizon.swapRemove(i);
            return;
        }
        horizon.add(edge);
    }

    [[nodiscard]] const Vec3d& at(int corner) const { return corners_[corner].position; }

    [[nodiscard]] Simplex simplexOf(const Facet& facet) const {
        return {.corners = {corners_[facet.corners[0]], corners_[facet.corners[1]], corners_[facet.corners[2]], {}},
                .count = 3};
    }

    void addFacet(int i, int j, int k) {
        const Vec3d area = cross(at(j) - at(i), at(k) - at(i));
        const double size = length(area);
        const Vec3d normal = size > 0 ? area / size : Vec3d{};
        facets_.add({normal, size > 0 ? dot(normal, at(i)) : static_cast<double>(infinity), {i, j, k}});
    }

    FixedList<SupportPoint, maxCorners> corners_;
    FixedList<Facet, 2 * maxCorners + 16> facets_;
};

/// Adds corners until the simplex has a volume. If it turns out to lie on the surface already, as when two segments
/// cross, it is left as it was and the normal there is returned.
std::optional<Vec3d> inflate(const MinkowskiDifference& difference, Simplex& simplex) {
    const int original = simplex.count;
    while (simplex.count < 4) {
        const Vec3d base = simplex.corners[0].position, edge = simplex.corners[1].position - base;
        Vec3d direction{0, 1, 0};
        if (simplex.count == 2) direction = perpendicular(normalized(edge));
        if (simplex.count == 3) direction = normalized(cross(edge, simplex.corners[2].position - base));
        const SupportPoint corner = difference.support(direction);
        if (dot(corner.position - base, direction) <= difference.tolerance()) {
            simplex.count = original;
            return direction;
        }
        simplex.corners[simplex.count++] = corner;
    }
    return std::nullopt;
}

}  // namespace

Vec3d expandToSurface(const MinkowskiDifference& difference, Simplex& simplex) {
    if (const std::optional<Vec3d> normal = inflate(difference, simplex)) return *normal;

    const double tolerance = 4 * difference.tolerance();
    Polytope polytope(simplex);
    Facet nearest = polytope.nearestFacet();
    Vec3d bestNormal = nearest.normal;
    auto leastDepth = static_cast<double>(infinity);
    while (true) {
        const SupportPoint corner = difference.support(nearest.normal);
        const double depth = dot(corner.position, nearest.normal);
        if (depth < leastDepth) {
            leastDepth = depth;
            bestNormal = nearest.normal;
        }
        if (depth - nearest.distance <= tolerance || !polytope.grow(corner, tolerance)) break;
        const Facet next = polytope.nearestFacet();
        if (next.distance < nearest.distance - tolerance) break;  // rounding has dented the polytope
        nearest = next;
    }
    simplex = polytope.footOn(nearest, tolerance);
    return bestNormal;
}

}  // namespace hazumi
