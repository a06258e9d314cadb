// The separating axis test for two hulls (Ericson, Real-Time Collision Detection, 5.2.1). Along a unit axis n,
//
//     separation(n) = min over b of dot(n, b) - max over a of dot(n, a).
//
// The hulls are apart if that is positive for some n. For polyhedra it is enough to try the normals of their faces and
// the cross products of their edges, as those are the normals of the Minkowski difference. If they overlap, the axis
// with the largest separation is the shortest way out.
#pragma once

#include "collision/convex/contact_patch.hpp"

namespace hazumi {

/// The face of a that b is farthest in front of, and how far, in m.
Extremum findFaceAxis(const Convex& a, const Convex& b, const MatrixTransform& bInA);

struct EdgeAxis {
    Index edgeA = none, edgeB = none;
    float separation = -infinity;  // m
};

/// The pair of edges that parts the hulls best, if any does so by more than `toBeat`. `probe` is a point of b, in a's
/// frame: the nearer it is to the contact, the fewer edges are tried.
EdgeAxis findEdgeAxis(const ConvexPair& pair, const Vec3& probe, float toBeat);

/// An edge and the normals of its two faces. On the unit sphere of directions (the Gauss map), the arc between those
/// normals holds the directions in which the edge is its hull's farthest part.
template <class Real>
struct WingedEdge {
    Vector3<Real> tail, direction, left, right;
};

HAZUMI_INLINE WingedEdge<float> wingedEdgeOf(const Convex& shape, Index edge) {
    const EdgeBlock& block = shape.hull->edgeBlocks[edge / 4];
    const Index lane = edge % 4;
    return {laneOf(block.tail, lane) * shape.scale, laneOf(block.direction, lane) * shape.scale,
            laneOf(block.leftNormal, lane), laneOf(block.rightNormal, lane)};
}

/// The same, carried into another frame.
HAZUMI_INLINE WingedEdge<float> wingedEdgeOf(const Convex& shape, Index edge, const MatrixTransform& pose) {
    const WingedEdge<float> own = wingedEdgeOf(shape, edge);
    return {transform(pose, own.tail), rotate(pose, own.direction), rotate(pose, own.left), rotate(pose, own.right)};
}

/// Two edges can touch only if a's arc crosses the opposite of b's (Gregorius, 2013).
template <class Real>
class ArcCrossing {
public:
    HAZUMI_INLINE ArcCrossing(const WingedEdge<Real>& a, const WingedEdge<Real>& b)
        : leftA_(dot(a.left, b.direction)),
          rightA_(dot(a.right, b.direction)),
          leftB_(dot(b.left, a.direction)),
          rightB_(dot(b.right, a.direction)) {}

    /// Each arc has its ends on both sides of the other's plane, and they meet on the same side of the sphere.
    [[nodiscard]] HAZUMI_INLINE auto exists() const {
        return max(max(leftA_ * rightA_, leftB_ * rightB_), leftB_ * rightA_) < Real(0.0f);
    }

    /// False for edges so nearly parallel that rounding would decide. Their faces' normals do as well.
    [[nodiscard]] HAZUMI_INLINE auto isClear(const WingedEdge<Real>& b) const {
        return square(leftA_ - rightA_) > lengthSquared(b.direction) * Real(1e-6f);
    }

    /// The direction where they cross, out of a. Not of unit length.
    [[nodiscard]] HAZUMI_INLINE Vector3<Real> axis(const WingedEdge<Real>& a) const {
        return a.left * abs(rightA_) + a.right * abs(leftA_);
    }

private:
    Real leftA_, rightA_, leftB_, rightB_;
};

}  // namespace hazumi
