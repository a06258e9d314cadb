#include "shapes/concave/solid.hpp"

#include <algorithm>
#include <map>

#include "base/disjoint_sets.hpp"
#include "shapes/moments.hpp"
#include "shapes/polygon.hpp"

namespace hazumi {

Solid::Solid(const Mesh& mesh) {
    Soup soup = soupOf(mesh);
    weld(soup, 1e-6);
    dropRepeats(soup);
    if (soup.triangles.empty()) return;
    const std::vector<Index> patches = windAlike(soup);
    points = soup.points;
    triangles = soup.triangles;
    const Extent extent(points);
    size = extent.diagonal();
    precision = 1e-5 * size + 2 * extent.rounding();

    numberLumps(soup, patches);
    capHoles(soup);
    std::vector<Aabb> boxes;
    for (const auto& [a, b, c] : triangles) {
        const Aabb box{toFloat(min(min(points[a], points[b]), points[c])),
                       toFloat(max(max(points[a], points[b]), points[c]))};
        boxes.push_back(padded(box, static_cast<float>(precision)));
    }
    tree_ = BoxTree(boxes);
    turnOutward();
    for (const Triangle& triangle : triangles) {
        const Vec3d area = areaVector(points, triangle);
        const double width = length(area) / (length(points[triangle[1]] - points[triangle[0]]) +
                                             length(points[triangle[2]] - points[triangle[0]]));
        normals.push_back(width > precision / 20 ? directionOf(area) : Vec3d{});
    }
}

/// A closed patch is a lump by itself. Open ones make a lump with those that they share a point with.
void Solid::numberLumps(const Soup& soup, std::span<const Index> patches) {
    std::vector<bool> open(triangles.size());
    forEachEdge(soup, [&](std::span<const HalfEdge> sides) {
        if (sides.size() == 2 && surplusOf(sides) == 0) return;
        for (const HalfEdge& side : sides) open[patches[side.triangle]] = true;
    });
    DisjointSets sets(countOf(triangles));
    std::vector<Index> patchAt(points.size(), none);
    for (Index t = 0; t < triangles.size(); ++t) {
        if (!open[patches[t]]) continue;
        for (const Index corner : triangles[t]) {
            if (patchAt[corner] != none) sets.join(patchAt[corner], patches[t]);
            patchAt[corner] = patches[t];
        }
    }
    for (Index t = 0; t < triangles.size(); ++t) {
        const Index first = sets.leaderOf(patches[t]);
        lumps.push_back(first == t ? lumpCount++ : lumps[first]);
    }
}

/// As many rim edges reach a point as leave it, so a walk along them can only end where it has been before.
void Solid::capHoles(const Soup& soup) {
    std::vector<std::vector<Index>> rimFrom(points.size());
    std::vector<Index> lumpAt(points.size());
    forEachEdge(soup, [&](std::span<const HalfEdge> sides) {
        const HalfEdge& side = sides[0];
        const int surplus = surplusOf(sides);
        for (int i = 0; i < surplus; ++i) rimFrom[side.head].push_back(side.tail);
        for (int i = 0; i > surplus; --i) rimFrom[side.tail].push_back(side.head);
        if (surplus != 0) lumpAt[side.tail] = lumpAt[side.head] = lumps[side.triangle];
    });

    std::vector<Index> path, placeInPath(points.size(), none);
    for (Index start = 0; start < points.size(); ++start) {
        for (Index at = start; !rimFrom[at].empty();) {
            placeInPath[at] = countOf(path);
            path.push_back(at);
            at = rimFrom[at].back();
            rimFrom[path.back()].pop_back();
            const Index first = placeInPath[at];
            if (first == none) continue;
            const std::span<const Index> hole = std::span(path).subspan(first);
            triangulatePolygon(points, hole, triangles);
            lumps.resize(triangles.size(), lumpAt[at]);
            for (const Index corner : hole) placeInPath[corner] = none;
            path.resize(first);
        }
    }
}

/// A surface that faces inward is a cavity if it lies in another lump, and a mistake if not.
void Solid::turnOutward() {
    std::vector<std::vector<Index>> surfaces(lumpCount);
    for (Index t = 0; t < triangles.size(); ++t) surfaces[lumps[t]].push_back(t);
    std::vector<double> volumes;
    for (const std::vector<Index>& surface : surfaces) {
        std::vector<Triangle> own;
        own.reserve(surface.size());
        for (const Index t : surface) own.push_back(triangles[t]);
        volumes.push_back(enclosedMoments(points, own).volume);
    }
    const auto reverse = [&](Index lump) {
        for (const Index t : surfaces[lump]) std::swap(triangles[t][1], triangles[t][2]);
        volumes[lump] = -volumes[lump];
    };
    if (-std::ranges::min(volumes) > std::ranges::max(volumes))
        for (Index lump = 0; lump < lumpCount; ++lump) reverse(lump);

    std::vector<Index> owners(lumpCount, none);
    for (Index lump = 0; lump < lumpCount && !exhausted(); ++lump)
        if (volumes[lump] < 0) owners[lump] = lumpAround(surfaces[lump], volumes);
    for (Index lump = 0; lump < lumpCount; ++lump) {
        if (owners[lump] != none)
            for (const Index t : surfaces[lump]) lumps[t] = owners[lump];
        else if (volumes[lump] < 0)
            reverse(lump);
    }
}

/// A lump that holds the whole surface, or `none`.
Index Solid::lumpAround(std::span<const Index> surface, std::span<const double> volumes) const {
    std::map<Index, int> windings;
    forEachCrossing(points[triangles[surface[0]][0]], [&](Index t, int sign) { windings[lumps[t]] += sign; });
    for (const auto& entry : windings) {
        const Index lump = entry.first;
        if (entry.second <= 0 || volumes[lump] <= -volumes[lumps[surface[0]]]) continue;
        const auto held = [&](Index t) {
            return !exhausted() &&
                   std::ranges::all_of(triangles[t], [&](Index corner) { return contains(points[corner], lump); });
        };
        if (std::ranges::all_of(surface, held)) return lump;
    }
    return none;
}

template <class Visit>
void Solid::forEachCrossing(const Vec3d& point, const Visit& visit) const {
    // Nearly along an axis, to meet few boxes, but at no angle that a model's edges would follow.
    constexpr Vec3 direction{0.0318309f, 0.9991253f, 0.0271828f};
    const Vec3d ray = toDouble(direction);
    tree_.forEachAlong(toFloat(point), {}, direction, infinity, [&](Index t, float range) {
        ++effort_;
        const Vec3d a = points[triangles[t][0]] - point, b = points[triangles[t][1]] - point;
        const Vec3d c = points[triangles[t][2]] - point, ab = cross(a, b);
        // The ray passes through if it and the fourth corner of the tetrahedron agree about all three sides.
        const Vec3d sides{dot(ray, ab), dot(ray, cross(b, c)), dot(ray, cross(c, a))};
        if (minComponent(sides) > 0 && dot(ab, c) > 0) visit(t, 1);
        if (maxComponent(sides) < 0 && dot(ab, c) < 0) visit(t, -1);
        return range;
    });
}

bool Solid::contains(const Vec3d& point, Index lump) const {
    int winding = 0;
    forEachCrossing(point, [&](Index t, int sign) { winding += lump == none || lumps[t] == lump ? sign : 0; });
    return winding != 0;
}

double Solid::distanceTo(Index triangle, const Vec3d& point) const {
    effort_ += 2;
    return distanceToTriangle(points, triangles[triangle], point);
}

Solid::Nearest Solid::nearest(const Vec3d& point) const {
    Nearest best;
    tree_.forEachNear(toFloat(point), infinity, [&](Index t, float /*range*/) {
        if (const double distance = distanceTo(t, point); distance < best.distance) best = {distance, t};
        return static_cast<float>(best.distance);
    });
    return best;
}

}  // namespace hazumi
