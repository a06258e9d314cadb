#include "shapes/triangle_mesh.hpp"

#include "shapes/soup.hpp"

namespace hazumi {
namespace {

/// Rises with the angle by which the surface bends up past the edge, from -2 (folded back) over 0 (flat) to 2.
float bendAt(const TriangleMesh& mesh, const HalfEdge& side, const HalfEdge& twin) {
    const Vec3 along = normalized(mesh.vertices[side.head] - mesh.vertices[side.tail]);
    const Vec3 here = mesh.triangles[side.triangle].normal, there = mesh.triangles[twin.triangle].normal;
    const float sine = dot(cross(there, here), along);
    if (dot(here, there) >= 0) return sine;
    return sine > 1e-6f ? 2 - sine : -2 - sine;
}

/// Where more than two triangles meet, the neighbour is the first that is met by turning from the front.
void connect(TriangleMesh& mesh, std::span<const HalfEdge> sides) {
    constexpr float flat = 1e-4f;          // rad
    constexpr std::size_t mostSides = 16;  // a larger bundle is no surface, and its sides are left as boundaries
    if (sides.size() > mostSides) return;
    for (const HalfEdge& side : sides) {
        MeshTriangle& triangle = mesh.triangles[side.triangle];
        float most = -infinity;
        for (const HalfEdge& twin : sides) {
            if (twin.tail != side.head) continue;
            const float bend = bendAt(mesh, side, twin);
            if (bend <= most) continue;
            most = bend;
            triangle.neighbours[side.k] = twin.triangle;
            triangle.edges[side.k] =
                bend < -flat ? EdgeKind::Convex : (bend > flat ? EdgeKind::Concave : EdgeKind::Flat);
        }
    }
}

void markSharpCorners(TriangleMesh& mesh) {
    std::vector<bool> sharp(mesh.vertices.size());
    for (const MeshTriangle& triangle : mesh.triangles)
        for (std::size_t k = 0; k < 3; ++k)
            if (triangle.isSharp(k)) sharp[triangle.corners[k]] = sharp[triangle.corners[(k + 1) % 3]] = true;
    for (MeshTriangle& triangle : mesh.triangles)
        for (std::size_t k = 0; k < 3; ++k)
            if (sharp[triangle.corners[k]]) triangle.sharpCorners |= static_cast<std::uint8_t>(1U << k);
}

}  // namespace

TriangleMesh linkTriangles(Soup soup) {
    TriangleMesh mesh;
    mesh.vertices.reserve(soup.points.size());
    for (const Vec3d& point : soup.points) mesh.vertices.push_back(toFloat(point));
    soup.points = mapped(mesh.vertices);  // normals must fit the corners as they are stored
    dropTriangles(soup, [&](Index t) {
        const Triangle& corners = soup.triangles[t];
        const Vec3d u = soup.points[corners[1]] - soup.points[corners[0]];
        const Vec3d v = soup.points[corners[2]] - soup.points[corners[0]];
        return length(cross(u, v)) <= 1e-7 * max(lengthSquared(u), lengthSquared(v)) + 1e-18;
    });

    mesh.triangles.reserve(soup.triangles.size());
    for (Index t = 0; t < soup.triangles.size(); ++t) {
        const Vec3 normal = toFloat(behind(soup.points, soup.triangles[t]).normal);
        const Triangle& corners = soup.triangles[t];
        const Vec3 a = mesh.vertices[corners[0]], b = mesh.vertices[corners[1]], c = mesh.vertices[corners[2]];
        mesh.triangles.push_back({corners, {none, none, none}, {a, b, c}, normal, soup.faces[t]});
    }
    forEachEdge(soup, [&](std::span<const HalfEdge> sides) { connect(mesh, sides); });
    markSharpCorners(mesh);
    return mesh;
}

TriangleMesh buildTriangleMesh(Soup soup) {
    TriangleMesh mesh = linkTriangles(std::move(soup));
    std::vector<Aabb> boxes;
    boxes.reserve(mesh.triangles.size());
    for (const MeshTriangle& triangle : mesh.triangles) boxes.push_back(triangle.bounds());
    mesh.tree = BoxTree(boxes);
    return mesh;
}

}  // namespace hazumi
