#include "import/gltf/colliders.hpp"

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

/// A world gives a flat hull a thickness in proportion to its size, which would lift things off a wide floor.
Shape withFlatThickness(const Shape& shape) {
    const Hull* hull = std::get_if<Hull>(&shape.kind());
    const std::optional<Sheet> sheet = hull != nullptr ? sheetOf(hull->vertices) : std::nullopt;
    if (!sheet) return shape;
    const Vec3d half = sheet->normal * (max(double{flatThickness}, sheet->leastThickness) / 2);
    Hull slab;
    for (const Vec3& vertex : hull->vertices)
        slab.vertices.insert(slab.vertices.end(), {toFloat(toDouble(vertex) - half), toFloat(toDouble(vertex) + half)});
    return slab;
}

}  // namespace

Colliders::Colliders(GltfFile& file) : file_(file) {
    const Json listed = Property(file.root.find("extensions").find(shapesExtension)).take("shapes");
    for (const Json shape : definitionsOf(listed ? listed : file.root.find("shapes")))
        shapes_.push_back(readImplicitShape(shape, listed ? ShapeDialect::Extension : ShapeDialect::Core));
}

Index Colliders::shapeIndex(Json json) const {
    const Index index = indexInto(json, shapes_.size(), "shapes");
    if (const Json type = index == none ? Json() : shapes_[index].unknownType)
        json.fail(
            "shapes[" + std::to_string(index) + "] is a " + format::quoted(type.string()) + ", which cannot be read",
            "the shapes are sphere, box, capsule, cylinder and plane");
    return index;
}

Geometry Colliders::readGeometry(Json json, Index node) const {
    Property keys(json);
    const Geometry geometry{.json = json,
                            .shape = shapeIndex(keys.take("shape")),
                            .mesh = file_.meshes.indexOf(keys.take("mesh")),
                            .node = file_.nodes.indexOf(keys.take("node")),
                            .convexHull = valueOr(keys.take("convexHull"), false)};
    if ((geometry.shape != none) + (geometry.mesh != none) + (geometry.node != none) != 1)
        json.fail(R"(geometry needs exactly one of "shape", "mesh" and "node")");
    return withInstances(geometry, node);
}

Geometry Colliders::readShapeIndex(Json json, Index node) const {
    return withInstances({.json = json, .shape = shapeIndex(json)}, node);
}

Geometry Colliders::withInstances(Geometry geometry, Index node) const {
    const Json holder = file_.nodes[node].json;
    if (!holder.find("extensions").find(instancingExtension)) return geometry;
    geometry.instanced =
        geometry.mesh != none && !geometry.convexHull && geometry.mesh == file_.meshes.indexOf(holder.find("mesh"));
    if (geometry.node == node && geometry.convexHull)
        geometry.json.warn("one hull wraps all the copies that EXT_mesh_gpu_instancing makes");
    if (geometry.node != node && !geometry.instanced)
        geometry.json.warn(
            "EXT_mesh_gpu_instancing copies only the node's own triangles, so this geometry stays single");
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
    // A scale stays beside the shape where it can, so that colliders share it. A shear has to be worked in.
    const std::optional<Vec3> scale = plainScale(stretch);
    if (const std::optional<Shape> shared = scale ? sharedShape(geometry, node) : std::nullopt) {
        const Axes flat = geometry.shape == none ? Axes{} : shapes_[geometry.shape].flat;
        part.shape = *shared;
        if (!std::holds_alternative<Plane>(shared->kind()))
            part.scale = {flat.x ? 1 : scale->x, flat.y ? 1 : scale->y, flat.z ? 1 : scale->z};
    } else {
        part.shape = withFlatThickness(geometry.shape == none ? meshShape(geometry, node, stretch)
                                                              : shearedShape(geometry, stretch * diagonal(here.signs)));
    }
    return part.shape == Shape() ? std::nullopt : std::optional(part);
}

Shape Colliders::meshShape(const Geometry& geometry, Index node, const Mat3d& map) {
    Mesh mesh;
    const Affine place{.linear = map};
    if (geometry.instanced) {
        file_.meshes.addNode(mesh, node, place);
    } else if (geometry.mesh != none) {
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

std::optional<Shape> Colliders::sharedShape(const Geometry& geometry, Index node) {
    if (geometry.shape != none) return shapes_[geometry.shape].shape;
    const Vec3d& signs = file_.nodes[node].signs;
    const std::array flags{signs.x < 0, signs.y < 0, signs.z < 0, geometry.convexHull, geometry.node == node};
    const auto [entry, isNew] = shared_.try_emplace({geometry.mesh, geometry.instanced ? node : geometry.node, flags});
    if (!isNew) return entry->second;
    const Shape shape = meshShape(geometry, node, diagonal(signs));
    const Hull* hull = std::get_if<Hull>(&shape.kind());
    if (hull == nullptr || !sheetOf(hull->vertices)) entry->second = shape;
    return entry->second;
}

Shape Colliders::shearedShape(const Geometry& geometry, const Mat3d& map) {
    const Shape& shape = shapes_[geometry.shape].shape;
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
