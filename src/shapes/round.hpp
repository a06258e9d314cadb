// Spheres, capsules, cylinders and cones: all are an outline turned about the y axis.
#pragma once

#include "shapes/moments.hpp"

namespace hazumi {

struct Round {
    double radius = 0, topRadius = 0;  // m, at -y and +y
    double height = 0;                 // m, between those two
    bool flatEnds = false;             // a cylinder or cone, rather than a sphere or capsule
    double middle = 0;                 // m; the y of the point at half the height

    [[nodiscard]] bool isSphere() const { return !flatEnds && height == 0; }
};

/// A sphere, if one end swallows the other.
Round roundCapsule(double radius, double topRadius, double height);

Moments momentsOf(const Round& round);

struct RoundPoint {
    Vec3d position, normal;
};

/// Rings of `segments` points each, from the bottom up. A hemisphere takes `steps` from its pole to its rim. At a
/// sharp rim, two rings lie in the same place with different normals.
std::vector<RoundPoint> ringsOf(const Round& round, int segments, int steps);

}  // namespace hazumi
