// Convex polyhedra in doubles, on their way to becoming a ConvexHull.
#pragma once

#include "shapes/convex_hull.hpp"
#include "shapes/quickhull.hpp"

namespace hazumi {

struct Polyhedron {
    struct Face {
        std::vector<Index> corners;  // counter-clockwise from outside
        Vec3d normal;
    };

    std::vector<Vec3d> points;
    std::vector<Face> faces;

    /// Each face as a fan.
    [[nodiscard]] std::vector<Triangle> triangles() const;
};

Polyhedron boxPolyhedron(const Vec3d& size);
Polyhedron prismPolyhedron(int sides, double radius, double height);
Polyhedron transformed(Polyhedron polyhedron, const Affine& map);

/// The hull with its coplanar triangles merged, and without vertices in the middle of a face or an edge.
Polyhedron mergeFaces(TriangleHull hull);

ConvexHull toConvexHull(const Polyhedron& polyhedron);

/// What to say of points that have no hull.
inline constexpr const char* noHullComplaint = "expected at least 3 points that are not on one line";

}  // namespace hazumi
