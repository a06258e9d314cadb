#include "import/gltf/colliders.hpp"

#include "import/gltf/definitions.hpp"
#include "import/mesh_tools.hpp"

namespace hazumi::import {
namespace {

/// The factors of a map that only scales along the axes, without their signs. None if it shears or flattens.
std::optional<Vec3> plainScale(const Mat3d& map) {
    Vec3d scale = abs(Vec3d{map.x.x, map.y.y, map.z.z});
    const Vec3d shear{abs(map.x.y) + abs(map.x.z), abs(map.y.x) + abs(map.y.z), abs(map.z.x) + abs(map.z.y)};
    const Vec3d noise = scale * 1e-4 + splat(maxComponent(scale) * 1e-6);  // of rotations that were stored as floats
    if (minComponent(scale) < 1e-9 || maxComponent(shear - noise) > 0) return {};

    // Exporters write 0.99999994 for 1, which must not make a sphere an ellipsoid.
    const auto nearlyEqual = [](double a, double b) { return abs(a - b) < 1e-5 * a; };
    if (nearlyEqual(scale.x, scale.y)) scale.y = scale.x;
    if (nearlyEqual(scale.x, scale.z)) scale.z = scale.x;
    return toFloat(scale);
}

}  // namespace

Colliders::Colliders(GltfFile& file) : file_(file) {
    Property keys(file.root.find("extensions").find(shapesExtension));
    for (const Json shape : definitionsOf(keys.take("shapes"))) {
        const bool sheet = std::holds_alternative<Mesh>(shapes_.emplace_back(readImplicitShape(shape)).kind());
        oneSided_.push_back(sheet && !valueOr(shape.find("plane").find("doubleSided"), false));
    }
}

Geometry Colliders::readGeometry(Json json) const {
    Property keys(json);
    const Geometry geometry{.json = json,
                            .shape = indexInto(keys.take("shape"), shapes_.size(), "shapes"),
                            .mesh = file_.meshes.indexOf(keys.take("mesh")),
                            .node = file_.nodes.indexOf(keys.take("node")),
                            .convexHull = valueOr(keys.take("convexHull"), false)};
    if ((geometry.shape != none) + (geometry.mesh != none) + (geometry.node != none) != 1)
        json.fail(R"(geometry needs exactly one of "shape", "mesh" and "node")");
    return geometry;
}

std::optional<Part> Colliders::place(const Geometry& geometry, Index node, Index body) {
    const Node &here = file_.nodes[node], &owner = file_.nodes[body];
    const Mat3d stretch = here.rigidFromWorld().linear * here.world.linear;
    const bool switchedOff = stretch.x == Vec3d{} && stretch.y == Vec3d{} && stretch.z == Vec3d{};
    if (switchedOff || geometry.json.failed()) return {};

    Part part;
    if (node != body) {
        part.position = toFloat(unrotate(owner.rotation, here.world.shift - owner.world.shift));
        part.rotation = narrowed(inverse(owner.rotation) * here.rotation);
    }
    // A scale stays beside the shape, so that colliders share it. Only a shear has to be worked in.
    const std::optional<Vec3> scale = plainScale(stretch);
    if (geometry.shape == none) {
        part.shape = scale ? sharedMeshShape(geometry, node) : meshShape(geometry, node, stretch);
    } else {
        part.shape = scale ? shapes_[geometry.shape] : shearedShape(geometry, stretch * diagonal(here.signs));
    }
    if (scale && !std::holds_alternative<Plane>(part.shape.kind())) part.scale = *scale;
    return part.shape == Shape() ? std::nullopt : std::optional(part);
}

Shape Colliders::meshShape(const Geometry& geometry, Index node, const Mat3d& map) {
    Mesh mesh;
    const Affine place{.linear = map};
    if (geometry.mesh != none) {
        file_.meshes.addMesh(mesh, geometry.mesh, place);
    } else {
        file_.meshes.addSubtree(mesh, geometry.node,
                                geometry.node == node ? place : place * file_.nodes[geometry.node].local);
    }
    if (geometry.json.failed()) return {};

    Mesh joined = welded(mesh);
    if (geometry.convexHull && !mesh.vertices.empty())  // a cloud of points has a hull too
        return Hull{.vertices = std::move(joined.indices.empty() ? mesh.vertices : joined.vertices)};
    if (joined.indices.empty()) {
        geometry.json.fail("the geometry has no triangles");
        return {};
    }
    return joined;
}

Shape Colliders::sharedMeshShape(const Geometry& geometry, Index node) {
    const Vec3d& signs = file_.nodes[node].signs;
    const std::array flags{signs.x < 0, signs.y < 0, signs.z < 0, geometry.convexHull, geometry.node == node};
    const auto [entry, isNew] = shared_.try_emplace({geometry.mesh, geometry.node, flags});
    if (isNew) entry->second = meshShape(geometry, node, diagonal(signs));
    return entry->second;
}

Shape Colliders::shearedShape(const Geometry& geometry, const Mat3d& map) {
    const Shape& shape = shapes_[geometry.shape];
    Result<Surface> surface = triangulate(shape);
    if (!surface) geometry.json.fail(surface.error().message(), "", surface.error().code());
    if (!surface || surface->indices.empty()) return {};
    file_.budget.spend(geometry.json, 3.0 * static_cast<double>(surface->vertices.size()));

    Mesh mesh;
    appendTriangles(mesh, {.vertices = surface->vertices, .indices = surface->indices}, {.linear = map});
    mesh = welded(mesh);
    if (std::holds_alternative<Plane>(shape.kind()) || std::holds_alternative<Mesh>(shape.kind())) return mesh;
    return Hull{.vertices = std::move(mesh.vertices)};
}

}  // namespace hazumi::import
