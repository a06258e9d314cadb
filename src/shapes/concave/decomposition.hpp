// Cuts a concave solid into convex pieces.
#pragma once

#include "hazumi/result.hpp"
#include "hazumi/shape.hpp"
#include "shapes/moments.hpp"

namespace hazumi {

struct Decomposition {
    std::vector<Hull> pieces;  // among the mesh's vertices, so without its offset
    Moments moments;           // of the solid itself; no volume if the mesh is a sheet
};

/// The mesh must have passed its checks. `given` pieces are taken as they are. An error starts with the field's name.
Result<Decomposition> decomposeSolid(const Mesh& mesh, std::span<const Hull> given);

}  // namespace hazumi
