#include "collision/outline.hpp"

#include <array>

namespace hazumi {
namespace {

constexpr int rimCorners = 16;  // the polygon falls short of its circle by 2% of the radius

// Where a round face lies flatter than this, its lowest point wanders with every tremor. Its corners then stay where
// they are in the body, so that the solver finds them again in the next step.
constexpr float leastTilt = 2e-3f;  // rad

constexpr std::array<float, rimCorners> rimCosines = {
    1,  0.92387953f,  0.70710678f,  0.38268343f,  0, -0.38268343f, -0.70710678f, -0.92387953f,
    -1, -0.92387953f, -0.70710678f, -0.38268343f, 0, 0.38268343f,  0.70710678f,  0.92387953f};

template <class Place>
HAZUMI_INLINE void addCorners(Outline& outline, const Convex& shape, const HullFace& face, Index firstCorner,
                              const Place& place) {
    const ConvexHull& hull = *shape.hull;
    const std::uint16_t* corners = &hull.corners[face.firstCorner];
    if (face.cornerCount <= Outline::maxCorners) {
        for (Index i = 0; i < face.cornerCount; ++i) outline.add(place(hull.vertices[corners[i]] * shape.scale));
    } else {
        for (Index i = 0; i < Outline::maxCorners; ++i) {
            const Index corner = (firstCorner + i * face.cornerCount / Outline::maxCorners) % face.cornerCount;
            outline.add(place(hull.vertices[corners[corner]] * shape.scale));
        }
    }
    outline.close();
}

Outline hullOutline(const Convex& shape, const Placement& placement, const Vec3& direction) {
    const ConvexHull& hull = *shape.hull;
    const Index vertex = farthestVertex(hull, direction).index;
    const HullFace& face = hull.faces[faceToward(hull, vertex, direction)];
    Index firstCorner = 0;
    if (face.cornerCount > Outline::maxCorners && lengthSquared(cross(face.normal, direction)) > square(leastTilt))
        while (firstCorner < face.cornerCount && hull.corners[face.firstCorner + firstCorner] != vertex) ++firstCorner;
    return faceOf(shape, face, placement, firstCorner);
}

/// A cap, as a polygon with a corner at its farthest point.
void addCap(Outline& outline, const Convex& cylinder, const Placement& placement, const Vec3& direction) {
    const bool top = direction.y > 0;
    const Vec3 normal{0, top ? 1.0f : -1.0f, 0};
    const bool tilted = square(direction.x) + square(direction.z) > square(leastTilt);
    const Vec3 spoke = (tilted ? radialOf(direction) : Vec3{1, 0, 0}) * (top ? cylinder.topRadius : cylinder.radius);
    const Vec3 center = transform(placement, normal * cylinder.halfHeight);
    const Vec3 first = rotate(placement, spoke), second = rotate(placement, cross(normal, spoke));
    for (std::size_t i = 0; i < rimCorners; ++i)
        outline.add(center + first * rimCosines[i] + second * rimCosines[(i + 3 * rimCorners / 4) % rimCorners]);
    outline.normal = rotate(placement, normal);
}

/// The line along the side of a capsule or cylinder, between the points that lie `outward` from its two ends.
void addSide(Outline& outline, const Convex& shape, const Placement& placement, const Vec3& outward) {
    outline.add(transform(placement, Vec3{0, -shape.halfHeight, 0} + outward * shape.radius));
    outline.add(transform(placement, Vec3{0, shape.halfHeight, 0} + outward * shape.topRadius));
}

void addCylinderOutline(Outline& outline, const Convex& cylinder, const Placement& placement, const Vec3& direction) {
    const Vec3 radial = radialOf(direction);
    const Vec3 sideNormal = radial * (2 * cylinder.halfHeight) + Vec3{0, cylinder.radius - cylinder.topRadius, 0};
    const float towardSide = dot(normalized(sideNormal), direction);
    const float capRadius = direction.y > 0 ? cylinder.topRadius : cylinder.radius;
    const bool capHoldsFarthest =
        (dot(direction, radial) * (cylinder.topRadius - cylinder.radius) + direction.y * 2 * cylinder.halfHeight > 0) ==
        (direction.y > 0);
    if (capRadius > 0 && capHoldsFarthest && abs(direction.y) > towardSide) {
        addCap(outline, cylinder, placement, direction);
        return;
    }
    addSide(outline, cylinder, placement, radial);
    if (towardSide > sameFaceCosine) outline.radius = min(cylinder.radius, cylinder.topRadius);
}

Outline roundOutline(const Convex& shape, const Placement& placement, const Vec3& direction) {
    Outline outline;
    outline.radius = shape.rounding;
    if (shape.kind == ConvexKind::Cylinder)
        addCylinderOutline(outline, shape, placement, direction);
    else if (shape.kind == ConvexKind::Capsule)
        addSide(outline, shape, placement, direction);
    else
        outline.add(transform(placement, support(shape, direction)));
    outline.close();
    return outline;
}

}  // namespace

Outline faceOf(const Convex& shape, const HullFace& face) {
    Outline outline;
    outline.normal = face.normal;
    addCorners(outline, shape, face, 0, [](const Vec3& corner) { return corner; });
    return outline;
}

Outline faceOf(const Convex& shape, const HullFace& face, const Placement& placement, Index firstCorner) {
    Outline outline;
    outline.normal = rotate(placement, face.normal);
    addCorners(outline, shape, face, firstCorner, [&](const Vec3& corner) { return transform(placement, corner); });
    return outline;
}

Outline outlineToward(const Convex& shape, const Placement& placement, const Vec3& direction) {
    const Vec3 local = unrotate(placement, direction);
    return shape.kind == ConvexKind::Hull ? hullOutline(shape, placement, local)
                                          : roundOutline(shape, placement, local);
}

Segment edgeToward(const Outline& outline, const Vec3& direction) {
    if (!outline.isFace()) return {outline.corner(0), outline.corner(1)};
    int farthest = 0;
    for (int i = 1; i < outline.count(); ++i)
        if (dot(outline.corner(i) - outline.corner(farthest), direction) > 0) farthest = i;
    const Vec3 tip = outline.corner(farthest), after = outline.corner(farthest + 1);
    const Vec3 before = outline.corner(farthest > 0 ? farthest - 1 : outline.count() - 1);
    return {tip, dot(normalized(after - tip) - normalized(before - tip), direction) > 0 ? after : before};
}

}  // namespace hazumi
