// A solid as flat-faced convex parts, which is what can be cut and bonded. All is in the geometry's own units.
#pragma once

#include "fracture/polytope.hpp"
#include "shapes/geometry.hpp"

namespace hazumi::fracture {

struct ConvexPart {
    const Piece* piece;
    std::shared_ptr<const ConvexHull> hull;
    Aabb bounds;
    Index block;  // the part of the outermost compound that it belongs to
};

/// The piece's own hull, or for a round or finely faceted shape one of the same volume.
std::shared_ptr<const ConvexHull> hullOf(const Piece& piece);

/// For each part as the geometry counts them, the part of the outermost compound that holds it.
std::vector<Index> blocksOfParts(const Shape& shape);

/// Without sensor parts, and in order of block.
std::vector<ConvexPart> convexPartsOf(const Shape& shape, const Geometry& solid);

inline HalfSpace halfSpaceOf(const HullFace& face) { return {toDouble(face.normal), face.offset}; }
std::vector<Vec3d> cornersOf(const ConvexHull& hull, const HullFace& face);

/// How far the point stands over the highest face: negative inside, and outside about its distance.
double heightOver(const ConvexHull& hull, const Vec3d& point);

/// Where the line from + t direction, for t from 0 to `most`, lies within `margin` of being in the hull.
struct Chord {
    double enter, leave;  // values of t; it misses if enter > leave
};
Chord chordThrough(const ConvexHull& hull, const Vec3d& from, const Vec3d& direction, double most, double margin);

}  // namespace hazumi::fracture
