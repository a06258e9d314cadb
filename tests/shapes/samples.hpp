// Meshes whose volumes are known in closed form, and slow, plain ways to examine geometry.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "dice.hpp"
#include "shapes/geometry.hpp"

namespace hazumi {

inline Geometry built(const Shape& shape, MeshUse use = MeshUse::Solid, Vec3 stretch = {1, 1, 1}) {
    const auto geometry = buildGeometry(shape, stretch, use);
    EXPECT_TRUE(geometry) << geometry.error().message();
    return geometry ? **geometry : Geometry{};
}

using Contour = std::vector<std::array<float, 2>>;

inline void addFace(Mesh& mesh, const std::vector<Index>& corners) {
    mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
    mesh.faceSizes.push_back(static_cast<Index>(corners.size()));
}

/// A counter-clockwise outline in x and y, from z = -1 to 1. Its ends are the last two faces.
inline Mesh extrusion(const Contour& outline) {
    Mesh mesh;
    for (const float z : {1.0f, -1.0f})
        for (const auto& [x, y] : outline) mesh.vertices.push_back({x, y, z});
    const auto n = static_cast<Index>(outline.size());
    std::vector<Index> front, back;
    for (Index k = 0; k < n; ++k) {
        addFace(mesh, {k, k + n, (k + 1) % n + n, (k + 1) % n});
        front.push_back(k);
        back.push_back(2 * n - 1 - k);
    }
    addFace(mesh, front);
    addFace(mesh, back);
    return mesh;
}

/// A closed outline of radii and heights, turned about y.
inline Mesh lathed(const Contour& outline, Index segments) {
    Mesh mesh;
    const auto n = static_cast<Index>(outline.size());
    for (Index s = 0; s < segments; ++s) {
        const auto angle = static_cast<float>(2 * pi * s / segments);
        const Index here = s * n, next = (s + 1) % segments * n;
        for (Index k = 0; k < n; ++k) {
            mesh.vertices.push_back({outline[k][0] * std::sin(angle), outline[k][1], outline[k][0] * std::cos(angle)});
            addFace(mesh, {here + k, next + k, next + (k + 1) % n, here + (k + 1) % n});
        }
    }
    return mesh;
}

inline Mesh cube() { return extrusion({{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}); }
inline Mesh ell() { return extrusion({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}); }
inline Mesh trough() {
    return extrusion(
        {{-1, 0}, {1, 0}, {1, 1.5f}, {0.7f, 1.5f}, {0.7f, 0.3f}, {-0.7f, 0.3f}, {-0.7f, 1.5f}, {-1, 1.5f}});
}

inline Mesh moved(Mesh mesh, const Transform& pose, float scale = 1) {
    for (Vec3& vertex : mesh.vertices) vertex = transform(pose, vertex * scale);
    return mesh;
}

inline Mesh together(Mesh a, const Mesh& b) {
    for (const Index index : b.indices) a.indices.push_back(index + static_cast<Index>(a.vertices.size()));
    a.vertices.insert(a.vertices.end(), b.vertices.begin(), b.vertices.end());
    a.faceSizes.insert(a.faceSizes.end(), b.faceSizes.begin(), b.faceSizes.end());
    return a;
}

inline Mesh insideOut(Mesh mesh) {
    std::reverse(mesh.indices.begin(), mesh.indices.end());
    std::reverse(mesh.faceSizes.begin(), mesh.faceSizes.end());
    return mesh;
}

/// m; over the face that the point is farthest in front of. Negative inside.
inline float heightOver(const ConvexHull& hull, Vec3 point) {
    float height = -infinity;
    for (const HullFace& face : hull.faces) height = max(height, dot(face.normal, point) - face.offset);
    return height;
}

inline float heightOver(const Geometry& geometry, Vec3 point) {
    float height = infinity;
    for (const Piece& piece : geometry.pieces) height = min(height, heightOver(*piece.hull, point));
    return height;
}

/// By the divergence theorem, from the stored planes and corners.
inline double volumeOf(const ConvexHull& hull) {
    double volume = 0;
    for (const HullFace& face : hull.faces) {
        const auto corner = [&](Index k) {
            return toDouble(hull.vertices[hull.corners[face.firstCorner + k]] - hull.center);
        };
        for (Index k = 2; k < face.cornerCount; ++k) volume += dot(corner(0), cross(corner(k - 1), corner(k))) / 6;
    }
    return volume;
}

/// All that collision takes for granted.
inline void expectSound(const ConvexHull& hull) {
    const float tolerance = 1e-4f * hull.outerRadius + 1e-6f * length(hull.center);
    ASSERT_EQ(hull.vertices.size() + hull.faces.size(), hull.edges.size() + 2);
    ASSERT_EQ(hull.corners.size(), 2 * hull.edges.size());
    EXPECT_GT(hull.innerRadius, 0);
    for (const Vec3& vertex : hull.vertices) ASSERT_LE(heightOver(hull, vertex), tolerance);
    for (const HullFace& face : hull.faces) ASSERT_NEAR(length(face.normal), 1, 1e-6);
    for (const HullEdge& edge : hull.edges) {
        ASSERT_NE(edge.leftFace, edge.rightFace);
        const HullFace &left = hull.faces[edge.leftFace], &right = hull.faces[edge.rightFace];
        const Vec3 tail = hull.vertices[edge.tail], head = hull.vertices[edge.head];
        ASSERT_NEAR(dot(left.normal, tail), left.offset, tolerance);
        ASSERT_NEAR(dot(right.normal, head), right.offset, tolerance);
        ASSERT_GE(dot(cross(left.normal, right.normal), head - tail), -tolerance);
    }
}

}  // namespace hazumi
