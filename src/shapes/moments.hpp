// How a solid's volume is spread out, from which its mass and inertia follow. With C the covariance of its points about
// their centre, the inertia tensor of a mass m is
//
//     I = m (trace(C) 1 - C).
//
// C is kept in place of I because it maps simply under any linear map L, stretches included: C' = L C L^T (Blow and
// Binstock, 2004). So a shape is weighed once, in its own frame, and then placed.
#pragma once

#include "shapes/affine.hpp"

namespace hazumi {

struct Moments {
    double volume = 0;              // m^3
    Vec3d center;                   // m
    Symmetric3<double> covariance;  // m^2; the mean of r r^T, with r from the centre
};

Moments transformed(const Moments& solid, const Affine& map);

/// Two solids as one. Where they overlap, both count.
Moments combined(const Moments& a, const Moments& b);

Moments boxMoments(const Vec3d& size);
Moments prismMoments(int sides, double radius, double height);
Moments frustumMoments(double radius, double topRadius, double height);
/// Neither sphere may lie inside the other, unless the height is 0 and they are the same.
Moments capsuleMoments(double radius, double topRadius, double height);

/// Of the solid that a closed surface bounds. The volume is negative if the surface is inside out.
Moments enclosedMoments(std::span<const Vec3d> points, std::span<const Triangle> triangles);

/// Sums leave the centre of a symmetric solid of this size a rounding error away from 0. This puts it back.
inline Vec3d withoutNoise(const Vec3d& center, double size) {
    const auto tidy = [&](double value) { return abs(value) < 1e-10 * size ? 0 : value; };
    return {tidy(center.x), tidy(center.y), tidy(center.z)};
}

struct PrincipalAxes {
    Mat3d axes;       // right-handed columns
    Vec3d variances;  // m^2, along them
};

/// The axes are x, y and z themselves wherever those will do.
PrincipalAxes principalAxes(const Symmetric3<double>& covariance);

}  // namespace hazumi
