// A triangle in the form of a hull with no thickness, so that the routines for hulls also serve for meshes.
#pragma once

#include "shapes/convex_hull.hpp"

namespace hazumi {

struct Convex;

class TriangleAsHull {
public:
    TriangleAsHull();

    /// The result stands until the next call. Face 0 is the front, and `normal` its normal; face 1 is the back.
    Convex build(const Convex& triangle, const Vec3& normal);

private:
    ConvexHull hull_;
};

}  // namespace hazumi
