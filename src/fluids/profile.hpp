// A geometry as a fluid meets it: the solids that displace, and the surface that drags. All is in the geometry's own
// axes and units.
#pragma once

#include <array>

#include "world/geometry_cache.hpp"

namespace hazumi {

struct Facet {
    std::array<Index, 3> corners;
    Vec3 area;  // along its normal, and twice as long as its area
    Vec3 sum;   // of its corners
};

/// A closed solid: a polyhedron, convex or not, or else a round piece.
struct Lump {
    std::vector<Vec3> vertices;
    std::vector<Facet> facets;
    const Piece* round = nullptr;
    float volume = 0;
    Vec3 center;
};

/// A piece that is thin enough to fly.
struct Wing {
    Vec3 center, normal;
    Vec3 edges[2];  // of the rectangle around it
    float area = 0;
};

inline constexpr std::size_t maxWings = 16;

struct Profile {
    std::shared_ptr<const Geometry> geometry;
    std::vector<Lump> lumps;
    float volume = 0;       // that it displaces: its solid's, and its dry parts'
    Vec3 center;            // of that
    float volumeShare = 1;  // the true volume over that of the lumps, which for an ellipsoid is a polyhedron's

    /// A face of the area A, with the normal n and at r from the centre, moves into the fluid at g . (v, w), where
    /// g = (n, r x n). If it faces forward it meets a pressure in proportion, so the drag is -rho |v| / 2 times this
    /// matrix, the sum of C A g g^T / 2, times (v, w).
    std::array<std::array<float, 6>, 6> resistance{};
    Sym3 gyration;        // the inertia tensor of a unit mass
    float surface = 0;    // its whole area
    float broadside = 0;  // no more than this area resists any motion, lift included
    std::vector<Wing> wings;
};

Profile profileOf(const GeometryKey& key, std::shared_ptr<const Geometry> geometry);

/// A polyhedron that stands for a round piece.
Lump facetsOf(const Piece& round);

}  // namespace hazumi
