#include "shapes/convex_hull.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "hazumi/limits.hpp"
#include "math/aabb.hpp"
#include "shapes/moments.hpp"
#include "shapes/polyhedron.hpp"

namespace hazumi {
namespace {

void put(VectorBlock& block, std::size_t lane, const Vec3& v) {
    block.x[lane] = v.x;
    block.y[lane] = v.y;
    block.z[lane] = v.z;
}

template <class Block, class Item, class Fill>
std::vector<Block> inBlocks(const std::vector<Item>& items, const Fill& fill) {
    std::vector<Block> blocks((items.size() + 3) / 4);
    for (std::size_t i = 0; i < 4 * blocks.size(); ++i)
        fill(blocks[i / 4], i % 4, items[std::min(i, items.size() - 1)]);
    return blocks;
}

void addBlocks(ConvexHull& hull) {
    hull.vertexBlocks = inBlocks<VectorBlock>(hull.vertices, put);
    hull.faceBlocks = inBlocks<FaceBlock>(hull.faces, [](FaceBlock& block, std::size_t lane, const HullFace& face) {
        put(block.normal, lane, face.normal);
        block.offset[lane] = face.offset;
    });
    hull.edgeBlocks = inBlocks<EdgeBlock>(hull.edges, [&](EdgeBlock& block, std::size_t lane, const HullEdge& edge) {
        put(block.tail, lane, hull.vertices[edge.tail]);
        put(block.direction, lane, hull.vertices[edge.head] - hull.vertices[edge.tail]);
        put(block.leftNormal, lane, hull.faces[edge.leftFace].normal);
        put(block.rightNormal, lane, hull.faces[edge.rightFace].normal);
    });
}

// An edge is listed by the first face that runs along it, and the second finds it among those that leave its head.
void addEdges(ConvexHull& hull) {
    std::vector<Index> lastFrom(hull.vertices.size(), none), earlier(hull.corners.size());
    hull.edges.reserve(hull.corners.size() / 2);
    for (std::size_t f = 0; f < hull.faces.size(); ++f) {
        const std::span corners = std::span(hull.corners).subspan(hull.faces[f].firstCorner, hull.faces[f].cornerCount);
        const auto number = static_cast<std::uint16_t>(f);
        for (std::size_t k = 0; k < corners.size(); ++k) {
            const std::uint16_t tail = corners[k], head = corners[k + 1 < corners.size() ? k + 1 : 0];
            Index twin = lastFrom[head];
            while (twin != none && hull.edges[twin].head != tail) twin = earlier[twin];
            if (twin != none) {
                hull.edges[twin].rightFace = number;
            } else {
                earlier[hull.edges.size()] = lastFrom[tail];
                lastFrom[tail] = countOf(hull.edges);
                hull.edges.push_back({tail, head, number, number});
            }
        }
    }
}

OrientedBox boxAlong(const Mat3& axes, std::span<const Vec3> vertices) {
    Aabb range;
    for (const Vec3& vertex : vertices) range = merged(range, transposed(axes) * vertex);
    return {axes * range.center(), axes, range.halfSize()};
}

/// The smallest box nearly always lies flat on a face and along one of its edges. Those of the first edges are tried,
/// which belong to the largest faces.
void addBox(ConvexHull& hull) {
    constexpr std::size_t mostTries = 12;
    const auto volumeOf = [](const OrientedBox& box) { return box.halfSize.x * box.halfSize.y * box.halfSize.z; };
    hull.box = boxAlong(OrientedBox{}.axes, hull.vertices);
    for (const HullEdge& edge : std::span(hull.edges).first(std::min(hull.edges.size(), mostTries))) {
        const Vec3 up = hull.faces[edge.leftFace].normal;
        const Vec3 along =
            normalized(across(hull.vertices[edge.head] - hull.vertices[edge.tail], up), perpendicular(up));
        const OrientedBox box = boxAlong({along, up, cross(along, up)}, hull.vertices);
        if (volumeOf(box) < 0.9999f * volumeOf(hull.box)) hull.box = box;
    }
    const auto isCorner = [&](const Vec3& vertex) {
        const Vec3 inset = hull.box.halfSize - abs(transposed(hull.box.axes) * (vertex - hull.box.center));
        return maxComponent(inset) <= 1e-6f * hull.outerRadius;
    };
    hull.isBox = hull.vertices.size() == 8 && hull.faces.size() == 6 && std::ranges::all_of(hull.vertices, isCorner);
}

}  // namespace

ConvexHull toConvexHull(const Polyhedron& polyhedron) {
    ConvexHull hull;
    const Vec3d center = enclosedMoments(polyhedron.points, polyhedron.triangles()).center;
    hull.vertices.reserve(polyhedron.points.size());
    hull.faces.reserve(polyhedron.faces.size());
    hull.corners.reserve(2 * (polyhedron.points.size() + polyhedron.faces.size()));  // two for each edge, by Euler
    double inner = infinity, outer = 0;
    for (const Vec3d& point : polyhedron.points) {
        hull.vertices.push_back(toFloat(point));
        outer = max(outer, length(point - center));
    }
    for (const Polyhedron::Face& face : polyhedron.faces) {
        double offset = -infinity;
        for (const Index corner : face.corners) offset = max(offset, dot(face.normal, polyhedron.points[corner]));
        inner = min(inner, offset - dot(face.normal, center));
        hull.faces.push_back(
            {toFloat(face.normal), static_cast<float>(offset), countOf(hull.corners), countOf(face.corners)});
        for (const Index corner : face.corners) hull.corners.push_back(static_cast<std::uint16_t>(corner));
    }
    hull.center = toFloat(withoutNoise(center, outer));
    hull.innerRadius = static_cast<float>(max(inner, 0.0));
    hull.outerRadius = static_cast<float>(outer);
    addEdges(hull);
    addBlocks(hull);
    addBox(hull);
    return hull;
}

Result<ConvexHull> buildHull(std::span<const Vec3> points, std::uint32_t maxVertices) {
    Checks checks;
    for (const Vec3& point : points) checks.magnitude("vertices", point, limits::position);
    if (checks.failed()) return checks.error();
    constexpr std::uint32_t mostVertices = 16'384;  // so that 16 bits can number the faces
    std::optional<TriangleHull> hull = quickhull(mapped(points), std::min(maxVertices, mostVertices));
    if (!hull) return checks.require(false, "vertices", noHullComplaint).error();
    return toConvexHull(mergeFaces(std::move(*hull)));
}

}  // namespace hazumi
