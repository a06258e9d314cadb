// What every mesh reader does with its faces.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "hazumi/import.hpp"
#include "import/affine.hpp"
#include "import/files.hpp"

namespace hazumi::import {

/// Adds the triangles of `from`, moved by `place`. Those that it mirrors are turned over, to face outward still.
void appendTriangles(Mesh& to, const Mesh& from, const Affine& place);

/// False for coordinates that are not numbers too.
bool isWithinReach(std::span<const Vec3> vertices);

/// Joins vertices at equal positions, which files split for normals and texture coordinates, and drops the faces
/// that collapse and the vertices that no face uses.
Mesh welded(const Mesh& mesh);

/// The plane that some points lie in.
struct Sheet {
    Vec3d normal{};
    double leastThickness = 0;  // m; a thinner slab round them would be lost in the rounding of its coordinates
};

/// None unless the points are flat to within rounding, and span a plane.
std::optional<Sheet> sheetOf(std::span<const Vec3> points);

/// The welded mesh, if it has faces and is within the limits.
Result<Mesh> finishMesh(const Mesh& mesh, std::string_view file);

Result<Mesh> readObj(std::string_view text, std::string_view file, Warnings& warnings);
Result<Mesh> readStl(std::string_view bytes, std::string_view file, Warnings& warnings);

}  // namespace hazumi::import
