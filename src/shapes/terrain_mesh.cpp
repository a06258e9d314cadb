#include "shapes/terrain_mesh.hpp"

namespace hazumi {

// A changed cell changes the edges of the ring of cells around it, and through their ends the sharp corners of a second
// ring. To get those right, a third ring must be seen too.
void fitTerrain(TriangleMesh& mesh, const Terrain& land, const Affine& map, const GridRange& cells) {
    const GridRange whole = cellsOf(land), kept = cells.grown(2, whole), seen = cells.grown(3, whole);
    Soup soup = soupOf(land, seen);
    transform(soup, map);
    const TriangleMesh patch = linkTriangles(std::move(soup));
    const auto sampleOf = [&](Index point) {
        return (seen.row + point / (seen.columns() + 1)) * land.columns + seen.column + point % (seen.columns() + 1);
    };

    mesh.vertices.resize(land.heights.size());
    for (Index point = 0; point < patch.vertices.size(); ++point)
        mesh.vertices[sampleOf(point)] = patch.vertices[point];

    mesh.triangles.resize(2 * std::size_t{whole.count()});
    mesh.materials = land.materials;
    if (!land.materials.empty()) mesh.faceMaterials.resize(mesh.triangles.size());
    for (Index row = kept.row; row < kept.endRow; ++row) {
        const Index first = 2 * row * whole.columns();
        for (Index face = first + 2 * kept.column; face < first + 2 * kept.endColumn; ++face) {
            mesh.triangles[face] = {};
            if (!land.cellMaterials.empty()) mesh.faceMaterials[face] = land.cellMaterials[face / 2];
        }
    }
    for (MeshTriangle triangle : patch.triangles) {
        if (!kept.holds(triangle.face / 2 % whole.columns(), triangle.face / 2 / whole.columns())) continue;
        for (Index& corner : triangle.corners) corner = sampleOf(corner);
        for (Index& neighbour : triangle.neighbours)
            if (neighbour != none) neighbour = patch.triangles[neighbour].face;
        mesh.triangles[triangle.face] = triangle;
    }

    const auto byFaces = [](const GridRange& range) {
        return GridRange{2 * range.column, range.row, 2 * range.endColumn, range.endRow};
    };
    mesh.tree.fitGrid(byFaces(whole), byFaces(cells), [&](Index face) {
        return mesh.triangles[face].isHole() ? Aabb{} : mesh.triangles[face].bounds();
    });
}

}  // namespace hazumi
