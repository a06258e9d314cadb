// Floors and walls are flat, however many triangles they are cut into. Where a piece can reach no edge of such a
// region, it meets one plane: that is a single cheap test, and no internal edge can tilt its normal.
//
// The part of a plane that a convex piece is near is all in one piece. So if some of that part is on the region's
// triangles, and none of it is on the region's border, all of it is on the region.
#pragma once

#include "collision/convex/fixed_list.hpp"
#include "collision/leaves/triangle_search.hpp"

namespace hazumi {

/// The near triangles that lie in one plane.
class FlatRegion {
public:
    FlatRegion(const TriangleSearch& search, const NearTriangle& first);

    /// Whether a triangle is in this plane, or so nearly that it could be joined to the region.
    [[nodiscard]] bool isBeside(const NearTriangle& near) const;
    [[nodiscard]] bool holds(const NearTriangle& near) const;

    /// The half-space behind the region, as seen from the centre of the piece.
    [[nodiscard]] PlacedLeaf asLeaf() const;

    /// The triangle of the region on which the piece touches that leaf, or `none` if it does so somewhere else.
    [[nodiscard]] Index triangleUnder(std::span<const NearTriangle> near, const PlacedLeaf& plane,
                                      const SweepResult& result, const ContactPatch& patch) const;

private:
    const TriangleSearch* search_;
    Index first_;
    Vec3 normal_;      // to the front
    float height_;     // m; as in NearTriangle
    float tolerance_;  // m
};

using FlatRegions = FixedList<FlatRegion, 6>;

/// The regions whose borders the piece cannot reach.
void findFlatRegions(const TriangleSearch& search, std::span<const NearTriangle> near, FlatRegions& regions);

}  // namespace hazumi
