// A simple solid that holds a whole shape: the Minkowski sum of a box, a disc across the box's y axis, and a ball.
//
// It is the shape itself for a box, cylinder, capsule or sphere. A sum's reach along a unit direction n is the sum of
// its terms' reaches:
//
//     reach(n) = sum over the axes of h |dot(axis, n)|  +  discRadius |y x n|  +  rounding
#pragma once

#include "math/matrix.hpp"
#include "math/rotation.hpp"

namespace hazumi {

template <class Real>
struct Outline {
    Quaternion<Real> axes;  // turns the box's own into the shape's
    Vector3<Real> center;   // m
    Real rounding{};        // m
    Vector3<Real> halfSize;
    Real discRadius{};

    /// The same at another scale, with its centre given from `origin`.
    [[nodiscard]] HAZUMI_INLINE Outline scaledAbout(Real scale, const Vector3<Real>& origin) const {
        return {axes, center * scale - origin, rounding * scale, halfSize * scale, discRadius * scale};
    }

    /// In m from its centre, along a direction in its own axes.
    [[nodiscard]] HAZUMI_INLINE Real reachAlong(const Vector3<Real>& own) const {
        const Real flat = dot(abs(own), halfSize) + rounding;
        return any(discRadius > Real(0.0f)) ? flat + sqrt(square(own.x) + square(own.z)) * discRadius : flat;
    }

    /// In m, of the upright box around it once its shape has this rotation.
    [[nodiscard]] HAZUMI_INLINE Vector3<Real> halfSizeAt(const Quaternion<Real>& rotation) const {
        const Matrix3<Real> world = transposed(toMatrix(rotation * axes));
        return {reachAlong(world.x), reachAlong(world.y), reachAlong(world.z)};
    }
};

}  // namespace hazumi
