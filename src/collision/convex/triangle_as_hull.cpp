#include "collision/convex/triangle_as_hull.hpp"

#include "collision/convex/convex.hpp"

namespace hazumi {
namespace {

/// Fills a lane and those after it, as the last block of a hull repeats its last vector.
HAZUMI_INLINE void fillFrom(VectorBlock& block, Index firstLane, const Vec3& v) {
    for (Index lane = firstLane; lane < 4; ++lane) {
        block.x[lane] = v.x;
        block.y[lane] = v.y;
        block.z[lane] = v.z;
    }
}

HAZUMI_INLINE void setEdge(ConvexHull& hull, Index edge, const Vec3& tail, const Vec3& head, const Vec3& faceNormal,
                           const Vec3& outward) {
    EdgeBlock& block = hull.edgeBlocks[edge / 4];
    fillFrom(block.tail, edge % 4, tail);
    fillFrom(block.direction, edge % 4, head - tail);
    fillFrom(block.leftNormal, edge % 4, faceNormal);
    fillFrom(block.rightNormal, edge % 4, outward);
}

}  // namespace

// An edge faces half a circle of directions, which is too wide for an arc between two normals. So each is listed twice,
// for the front and for the back, with a rim of no width as its second face.
TriangleAsHull::TriangleAsHull() {
    hull_.vertices.resize(3);
    hull_.faces = {{{}, 0, 0, 3}, {{}, 0, 3, 3}};
    hull_.corners = {0, 1, 2, 2, 1, 0};
    hull_.edges = {{0, 1, 0, 0}, {1, 0, 1, 1}, {1, 2, 0, 0}, {2, 1, 1, 1}, {2, 0, 0, 0}, {0, 2, 1, 1}};
    hull_.vertexBlocks.resize(1);
    hull_.faceBlocks.resize(1);
    hull_.edgeBlocks.resize(2);
}

Convex TriangleAsHull::build(const Convex& triangle, const Vec3& normal) {
    HAZUMI_UNROLL
    for (Index k = 0; k < 3; ++k) {
        const Vec3 tail = triangle.corners[k], head = triangle.corners[(k + 1) % 3];
        const Vec3 outward = normalized(cross(head - tail, normal));
        hull_.vertices[k] = tail;
        fillFrom(hull_.vertexBlocks[0], k, tail);
        setEdge(hull_, 2 * k, tail, head, normal, outward);
        setEdge(hull_, 2 * k + 1, head, tail, -normal, outward);
    }
    for (Index side = 0; side < 2; ++side) {
        HullFace& face = hull_.faces[side];
        face.normal = side == 0 ? normal : -normal;
        face.offset = dot(face.normal, triangle.center);
        fillFrom(hull_.faceBlocks[0].normal, side, face.normal);
        for (Index lane = side; lane < 4; ++lane) hull_.faceBlocks[0].offset[lane] = face.offset;
    }
    hull_.center = triangle.center;
    hull_.outerRadius = triangle.outerRadius;

    Convex flat = triangle;
    flat.kind = ConvexKind::Hull;
    flat.hull = &hull_;
    return flat;
}

}  // namespace hazumi
