// What every mesh reader does with its faces.
#pragma once

#include <span>
#include <string_view>

#include "hazumi/import.hpp"
#include "import/affine.hpp"

namespace hazumi::import {

/// Adds the triangles of `from`, moved by `place`. Those that it mirrors are turned over, to face outward still.
void appendTriangles(Mesh& to, const Mesh& from, const Affine& place);

/// False for coordinates that are not numbers too.
bool isWithinReach(std::span<const Vec3> vertices);

/// Joins vertices at equal positions, which files split for normals and texture coordinates, and drops the faces
/// that collapse and the vertices that no face uses.
Mesh welded(const Mesh& mesh);

/// The welded mesh, if it has faces and is within the limits.
Result<Mesh> finishMesh(const Mesh& mesh, std::string_view file);

Result<Mesh> readObj(std::string_view text, std::string_view file);
Result<Mesh> readStl(std::string_view bytes, std::string_view file);

}  // namespace hazumi::import
