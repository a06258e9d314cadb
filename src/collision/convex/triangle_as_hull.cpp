#include "collision/convex/triangle_as_hull.hpp"

#include "collision/convex/convex.hpp"

namespace hazumi {
namespace {

HAZUMI_INLINE void store(const Vec3x4& four, VectorBlock& block) {
    four.x.store(block.x);
    four.y.store(block.y);
    four.z.store(block.z);
}

/// The last lane repeats the last vector, as in any hull.
HAZUMI_INLINE Vec3x4 inLanes(const Vec3& p, const Vec3& q, const Vec3& r) {
    return {fourOf(p.x, q.x, r.x, r.x), fourOf(p.y, q.y, r.y, r.y), fourOf(p.z, q.z, r.z, r.z)};
}

}  // namespace

// An edge faces half a circle of directions, which is too wide for an arc between two normals. So each is listed twice,
// for the front and for the back, with a rim of no width as its second face. Each side has a block of its own.
TriangleAsHull::TriangleAsHull() {
    hull_.vertices.resize(3);
    hull_.faces = {{{}, 0, 0, 3}, {{}, 0, 3, 3}};
    hull_.corners = {0, 1, 2, 2, 1, 0};
    hull_.edges = {{0, 1, 0, 0}, {1, 2, 0, 0}, {2, 0, 0, 0}, {2, 0, 0, 0}, {1, 0, 1, 1}, {2, 1, 1, 1}, {0, 2, 1, 1}};
    hull_.vertexBlocks.resize(1);
    hull_.faceBlocks.resize(1);
    hull_.edgeBlocks.resize(2);
}

Convex TriangleAsHull::build(const Convex& triangle, const Vec3& normal) {
    const Vec3* corners = triangle.corners;
    std::copy_n(corners, 3, hull_.vertices.data());
    const Vec3x4 tails = inLanes(corners[0], corners[1], corners[2]),
                 heads = inLanes(corners[1], corners[2], corners[0]);
    const Vec3x4 outward = normalized(cross(heads - tails, inEveryLane(normal)));
    store(tails, hull_.vertexBlocks[0]);
    const auto setSide = [&](Index side, const Vec3& facing, const Vec3x4& from, const Vec3x4& to) {
        EdgeBlock& block = hull_.edgeBlocks[side];
        store(from, block.tail);
        store(to - from, block.direction);
        store(inEveryLane(facing), block.leftNormal);
        store(outward, block.rightNormal);
        hull_.faces[side].normal = facing;
        hull_.faces[side].offset = dot(facing, triangle.center);
    };
    setSide(0, normal, tails, heads);
    setSide(1, -normal, heads, tails);
    store(inLanes(normal, -normal, -normal), hull_.faceBlocks[0].normal);
    const float offset = hull_.faces[0].offset;
    fourOf(offset, -offset, -offset, -offset).store(hull_.faceBlocks[0].offset);
    hull_.center = triangle.center;
    hull_.outerRadius = triangle.outerRadius;

    Convex flat = triangle;
    flat.kind = ConvexKind::Hull;
    flat.hull = &hull_;
    return flat;
}

}  // namespace hazumi
