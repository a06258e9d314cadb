// A surface of triangles that know their neighbours. With that, collision can tell a real edge from a seam, and a
// body sliding over a seam feels no bump.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/array.hpp"
#include "hazumi/material.hpp"
#include "shapes/box_tree.hpp"

namespace hazumi {

/// How the surface goes on past an edge, seen from the front. From behind, convex and concave trade places.
enum class EdgeKind : std::uint8_t {
    Boundary,  // it ends here; the edge may push in any direction away from the triangle
    Convex,    // it bends away; the edge may push in the directions between the two normals
    Flat,      // a seam, to within rounding; the edge never pushes
    Concave,   // it bends up; the edge never pushes
};

/// Edge k runs from corner k to corner (k + 1) % 3. No triangle is without area, but for a terrain's holes.
struct MeshTriangle {
    std::array<Index, 3> corners{};     // into the vertices, counter-clockwise from the front
    std::array<Index, 3> neighbours{};  // the triangle past each edge, wound the same way; `none` at a boundary
    std::array<Vec3, 3> points{};       // the corners again, so that a ray waits for memory once and not twice
    Vec3 normal;                        // to the front, of unit length
    Index face = 0;                     // the user's face that it was cut from
    std::array<EdgeKind, 3> edges{};
    std::uint8_t sharpCorners = 0;  // bit k: a convex or boundary edge, of any triangle, ends at corner k

    [[nodiscard]] Aabb bounds() const {
        return {min(min(points[0], points[1]), points[2]), max(max(points[0], points[1]), points[2])};
    }

    /// A terrain keeps a place for each face. No tree and no neighbour leads to an empty one.
    [[nodiscard]] bool isHole() const { return normal == Vec3{}; }

    /// Whether edge k can touch something in front of the triangle before a face does.
    [[nodiscard]] bool isSharp(std::size_t k) const { return edges[k] <= EdgeKind::Convex; }
};

struct TriangleMesh {
    std::vector<Vec3> vertices;  // welded
    std::vector<MeshTriangle> triangles;
    std::vector<Material> materials;
    std::vector<Index> faceMaterials;  // into `materials`, by face; empty if all have the body's
    bool closed = false;               // it has no boundary, and its fronts face out of the solid
    BoxTree tree;                      // over the triangles

    /// Null for the body's.
    [[nodiscard]] const Material* materialOf(Index triangle) const {
        return faceMaterials.empty() ? nullptr : &materials[faceMaterials[triangles[triangle].face]];
    }

    [[nodiscard]] std::array<Vec3, 3> cornersOf(Index triangle) const { return triangles[triangle].points; }
};

struct Soup;

/// Links and indexes triangles that are welded and wound alike. Materials and `closed` are left to the caller.
TriangleMesh buildTriangleMesh(Soup soup);
/// Likewise, without the tree.
TriangleMesh linkTriangles(Soup soup);

}  // namespace hazumi
