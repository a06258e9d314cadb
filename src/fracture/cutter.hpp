// Cuts a solid into the cells of a pattern. A concave one is cut a convex part at a time, and whatever bits of one cell
// still touch each other make one piece (as in Müller, Chentanez and Kim, 2013).
#pragma once

#include "fracture/cutout.hpp"
#include "fracture/pattern.hpp"

namespace hazumi::fracture {

/// It makes one cut.
class Cutter {
public:
    /// There must be at least one part. `scale` takes the geometry's units to m.
    Cutter(const Geometry& solid, std::span<const ConvexPart> parts, std::span<const Skin> skins, double scale)
        : solid_(solid), parts_(parts), skins_(skins), scale_(scale) {}

    /// At most `most` pieces, which is no less than the number of seeds.
    std::vector<Cutout> cutBy(const Pattern& pattern, Index most);
    /// Likewise, for the two sides of a plane.
    std::vector<Cutout> cutBy(const HalfSpace& plane, Index most);

private:
    /// What one cell holds of one part.
    struct Bit {
        const ConvexPart* part;
        Polytope polytope;
        Bulk bulk;
        Extent extent;
        Index cell;
        Index lump = none;  // the solid that it stands for, if its part has a skin
    };

    void addBit(const ConvexPart& part, Polytope polytope, Index cell);
    [[nodiscard]] bool touch(const Bit& a, const Bit& b) const;
    void dropDust();
    void matchLumps(std::span<Bit> bits, Skin skin);
    void cutSkins();
    [[nodiscard]] Cutout cutoutOf(std::span<const Bit* const> members) const;
    [[nodiscard]] std::vector<Index> groupBits(Index most) const;
    std::vector<Cutout> finish(Index most);

    const Geometry& solid_;
    std::span<const ConvexPart> parts_;
    std::span<const Skin> skins_;
    double scale_;
    std::vector<std::vector<HalfSpace>> cells_;  // the sides of each, unless the solid is convex
    std::vector<Skin> lumps_;
    std::vector<Bit> bits_;  // in order of cell
    Polytope::Scratch scratch_;
};

}  // namespace hazumi::fracture
