// A convex polyhedron. Coplanar triangles are merged, so a box has six faces and twelve edges. Contact points come
// from clipping one face against another, and a box that stood on one of two triangles would rock between them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hazumi/result.hpp"
#include "math/matrix.hpp"

namespace hazumi {

struct HullFace {
    Vec3 normal;                    // outward, of unit length
    float offset = 0;               // m; the face lies where dot(normal, x) = offset
    std::uint32_t firstCorner = 0;  // into ConvexHull::corners
    std::uint32_t cornerCount = 0;
};

/// Each edge is listed once. It runs from tail to head counter-clockwise around the left face.
struct HullEdge {
    std::uint16_t tail = 0, head = 0;
    std::uint16_t leftFace = 0, rightFace = 0;
};

/// Four vectors side by side, to be loaded as Float4s. The last block repeats its last vector.
struct alignas(16) VectorBlock {
    float x[4], y[4], z[4];
};

struct FaceBlock {
    VectorBlock normal;
    float offset[4];
};

struct EdgeBlock {
    VectorBlock tail, direction, leftNormal, rightNormal;  // direction is head - tail
};

struct OrientedBox {
    Vec3 center;
    Mat3 axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};  // orthonormal columns
    Vec3 halfSize;                               // m, along them
};

struct ConvexHull {
    std::vector<Vec3> vertices;
    std::vector<HullFace> faces;
    std::vector<std::uint16_t> corners;  // each face's vertices, counter-clockwise from outside
    std::vector<HullEdge> edges;

    // The same again, for searches four at a time.
    std::vector<VectorBlock> vertexBlocks;
    std::vector<FaceBlock> faceBlocks;
    std::vector<EdgeBlock> edgeBlocks;

    Vec3 center;            // of its volume
    float innerRadius = 0;  // m, from the centre to the nearest face
    float outerRadius = 0;  // m, from the centre to the farthest vertex
    OrientedBox box;        // a tight one around it
    bool isBox = false;     // it fills that box
};

/// The hull of some points. One of more than `maxVertices` corners keeps those that matter most.
Result<ConvexHull> buildHull(std::span<const Vec3> points, std::uint32_t maxVertices = 256);

}  // namespace hazumi
