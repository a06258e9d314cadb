// From a node's collider or trigger to a part of a body.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "import/gltf/file.hpp"

namespace hazumi::import {

/// Exactly one of the three indices is set, unless there was an error.
struct Geometry {
    Json json{};
    Index shape = none, mesh = none, node = none;
    bool convexHull = false;
};

class Colliders {
public:
    explicit Colliders(GltfFile& file);

    [[nodiscard]] Geometry readGeometry(Json json) const;
    [[nodiscard]] Geometry readShapeIndex(Json json) const {
        return {.json = json, .shape = indexInto(json, shapes_.size(), "shapes")};
    }

    /// A plane with a size, which only its +y face stops things with.
    [[nodiscard]] bool isOneSidedSheet(const Geometry& geometry) const {
        return geometry.shape != none && oneSided_[geometry.shape];
    }

    /// The geometry as it stands at `node`, seen from the unscaled axes of `body`. None if it is switched off.
    std::optional<Part> place(const Geometry& geometry, Index node, Index body);

private:
    /// With `map` worked into its vertices.
    Shape meshShape(const Geometry& geometry, Index node, const Mat3d& map);
    Shape sharedMeshShape(const Geometry& geometry, Index node);
    Shape shearedShape(const Geometry& geometry, const Mat3d& map);

    GltfFile& file_;
    std::vector<Shape> shapes_;
    std::vector<bool> oneSided_;
    /// By mesh, node, and the flags that set the two apart.
    std::map<std::tuple<Index, Index, std::array<bool, 5>>, Shape> shared_;
};

}  // namespace hazumi::import
