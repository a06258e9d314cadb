// Searches over a hull's vertices and faces, four at a time. All are in the hull's own frame, before its scale.
#pragma once

#include "math/four.hpp"
#include "shapes/convex_hull.hpp"

namespace hazumi {

HAZUMI_INLINE Vec3x4 lanesOf(const VectorBlock& block) {
    return {Float4::load(block.x), Float4::load(block.y), Float4::load(block.z)};
}

HAZUMI_INLINE Vec3 laneOf(const VectorBlock& block, Index lane) {
    return {block.x[lane], block.y[lane], block.z[lane]};
}

struct Extremum {
    Index index = 0;
    float value = -infinity;
};

/// Finds the largest of a list of numbers that is offered block by block.
class ArgMax {
public:
    HAZUMI_INLINE void offer(Float4 values) {
        blocks_ = select(values > values_, next_, blocks_);
        values_ = max(values, values_);
        next_ = next_ + Float4(1.0f);
    }

    [[nodiscard]] HAZUMI_INLINE Extremum found() const {
        float values[4], blocks[4];
        values_.store(values);
        blocks_.store(blocks);
        const float most = max(max(values[0], values[1]), max(values[2], values[3]));
        const Index lane = firstLane(laneBits(values_ >= Float4(most)) | 8U);
        return {static_cast<Index>(static_cast<int>(blocks[lane])) * 4 + lane, most};
    }

private:
    Float4 values_{-infinity}, blocks_{0.0f}, next_{0.0f};
};

/// The vertex that lies farthest along a direction, and dot(direction, vertex).
HAZUMI_INLINE Extremum farthestVertex(const ConvexHull& hull, const Vec3& direction) {
    const Vec3x4 along = inEveryLane(direction);
    ArgMax largest;
    for (const VectorBlock& block : hull.vertexBlocks) largest.offer(dot(lanesOf(block), along));
    return largest.found();
}

/// The most that dot(direction, vertex) is.
HAZUMI_INLINE float hullExtent(const ConvexHull& hull, const Vec3& direction) {
    const Vec3x4 along = inEveryLane(direction);
    Float4 most(-infinity);
    for (const VectorBlock& block : hull.vertexBlocks) most = max(dot(lanesOf(block), along), most);
    return largestLane(most);
}

/// The face whose plane a point is farthest in front of, and how far.
HAZUMI_INLINE Extremum faceNearest(const ConvexHull& hull, const Vec3& point) {
    const Vec3x4 x = inEveryLane(point);
    ArgMax largest;
    for (const FaceBlock& block : hull.faceBlocks)
        largest.offer(dot(lanesOf(block.normal), x) - Float4::load(block.offset));
    return largest.found();
}

/// Of the faces that meet at a vertex, the one that most nearly faces along the unit `direction`.
HAZUMI_INLINE Index faceToward(const ConvexHull& hull, Index vertex, const Vec3& direction) {
    // A face scores dot(normal, direction), less a heavy penalty for each metre that the vertex lies behind it.
    const float penalty = 100 / hull.outerRadius;
    const Vec3x4 weighted = inEveryLane(direction + hull.vertices[vertex] * penalty);
    ArgMax largest;
    for (const FaceBlock& block : hull.faceBlocks)
        largest.offer(dot(lanesOf(block.normal), weighted) - Float4::load(block.offset) * Float4(penalty));
    return largest.found().index;
}

/// Whether a point lies straight above or below a face.
inline bool overFace(const ConvexHull& hull, const HullFace& face, const Vec3& point) {
    const std::uint16_t* corners = &hull.corners[face.firstCorner];
    Vec3 tail = hull.vertices[corners[face.cornerCount - 1]];
    float least = infinity;
    for (Index i = 0; i < face.cornerCount; ++i) {
        const Vec3 head = hull.vertices[corners[i]];
        least = min(least, dot(cross(face.normal, head - tail), point - tail));
        tail = head;
    }
    return least >= 0;
}

}  // namespace hazumi
