// The true surface of a mesh, for one whose convex parts only come near it. It is cut along with them, so that a piece
// has the volume, mass and inertia of what it really holds, and collides as the whole did.
#pragma once

#include "fracture/convex_parts.hpp"
#include "world/geometry_cache.hpp"

namespace hazumi::fracture {

/// Closed, facing outward, and in the geometry's units.
struct Skin {
    Index part = none;  // of the geometry
    std::vector<Vec3d> points{};
    std::vector<Triangle> triangles{};

    /// What lies in the half-space, closed by a cap.
    [[nodiscard]] Skin clipped(const HalfSpace& kept) const;
    /// The solids that do not hang together, each with its cavities.
    [[nodiscard]] std::vector<Skin> lumps() const;
    void add(const Skin& other);

    [[nodiscard]] Bulk bulk() const;
    [[nodiscard]] double distanceTo(const Vec3d& point) const;
};

/// In order of part. A mesh that its convex parts fill exactly needs none.
std::vector<Skin> skinsOf(const GeometryKey& key, std::span<const ConvexPart> parts);
/// Null if the part has none.
const Skin* skinOf(std::span<const Skin> skins, Index part);

}  // namespace hazumi::fracture
