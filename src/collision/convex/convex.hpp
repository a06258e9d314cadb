// One convex leaf of a geometry at its final size, in a frame of its own, and its support function
//
//     support(d) = the point x of the shape with the largest dot(d, x).
//
// That function describes a convex shape completely, so GJK, EPA and the sweeps need to know nothing else about it.
// A sphere or capsule is a core (a point or a segment) grown by a radius. Algorithms work on the cores and subtract
// the radii at the end, since they converge in a few steps on a core and only slowly on a curved surface.
#pragma once

#include <span>

#include "collision/collider.hpp"
#include "collision/convex/hull_search.hpp"

namespace hazumi {

/// From the flattest to the roundest. Of a pair, the flatter comes first.
enum class ConvexKind : std::uint8_t { Plane, Triangle, Hull, Cylinder, Capsule, Sphere };

/// Round kinds lie along y about the origin, and a plane is all that is under y = 0. The default is a point.
struct Convex {
    ConvexKind kind = ConvexKind::Sphere;
    float radius = 0;                  // m; of a sphere, or at -y of a capsule or cylinder
    float topRadius = 0;               // m; at +y
    float halfHeight = 0;              // m
    float scale = 1;                   // of the hull
    float rounding = 0;                // m; the shape is its core, grown by this in every direction
    Vec3 center;                       // m; of a ball around it
    float outerRadius = 0;             // m; of that ball
    float halfThickness = infinity;    // m; of a solid. A plane or triangle stands for ground of any depth
    const ConvexHull* hull = nullptr;  // of a hull
    const Vec3* corners = nullptr;     // of a triangle
};

/// Any piece but a mesh.
HAZUMI_INLINE Convex convexOf(const Piece& piece, float scale) {
    Convex convex;
    convex.scale = scale;
    if (piece.kind == PieceKind::Hull) {
        convex.kind = ConvexKind::Hull;
        convex.hull = piece.hull.get();
        convex.center = convex.hull->center * scale;
        convex.outerRadius = convex.hull->outerRadius * scale;
        convex.halfThickness = convex.hull->innerRadius * scale;
    } else if (piece.kind == PieceKind::Sphere) {
        convex.radius = convex.topRadius = convex.rounding = convex.outerRadius = piece.radius * scale;
        convex.halfThickness = convex.radius;
    } else if (piece.kind == PieceKind::Plane) {
        convex.kind = ConvexKind::Plane;
        convex.outerRadius = infinity;
    } else {
        convex.radius = piece.radius * scale;
        convex.topRadius = piece.topRadius * scale;
        convex.halfHeight = piece.halfHeight * scale;
        const float widest = max(convex.radius, convex.topRadius);
        const bool capsule = piece.kind == PieceKind::Capsule;
        convex.kind = capsule ? ConvexKind::Capsule : ConvexKind::Cylinder;
        convex.rounding = capsule ? min(convex.radius, convex.topRadius) : 0;
        convex.outerRadius = capsule ? convex.halfHeight + widest : sqrt(square(convex.halfHeight) + square(widest));
        convex.halfThickness = capsule ? widest : min(widest, convex.halfHeight);
    }
    return convex;
}

/// A triangle. The corners must outlive it.
Convex convexOf(std::span<const Vec3, 3> corners);

/// The frame of a piece's Convex in the frame of its collider.
HAZUMI_INLINE Transform frameOf(const Collider& collider, const Piece& piece) {
    return {piece.pose.position * collider.scale - collider.center, piece.pose.rotation};
}

/// The point of the core that lies farthest along a direction of any length. Not for planes.
Vec3 coreSupport(const Convex& convex, const Vec3& direction);

/// The point of the surface that lies farthest along the unit `direction`. Not for planes.
inline Vec3 support(const Convex& convex, const Vec3& direction) {
    return coreSupport(convex, direction) + direction * convex.rounding;
}

/// The most that dot(direction, x) is for any x of the shape. `direction` is of unit length; a plane takes it to be
/// its normal.
inline float extent(const Convex& convex, const Vec3& direction) {
    if (convex.kind == ConvexKind::Hull) return hullExtent(*convex.hull, direction) * convex.scale;
    if (convex.kind == ConvexKind::Sphere || convex.kind == ConvexKind::Plane) return convex.radius;
    if (convex.kind == ConvexKind::Triangle) return dot(coreSupport(convex, direction), direction);
    // Each end is a ball or a disc. A disc reaches r sin(angle to the axis).
    const float outward = convex.kind == ConvexKind::Capsule ? 1 : sqrt(square(direction.x) + square(direction.z));
    const float along = direction.y * convex.halfHeight;
    return max(convex.topRadius * outward + along, convex.radius * outward - along);
}

/// The centre of its volume, which says on which side of a surface it is. A cone's is not halfway up.
inline Vec3 centroidOf(const Convex& convex) {
    const float low = convex.radius, high = convex.topRadius;
    if (low == high) return convex.center;
    return {0, convex.halfHeight * (square(high) - square(low)) / (2 * (square(low) + low * high + square(high))), 0};
}

/// The unit vector away from the y axis on the side of `direction`.
inline Vec3 radialOf(const Vec3& direction) { return normalized(Vec3{direction.x, 0, direction.z}, Vec3{1, 0, 0}); }

}  // namespace hazumi
