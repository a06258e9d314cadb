// The solid that a mesh stands for. Real props have holes, faces the wrong way round and parts pushed into each other;
// here they are mended until every point is plainly inside or outside.
#pragma once

#include "shapes/box_tree.hpp"
#include "shapes/soup.hpp"

namespace hazumi {

class Solid {
public:
    /// The mesh must have passed its checks.
    explicit Solid(const Mesh& mesh);

    std::vector<Vec3d> points;
    std::vector<Triangle> triangles;  // closed, facing outward
    std::vector<Vec3d> normals;       // 0 for a triangle too thin to have one
    std::vector<Index> lumps;         // for each triangle. A lump is one connected surface and its cavities
    Index lumpCount = 0;              // some numbers may be unused
    double size = 0;                  // m; the diagonal of the bounds
    double precision = 0;             // m; anything shorter may be rounding

    /// Whether the point is in that lump, or with `none` in any.
    [[nodiscard]] bool contains(const Vec3d& point, Index lump = none) const;

    struct Nearest {
        double distance = infinity;
        Index triangle = none;
    };
    [[nodiscard]] Nearest nearest(const Vec3d& point) const;
    [[nodiscard]] double distanceTo(Index triangle, const Vec3d& point) const;

    /// m; 0 inside.
    [[nodiscard]] double distanceOutside(const Vec3d& point) const {
        return contains(point) ? 0 : nearest(point).distance;
    }

    /// Whether so many triangles have been examined, some seconds' worth, that it is time to give up. Unlike a clock,
    /// this says the same on every machine.
    [[nodiscard]] bool exhausted() const { return effort_ > 50'000'000; }
    /// Counts other work toward that, in triangles' worth.
    void spend(std::uint64_t effort) const { effort_ += effort; }

private:
    void numberLumps(const Soup& soup, std::span<const Index> patches);
    void capHoles(const Soup& soup);
    void turnOutward();
    [[nodiscard]] Index lumpAround(std::span<const Index> surface, std::span<const double> volumes) const;

    /// Calls `visit(triangle, +1 or -1)` wherever a ray from the point leaves or enters.
    template <class Visit>
    void forEachCrossing(const Vec3d& point, const Visit& visit) const;

    BoxTree tree_;
    mutable std::uint64_t effort_ = 0;
};

}  // namespace hazumi
