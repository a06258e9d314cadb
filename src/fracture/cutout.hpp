// The shape of a piece that is about to become a body.
#pragma once

#include "fracture/framework.hpp"

namespace hazumi::fracture {

struct Cutout {
    Shape shape{};  // in m, about its centre
    Bulk bulk{};    // in the geometry of the whole

    // Of what is left of a structure.
    bool isStructure = false;
    bool anchored = false;
    std::vector<Bond> bonds{};
    std::vector<Index> cracks{};   // as in Bonds
    std::vector<Wrench> shifts{};  // a first guess for its analysis, or none
};

/// A part of a cutout whose centre is at `center` in the geometry of the whole.
struct PartMaker {
    const Geometry& solid;
    Vec3d center;
    double scale;

    [[nodiscard]] Vec3 place(const Vec3d& point) const { return toFloat((point - center) * scale); }
    /// What is left of a piece, by its corners.
    [[nodiscard]] Part fromCorners(const Piece& piece, std::span<const Vec3d> corners) const;
    /// What is left of a mesh, with the hulls that it collides as.
    [[nodiscard]] Part fromSkin(const Skin& skin, std::vector<Hull> hulls) const;
    [[nodiscard]] Hull hullAround(std::span<const Vec3d> corners) const;
    /// A piece that was not cut. A round one stays round.
    [[nodiscard]] Part whole(const Piece& piece) const;
};

/// A compound, unless one plain shape will do.
Shape shapeOf(std::vector<Part> parts);

}  // namespace hazumi::fracture
