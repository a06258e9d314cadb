// The axis that best parts a cylinder from a point or a line. Each is written over Real, so that a hull's vertices
// and edges can be tried four at a time. The cylinder lies along y about the origin, and does not taper.
#pragma once

#include "collision/convex/convex.hpp"

namespace hazumi {

template <class Real>
struct CylinderAxis {
    Vector3<Real> normal;  // out of the cylinder
    Real gap;              // m, along it; negative for an overlap
    Vector3<Real> point;   // m; where the cylinder reaches farthest along it, nearest to the other
};

template <class Real>
HAZUMI_INLINE Real signOf(Real value) {
    return select(value < Real(0.0f), Real(-1.0f), Real(1.0f));
}

/// In the plane through the axis and the point, this is a rectangle against a point.
template <class Real>
HAZUMI_INLINE CylinderAxis<Real> axisToPoint(const Convex& cylinder, const Vector3<Real>& point) {
    const Real zero(0.0f), one(1.0f);
    const Vector3<Real> radial = normalized(Vector3<Real>{point.x, zero, point.z}, {one, zero, zero});
    const Real pastSide = dot(point, radial) - Real(cylinder.radius),
               pastCap = abs(point.y) - Real(cylinder.halfHeight);
    const auto pastRim = min(pastSide, pastCap) > Real(1e-12f);
    const Real gap = select(pastRim, sqrt(square(pastSide) + square(pastCap)), max(pastSide, pastCap));
    const Real perGap = one / max(gap, Real(1e-12f));
    const Real outward = select(pastRim, pastSide * perGap, select(pastSide > pastCap, one, zero));
    const Real upward = select(pastRim, pastCap * perGap, one - outward);
    const Vector3<Real> normal{radial.x * outward, signOf(point.y) * upward, radial.z * outward};
    return {normal, gap, point - normal * gap};
}

/// The point (sin t, k cos t) of an ellipse that is nearest to (x, y), as w = tan t. It needs x >= 0 and 0 < k <= 1.
///
/// There the way to the point lies along the normal (k w, 1), which gives
///
///     x = k y w + (1 - k^2) w / sqrt(1 + w^2).
///
/// The right side is concave in w, so Newton's method from below never overshoots. A lane stops changing once it has
/// converged, so its result does not depend on the others.
template <class Real>
HAZUMI_INLINE Real nearestOnEllipse(Real x, Real y, Real k) {
    constexpr int maxIterations = 16;  // about 3 are needed, and more only by the tip of a very thin ellipse
    const Real tiny(1e-12f), most(1e12f), one(1.0f), linear = k * y, curved = one - square(k);
    Real w = min(x / max(linear + curved, tiny), most);
    w = select(linear > Real(0.0f), max(w, min((x - curved) / max(linear, tiny), most)), w);
    for (int iteration = 0; iteration < maxIterations; ++iteration) {
        const Real cosine = one / sqrt(one + square(w));
        const Real shortfall = x - w * (linear + curved * cosine), slope = linear + curved * cosine * square(cosine);
        const Real next = min(w + shortfall / max(slope, tiny), most);
        const auto open = both(shortfall > Real(1e-6f) * x, next > w);
        if (!any(open)) break;
        w = select(open, next, w);
    }
    return w;
}

/// For an endless line through `point` along the unit `direction`.
///
/// Seen along the line, it is a point, and the cylinder is two half ellipses (its rims) joined by two straight sides.
/// The point is nearest to a side, where the line crosses the cylinder, or else to a rim.
template <class Real>
HAZUMI_INLINE CylinderAxis<Real> axisToLine(const Convex& cylinder, const Vector3<Real>& point,
                                            const Vector3<Real>& direction) {
    const Real zero(0.0f), one(1.0f), radius(cylinder.radius), halfHeight(cylinder.halfHeight);
    const Vector3<Real> level = normalized(Vector3<Real>{direction.x, zero, direction.z}, {one, zero, zero});
    const Real sine = dot(direction, level), squash = clamp(abs(direction.y), Real(1e-5f), one);

    // The picture's axes, turned so that the point has no negative coordinate.
    Vector3<Real> right{-level.z, zero, level.x}, up{-level.x * direction.y, sine, -level.z * direction.y};
    const Real end = signOf(dot(point, up));
    right *= signOf(dot(point, right));
    up *= end;
    const Real x = dot(point, right), height = dot(point, up), y = height - halfHeight * sine;

    const Real perRadius(1 / cylinder.radius), w = nearestOnEllipse(x * perRadius, y * perRadius, squash);
    const Real rimCosine = one / sqrt(one + square(w)), rimSine = w * rimCosine;
    const Real upward = one / sqrt(one + square(squash * w)), outward = squash * w * upward;
    const Real rimGap = outward * (x - radius * rimSine) + upward * (y - radius * squash * rimCosine);
    Vector3<Real> onRim = (right * rimSine - level * (rimCosine * end * signOf(direction.y))) * radius;
    onRim.y = end * halfHeight;
    Vector3<Real> onSide = right * radius;
    onSide.y = end * min(height / max(sine, Real(1e-12f)), halfHeight);

    const auto byRim = either(y > zero, both(rimGap > x - radius, outward < Real(0.999f)));
    return {select(byRim, right * outward + up * upward, right), select(byRim, rimGap, x - radius),
            select(byRim, onRim, onSide)};
}

}  // namespace hazumi
