#include "shapes/geometry.hpp"

#include <algorithm>
#include <map>

#include "base/checks.hpp"
#include "hazumi/limits.hpp"
#include "math/float_mode.hpp"
#include "shapes/concave/decomposition.hpp"
#include "shapes/placed_shapes.hpp"
#include "shapes/polyhedron.hpp"
#include "shapes/soup.hpp"
#include "shapes/terrain_mesh.hpp"

namespace hazumi {
namespace {

constexpr Index hullVertices = 256;       // that collide
constexpr Index weighedVertices = 16384;  // that count for the mass
constexpr float planeReach = 4e9f;        // m

bool alike(double a, double b) { return abs(a - b) <= 1e-6 * max(a, b); }

/// Whether the map leaves the shape a sphere, capsule or cylinder.
bool keepsRound(const Affine& map, const Round& round) {
    const Vec3d stretch = map.stretch();
    const Vec3d x = map.linear.x / stretch.x, y = map.linear.y / stretch.y, z = map.linear.z / stretch.z;
    const bool sheared = maxComponent(abs(Vec3d{dot(x, y), dot(y, z), dot(z, x)})) > 1e-6;
    return !sheared && alike(stretch.x, stretch.z) && (round.flatEnds || alike(stretch.x, stretch.y));
}

/// Where the map takes the plane y = 0 and its upper side. For shapes that are the same all round, a mirror is a turn.
Transform poseOf(const Affine& map) {
    const Vec3d x = directionOf(map.linear.x), y = map.normal({0, 1, 0});
    return {toFloat(map.shift), toRotation({toFloat(x), toFloat(y), toFloat(cross(x, y))})};
}

Aabb roundBounds(const Piece& piece) {
    const Vec3 axis = rotate(piece.pose.rotation, Vec3{0, 1, 0}), squares = scaled(axis, axis);
    const Vec3 disc{sqrt(squares.y + squares.z), sqrt(squares.x + squares.z), sqrt(squares.x + squares.y)};
    const Vec3 reach = piece.kind == PieceKind::Cylinder ? disc : splat(1.0f);
    const auto end = [&](float y, float radius) {
        const Vec3 center = piece.pose.position + axis * y;
        return Aabb{center - reach * radius, center + reach * radius};
    };
    return merged(end(-piece.halfHeight, piece.radius), end(piece.halfHeight, piece.topRadius));
}

/// Only a plane that faces along an axis leaves any of space out of its box.
Aabb planeBounds(const Transform& pose) {
    Aabb bounds{splat(-planeReach), splat(planeReach)};
    const Vec3 normal = rotate(pose.rotation, Vec3{0, 1, 0});
    for (int axis = 0; axis < 3; ++axis)
        if (component(normal, (axis + 1) % 3) == 0 && component(normal, (axis + 2) % 3) == 0)
            component(component(normal, axis) > 0 ? bounds.high : bounds.low, axis) = component(pose.position, axis);
    return bounds;
}

Outline<float> outlineOf(const Geometry& geometry) {
    if (geometry.pieces.empty()) return {};
    const Piece& piece = geometry.pieces[0];
    if (geometry.pieces.size() > 1 || piece.kind == PieceKind::Plane || piece.kind == PieceKind::Mesh) {
        // A plane's box is so long that its middle and its size round off where its surface lies.
        const Vec3 center = geometry.bounds.center(), half = geometry.bounds.halfSize();
        const bool holds = encloses({center - half, center + half}, geometry.bounds);
        return {{}, center, 0, holds ? half : half + (abs(center) + half) * 2.4e-7f, 0};
    }
    if (piece.hull) return {toRotation(piece.hull->box.axes), piece.hull->box.center, 0, piece.hull->box.halfSize, 0};
    Outline<float> round{piece.pose.rotation, piece.pose.position, 0, {0, piece.halfHeight, 0}, 0};
    (piece.kind == PieceKind::Cylinder ? round.discRadius : round.rounding) = max(piece.radius, piece.topRadius);
    return round;
}

struct Ball {
    Vec3 center;
    float radius = 0;
};

/// Of a convex piece.
Ball ballInside(const Piece& piece) {
    if (piece.kind == PieceKind::Hull) return {piece.hull->center, piece.hull->innerRadius};
    if (piece.radius == piece.topRadius)
        return {piece.pose.position,
                piece.kind == PieceKind::Cylinder ? min(piece.radius, piece.halfHeight) : piece.radius};
    const float wide = max(piece.radius, piece.topRadius), towardWide = piece.radius > piece.topRadius ? -1.0f : 1.0f;
    if (piece.kind == PieceKind::Capsule)
        return {transform(piece.pose, Vec3{0, towardWide * piece.halfHeight, 0}), wide};
    // The ball lies on the wide end and touches the slanted side, unless the other end stops it first.
    const float slope = abs(piece.radius - piece.topRadius) / (2 * piece.halfHeight);
    const float radius = min(wide / (slope + sqrt(1 + square(slope))), piece.halfHeight);
    return {transform(piece.pose, Vec3{0, towardWide * (piece.halfHeight - radius), 0}), radius};
}

float reachFrom(const Vec3& center, const Piece& piece) {
    if (piece.kind == PieceKind::Plane) return planeReach;
    if (piece.hull || piece.mesh) {
        float squared = 0;
        for (const Vec3& vertex : piece.hull ? piece.hull->vertices : piece.mesh->vertices)
            squared = max(squared, lengthSquared(vertex - center));
        return sqrt(squared);
    }
    const Vec3 local = untransform(piece.pose, center);
    const float offAxis = sqrt(square(local.x) + square(local.z));
    const auto end = [&](float y, float radius) {
        if (piece.kind == PieceKind::Cylinder) return sqrt(square(offAxis + radius) + square(y - local.y));
        return length(local - Vec3{0, y, 0}) + radius;
    };
    return max(end(-piece.halfHeight, piece.radius), end(piece.halfHeight, piece.topRadius));
}

MassDistribution distributionOf(const Moments& solid) {
    const PrincipalAxes principal = principalAxes(solid.covariance);
    const Vec3d v = max(principal.variances, splat(1e-15 * maxComponent(principal.variances)));  // above rounding
    Vec3d gyration{v.y + v.z, v.x + v.z, v.x + v.y};
    // Moments that differ by rounding alone would make a symmetric body wobble.
    if (alike(gyration.x, gyration.y)) gyration.y = gyration.x;
    if (alike(gyration.x, gyration.z)) gyration.z = gyration.x;
    if (alike(gyration.y, gyration.z)) gyration.z = gyration.y;
    const Mat3 axes{toFloat(principal.axes.x), toFloat(principal.axes.y), toFloat(principal.axes.z)};
    return {static_cast<float>(solid.volume), toFloat(withoutNoise(solid.center, sqrt(v.x + v.y + v.z))),
            toFloat(gyration), toRotation(axes)};
}

class GeometryBuilder {
public:
    explicit GeometryBuilder(MeshUse use) : use_(use) {}

    Result<> addPart(const PlacedShape& place) {
        geometry_.parts.push_back(place.traits);
        geometry_.hasSensorParts = geometry_.hasSensorParts || place.traits.sensor;
        geometry_.hasDryParts = geometry_.hasDryParts || place.traits.dry;
        geometry_.hasOwnFilters = geometry_.hasOwnFilters || place.traits.filter.has_value();
        const Result<Moments> added = std::visit([&](const auto& kind) { return this->add(kind, place); }, *place.kind);
        if (!added) return added.error();
        if (!place.traits.sensor) solid_ = combined(solid_, *added);
        if (geometry_.pieces.size() <= limits::parts) return {};
        return Error(ErrorCode::LimitExceeded,
                     "shape.parts: expected at most " + spell(limits::parts) + " convex pieces");
    }

    void addPart(std::shared_ptr<const TriangleMesh> mesh) {
        geometry_.parts.emplace_back();
        addSurface(std::move(mesh));
    }

    Geometry finish() {
        std::vector<Aabb> boxes;
        Aabb finite;
        for (const Piece& piece : geometry_.pieces) {
            boxes.push_back(piece.bounds);
            geometry_.bounds = merged(geometry_.bounds, piece.bounds);
            if (piece.kind != PieceKind::Plane) finite = merged(finite, piece.bounds);
        }
        if (boxes.size() > 1) geometry_.tree = BoxTree(boxes);

        // Without a solid, the box gives a body a centre to turn about.
        if (solid_.volume <= 0 && finite.low.x <= finite.high.x)
            solid_ = {0, toDouble(finite.center()), boxMoments(toDouble(finite.high - finite.low)).covariance};
        geometry_.mass = distributionOf(solid_);
        geometry_.outline = outlineOf(geometry_);
        measureRadii();
        return std::move(geometry_);
    }

private:
    void measureRadii() {
        float thinnest = infinity;
        geometry_.innerCenter = geometry_.mass.center;
        for (const Piece& piece : geometry_.pieces) {
            geometry_.outerRadius = max(geometry_.outerRadius, reachFrom(geometry_.mass.center, piece));
            if (piece.kind == PieceKind::Plane || piece.kind == PieceKind::Mesh) continue;
            const Ball ball = ballInside(piece);
            thinnest = min(thinnest, ball.radius);
            if (ball.radius <= geometry_.innerRadius) continue;
            geometry_.innerCenter = ball.center;
            geometry_.innerRadius = ball.radius;
        }
        geometry_.thinnest = min(thinnest, geometry_.innerRadius);
    }

    Piece& addPiece(PieceKind kind) {
        Piece& piece = geometry_.pieces.emplace_back();
        piece.kind = kind;
        piece.part = countOf(geometry_.parts) - 1;
        return piece;
    }

    void addPolyhedron(const Polyhedron& polyhedron) {
        Piece& piece = addPiece(PieceKind::Hull);
        piece.hull = std::make_shared<const ConvexHull>(toConvexHull(polyhedron));
        for (const Vec3& vertex : piece.hull->vertices) piece.bounds = merged(piece.bounds, vertex);
    }

    void addSurface(TriangleMesh mesh) { addSurface(std::make_shared<TriangleMesh>(std::move(mesh))); }

    void addSurface(std::shared_ptr<const TriangleMesh> mesh) {
        Piece& piece = addPiece(PieceKind::Mesh);
        piece.bounds = mesh->tree.bounds();
        piece.mesh = std::move(mesh);
    }

    // Only a dynamic body needs flat points to have a volume. A floor that had one would lift things off its plane.
    bool addSheet(const TriangleHull& plate, const PlacedShape& place) {
        if (plate.flatSide == Vec3d{}) return false;
        Soup soup;
        for (const Vec3d& point : plate.points) soup.points.push_back(point - plate.flatSide);
        for (std::size_t i = 0; i < plate.triangles.size(); ++i)
            if (dot(plate.normals[i], directionOf(plate.flatSide)) > 0.999)
                soup.triangles.push_back(plate.triangles[i]);
        soup.faces.resize(soup.triangles.size());
        weld(soup, 0);
        transform(soup, place.map);
        TriangleMesh sheet = buildTriangleMesh(std::move(soup));
        if (sheet.triangles.empty()) return false;
        addSurface(std::move(sheet));
        return true;
    }

    // Each of these adds the pieces of one kind of shape, and returns its moments in the body.

    static Result<Moments> add(std::monostate /*nothing*/, const PlacedShape& /*place*/) { return Moments{}; }
    static Result<Moments> add(const Compound& /*unfolded*/, const PlacedShape& /*place*/) { return Moments{}; }

    Result<Moments> add(const Box& box, const PlacedShape& place) {
        addPolyhedron(transformed(boxPolyhedron(toDouble(box.size)), place.map));
        return transformed(boxMoments(toDouble(box.size)), place.map);
    }

    Result<Moments> add(const Prism& prism, const PlacedShape& place) {
        addPolyhedron(transformed(prismPolyhedron(prism.sides, prism.radius, prism.height), place.map));
        return transformed(prismMoments(prism.sides, prism.radius, prism.height), place.map);
    }

    template <RoundKind Kind>
    Result<Moments> add(const Kind& kind, const PlacedShape& place) {
        const Round round = roundOf(kind);
        if (keepsRound(place.map, round)) {
            const Vec3d stretch = place.map.stretch();
            Piece& piece = addPiece(round.flatEnds ? PieceKind::Cylinder : PieceKind::Capsule);
            if (round.isSphere()) piece.kind = PieceKind::Sphere;
            if (!round.isSphere()) piece.pose = poseOf(place.map);
            piece.pose.position = toFloat(place.map({0, round.middle, 0}));
            piece.radius = static_cast<float>(round.radius * stretch.x);
            piece.topRadius = static_cast<float>(round.topRadius * stretch.x);
            piece.halfHeight = static_cast<float>(round.height / 2 * stretch.y);
            piece.bounds = roundBounds(piece);
        } else {
            std::vector<Vec3d> points;
            for (const RoundPoint& point : ringsOf(round, round.flatEnds ? 32 : 20, 6))
                points.push_back(point.position);
            std::optional<TriangleHull> hull = quickhull(points, hullVertices);
            if (!hull) return place.error(".radius: too thin for its length to be stretched unevenly");
            const double ratio = momentsOf(round).volume / enclosedMoments(hull->points, hull->triangles).volume;
            addPolyhedron(transformed(mergeFaces(std::move(*hull)), place.map));
            geometry_.pieces.back().volumeRatio = static_cast<float>(ratio);
        }
        return transformed(momentsOf(round), place.map);
    }

    Result<Moments> add(const Hull& shape, const PlacedShape& place) {
        const std::vector<Vec3d> points = mapped(shape.vertices);
        std::optional<TriangleHull> hull = quickhull(points, hullVertices);
        if (!hull) return place.error(std::string(".vertices: ") + noHullComplaint);
        if (use_ == MeshUse::Surface && addSheet(*hull, place)) return Moments{};
        std::optional<TriangleHull> finer;
        if (hull->points.size() >= hullVertices) finer = quickhull(points, weighedVertices);
        const TriangleHull& weighed = finer ? *finer : *hull;
        const Moments moments = enclosedMoments(weighed.points, weighed.triangles);
        const double ratio = finer ? moments.volume / enclosedMoments(hull->points, hull->triangles).volume : 1;
        addPolyhedron(transformed(mergeFaces(std::move(*hull)), place.map));
        geometry_.pieces.back().volumeRatio = static_cast<float>(ratio);
        return transformed(moments, place.map);
    }

    Result<Moments> add(const Plane& /*plane*/, const PlacedShape& place) {
        if (use_ == MeshUse::Solid) return place.error(": a plane can only be on a fixed or kinematic body");
        Piece& piece = addPiece(PieceKind::Plane);
        piece.pose = poseOf(place.map);
        piece.bounds = planeBounds(piece.pose);
        return Moments{};
    }

    Result<Moments> add(const HeightField& field, const PlacedShape& place) {
        if (use_ == MeshUse::Solid) return place.error(": a height field can only be on a fixed or kinematic body");
        Soup soup = soupOf(field);
        transform(soup, place.map);
        TriangleMesh mesh = buildTriangleMesh(std::move(soup));
        if (mesh.triangles.empty()) return place.error(".spacing: too fine for its heights and its offset");
        addSurface(std::move(mesh));
        return Moments{};
    }

    Result<Moments> add(const Terrain& land, const PlacedShape& place) {
        if (use_ == MeshUse::Solid) return place.error(": a terrain can only be on a fixed or kinematic body");
        TriangleMesh mesh;
        fitTerrain(mesh, land, place.map, cellsOf(land));
        if (mesh.tree.bounds().low.x == infinity)
            return place.error(land.holes.empty() ? ".spacing: too fine for its heights and its offset"
                                                  : ".holes: expected at least one cell to be left");
        addSurface(std::move(mesh));
        return Moments{};
    }

    Result<Moments> add(const Mesh& shape, const PlacedShape& place) {
        if (use_ == MeshUse::Solid) return addSolid(shape, place);
        Soup soup = soupOf(shape);
        weld(soup, 0);
        dropRepeats(soup);
        windAlike(soup);
        transform(soup, place.map);
        bool watertight = true;
        forEachEdge(soup, [&](std::span<const HalfEdge> sides) { watertight = watertight && surplusOf(sides) == 0; });
        Moments moments = watertight ? enclosedMoments(soup.points, soup.triangles) : Moments{};

        TriangleMesh mesh = buildTriangleMesh(std::move(soup));
        if (mesh.triangles.empty()) return place.error(".indices: expected at least one face that has an area");
        mesh.closed = moments.volume > 0;  // one that faces inward is a room
        mesh.materials = shape.materials;
        mesh.faceMaterials = shape.faceMaterials;
        if (shape.materials.size() == 1) mesh.faceMaterials.resize(mesh.triangles.back().face + 1);
        addSurface(std::move(mesh));
        moments.volume = abs(moments.volume);
        return moments;
    }

    Result<Moments> addSolid(const Mesh& shape, const PlacedShape& place) {
        if (!decomposed_.contains(&shape)) {
            Result<Decomposition> made = decomposeSolid(shape, shape.pieces);
            if (!made) return place.error(std::string(".") + made.error().message(), made.error().code());
            decomposed_[&shape] = std::move(*made);
        }
        const Decomposition& decomposition = decomposed_[&shape];
        Moments ofPieces;
        for (const Hull& piece : decomposition.pieces) {
            PlacedShape inner = place;
            inner.map.shift = place.map(toDouble(piece.offset));
            inner.name += ".pieces";
            const Result<Moments> added = add(piece, inner);
            if (!added) return added.error();
            ofPieces = combined(ofPieces, *added);
        }
        return decomposition.moments.volume > 0 ? transformed(decomposition.moments, place.map) : ofPieces;
    }

    MeshUse use_;
    Geometry geometry_;
    Moments solid_;
    std::map<const Mesh*, Decomposition> decomposed_;  // parts often share a mesh
};

}  // namespace

Result<std::shared_ptr<const Geometry>> buildGeometry(const Shape& shape, Vec3 stretch, MeshUse use) {
    const StrictFloats strict;
    const Result<std::vector<PlacedShape>> places = unfold(shape, stretch);
    if (!places) return places.error();
    GeometryBuilder builder(use);
    for (const PlacedShape& place : *places)
        if (const Result<> added = builder.addPart(place); !added) return added.error();
    return std::make_shared<const Geometry>(builder.finish());
}

std::shared_ptr<const Geometry> patchGeometry(const Geometry& old, const Terrain& land, const Affine& map,
                                              const GridRange& cells, bool inPlace) {
    const std::shared_ptr<const TriangleMesh>& before = old.pieces[0].mesh;
    const auto mesh = inPlace ? std::const_pointer_cast<TriangleMesh>(before) : std::make_shared<TriangleMesh>(*before);
    fitTerrain(*mesh, land, map, cells);
    GeometryBuilder builder(MeshUse::Surface);
    builder.addPart(mesh);
    return std::make_shared<const Geometry>(builder.finish());
}

}  // namespace hazumi
