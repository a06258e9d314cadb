#include "fracture/skin.hpp"

#include <algorithm>

#include "base/disjoint_sets.hpp"
#include "shapes/concave/solid.hpp"
#include "shapes/moments.hpp"
#include "shapes/placed_shapes.hpp"
#include "shapes/polygon.hpp"

namespace hazumi::fracture {
namespace {

using Loop = std::vector<Index>;

/// For each point, a list of other points.
class PointLists {
public:
    struct Entry {
        Index other, value, next;
    };

    explicit PointLists(std::size_t points) : first(points, none) {}
    void add(Index point, Index other, Index value = none) {
        if (point >= first.size()) first.resize(2 * point + 1, none);
        entries.push_back({other, value, first[point]});
        first[point] = countOf(entries) - 1;
    }

    std::vector<Index> first;
    std::vector<Entry> entries;
};

// As many edges of a rim reach a point as leave it, so a walk along them ends where it began.
std::vector<Loop> loopsOf(PointLists rim) {
    std::vector<Loop> loops;
    for (Index start = 0; start < rim.first.size(); ++start) {
        Loop loop;
        for (Index at = start; at < rim.first.size() && rim.first[at] != none;) {
            loop.push_back(at);
            const PointLists::Entry& edge = rim.entries[rim.first[at]];
            rim.first[std::exchange(at, edge.other)] = edge.next;
        }
        if (loop.size() > 2) loops.push_back(std::move(loop));
    }
    return loops;
}

// By the count of its edges that cross a ray from the point.
bool encircles(std::span<const Vec3d> points, const Loop& loop, const Vec3d& normal, const Vec3d& point) {
    const Vec3d u = perpendicular(normal), v = cross(normal, u);
    bool inside = false;
    for (std::size_t k = 0; k < loop.size(); ++k) {
        const Vec3d a = points[loop[k]] - point, b = points[loop[(k + 1) % loop.size()]] - point;
        if ((dot(a, v) > 0) != (dot(b, v) > 0) && (dot(cross(a, b), normal) > 0) == (dot(b, v) > 0)) inside = !inside;
    }
    return inside;
}

// Makes one loop of the two, by a slit where they are near each other.
void joinHole(std::span<const Vec3d> points, Loop& outline, Loop hole) {
    const auto nearest = [&](Loop& loop, Index to) {
        return std::ranges::min_element(loop, {}, [&](Index at) { return lengthSquared(points[at] - points[to]); });
    };
    const auto mouth = nearest(outline, hole[0]);
    std::rotate(hole.begin(), nearest(hole, *mouth), hole.end());
    hole.push_back(hole[0]);
    hole.push_back(*mouth);
    outline.insert(mouth + 1, hole.begin(), hole.end());
}

// A loop that runs clockwise is a hole, in the smallest of the others that lies around it.
void cap(Skin& skin, std::vector<Loop> loops, const Vec3d& normal) {
    std::vector<double> areas;
    areas.reserve(loops.size());
    for (const Loop& loop : loops) areas.push_back(dot(areaVector(skin.points, loop), normal));
    for (Index hole = 0; hole < loops.size(); ++hole) {
        Index owner = none;
        for (Index other = 0; other < loops.size() && areas[hole] < 0; ++other)
            if (areas[other] > -areas[hole] && (owner == none || areas[other] < areas[owner]) &&
                encircles(skin.points, loops[other], normal, skin.points[loops[hole][0]]))
                owner = other;
        if (owner != none) joinHole(skin.points, loops[owner], std::exchange(loops[hole], {}));
    }
    for (const Loop& loop : loops)
        if (!loop.empty()) triangulatePolygon(skin.points, loop, skin.triangles);
}

bool hasMesh(const Shape& shape) {
    const auto* compound = std::get_if<Compound>(&shape.kind());
    if (compound == nullptr) return std::holds_alternative<Mesh>(shape.kind());
    return std::ranges::any_of(compound->parts, [](const Part& part) { return hasMesh(part.shape); });
}

}  // namespace

// Each point is judged once, and each edge is cut once for both its triangles, so the surface stays closed.
Skin Skin::clipped(const HalfSpace& kept) const {
    Skin rest{part};
    std::vector<Index> numbers(points.size(), none);
    for (Index i = 0; i < points.size(); ++i) {
        if (kept.heightOf(points[i]) > 0) continue;
        numbers[i] = countOf(rest.points);
        rest.points.push_back(points[i]);
    }
    PointLists crossings(points.size()), rim(0);
    const auto crossing = [&](Index in, Index out) {
        for (Index at = crossings.first[in]; at != none; at = crossings.entries[at].next)
            if (crossings.entries[at].other == out) return crossings.entries[at].value;
        const double below = kept.heightOf(points[in]), above = kept.heightOf(points[out]);
        crossings.add(in, out, countOf(rest.points));
        rest.points.push_back(points[in] + (points[out] - points[in]) * (below / (below - above)));
        return countOf(rest.points) - 1;
    };
    for (const Triangle& triangle : triangles) {
        std::array<Index, 4> corners{};
        Index count = 0, leaves = none, returns = none;
        for (std::size_t k = 0; k < 3; ++k) {
            const Index from = triangle[k], to = triangle[(k + 1) % 3];
            if (numbers[from] != none) corners[count++] = numbers[from];
            if (numbers[from] != none && numbers[to] == none) corners[count++] = leaves = crossing(from, to);
            if (numbers[from] == none && numbers[to] != none) corners[count++] = returns = crossing(to, from);
        }
        for (Index k = 2; k < count; ++k) rest.triangles.push_back({corners[0], corners[k - 1], corners[k]});
        if (leaves != returns) rim.add(returns, leaves);
    }
    cap(rest, loopsOf(std::move(rim)), directionOf(kept.normal));
    return rest;
}

std::vector<Skin> Skin::lumps() const {
    DisjointSets sets(countOf(points));
    for (const auto& [a, b, c] : triangles) sets.join(a, b), sets.join(a, c);
    std::vector<Skin> surfaces;
    std::vector<Index> surfaceOf(points.size(), none), numbers(points.size(), none);
    for (Triangle triangle : triangles) {
        Index& place = surfaceOf[sets.leaderOf(triangle[0])];
        if (place == none) place = countOf(surfaces), surfaces.push_back({part});
        Skin& surface = surfaces[place];
        for (Index& corner : triangle) {
            if (numbers[corner] == none)
                numbers[corner] = countOf(surface.points), surface.points.push_back(points[corner]);
            corner = numbers[corner];
        }
        surface.triangles.push_back(triangle);
    }

    // A cut along a face leaves a sheet of no volume. What faces inward is a cavity in the nearest solid.
    const double speck = 1e-6 * abs(bulk().volume);
    std::vector<Skin> solids;
    for (const Skin& surface : surfaces)
        if (surface.bulk().volume > speck) solids.push_back(surface);
    for (const Skin& surface : surfaces)
        if (!solids.empty() && surface.bulk().volume < -speck)
            std::ranges::min_element(solids, {}, [&](const Skin& solid) {
                return solid.distanceTo(surface.points[0]);
            })->add(surface);
    return solids;
}

void Skin::add(const Skin& other) {
    const Index first = countOf(points);
    points.insert(points.end(), other.points.begin(), other.points.end());
    for (const auto& [a, b, c] : other.triangles) triangles.push_back({first + a, first + b, first + c});
}

Bulk Skin::bulk() const {
    const Moments moments = enclosedMoments(points, triangles);
    return {moments.volume, moments.center};
}

double Skin::distanceTo(const Vec3d& point) const {
    double least = infinity;
    for (const Triangle& triangle : triangles) least = min(distanceToTriangle(points, triangle, point), least);
    return least;
}

std::vector<Skin> skinsOf(const GeometryKey& key, std::span<const ConvexPart> parts) {
    constexpr std::size_t mostVertices = 10'000;  // more would hold up a step for many frames
    std::vector<Skin> skins;
    if (!hasMesh(key.shape)) return skins;
    const Result<std::vector<PlacedShape>> places = unfold(key.shape, key.stretch);
    double ofHulls = 0;
    for (std::size_t i = 0; places && i < parts.size(); ++i) {
        const Index part = parts[i].piece->part;
        const auto* mesh = std::get_if<Mesh>((*places)[part].kind);
        if (mesh == nullptr || mesh->vertices.size() > mostVertices) continue;
        ofHulls += Polytope(*parts[i].hull).bulk().volume;
        if (i + 1 < parts.size() && parts[i + 1].piece->part == part) continue;

        Solid solid(*mesh);
        Soup soup{std::move(solid.points), std::move(solid.triangles), {}};
        transform(soup, (*places)[part].map);
        Skin skin{part, std::move(soup.points), std::move(soup.triangles)};
        // A sheet encloses next to nothing, and is weighed by its hulls.
        const double filled = skin.bulk().volume / std::exchange(ofHulls, 0);
        if (filled > 1e-3 && abs(filled - 1) > 1e-4) skins.push_back(std::move(skin));
    }
    return skins;
}

const Skin* skinOf(std::span<const Skin> skins, Index part) {
    const auto found = std::ranges::lower_bound(skins, part, {}, &Skin::part);
    return found != skins.end() && found->part == part ? &*found : nullptr;
}

}  // namespace hazumi::fracture
