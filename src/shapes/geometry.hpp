// A shape as the engine uses it: a list of convex pieces and triangle meshes, with its mass and its extent.
// Geometry never changes while it is shared. It lies in the body's axes, about the body's origin, before the uniform
// scale.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "hazumi/result.hpp"
#include "hazumi/shape.hpp"
#include "math/aabb.hpp"
#include "shapes/box_tree.hpp"
#include "shapes/convex_hull.hpp"
#include "shapes/outline.hpp"
#include "shapes/triangle_mesh.hpp"

namespace hazumi {

struct Affine;

enum class PieceKind : std::uint8_t { Sphere, Capsule, Cylinder, Hull, Plane, Mesh };

struct Piece {
    PieceKind kind = PieceKind::Sphere;
    Transform pose;        // in the geometry; hulls and meshes have theirs baked in, and leave this as it is
    float radius = 0;      // m; of a sphere, or at -y of a capsule or cylinder
    float topRadius = 0;   // m; at +y
    float halfHeight = 0;  // m
    std::shared_ptr<const ConvexHull> hull;    // boxes and prisms too
    std::shared_ptr<const TriangleMesh> mesh;  // height fields too
    Aabb bounds;                               // in the geometry
    std::uint32_t part = 0;                    // into Geometry::parts, and the number that users see
    float volumeRatio = 1;                     // of the convex shape to its hull, if that has lost corners
};

/// What a part of a compound has of its own. The rest is the body's.
struct PartTraits {
    std::optional<Material> material;
    std::optional<Filter> filter;
    bool sensor = false;
    bool dry = false;  // a sensor that keeps fluids out
};

/// The solid, without its sensor parts.
struct MassDistribution {
    float volume = 0;  // m^3; 0 for a plane, a height field or no shape
    Vec3 center;       // m
    Vec3 gyration;     // m^2: the principal moments of 1 kg
    Quat axes;         // turns the principal axes into the geometry's
};

struct Geometry {
    std::vector<Piece> pieces;
    std::vector<PartTraits> parts;
    BoxTree tree;  // over the pieces, if there are several
    MassDistribution mass;
    Outline<float> outline;

    Aabb bounds;            // empty for no shape; a plane's reaches 4e9 m
    float outerRadius = 0;  // m; all of it lies this near mass.center
    Vec3 innerCenter;       // a ball that lies inside the thickest piece
    float innerRadius = 0;  // m; 0 for meshes
    float thinnest = 0;     // m; the least inner radius of any convex piece
    bool hasSensorParts = false;
    bool hasDryParts = false;
    bool hasOwnFilters = false;
};

/// How a mesh is taken: as the solid that it bounds, for dynamic bodies, or as its faces.
enum class MeshUse : std::uint8_t { Solid, Surface };

/// Checks the shape and builds it, stretched along the body's axes. Errors name the field, as in "shape.radius: ...".
Result<std::shared_ptr<const Geometry>> buildGeometry(const Shape& shape, Vec3 stretch, MeshUse use);

/// As `buildGeometry`, for a terrain that differs only in some cells from the one that `old` was built for. If
/// `inPlace`, the result takes over the triangles of `old`, which nothing may use again. The terrain must have passed
/// its checks.
std::shared_ptr<const Geometry> patchGeometry(const Geometry& old, const Terrain& land, const Affine& map,
                                              const GridRange& cells, bool inPlace);

}  // namespace hazumi
