#include "collision/convex/support_feature.hpp"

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
HAZUMI_INLINE void addCorners(SupportFeature& feature, const Convex& shape, const HullFace& face, Index firstCorner,
                              const Place& place) {
    const ConvexHull& hull = *shape.hull;
    const std::uint16_t* corners = &hull.corners[face.firstCorner];
    if (face.cornerCount <= SupportFeature::maxCorners) {
        for (Index i = 0; i < face.cornerCount; ++i) feature.add(place(hull.vertices[corners[i]] * shape.scale));
    } else {
        for (Index i = 0; i < SupportFeature::maxCorners; ++i) {
            const Index corner = (firstCorner + i * face.cornerCount / SupportFeature::maxCorners) % face.cornerCount;
            feature.add(place(hull.vertices[corners[corner]] * shape.scale));
        }
    }
    feature.close();
}

SupportFeature hullFeature(const Convex& shape, const MatrixTransform& pose, const Vec3& direction) {
    const ConvexHull& hull = *shape.hull;
    const Index vertex = farthestVertex(hull, direction).index;
    const HullFace& face = hull.faces[faceToward(hull, vertex, direction)];
    Index firstCorner = 0;
    if (face.cornerCount > SupportFeature::maxCorners &&
        lengthSquared(cross(face.normal, direction)) > square(leastTilt))
        while (firstCorner < face.cornerCount && hull.corners[face.firstCorner + firstCorner] != vertex) ++firstCorner;
    return faceOf(shape, face, pose, firstCorner);
}

/// A cap, as a polygon with a corner at its farthest point.
void addCap(SupportFeature& feature, const Convex& cylinder, const MatrixTransform& pose, const Vec3& direction) {
    const bool top = direction.y > 0;
    const Vec3 normal{0, top ? 1.0f : -1.0f, 0};
    const bool tilted = square(direction.x) + square(direction.z) > square(leastTilt);
    const Vec3 spoke = (tilted ? radialOf(direction) : Vec3{1, 0, 0}) * (top ? cylinder.topRadius : cylinder.radius);
    const Vec3 center = transform(pose, normal * cylinder.halfHeight);
    const Vec3 first = rotate(pose, spoke), second = rotate(pose, cross(normal, spoke));
    for (std::size_t i = 0; i < rimCorners; ++i)
        feature.add(center + first * rimCosines[i] + second * rimCosines[(i + 3 * rimCorners / 4) % rimCorners]);
    feature.normal = rotate(pose, normal);
}

/// The line along the side of a capsule or cylinder, between the points that lie `outward` from its two ends.
void addSide(SupportFeature& feature, const Convex& shape, const MatrixTransform& pose, const Vec3& outward) {
    feature.add(transform(pose, Vec3{0, -shape.halfHeight, 0} + outward * shape.radius));
    feature.add(transform(pose, Vec3{0, shape.halfHeight, 0} + outward * shape.topRadius));
}

void addCylinderFeature(SupportFeature& feature, const Convex& cylinder, const MatrixTransform& pose,
                        const Vec3& direction) {
    const Vec3 radial = radialOf(direction);
    const Vec3 sideNormal = radial * (2 * cylinder.halfHeight) + Vec3{0, cylinder.radius - cylinder.topRadius, 0};
    const float towardSide = dot(normalized(sideNormal), direction);
    const float capRadius = direction.y > 0 ? cylinder.topRadius : cylinder.radius;
    const bool capHoldsFarthest =
        (dot(direction, radial) * (cylinder.topRadius - cylinder.radius) + direction.y * 2 * cylinder.halfHeight > 0) ==
        (direction.y > 0);
    if (capRadius > 0 && capHoldsFarthest && abs(direction.y) > towardSide) {
        addCap(feature, cylinder, pose, direction);
        return;
    }
    addSide(feature, cylinder, pose, radial);
    if (towardSide > sameFaceCosine) feature.radius = min(cylinder.radius, cylinder.topRadius);
}

SupportFeature roundFeature(const Convex& shape, const MatrixTransform& pose, const Vec3& direction) {
    SupportFeature feature;
    feature.radius = shape.rounding;
    if (shape.kind == ConvexKind::Cylinder)
        addCylinderFeature(feature, shape, pose, direction);
    else if (shape.kind == ConvexKind::Capsule)
        addSide(feature, shape, pose, direction);
    else
        feature.add(transform(pose, support(shape, direction)));
    feature.close();
    return feature;
}

}  // namespace

SupportFeature faceOf(const Convex& shape, const HullFace& face) {
    SupportFeature feature;
    feature.normal = face.normal;
    addCorners(feature, shape, face, 0, [](const Vec3& corner) { return corner; });
    return feature;
}

SupportFeature faceOf(const Convex& shape, const HullFace& face, const MatrixTransform& pose, Index firstCorner) {
    SupportFeature feature;
    feature.normal = rotate(pose, face.normal);
    addCorners(feature, shape, face, firstCorner, [&](const Vec3& corner) { return transform(pose, corner); });
    return feature;
}

SupportFeature supportFeature(const Convex& shape, const MatrixTransform& pose, const Vec3& direction) {
    const Vec3 local = unrotate(pose, direction);
    return shape.kind == ConvexKind::Hull ? hullFeature(shape, pose, local) : roundFeature(shape, pose, local);
}

SupportFeature supportFeature(const Convex& shape, const Vec3& direction) {
    if (shape.kind != ConvexKind::Hull) return roundFeature(shape, {}, direction);
    const ConvexHull& hull = *shape.hull;
    const HullFace& face = hull.faces[faceToward(hull, farthestVertex(hull, direction).index, direction)];
    return face.cornerCount <= SupportFeature::maxCorners ? faceOf(shape, face) : hullFeature(shape, {}, direction);
}

Segment edgeToward(const SupportFeature& feature, const Vec3& direction) {
    if (!feature.isFace()) return {feature.corner(0), feature.corner(1)};
    int farthest = 0;
    for (int i = 1; i < feature.count(); ++i)
        if (dot(feature.corner(i) - feature.corner(farthest), direction) > 0) farthest = i;
    const Vec3 tip = feature.corner(farthest), after = feature.corner(farthest + 1);
    const Vec3 before = feature.corner(farthest > 0 ? farthest - 1 : feature.count() - 1);
    return {tip, dot(normalized(after - tip) - normalized(before - tip), direction) > 0 ? after : before};
}

}  // namespace hazumi
