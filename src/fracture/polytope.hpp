// A convex solid as the cutter sees it: corners, and edges that know their two faces.
//
// That is enough to cut by a plane without sorting or searching anything. Each edge that crosses the plane gives a new
// corner, and the two new corners of each face give a new edge. Each corner is judged once, so however degenerate the
// cut, no two faces can disagree about it.
#pragma once

#include "collision/convex/convex.hpp"  // before affine.hpp, or GCC takes its kind Triangle to shadow the type
#include "shapes/affine.hpp"
#include "shapes/convex_hull.hpp"

namespace hazumi::fracture {

struct Bulk {
    double volume = 0;  // m^3
    Vec3d center;       // m

    void add(const Bulk& other) {
        volume += other.volume;
        if (volume > 0) center += (other.center - center) * (other.volume / volume);
    }
};

class Polytope {
public:
    struct Edge {
        Index tail, head;
        Index left, right;  // faces
    };
    using Tetrahedron = std::array<Vec3d, 4>;

    /// Working memory, which many cuts share.
    struct Scratch {
        std::vector<double> heights;
        std::vector<Index> numbers, crossingOfFace;
        std::vector<Vec3d> crossings;
    };

    explicit Polytope(const ConvexHull& hull);

    /// Keeps what lies in the half-space, which may be nothing. Returns whether it lost anything, and then
    /// the new face has the next number. The normal may have any length.
    bool clip(const HalfSpace& kept, Scratch& scratch);

    [[nodiscard]] bool empty() const { return edges.empty(); }
    /// They fill it without overlap.
    [[nodiscard]] std::vector<Tetrahedron> tetrahedra() const;
    [[nodiscard]] Bulk bulk() const;

    std::vector<Vec3d> corners;
    std::vector<Edge> edges;

private:
    Index faceCount_;  // some have been cut away
};

inline double volumeOf(const Polytope::Tetrahedron& t) {
    return abs(dot(t[1] - t[0], cross(t[2] - t[0], t[3] - t[0]))) / 6;
}

}  // namespace hazumi::fracture
