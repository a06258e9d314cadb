#include "shapes/polyhedron.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/sort.hpp"
#include "math/functions.hpp"

namespace hazumi {
namespace {

/// The polygon `outline` in x and z, which runs counter-clockwise seen from +y, drawn out along y.
Polyhedron extruded(std::span<const Vec3d> outline, double height) {
    Polyhedron result;
    for (const double y : {-height / 2, height / 2})
        for (const Vec3d& corner : outline) result.points.push_back({corner.x, y, corner.z});
    const Index n = countOf(outline);
    result.faces.reserve(n + 2);
    Polyhedron::Face bottom{{}, {0, -1, 0}}, top{{}, {0, 1, 0}};
    for (Index k = 0; k < n; ++k) {
        const Index next = (k + 1) % n;
        result.faces.push_back(
            {{k, next, n + next, n + k}, directionOf(cross(outline[next] - outline[k], top.normal))});
        bottom.corners.push_back(n - 1 - k);
        top.corners.push_back(n + k);
    }
    result.faces.push_back(std::move(bottom));
    result.faces.push_back(std::move(top));
    return result;
}

using Flags = std::vector<std::uint8_t>;

/// Joins the triangles of a hull into faces. Each face starts from the largest triangle that is left, whose plane is
/// the surest, and takes in neighbours that lie in that plane.
class FaceMerger {
public:
    explicit FaceMerger(const TriangleHull& hull) : hull_(hull), seeds_(hull.triangles.size()) {
        const Extent extent(hull.points);
        tolerance_ = min(1e-5 * extent.diagonal() + extent.rounding(), 2e-3 * hull.thickness);
        std::vector<double> areas;
        areas.reserve(seeds_.size());
        for (const Triangle& triangle : hull.triangles)
            areas.push_back(lengthSquared(areaVector(hull.points, triangle)));
        std::iota(seeds_.begin(), seeds_.end(), 0);
        shellSort(std::span(seeds_),
                  [&](Index a, Index b) { return areas[a] != areas[b] ? areas[a] > areas[b] : a < b; });
    }

    /// The points where at least three planes meet.
    [[nodiscard]] std::vector<Vec3d> trueCorners() const {
        Flags taken(seeds_.size());
        std::vector<Index> lastSeed(hull_.points.size(), none), planes(hull_.points.size()), members;
        members.reserve(16);
        for (const Index seed : seeds_) {
            if (taken[seed] != 0) continue;
            taken[seed] = 1;
            members.clear();
            members.push_back(seed);
            for (std::size_t i = 0; i < members.size(); ++i) {
                for (const Index corner : hull_.triangles[members[i]])
                    if (std::exchange(lastSeed[corner], seed) != seed) ++planes[corner];
                for (const Index neighbour : hull_.neighbours[members[i]]) {
                    if (taken[neighbour] != 0 || !inPlaneOf(seed, neighbour)) continue;
                    taken[neighbour] = 1;
                    members.push_back(neighbour);
                }
            }
        }
        std::vector<Vec3d> corners;
        corners.reserve(planes.size());
        for (Index point = 0; point < planes.size(); ++point)
            if (planes[point] >= 3) corners.push_back(hull_.points[point]);
        return corners;
    }

    [[nodiscard]] std::vector<Polyhedron::Face> convexFaces() const {
        Flags taken(seeds_.size());
        std::vector<Polyhedron::Face> faces;
        faces.reserve(seeds_.size() / 2);
        std::vector<Index> corners, beyond;
        for (const Index seed : seeds_) {
            if (taken[seed] != 0) continue;
            growFace(seed, taken, corners, beyond);
            const Vec3d own = directionOf(areaVector(hull_.points, corners)), onGrid = hull_.normals[seed];
            const bool ownIsSound = lengthSquared(own) > 0 && misfit(corners, own) <= misfit(corners, onGrid);
            faces.push_back({corners, ownIsSound ? own : onGrid});
        }
        return faces;
    }

private:
    [[nodiscard]] bool inPlaneOf(Index seed, Index triangle) const {
        const Vec3d origin = hull_.points[hull_.triangles[seed][0]];
        return std::ranges::all_of(hull_.triangles[triangle], [&](Index corner) {
            return abs(dot(hull_.normals[seed], hull_.points[corner] - origin)) <= tolerance_;
        });
    }

    /// Walks round the outline, and bends each edge out over the triangle past it if the outline stays convex.
    /// `beyond` holds the triangle past each edge.
    void growFace(Index seed, Flags& taken, std::vector<Index>& corners, std::vector<Index>& beyond) const {
        taken[seed] = 1;
        corners.assign(hull_.triangles[seed].begin(), hull_.triangles[seed].end());
        beyond.assign(hull_.neighbours[seed].begin(), hull_.neighbours[seed].end());
        const auto turnsLeft = [&](Index a, Index b, Index c) {
            return dot(areaVector(hull_.points, Triangle{a, b, c}), hull_.normals[seed]) > 0;
        };
        for (std::size_t k = 0; k < corners.size();) {
            const std::size_t n = corners.size();
            const Index other = beyond[k], tail = corners[k], head = corners[(k + 1) % n];
            const Triangle& triangle = hull_.triangles[other];
            const std::size_t at = triangle[0] == tail ? 0 : (triangle[1] == tail ? 1 : 2);
            const Index apex = triangle[(at + 1) % 3];
            if (taken[other] != 0 || !inPlaneOf(seed, other) || std::ranges::count(corners, apex) > 0 ||
                !turnsLeft(corners[(k + n - 1) % n], tail, apex) || !turnsLeft(tail, apex, head) ||
                !turnsLeft(apex, head, corners[(k + 2) % n])) {
                ++k;
                continue;
            }
            taken[other] = 1;
            const auto after = static_cast<std::ptrdiff_t>(k + 1);
            corners.insert(corners.begin() + after, apex);
            beyond[k] = hull_.neighbours[other][at];
            beyond.insert(beyond.begin() + after, hull_.neighbours[other][(at + 1) % 3]);
        }
    }

    /// m; how far the face's lowest corner is under the hull's highest point.
    [[nodiscard]] double misfit(std::span<const Index> corners, const Vec3d& normal) const {
        double highest = -infinity, lowest = infinity;
        for (const Vec3d& point : hull_.points) highest = max(highest, dot(normal, point));
        for (const Index corner : corners) lowest = min(lowest, dot(normal, hull_.points[corner]));
        return highest - lowest;
    }

    const TriangleHull& hull_;
    std::vector<Index> seeds_;  // triangles, the largest first
    double tolerance_ = 0;      // m
};

}  // namespace

std::vector<Triangle> Polyhedron::triangles() const {
    std::vector<Triangle> result;
    result.reserve(2 * points.size());
    for (const Face& face : faces)
        for (std::size_t k = 2; k < face.corners.size(); ++k)
            result.push_back({face.corners[0], face.corners[k - 1], face.corners[k]});
    return result;
}

Polyhedron boxPolyhedron(const Vec3d& size) {
    const double x = size.x / 2, z = size.z / 2;
    return extruded(std::array<Vec3d, 4>{{{x, 0, z}, {x, 0, -z}, {-x, 0, -z}, {-x, 0, z}}}, size.y);
}

Polyhedron prismPolyhedron(int sides, double radius, double height) {
    const auto tidy = [](double value) { return abs(value) < 1e-12 ? 0 : value; };
    std::vector<Vec3d> outline;
    for (int k = 0; k < sides; ++k) {
        const SinCos angle = sinCos(2 * pi * k / sides);
        outline.push_back({radius * tidy(angle.sin), 0, radius * tidy(angle.cos)});
    }
    return extruded(outline, height);
}

Polyhedron transformed(Polyhedron polyhedron, const Affine& map) {
    for (Vec3d& point : polyhedron.points) point = map(point);
    for (Polyhedron::Face& face : polyhedron.faces) {
        face.normal = map.normal(face.normal);
        if (map.mirrors()) std::ranges::reverse(face.corners);
    }
    return polyhedron;
}

Polyhedron mergeFaces(TriangleHull hull) {
    // Wrapping the true corners anew is simpler and safer than cutting the others out of the surface.
    for (int round = 0;; ++round) {
        const FaceMerger merger(hull);
        const std::vector<Vec3d> corners = merger.trueCorners();
        std::optional<TriangleHull> simpler;
        if (round < 4 && corners.size() != hull.points.size() && corners.size() >= 4)
            simpler = quickhull(corners, countOf(corners));
        if (!simpler) {
            std::vector<Polyhedron::Face> faces = merger.convexFaces();
            return {std::move(hull.points), std::move(faces)};
        }
        hull = std::move(*simpler);
    }
}

}  // namespace hazumi
