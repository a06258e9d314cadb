// A triangle dressed as a hull with no thickness, so that meshes need no collision code of their own for each shape.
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
