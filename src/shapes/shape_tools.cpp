#include "hazumi/shape_tools.hpp"

#include "math/float_mode.hpp"
#include "shapes/concave/decomposition.hpp"
#include "shapes/placed_shapes.hpp"
#include "shapes/polyhedron.hpp"
#include "shapes/soup.hpp"

namespace hazumi {
namespace {

/// Draws one placed shape onto the end of a surface.
class Drawer {
public:
    Drawer(Surface& surface, const PlacedShape& place) : surface_(surface), place_(place) {}

    static Result<> draw(std::monostate /*nothing*/) { return {}; }
    static Result<> draw(const Compound& /*unfolded*/) { return {}; }
    Result<> draw(const Box& box) { return draw(boxPolyhedron(toDouble(box.size))); }
    Result<> draw(const Prism& prism) { return draw(prismPolyhedron(prism.sides, prism.radius, prism.height)); }

    Result<> draw(const Hull& shape) {
        std::optional<TriangleHull> hull = quickhull(mapped(shape.vertices), 2048);
        if (!hull) return place_.error(std::string(".vertices: ") + noHullComplaint);
        return draw(mergeFaces(std::move(*hull)));
    }

    Result<> draw(const Plane& /*plane*/) {
        const double x = 500 / place_.map.stretch().x, z = 500 / place_.map.stretch().z;
        return draw(Polyhedron{{{x, 0, z}, {x, 0, -z}, {-x, 0, -z}, {-x, 0, z}}, {{{0, 1, 2, 3}, {0, 1, 0}}}});
    }

    template <RoundKind Kind>
    Result<> draw(const Kind& kind) {
        constexpr Index segments = 32;
        const std::vector<RoundPoint> points = ringsOf(roundOf(kind), segments, 8);
        const Index first = countOf(surface_.vertices);
        for (const RoundPoint& point : points) addVertex(point.position, point.normal);
        const auto addIfWide = [&](Index a, Index b, Index c) {
            const Vec3d &p = points[a].position, &q = points[b].position, &r = points[c].position;
            if (p != q && q != r && r != p) addTriangle(first + a, first + b, first + c);
        };
        for (Index here = 0; here + segments < points.size(); ++here) {
            const Index next = here - here % segments + (here + 1) % segments;
            addIfWide(here, next, next + segments);
            addIfWide(here, next + segments, here + segments);
        }
        return {};
    }

    Result<> draw(const Mesh& mesh) {
        Soup soup = soupOf(mesh);
        weld(soup, 0);
        windAlike(soup);
        for (const Triangle& triangle : soup.triangles)
            if (const Vec3d area = areaVector(soup.points, triangle); lengthSquared(area) > 0)
                addFace(soup.points, triangle, directionOf(area));
        return {};
    }

    Result<> draw(const HeightField& field) { return drawSmooth(soupOf(field)); }
    Result<> draw(const Terrain& land) { return drawSmooth(soupOf(land, cellsOf(land))); }

private:
    Result<> drawSmooth(const Soup& soup) {
        std::vector<Vec3d> normals(soup.points.size());
        const Index first = countOf(surface_.vertices);
        for (const Triangle& triangle : soup.triangles) {
            for (const Index corner : triangle) normals[corner] += areaVector(soup.points, triangle);
            addTriangle(first + triangle[0], first + triangle[1], first + triangle[2]);
        }
        for (std::size_t i = 0; i < normals.size(); ++i) addVertex(soup.points[i], directionOf(normals[i]));
        return {};
    }

    Result<> draw(const Polyhedron& polyhedron) {
        for (const Polyhedron::Face& face : polyhedron.faces) addFace(polyhedron.points, face.corners, face.normal);
        return {};
    }

    void addFace(std::span<const Vec3d> points, std::span<const Index> corners, const Vec3d& normal) {
        const Index first = countOf(surface_.vertices);
        for (const Index corner : corners) addVertex(points[corner], normal);
        for (Index k = 2; k < corners.size(); ++k) addTriangle(first, first + k - 1, first + k);
    }

    void addVertex(const Vec3d& position, const Vec3d& normal) {
        surface_.vertices.push_back(toFloat(place_.map(position)));
        surface_.normals.push_back(toFloat(place_.map.normal(normal)));
    }

    void addTriangle(Index a, Index b, Index c) {
        if (place_.map.mirrors()) std::swap(b, c);
        surface_.indices.insert(surface_.indices.end(), {a, b, c});
    }

    Surface& surface_;
    const PlacedShape& place_;
};

}  // namespace

Result<std::vector<Hull>> decompose(const Mesh& mesh) {
    const StrictFloats strict;
    const Shape shape = mesh;
    if (const auto places = unfold(shape, {1, 1, 1}); !places) return places.error();
    Result<Decomposition> made = decomposeSolid(mesh, {});
    if (!made) return Error(made.error().code(), std::string("shape.") + made.error().message());
    return std::move(made->pieces);
}

Result<Surface> triangulate(const Shape& shape) {
    const StrictFloats strict;
    const Result<std::vector<PlacedShape>> places = unfold(shape, {1, 1, 1});
    if (!places) return places.error();
    Surface surface;
    for (const PlacedShape& place : *places) {
        const Result<> drawn =
            std::visit([&](const auto& kind) { return Drawer(surface, place).draw(kind); }, *place.kind);
        if (!drawn) return drawn.error();
    }
    return surface;
}

}  // namespace hazumi
