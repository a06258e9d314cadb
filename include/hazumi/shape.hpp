// Shapes. Lengths are in m, before the body's scale. `offset` is the shape's position in its body.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

#include "hazumi/material.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

struct Sphere {
    float radius = 1;
    Vec3 offset{};
    bool operator==(const Sphere&) const = default;
};

struct Box {
    Vec3 size{1, 1, 1};  ///< full edge lengths
    Vec3 offset{};
    bool operator==(const Box&) const = default;
};

/// The hull of two spheres on the y axis.
struct Capsule {
    float radius = 1;
    float height = 1;                  ///< between the spheres' centres
    std::optional<float> topRadius{};  ///< of the sphere at +y; by default `radius`
    Vec3 offset{};
    bool operator==(const Capsule&) const = default;
};

/// A true cylinder along y, which may taper. One of its radii may be 0.
struct Cylinder {
    float radius = 1;
    float height = 1;
    std::optional<float> topRadius{};  ///< at +y; by default `radius`
    Vec3 offset{};
    bool operator==(const Cylinder&) const = default;
};

/// Its tip is at +y, and its origin at half its height.
struct Cone {
    float radius = 1;
    float height = 1;
    Vec3 offset{};
    bool operator==(const Cone&) const = default;
};

/// Along y. Corner k is at the angle a = 2 pi k / sides, at (radius sin a, +-height / 2, radius cos a).
struct Prism {
    int sides = 6;
    float radius = 1;
    float height = 1;
    Vec3 offset{};
    bool operator==(const Prism&) const = default;
};

/// The convex hull of some points. Duplicate, coplanar and inner ones do no harm.
struct Hull {
    std::vector<Vec3> vertices{};
    Vec3 offset{};
    bool operator==(const Hull&) const = default;
};

/// A free shape, concave or not. A dynamic body takes it as a solid and cuts it into convex pieces; a fixed or
/// kinematic body collides with the faces themselves.
struct Mesh {
    std::vector<Vec3> vertices{};
    std::vector<std::uint32_t> indices{};        ///< the corners of each face in turn, counter-clockwise from outside
    std::vector<std::uint32_t> faceSizes{};      ///< corners of each face; empty if all are triangles
    std::vector<Material> materials{};           ///< empty: the body's
    std::vector<std::uint32_t> faceMaterials{};  ///< an index into `materials` for each face; not for dynamic bodies
    float tolerance = 0.02f;     ///< how far the pieces may stand out of the solid, as a share of its size
    std::vector<Hull> pieces{};  ///< the result of `decompose`, to spare a game the work; empty: computed
    Vec3 offset{};
    bool operator==(const Mesh&) const = default;
};

/// The endless ground under y = 0. Not for dynamic bodies.
struct Plane {
    Vec3 offset{};
    bool operator==(const Plane&) const = default;
};

/// A grid of heights, centred on the origin in x and z. Not for dynamic bodies.
struct HeightField {
    std::uint32_t columns = 0;     ///< samples along x
    std::uint32_t rows = 0;        ///< samples along z
    std::vector<float> heights{};  ///< row by row
    float spacing = 1;             ///< between samples
    Vec3 offset{};
    bool operator==(const HeightField&) const = default;
};

/// A height field whose cells have materials, or are holes. Cells are numbered row by row, `columns - 1` to a row.
struct Terrain {
    std::uint32_t columns = 0;                   ///< samples along x
    std::uint32_t rows = 0;                      ///< samples along z
    std::vector<float> heights{};                ///< row by row
    float spacing = 1;                           ///< between samples
    std::vector<Material> materials{};           ///< empty: the body's
    std::vector<std::uint32_t> cellMaterials{};  ///< an index into `materials` for each cell; empty: all have the first
    std::vector<std::uint32_t> holes{};          ///< the cells that are left out
    Vec3 offset{};
    bool operator==(const Terrain&) const = default;
};

/// A change to some of a height field or a terrain.
struct TerrainEdit {
    std::uint32_t column = 0, row = 0;     ///< the first sample of a rectangle
    std::uint32_t columns = 1;             ///< its width in samples
    std::vector<float> heights{};          ///< its new heights, row by row
    std::vector<std::uint32_t> holes{};    ///< cells to take out
    std::vector<std::uint32_t> filled{};   ///< cells to put back
    std::vector<std::uint32_t> painted{};  ///< cells to give `material`
    Material material{};
};

struct Part;

/// Several shapes as one. Hits and events number its parts depth first, counting only those that are no compound.
struct Compound {
    std::vector<Part> parts;
    Vec3 offset{};
    bool operator==(const Compound& other) const;
};

/// Any of the shapes above, or none. It is immutable and cheap to copy; a world builds equal shapes once.
class Shape {
public:
    using Kind = std::variant<std::monostate, Sphere, Box, Capsule, Cylinder, Cone, Prism, Hull, Mesh, Plane,
                              HeightField, Compound, Terrain>;

    Shape() = default;
    explicit Shape(Kind kind);
    template <class T>
        requires(!std::is_same_v<T, Shape> && !std::is_same_v<T, Kind> && std::is_aggregate_v<T>)
    Shape(T shape) : Shape(Kind(std::move(shape))) {}

    [[nodiscard]] const Kind& kind() const;
    [[nodiscard]] std::uint64_t hash() const;  ///< equal for equal shapes, on every machine
    bool operator==(const Shape& other) const;

private:
    struct Data;
    std::shared_ptr<const Data> data_;
};

struct Part {
    Shape shape{};
    Vec3 position{};
    Quat rotation{};
    Vec3 scale{1, 1, 1};                 ///< along the part's own axes
    std::optional<Material> material{};  ///< by default that of the part around it, or the body's
    std::optional<Filter> filter{};      ///< likewise
    bool sensor = false;                 ///< reports what enters it, pushes nothing and has no mass
    bool dry = false;                    ///< a sensor that also keeps fluids out, as the air in an open boat does
    bool operator==(const Part&) const = default;
};

}  // namespace hazumi
