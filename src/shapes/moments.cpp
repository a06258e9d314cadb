#include "shapes/moments.hpp"

#include "math/functions.hpp"

namespace hazumi {
namespace {

Symmetric3<double> outer(const Vec3d& v) { return {v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z}; }

/// A stack of discs on the y axis, with the squared radius `squaredRadius(y)`. That is at most quadratic for cones and
/// spheres, so no integrand is above the fourth degree, and Gauss's three-point rule is exact.
template <class Function>
Moments revolved(double bottom, double top, const Function& squaredRadius) {
    const double middle = (bottom + top) / 2, half = (top - bottom) / 2;
    Moments sum;
    for (const double node : {-sqrt(0.6), sqrt(0.6), 0.0}) {
        const double y = middle + node * half, r2 = max(squaredRadius(y), 0.0);
        const double thickness = half * (node == 0 ? 8.0 : 5.0) / 9;
        sum = combined(sum, {pi * r2 * thickness, {0, y, 0}, {r2 / 4, 0, r2 / 4}});
    }
    return sum;
}

Moments cone(double bottom, double radius, double top, double topRadius) {
    if (top <= bottom) return {};
    const double slope = (topRadius - radius) / (top - bottom);
    return revolved(bottom, top, [&](double y) { return square(radius + slope * (y - bottom)); });
}

}  // namespace

Moments transformed(const Moments& solid, const Affine& map) {
    const Mat3d rows = transposed(map.linear);
    const Vec3d x = solid.covariance * rows.x, y = solid.covariance * rows.y, z = solid.covariance * rows.z;
    return {solid.volume * abs(map.determinant()),
            map(solid.center),
            {dot(x, rows.x), dot(y, rows.y), dot(z, rows.z), dot(x, rows.y), dot(x, rows.z), dot(y, rows.z)}};
}

Moments combined(const Moments& a, const Moments& b) {
    if (a.volume <= 0) return b;
    if (b.volume <= 0) return a;
    const double volume = a.volume + b.volume, shareA = a.volume / volume, shareB = b.volume / volume;
    const Symmetric3<double> apart = outer(b.center - a.center) * (shareA * shareB);  // the parallel axis theorem
    return {volume, a.center * shareA + b.center * shareB, a.covariance * shareA + b.covariance * shareB + apart};
}

Moments boxMoments(const Vec3d& size) {
    return {size.x * size.y * size.z, {}, {square(size.x) / 12, square(size.y) / 12, square(size.z) / 12}};
}

Moments prismMoments(int sides, double radius, double height) {
    const SinCos step = sinCos(2 * pi / sides);
    const double across = square(radius) * (2 + step.cos) / 12;
    return {sides * square(radius) * step.sin / 2 * height, {}, {across, square(height) / 12, across}};
}

Moments frustumMoments(double radius, double topRadius, double height) {
    return cone(-height / 2, radius, height / 2, topRadius);
}

Moments capsuleMoments(double radius, double topRadius, double height) {
    // The cone between the spheres touches each where its normal has this y.
    const double sine = height > 0 ? (radius - topRadius) / height : 0, cosine = sqrt(1 - square(sine));
    const double half = height / 2, low = -half + radius * sine, high = half + topRadius * sine;
    const Moments bottom = revolved(-half - radius, low, [&](double y) { return square(radius) - square(y + half); });
    const Moments top =
        revolved(high, half + topRadius, [&](double y) { return square(topRadius) - square(y - half); });
    return combined(combined(bottom, top), cone(low, radius * cosine, high, topRadius * cosine));
}

Moments enclosedMoments(std::span<const Vec3d> points, std::span<const Triangle> triangles) {
    if (triangles.empty()) return {};
    // Each triangle a b c spans a tetrahedron with a common apex, of the signed volume V = dot(a, b x c) / 6. What lies
    // outside the solid is counted once with each sign, and cancels. With s = a + b + c, the integral of r over it is
    // V s / 4, and that of r r^T is V (a a^T + b b^T + c c^T + s s^T) / 20. The apex is taken on the surface: from a
    // far origin, the terms would be large and the solid lost in their rounding.
    const Vec3d apex = points[triangles[0][0]];
    double volume = 0;
    Vec3d first;
    Symmetric3<double> second;
    for (const Triangle& triangle : triangles) {
        const Vec3d a = points[triangle[0]] - apex, b = points[triangle[1]] - apex, c = points[triangle[2]] - apex;
        const double part = dot(a, cross(b, c)) / 6;
        volume += part;
        first += (a + b + c) * (part / 4);
        second = second + (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * (part / 20);
    }
    if (abs(volume) < 1e-100) return {0, apex, {}};
    const Vec3d center = first / volume;
    return {volume, apex + center, second * (1 / volume) + outer(center) * -1.0};
}

// Jacobi's method: turn each pair of axes in their plane until they are uncorrelated.
PrincipalAxes principalAxes(const Symmetric3<double>& covariance) {
    Mat3d axes = diagonal({1, 1, 1});
    const auto decorrelate = [&](Vec3d& p, Vec3d& q) {
        const double pp = dot(p, covariance * p), qq = dot(q, covariance * q), pq = dot(p, covariance * q);
        if (square(pq) <= 1e-13 * abs(pp * qq) || abs(pq) <= 1e-15 * abs(pp + qq)) return;  // floats could not tell
        const double ratio = (qq - pp) / (2 * pq);
        const double tangent = (ratio < 0 ? -1 : 1) / (abs(ratio) + sqrt(square(ratio) + 1));
        const double cosine = 1 / sqrt(square(tangent) + 1);
        const Vec3d turned = (p - q * tangent) * cosine;
        q = (q + p * tangent) * cosine;
        p = turned;
    };
    for (int sweep = 0; sweep < 8; ++sweep) {
        decorrelate(axes.x, axes.y);
        decorrelate(axes.x, axes.z);
        decorrelate(axes.y, axes.z);
    }
    const auto variance = [&](const Vec3d& axis) { return dot(axis, covariance * axis); };
    return {axes, {variance(axes.x), variance(axes.y), variance(axes.z)}};
}

}  // namespace hazumi
