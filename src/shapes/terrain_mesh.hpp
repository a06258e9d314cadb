// The triangles of a terrain, which can be made anew for only some of its cells.
#pragma once

#include "shapes/soup.hpp"
#include "shapes/triangle_mesh.hpp"

namespace hazumi {

/// Brings `mesh` up to date with a terrain whose heights, holes or materials have changed only in `cells`. An empty
/// mesh needs all of them. Each triangle's index is its face, and the result does not depend on the edits that led to
/// it.
void fitTerrain(TriangleMesh& mesh, const Terrain& land, const Affine& map, const GridRange& cells);

}  // namespace hazumi
