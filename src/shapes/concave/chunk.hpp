// A chunk is what is left of a lump after some cuts by planes. Its hull is a candidate for a convex piece.
#pragma once

#include "base/hash.hpp"
#include "shapes/concave/solid.hpp"
#include "shapes/quickhull.hpp"

namespace hazumi {

/// A part of one of the solid's triangles.
struct Fragment {
    std::array<Vec3d, 3> corners;
    Vec3d normal;

    [[nodiscard]] Vec3d center() const { return (corners[0] + corners[1] + corners[2]) / 3.0; }
    [[nodiscard]] HalfSpace plane() const { return {normal, dot(normal, corners[0])}; }
};

inline Fragment fragmentOf(const Solid& solid, Index triangle) {
    const auto [a, b, c] = solid.triangles[triangle];
    return {{solid.points[a], solid.points[b], solid.points[c]}, solid.normals[triangle]};
}

struct Chunk {
    Index lump = none;  // `none` for all of them
    std::vector<Fragment> surface;
    std::vector<HalfSpace> cuts;
};

/// One chunk for each lump, or one for all.
std::vector<Chunk> wholeChunks(const Solid& solid, bool byLump);

/// The parts behind the plane and in front of it.
std::array<Chunk, 2> split(const Solid& solid, const Chunk& chunk, const HalfSpace& plane);

/// Points whose hull is the chunk's.
std::vector<Vec3d> outermostPoints(const Solid& solid, const Chunk& chunk);

/// Draws points evenly over a surface that is not empty, and the same ones on every machine.
class SurfaceSampler {
public:
    explicit SurfaceSampler(std::span<const Fragment> surface);

    struct Sample {
        Vec3d point;
        const Fragment* fragment;
    };
    Sample next();

private:
    double random();  // from 0 to 1

    std::span<const Fragment> surface_;
    std::vector<double> areaUpTo_;
    Hasher state_;
};

/// The plane that parts the most pairs of points whose joining line runs more than `allowed` m outside the solid.
/// It is one of `required`, if there are any; otherwise nothing is returned if no such pair is found.
std::optional<HalfSpace> chooseCut(const Solid& solid, const Chunk& chunk, const TriangleHull& hull, double allowed,
                                   std::span<const HalfSpace> required);

}  // namespace hazumi
