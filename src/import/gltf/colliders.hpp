// From a node's collider or trigger to a part of a body.
#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "import/gltf/definitions.hpp"
#include "import/gltf/file.hpp"

namespace hazumi::import {

/// Exactly one of the three indices is set, unless there was an error.
struct Geometry {
    Json json{};
    Index shape = none, mesh = none, node = none;
    bool convexHull = false;
    bool instanced = false;  // `mesh` is the node's own, and counts once for each of its instances
};

class Colliders {
public:
    explicit Colliders(GltfFile& file);

    /// Of a collider or trigger on `node`.
    [[nodiscard]] Geometry readGeometry(Json json, Index node) const;
    [[nodiscard]] Geometry readShapeIndex(Json json, Index node) const;

    /// A plane with a size, which only its +y face stops things with.
    [[nodiscard]] bool isOneSidedSheet(const Geometry& geometry) const {
        return geometry.shape != none && shapes_[geometry.shape].oneSided;
    }

    /// The geometry as it stands at `node`, seen from the unscaled axes of `body`. None if it is switched off.
    std::optional<Part> place(const Geometry& geometry, Index node, Index body);

private:
    [[nodiscard]] Index shapeIndex(Json json) const;
    [[nodiscard]] Geometry withInstances(Geometry geometry, Index node) const;
    /// With `map` worked into its vertices.
    Shape meshShape(const Geometry& geometry, Index node, const Mat3d& map);
    /// Without the node's scale. None for a flat hull, whose thickness must not be scaled.
    std::optional<Shape> sharedShape(const Geometry& geometry, Index node);
    Shape shearedShape(const Geometry& geometry, const Mat3d& map);

    GltfFile& file_;
    std::vector<ImplicitShape> shapes_;
    /// By mesh, node, and the flags that set the two apart.
    std::map<std::tuple<Index, Index, std::array<bool, 5>>, std::optional<Shape>> shared_;
};

}  // namespace hazumi::import
