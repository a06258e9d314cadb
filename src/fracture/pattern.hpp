// Where a solid cracks. Seeds are strewn through it, more densely near the blow, and each piece is what lies nearer to
// its own seed than to any other: a Voronoi cell. The material decides how they are strewn, and how distance is
// measured.
#pragma once

#include "base/hash.hpp"
#include "fracture/convex_parts.hpp"
#include "hazumi/fracture.hpp"

namespace hazumi::fracture {

struct Pattern {
    std::vector<Vec3d> seeds;
    Vec3d grain;  // of unit length, or zero

    /// A vector as distances are measured. They count for little along the grain, so cells grow long that way.
    [[nodiscard]] Vec3d measured(const Vec3d& v) const { return v - grain * (0.8 * dot(v, grain)); }
    /// All that is nearer to the first seed than to the second. Its normal is not of unit length.
    [[nodiscard]] HalfSpace sideOf(Index seed, Index other) const;
};

/// Numbers from 0 to 1 that are the same on every machine.
class Chance {
public:
    /// Each blow gets its own.
    Chance(std::uint64_t subject, const Vec3d& point);
    double next();

private:
    Hasher state_;
};

/// At most `spec.pieces` seeds. The blow and `spec.minSize` are in the geometry's units.
Pattern patternFor(const Breakable& spec, const Geometry& solid, std::span<const ConvexPart> parts, const Vec3d& blow,
                   Chance chance);

}  // namespace hazumi::fracture
