#include "import/mesh_tools.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/array.hpp"
#include "import/files.hpp"

namespace hazumi::import {
namespace {

/// For each vertex, the first one at its position.
std::vector<Index> firstTwins(const std::vector<Vec3>& vertices) {
    std::vector<Index> order(vertices.size()), twins(vertices.size());
    std::iota(order.begin(), order.end(), 0);
    const auto key = [&](Index i) { return std::tuple(vertices[i].x, vertices[i].y, vertices[i].z, i); };
    std::sort(order.begin(), order.end(), [&](Index a, Index b) { return key(a) < key(b); });
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && vertices[order[i]] == vertices[order[i - 1]];
        twins[order[i]] = repeats ? twins[order[i - 1]] : order[i];
    }
    return twins;
}

}  // namespace

void appendTriangles(Mesh& to, const Mesh& from, const Affine& place) {
    const auto first = static_cast<Index>(to.vertices.size());
    for (const Vec3& vertex : from.vertices) to.vertices.push_back(toFloat(place * toDouble(vertex)));
    const std::size_t second = determinant(place.linear) < 0 ? 2 : 1;
    for (std::size_t i = 0; i < from.indices.size(); i += 3)
        for (const std::size_t corner : {i, i + second, i + 3 - second})
            to.indices.push_back(first + from.indices[corner]);
}

bool isWithinReach(std::span<const Vec3> vertices) {
    return std::ranges::all_of(vertices, [](const Vec3& v) {
        return abs(v.x) <= limits::position && abs(v.y) <= limits::position && abs(v.z) <= limits::position;
    });
}

Mesh welded(const Mesh& mesh) {
    const std::vector<Index> twins = firstTwins(mesh.vertices);
    std::vector<Index> renumbered(mesh.vertices.size(), none), corners;
    Mesh result;
    for (std::size_t face = 0, next = 0; next < mesh.indices.size(); ++face) {
        corners.clear();
        for (const std::size_t end = next + (mesh.faceSizes.empty() ? 3 : mesh.faceSizes[face]); next < end; ++next)
            corners.push_back(twins[mesh.indices[next]]);
        corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
        if (corners.front() == corners.back()) corners.pop_back();
        if (corners.size() < 3) continue;

        for (const Index corner : corners) {
            if (renumbered[corner] == none) {
                renumbered[corner] = static_cast<Index>(result.vertices.size());
                result.vertices.push_back(mesh.vertices[corner] + Vec3{});  // -0 + 0 is 0
            }
            result.indices.push_back(renumbered[corner]);
        }
        result.faceSizes.push_back(static_cast<Index>(corners.size()));
    }
    if (result.indices.size() == 3 * result.faceSizes.size()) result.faceSizes = {};
    return result;
}

std::optional<Sheet> sheetOf(std::span<const Vec3> points) {
    if (points.empty()) return {};
    const auto farthest = [&](const auto& distance) {
        return toDouble(std::ranges::max(points, {}, [&](const Vec3& point) { return distance(toDouble(point)); }));
    };
    const Vec3d a = farthest([](const Vec3d& p) { return lengthSquared(p); });
    const Vec3d b = farthest([&](const Vec3d& p) { return lengthSquared(p - a); });
    const Vec3d c = farthest([&](const Vec3d& p) { return lengthSquared(cross(b - a, p - a)); });
    const Vec3d normal = normalized(cross(b - a, c - a), Vec3d{});
    const Vec3d d = farthest([&](const Vec3d& p) { return abs(dot(normal, p - a)); });

    // A world takes a hull to be flat below 4e-6 of its length, plus the rounding of floats that far from the origin.
    const double leastThickness = 8e-6 * length(b - a) + 2e-6 * length(a);
    if (normal == Vec3d{} || abs(dot(normal, d - a)) > leastThickness) return {};
    return Sheet{normal, leastThickness};
}

Result<Mesh> finishMesh(const Mesh& mesh, std::string_view file) {
    const std::size_t faces = mesh.faceSizes.empty() ? mesh.indices.size() / 3 : mesh.faceSizes.size();
    if (mesh.indices.size() - 2 * faces > limits::meshTriangles)
        return fileError(file, "more than the limit of 4,000,000 triangles", ErrorCode::LimitExceeded);
    Mesh result = welded(mesh);
    if (result.indices.empty()) return fileError(file, "no faces: a shape needs triangles or polygons with an area");
    return result;
}

}  // namespace hazumi::import
