// Triangles as users give them, and the steps that put them in order.
#pragma once

#include <functional>

#include "hazumi/shape.hpp"
#include "shapes/affine.hpp"
#include "shapes/grid_range.hpp"

namespace hazumi {

struct Soup {
    std::vector<Vec3d> points;
    std::vector<Triangle> triangles;
    std::vector<Index> faces;  // the user's face, for each triangle; never falling
};

/// The mesh must have passed its checks. Its faces, concave ones too, are cut into triangles.
Soup soupOf(const Mesh& mesh);
Soup soupOf(const HeightField& field);
/// Its triangles keep the numbers that they would have in the whole terrain with no holes, as their faces. Its points
/// are the corners of `cells`, row by row.
Soup soupOf(const Terrain& land, const GridRange& cells);

inline GridRange cellsOf(const auto& grid) { return {0, 0, grid.columns - 1, grid.rows - 1}; }

/// Keeps the fronts outside under a mirror.
void transform(Soup& soup, const Affine& map);

/// Joins points within `share` of the soup's size, or within rounding, and drops the points that no triangle uses.
void weld(Soup& soup, double share);

/// Drops triangles with two equal corners, copies of earlier faces, and the backs of a mesh that is two-sided all over.
/// Other faces that lie back to back stay, as they are where two solids touch.
void dropRepeats(Soup& soup);

/// Drops the triangles for which `unwanted(triangle's index)` holds.
void dropTriangles(Soup& soup, const std::function<bool(Index)>& unwanted);

/// One triangle's side of an edge. It runs from corner k to the next.
struct HalfEdge {
    Index triangle = 0, k = 0;
    Index tail = 0, head = 0;
};

/// How many more sides run the way of the first than against it. On a closed surface it is always 0.
inline int surplusOf(std::span<const HalfEdge> sides) {
    int surplus = 0;
    for (const HalfEdge& side : sides) surplus += side.tail == sides[0].tail ? 1 : -1;
    return surplus;
}

/// Calls `visit` once for each edge, with all the sides that meet there.
void forEachEdge(const Soup& soup, const std::function<void(std::span<const HalfEdge>)>& visit);

/// A patch is all that hangs together by edges of exactly two triangles. This winds each patch one way, that of the
/// greater part of its area. It returns each triangle's patch, which is named by its first triangle.
std::vector<Index> windAlike(Soup& soup);

}  // namespace hazumi
