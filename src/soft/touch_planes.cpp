#include "soft/touch_planes.hpp"

#include "soft/nearest.hpp"

namespace hazumi::soft {
namespace {

/// How far something is from an obstacle, in m, and in which direction. Inside it is negative.
struct Clearance {
    float distance;
    Vec3 normal;
};

Clearance fromBox(const OrientedBox& box, float scale, const Vec3& point) {
    const Vec3 local = transposed(box.axes) * (point - box.center * scale), out = abs(local) - box.halfSize * scale;
    const Vec3 signs{local.x < 0 ? -1.0f : 1.0f, local.y < 0 ? -1.0f : 1.0f, local.z < 0 ? -1.0f : 1.0f};
    const float most = maxComponent(out);
    const Vec3 beyond = max(out, Vec3{});
    if (most > 1e-10f) return {length(beyond), box.axes * scaled(normalized(beyond), signs)};
    return {most, out.y == most ? box.axes.y * signs.y : (out.x == most ? box.axes.x * signs.x : box.axes.z * signs.z)};
}

Clearance fromCylinder(const Convex& cylinder, const Vec3& point) {
    const Vec3 radial = radialOf(point), up{0, point.y < 0 ? -1.0f : 1.0f, 0};
    const float side = dot(point, radial) - cylinder.radius, end = abs(point.y) - cylinder.halfHeight;
    if (side <= 0 || end <= 0) return side > end ? Clearance{side, radial} : Clearance{end, up};
    return {sqrt(side * side + end * end), normalized(radial * side + up * end)};
}

PlacedConvex shapeOf(const Obstacle& obstacle) {
    PlacedConvex shape = obstacle.shape;
    shape.convex.corners = obstacle.corners.data();
    return shape;
}

Clearance clearanceOf(const Obstacle& obstacle, const Vec3& point) {
    const Convex& convex = obstacle.shape.convex;
    const Vec3 local = untransform(obstacle.shape.pose, point);
    Clearance found{local.y, {0, 1, 0}};  // from a plane
    if (convex.kind == ConvexKind::Hull && convex.hull->isBox) {
        found = fromBox(convex.hull->box, convex.scale, local);
    } else if (convex.kind == ConvexKind::Triangle) {
        const Mat3 around{obstacle.corners[0] - local, obstacle.corners[1] - local, obstacle.corners[2] - local};
        const Vec3 mix = nearestMix(around.x, around.y, around.z);
        const Vec3 face =
            normalized(cross(obstacle.corners[1] - obstacle.corners[0], obstacle.corners[2] - obstacle.corners[0]));
        const Vec3 away = minComponent(mix) > 0 ? face * -dot(face, around.x) : -(around * mix);
        found = {length(away), normalized(away, face)};
    } else if (convex.kind == ConvexKind::Hull || convex.radius != convex.topRadius) {
        const SurfacePoint nearest = nearestTo({{}, {point, {}}}, shapeOf(obstacle));
        return {nearest.distance, nearest.normal};
    } else if (convex.kind == ConvexKind::Cylinder) {
        found = fromCylinder(convex, local);
    } else if (convex.kind != ConvexKind::Plane) {
        const Vec3 away = local - Vec3{0, clamp(local.y, -convex.halfHeight, convex.halfHeight), 0};
        found = {length(away) - convex.radius, normalized(away)};
    }
    return {found.distance, rotate(obstacle.shape.pose.rotation, found.normal)};
}

}  // namespace

void measureTouch(const Group& group, Touch<1>& touch, const std::array<Vec3, 1>& shifts) {
    const Clearance found = clearanceOf(group.obstacles[touch.obstacle], group.places[touch.nodes[0]].v + shifts[0]);
    touch = {touch.nodes, touch.obstacle, found.normal, {found.distance}, {1}, shifts};
}

void measureTouch(const Group& group, Touch<3>& touch, const std::array<Vec3, 3>& shifts) {
    const Obstacle& obstacle = group.obstacles[touch.obstacle];
    const Vec3 first = group.places[touch.nodes[0]].v + shifts[0];
    std::array<Vec3, 3> corners{};
    for (std::size_t k = 1; k < 3; ++k)
        corners[k] = (group.places[touch.nodes[k]].v - group.places[touch.nodes[0]].v) + (shifts[k] - shifts[0]);
    const auto mixNearest = [&](const Vec3& point) {
        return nearestMix(-point, corners[1] - point, corners[2] - point);
    };
    Vec3 mix;
    Clearance found{};
    if (obstacle.shape.convex.kind == ConvexKind::Sphere) {
        mix = mixNearest(obstacle.shape.pose.position - first);
        found = clearanceOf(obstacle, first + corners[1] * mix.y + corners[2] * mix.z);
    } else {
        const SurfacePoint nearest = nearestTo({convexOf(corners), {first, {}}}, shapeOf(obstacle));
        mix = mixNearest(nearest.point + nearest.normal * nearest.distance - first);
        found = {nearest.distance, nearest.normal};
    }
    const Vec3 spot = corners[1] * mix.y + corners[2] * mix.z;
    touch = {touch.nodes, touch.obstacle, found.normal, {}, {mix.x, mix.y, mix.z}, shifts};
    for (std::size_t k = 0; k < 3; ++k) touch.heights[k] = found.distance + dot(found.normal, corners[k] - spot);
}

}  // namespace hazumi::soft
