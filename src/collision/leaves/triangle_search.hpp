// The triangles of a mesh that one convex piece may touch. The mesh's tree gives those whose boxes are near, a few
// separating axes rule out most of them four at a time, and what is left is offered one by one as a leaf to sweep.
#pragma once

#include <array>

#include "collision/leaves/leaf_search.hpp"
#include "collision/leaves/swept_bound.hpp"

namespace hazumi {

/// It works in the triangles' frame: the mesh's axes, with the origin where the piece starts. So the arithmetic is as
/// fine on a large mesh as on a small one.
class TriangleSearch {
public:
    /// The mesh is a piece of the motion's viewer, and `other` is on its mover.
    TriangleSearch(const RelativeMotion& motion, Index piece, const PlacedLeaf& other);
    TriangleSearch(const TriangleSearch&) = delete;
    TriangleSearch& operator=(const TriangleSearch&) = delete;

    /// Fills the list with the triangles that may come within the margin.
    void findNear(Array<NearTriangle>& near);

    /// Makes this triangle the first leaf of `sweep()`. False if it turns out to stay out of reach.
    bool load(const NearTriangle& near, TriangleAsHull& hull);

    [[nodiscard]] const ShapeSweep& sweep() const { return sweep_; }
    [[nodiscard]] const RelativeMotion& motion() const { return motion_; }
    [[nodiscard]] const SweptBound& bound() const { return bound_; }
    [[nodiscard]] const TriangleMesh& mesh() const { return mesh_; }

    /// m; a distance that the triangles which were ruled out surely keep at the start.
    [[nodiscard]] float clearance() const { return clearance_; }

    /// A point of the triangles' frame in the mesh's own, and back.
    [[nodiscard]] Vec3 inMesh(const Vec3& point) const { return (point + origin_) / triangle_.collider.scale; }
    [[nodiscard]] Vec3 fromMesh(const Vec3& point) const { return point * triangle_.collider.scale - origin_; }

private:
    void searchTree(Array<NearTriangle>& near) const;
    void ruleOutFar(Array<NearTriangle>& near);
    bool staysPast(const Vec3& axis, const Vec3& corner);

    const RelativeMotion& motion_;
    const TriangleMesh& mesh_;
    PlacedLeaf triangle_;
    ShapeSweep sweep_;
    SweptBound bound_;
    Vec3 origin_;  // m; of the triangles' frame, in the scaled mesh
    std::array<Vec3, 3> corners_;
    float margin_, clearance_;  // m
};

}  // namespace hazumi
