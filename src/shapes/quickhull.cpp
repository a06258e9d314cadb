// Quickhull (Barber, Dobkin and Huhdanpaa, 1996). It starts from a tetrahedron. Again and again it takes the point that
// is farthest outside a face, removes the faces which that point sees, and joins it to their rim, the horizon.
//
// With floats, a point near the plane of several faces can seem to see some that do not hang together, and the surface
// tears. So every decision is made on points rounded to a grid, in integers and without error. No input, however
// degenerate, can then make two decisions contradict each other.
#include "shapes/quickhull.hpp"

#include <queue>

#include "shapes/polygon.hpp"

namespace hazumi {
namespace {

using GridPoint = Vector3<std::int64_t>;
constexpr double gridSize = 1 << 20;  // a triple product of differences then fits in 63 bits

Vec3d fromGrid(const GridPoint& p) {
    return {static_cast<double>(p.x), static_cast<double>(p.y), static_cast<double>(p.z)};
}

template <class Measure>
Index farthest(std::span<const Vec3d> points, const Measure& measure) {
    Index best = 0;
    double most = -1;
    for (Index i = 0; i < points.size(); ++i) {
        const double value = measure(points[i]);
        if (value > most) most = value, best = i;
    }
    return best;
}

/// Four points far apart.
struct Tetrahedron {
    std::array<Index, 4> corners{};
    Vec3d normal;  // of the first three
    double length = 0, width = 0, thickness = 0;
};

Tetrahedron findTetrahedron(std::span<const Vec3d> points) {
    const Index a = farthest(points, [&](const Vec3d& p) { return lengthSquared(p - points[0]); });
    const Index b = farthest(points, [&](const Vec3d& p) { return lengthSquared(p - points[a]); });
    const Vec3d along = directionOf(points[b] - points[a]);
    const Index c = farthest(points, [&](const Vec3d& p) { return lengthSquared(cross(along, p - points[a])); });
    const Vec3d sideways = cross(along, points[c] - points[a]), normal = directionOf(sideways);
    const Index d = farthest(points, [&](const Vec3d& p) { return abs(dot(normal, p - points[a])); });
    return {
        {a, b, c, d}, normal, length(points[b] - points[a]), length(sideways), abs(dot(normal, points[d] - points[a]))};
}

class Builder {
public:
    explicit Builder(std::span<const Vec3d> points) : points_(points), next_(points.size()), faceFrom_(points.size()) {
        const Extent extent(points);
        const Vec3d size = max(extent.high - extent.low, splat(1e-30));
        scale_ = {gridSize / size.x, gridSize / size.y, gridSize / size.z};
        // Most hulls are small, and growing these lists would be a good part of their cost.
        faces_.reserve(std::min<std::size_t>(6 * points.size(), 1024));
        removed_.reserve(16);
        candidates_.reserve(32);
        grid_.reserve(points.size());
        for (const Vec3d& point : points) {
            const Vec3d p = scaled(point - extent.low, scale_) + splat(0.5);
            grid_.push_back(
                {static_cast<std::int64_t>(p.x), static_cast<std::int64_t>(p.y), static_cast<std::int64_t>(p.z)});
        }
    }

    /// False if the corners are in one plane of the grid.
    bool start(const Tetrahedron& tetrahedron) {
        auto [a, b, c, d] = tetrahedron.corners;
        const std::int64_t side = dot(cross(grid_[b] - grid_[a], grid_[c] - grid_[a]), grid_[d] - grid_[a]);
        if (side == 0) return false;
        if (side > 0) std::swap(b, c);
        candidates_ = {addFace({a, b, c}, {1, 2, 3}), addFace({b, a, d}, {0, 3, 2}), addFace({c, b, d}, {0, 1, 3}),
                       addFace({a, c, d}, {0, 2, 1})};
        for (Index point = 0; point < grid_.size(); ++point) assign(point);
        enqueueCandidates();
        return true;
    }

    void grow(Index maxVertices, double slack) {
        // By Euler's formula, a closed surface of F triangles has F / 2 + 2 vertices.
        while (!queue_.empty() && liveFaces_ / 2 + 2 < maxVertices) {
            const Index f = queue_.top().second;
            queue_.pop();
            if (!faces_[f].alive) continue;
            const Index apex = faces_[f].height > slack ? faces_[f].farthest : findStraggler(f, slack);
            if (apex != none) takeIn(apex, f);
        }
    }

    [[nodiscard]] TriangleHull finish(double thickness) const {
        TriangleHull hull;
        hull.thickness = thickness;
        hull.points.reserve(liveFaces_ / 2 + 2);
        hull.triangles.reserve(liveFaces_);
        hull.neighbours.reserve(liveFaces_);
        hull.normals.reserve(liveFaces_);
        std::vector<Index> pointNumber(points_.size(), none), faceNumber(faces_.size(), none);
        for (Index f = 0; f < faces_.size(); ++f) {
            if (!faces_[f].alive) continue;
            faceNumber[f] = countOf(hull.triangles);
            for (Index& corner : hull.triangles.emplace_back(faces_[f].corners)) {
                if (pointNumber[corner] == none) {
                    pointNumber[corner] = countOf(hull.points);
                    hull.points.push_back(points_[corner]);
                }
                corner = pointNumber[corner];
            }
            hull.neighbours.push_back(faces_[f].neighbours);
            hull.normals.push_back(scaled(fromGrid(faces_[f].normal), scale_) * faces_[f].metresPerUnit);
        }
        for (Triangle& neighbours : hull.neighbours)
            for (Index& neighbour : neighbours) neighbour = faceNumber[neighbour];
        return hull;
    }

private:
    struct Face {
        Triangle corners{}, neighbours{};
        GridPoint normal;
        double metresPerUnit = 0;   // of `heightOver`
        Index firstOutside = none;  // a list of points, linked by `next_`
        Index farthest = none;
        double height = 0, queuedHeight = 0;  // m, of the farthest
        bool alive = true;
    };

    [[nodiscard]] std::int64_t heightOver(const Face& face, Index point) const {
        return dot(face.normal, grid_[point] - grid_[face.corners[0]]);
    }

    Index addFace(const Triangle& corners, const Triangle& neighbours) {
        const GridPoint normal = cross(grid_[corners[1]] - grid_[corners[0]], grid_[corners[2]] - grid_[corners[0]]);
        faces_.push_back({corners, neighbours, normal, 1 / length(scaled(fromGrid(normal), scale_))});
        ++liveFaces_;
        return countOf(faces_) - 1;
    }

    /// Gives the point to the candidate that it stands highest over. If it is over none, it is inside for good.
    void assign(Index point) {
        Face* best = nullptr;
        double most = 0;
        for (const Index f : candidates_) {
            const double height = static_cast<double>(heightOver(faces_[f], point)) * faces_[f].metresPerUnit;
            if (height > most) most = height, best = &faces_[f];
        }
        if (best == nullptr) return;
        next_[point] = best->firstOutside;
        best->firstOutside = point;
        if (most > best->height) best->height = most, best->farthest = point;
    }

    /// Beside a sharp edge, a point just over a face's plane may yet be far from the hull. Returns the farthest such
    /// point; if all are within the slack, the face forgets them.
    Index findStraggler(Index f, double slack) {
        Index straggler = none;
        for (Index point = faces_[f].firstOutside; point != none; point = next_[point])
            if (const double distance = distanceFrom(f, points_[point], slack); distance > slack)
                slack = distance, straggler = point;
        if (straggler == none) {
            faces_[f].firstOutside = none;
            faces_[f].height = faces_[f].queuedHeight = 0;
        }
        return straggler;
    }

    /// At least the distance to the hull. It walks from a face to nearer ones, until one is within `enough`.
    [[nodiscard]] double distanceFrom(Index f, const Vec3d& point, double enough) const {
        double least = distanceToTriangle(points_, faces_[f].corners, point);
        for (Index last = none; least > enough && f != last;) {
            last = f;
            for (const Index neighbour : faces_[last].neighbours)
                if (const double distance = distanceToTriangle(points_, faces_[neighbour].corners, point);
                    distance < least)
                    least = distance, f = neighbour;
        }
        return least;
    }

    void enqueueCandidates() {
        for (const Index f : candidates_) {
            if (faces_[f].height > faces_[f].queuedHeight) queue_.emplace(faces_[f].height, f);
            faces_[f].queuedHeight = faces_[f].height;
        }
    }

    void removeFacesSeenFrom(Index apex, Index first) {
        removed_.clear();
        removed_.push_back(first);
        faces_[first].alive = false;
        for (std::size_t i = 0; i < removed_.size(); ++i) {
            for (const Index neighbour : faces_[removed_[i]].neighbours) {
                if (!faces_[neighbour].alive || heightOver(faces_[neighbour], apex) <= 0) continue;
                faces_[neighbour].alive = false;
                removed_.push_back(neighbour);
            }
        }
        liveFaces_ -= countOf(removed_);
    }

    /// Replaces the faces that the apex sees with a fan from it to their rim, the horizon.
    void takeIn(Index apex, Index seenFace) {
        removeFacesSeenFrom(apex, seenFace);
        const Index firstNew = countOf(faces_);
        candidates_.clear();
        for (const Index old : removed_) {
            for (std::size_t k = 0; k < 3; ++k) {
                const Index beyond = faces_[old].neighbours[k];
                if (!faces_[beyond].alive) continue;
                const Index tail = faces_[old].corners[k], head = faces_[old].corners[(k + 1) % 3];
                const Index added = faceFrom_[tail] = addFace({tail, head, apex}, {beyond, none, none});
                for (std::size_t j = 0; j < 3; ++j)
                    if (faces_[beyond].corners[j] == head) faces_[beyond].neighbours[j] = added;
                // A point that is barely over a new face may be far over the old one beside it.
                candidates_.push_back(added);
                candidates_.push_back(beyond);
            }
        }
        for (Index f = firstNew; f < faces_.size(); ++f) {
            const Index following = faceFrom_[faces_[f].corners[1]];
            faces_[f].neighbours[1] = following;
            faces_[following].neighbours[2] = f;
        }
        for (const Index old : removed_) {
            for (Index point = faces_[old].firstOutside; point != none;) {
                const Index following = next_[point];
                assign(point);
                point = following;
            }
        }
        enqueueCandidates();
    }

    std::span<const Vec3d> points_;
    Vec3d scale_;  // grid units per m
    std::vector<GridPoint> grid_;
    std::vector<Index> next_;
    std::vector<Index> faceFrom_;  // the new face whose horizon edge starts at a point
    std::vector<Face> faces_;
    std::vector<Index> removed_, candidates_;
    std::priority_queue<std::pair<double, Index>> queue_;  // faces, by height
    Index liveFaces_ = 0;
};

std::optional<TriangleHull> wrap(std::span<const Vec3d> points, const Tetrahedron& first, Index maxVertices,
                                 double slack) {
    Builder builder(points);
    if (!builder.start(first)) return std::nullopt;
    builder.grow(maxVertices, min(slack, first.thickness / 2));  // a plate keeps both its sides
    return builder.finish(first.thickness);
}

}  // namespace

std::optional<TriangleHull> quickhull(std::span<const Vec3d> points, Index maxVertices, double slack) {
    if (points.size() < 3) return std::nullopt;
    const Tetrahedron first = findTetrahedron(points);
    const double noise = 4e-6 * first.length + 2 * Extent(points).rounding();
    if (first.width <= noise) return std::nullopt;
    if (first.thickness > noise)
        if (std::optional<TriangleHull> hull = wrap(points, first, maxVertices, slack)) return hull;

    const double thickness = max(1e-3 * first.length, 4 * noise);
    std::vector<Vec3d> slab;
    for (const Vec3d& point : points)
        for (const double side : {-0.5, 0.5}) slab.push_back(point + first.normal * (side * thickness));
    std::optional<TriangleHull> plate = wrap(slab, findTetrahedron(slab), maxVertices, slack);
    if (plate) plate->flatSide = first.normal * (thickness / 2);
    return plate;
}

}  // namespace hazumi
