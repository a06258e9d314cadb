#include "shapes/soup.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "base/hash.hpp"
#include "base/sort.hpp"
#include "shapes/polygon.hpp"

namespace hazumi {
namespace {

/// Finds earlier points near a new one, through a hash table of grid cells.
class Welder {
public:
    Welder(std::size_t capacity, double reach) : reach_(reach), firstIn_(std::bit_ceil(2 * capacity), none) {}

    /// The index of a point within reach, or else of this one, which is added.
    Index indexOf(const Vec3d& point) {
        const Cell low = cellOf(point - splat(reach_)), high = cellOf(point + splat(reach_));
        for (std::int64_t x = low.x; x <= high.x; ++x)
            for (std::int64_t y = low.y; y <= high.y; ++y)
                for (std::int64_t z = low.z; z <= high.z; ++z)
                    for (Index other = listOf({x, y, z}); other != none; other = next_[other])
                        if (maxComponent(abs(points[other] - point)) <= reach_) return other;
        Index& first = listOf(cellOf(point));
        next_.push_back(first);
        points.push_back(point);
        return first = countOf(points) - 1;
    }

    std::vector<Vec3d> points;

private:
    using Cell = Vector3<std::int64_t>;

    /// Cells are wide, and set off from round numbers, so that most points need look in only one.
    [[nodiscard]] Cell cellOf(const Vec3d& point) const {
        const auto step = [&](double x) { return static_cast<std::int64_t>(std::floor(x / (16 * reach_) + 0.37)); };
        return {step(point.x), step(point.y), step(point.z)};
    }

    Index& listOf(const Cell& cell) {
        Hasher hasher;
        for (const std::int64_t step : {cell.x, cell.y, cell.z}) hasher.add(static_cast<std::uint64_t>(step));
        return firstIn_[static_cast<std::size_t>(hasher.value() & (firstIn_.size() - 1))];
    }

    double reach_;
    std::vector<Index> firstIn_, next_;
};

/// Faces are compared whole, since two copies of one may have been cut along different diagonals.
struct FaceKey {
    std::uint64_t corners = 0;  // a hash of their set
    Vec3 normal;
    Index face = 0;
};

std::vector<FaceKey> keysOfFaces(const Soup& soup) {
    std::vector<FaceKey> keys;
    std::vector<Index> lastFaceAt(soup.points.size(), none);
    for (Index t = 0; t < soup.triangles.size();) {
        FaceKey& key = keys.emplace_back();
        Vec3d area;
        for (key.face = soup.faces[t]; t < soup.triangles.size() && soup.faces[t] == key.face; ++t) {
            area += areaVector(soup.points, soup.triangles[t]);
            for (const Index corner : soup.triangles[t]) {
                Hasher hasher;
                hasher.add(corner);
                if (std::exchange(lastFaceAt[corner], key.face) != key.face) key.corners += hasher.value();
            }
        }
        key.normal = toFloat(directionOf(area));
    }
    return keys;
}

Soup gridSoup(std::span<const float> heights, double spacing, const GridRange& whole, const GridRange& cells) {
    Soup soup;
    for (Index row = cells.row; row <= cells.endRow; ++row) {
        for (Index column = cells.column; column <= cells.endColumn; ++column) {
            const Index here = countOf(soup.points), below = here + cells.columns() + 1;
            soup.points.push_back({(column - whole.columns() / 2.0) * spacing,
                                   heights[row * (whole.columns() + 1) + column],
                                   (row - whole.rows() / 2.0) * spacing});
            if (!cells.holds(column, row)) continue;
            soup.triangles.push_back({here, below, here + 1});
            soup.triangles.push_back({here + 1, below, below + 1});
            for (Index k = 0; k < 2; ++k) soup.faces.push_back(2 * (row * whole.columns() + column) + k);
        }
    }
    return soup;
}

}  // namespace

Soup soupOf(const Mesh& mesh) {
    Soup soup;
    soup.points = mapped(mesh.vertices);
    std::span<const Index> rest = mesh.indices;
    for (Index face = 0; !rest.empty(); ++face) {
        const Index size = mesh.faceSizes.empty() ? 3 : mesh.faceSizes[face];
        triangulatePolygon(soup.points, rest.first(size), soup.triangles);
        soup.faces.resize(soup.triangles.size(), face);
        rest = rest.subspan(size);
    }
    return soup;
}

Soup soupOf(const HeightField& field) { return gridSoup(field.heights, field.spacing, cellsOf(field), cellsOf(field)); }

Soup soupOf(const Terrain& land, const GridRange& cells) {
    Soup soup = gridSoup(land.heights, land.spacing, cellsOf(land), cells);
    std::vector<bool> open(cells.count());
    for (const Index cell : land.holes)
        if (const Index column = cell % (land.columns - 1), row = cell / (land.columns - 1); cells.holds(column, row))
            open[(row - cells.row) * cells.columns() + column - cells.column] = true;
    dropTriangles(soup, [&](Index triangle) -> bool { return open[triangle / 2]; });
    return soup;
}

void transform(Soup& soup, const Affine& map) {
    for (Vec3d& point : soup.points) point = map(point);
    if (map.mirrors())
        for (Triangle& triangle : soup.triangles) std::swap(triangle[1], triangle[2]);
}

void weld(Soup& soup, double share) {
    Extent extent;
    for (const Triangle& triangle : soup.triangles)
        for (const Index corner : triangle) extent.add(soup.points[corner]);
    Welder welder(soup.points.size(), max(share * extent.diagonal() + extent.rounding(), 1e-30));
    std::vector<Index> welded(soup.points.size(), none);
    for (Triangle& triangle : soup.triangles) {
        for (Index& corner : triangle) {
            if (welded[corner] == none) welded[corner] = welder.indexOf(soup.points[corner]);
            corner = welded[corner];
        }
    }
    soup.points = std::move(welder.points);
}

void dropTriangles(Soup& soup, const std::function<bool(Index)>& unwanted) {
    Index kept = 0;
    for (Index t = 0; t < soup.triangles.size(); ++t) {
        if (unwanted(t)) continue;
        soup.triangles[kept] = soup.triangles[t];
        soup.faces[kept++] = soup.faces[t];
    }
    soup.triangles.resize(kept);
    soup.faces.resize(kept);
}

void dropRepeats(Soup& soup) {
    dropTriangles(soup, [&](Index t) {
        const auto [a, b, c] = soup.triangles[t];
        return a == b || b == c || c == a;
    });
    if (soup.triangles.empty()) return;
    std::vector<FaceKey> keys = keysOfFaces(soup);
    std::ranges::sort(keys, {}, [](const FaceKey& key) { return std::pair(key.corners, key.face); });

    std::vector<bool> repeat(soup.faces.back() + 1), back(repeat.size());
    std::size_t unmatched = 0;  // faces without a back
    for (std::size_t i = 0, first = 0, backs = 0; i < keys.size(); ++i) {
        if (i == 0 || keys[i].corners != keys[first].corners)
            first = i, backs = 0, ++unmatched;
        else if (dot(keys[i].normal, keys[first].normal) < 0 && backs++ == 0)
            back[keys[i].face] = true, --unmatched;
        else
            repeat[keys[i].face] = true;
    }
    dropTriangles(soup, [&](Index t) { return repeat[soup.faces[t]] || (back[soup.faces[t]] && unmatched == 0); });
}

void forEachEdge(const Soup& soup, const std::function<void(std::span<const HalfEdge>)>& visit) {
    // Chain the sides by their lower end. Each chain is short, and sorting it by the upper end brings twins together.
    const auto sideAt = [&](Index i) {
        return HalfEdge{i / 3, i % 3, soup.triangles[i / 3][i % 3], soup.triangles[i / 3][(i + 1) % 3]};
    };
    std::vector<Index> firstAt(soup.points.size(), none), next(3 * soup.triangles.size());
    for (Index i = 0; i < next.size(); ++i) {
        const HalfEdge side = sideAt(i);
        next[i] = std::exchange(firstAt[std::min(side.tail, side.head)], i);
    }
    const auto upperEnd = [](const HalfEdge& side) { return std::max(side.tail, side.head); };
    std::vector<HalfEdge> sides;
    for (const Index first : firstAt) {
        sides.clear();
        for (Index i = first; i != none; i = next[i]) sides.push_back(sideAt(i));
        const auto rank = [&](const HalfEdge& side) { return std::tuple(upperEnd(side), side.triangle, side.k); };
        shellSort(std::span(sides), [&](const HalfEdge& a, const HalfEdge& b) { return rank(a) < rank(b); });
        for (std::size_t begin = 0, end = 0; begin < sides.size(); begin = end) {
            while (end < sides.size() && upperEnd(sides[end]) == upperEnd(sides[begin])) ++end;
            visit(std::span(sides).subspan(begin, end - begin));
        }
    }
}

std::vector<Index> windAlike(Soup& soup) {
    struct Link {
        Index triangle = none;
        bool disagrees = false;
    };
    std::vector<std::array<Link, 3>> links(soup.triangles.size());
    forEachEdge(soup, [&](std::span<const HalfEdge> sides) {
        if (sides.size() != 2) return;
        const bool disagree = sides[0].tail == sides[1].tail;
        links[sides[0].triangle][sides[0].k] = {sides[1].triangle, disagree};
        links[sides[1].triangle][sides[1].k] = {sides[0].triangle, disagree};
    });

    std::vector<Index> patches(links.size(), none), members;
    std::vector<bool> againstFirst(links.size());
    for (Index first = 0; first < links.size(); ++first) {
        if (patches[first] != none) continue;
        patches[first] = first;
        members = {first};
        double vote = 0;
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Index t = members[i];
            vote += length(areaVector(soup.points, soup.triangles[t])) * (againstFirst[t] ? -1 : 1);
            for (const Link& link : links[t]) {
                if (link.triangle == none || patches[link.triangle] != none) continue;
                patches[link.triangle] = first;
                againstFirst[link.triangle] = againstFirst[t] != link.disagrees;
                members.push_back(link.triangle);
            }
        }
        for (const Index t : members)
            if (againstFirst[t] == (vote >= 0)) std::swap(soup.triangles[t][1], soup.triangles[t][2]);
    }
    return patches;
}

}  // namespace hazumi
