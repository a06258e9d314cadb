// Vectors of three floats, doubles or wide floats.
#pragma once

#include <type_traits>

#include "hazumi/types.hpp"
#include "math/scalar.hpp"

namespace hazumi {

using Vec3d = Vector3<double>;

/// A factor of type Real, which a plain number converts to.
template <class Real>
using Factor = std::type_identity_t<Real>;

// clang-format off
#define HAZUMI_VECTOR template <class Real> HAZUMI_INLINE Vector3<Real>
HAZUMI_VECTOR operator+(const Vector3<Real>& a, const Vector3<Real>& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HAZUMI_VECTOR operator-(const Vector3<Real>& a, const Vector3<Real>& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HAZUMI_VECTOR operator-(const Vector3<Real>& a) { return {-a.x, -a.y, -a.z}; }
HAZUMI_VECTOR operator*(const Vector3<Real>& a, Factor<Real> s) { return {a.x * s, a.y * s, a.z * s}; }
HAZUMI_VECTOR operator*(Factor<Real> s, const Vector3<Real>& a) { return a * s; }
HAZUMI_VECTOR operator/(const Vector3<Real>& a, Factor<Real> s) { return a * (Real(1.0f) / s); }
HAZUMI_VECTOR& operator+=(Vector3<Real>& a, const Vector3<Real>& b) { return a = a + b; }
HAZUMI_VECTOR& operator-=(Vector3<Real>& a, const Vector3<Real>& b) { return a = a - b; }
HAZUMI_VECTOR& operator*=(Vector3<Real>& a, Factor<Real> s) { return a = a * s; }

// Axis by axis.
HAZUMI_VECTOR scaled(const Vector3<Real>& a, const Vector3<Real>& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HAZUMI_VECTOR min(const Vector3<Real>& a, const Vector3<Real>& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
HAZUMI_VECTOR max(const Vector3<Real>& a, const Vector3<Real>& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
HAZUMI_VECTOR abs(const Vector3<Real>& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
HAZUMI_VECTOR splat(Real s) { return {s, s, s}; }
#undef HAZUMI_VECTOR
// clang-format on

template <class Real>
HAZUMI_INLINE Real dot(const Vector3<Real>& a, const Vector3<Real>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class Real>
HAZUMI_INLINE Vector3<Real> cross(const Vector3<Real>& a, const Vector3<Real>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class Real>
HAZUMI_INLINE Real lengthSquared(const Vector3<Real>& a) {
    return dot(a, a);
}

template <class Real>
HAZUMI_INLINE Real length(const Vector3<Real>& a) {
    return sqrt(dot(a, a));
}

template <class Real>
HAZUMI_INLINE Real minComponent(const Vector3<Real>& a) {
    return min(min(a.x, a.y), a.z);
}

template <class Real>
HAZUMI_INLINE Real maxComponent(const Vector3<Real>& a) {
    return max(max(a.x, a.y), a.z);
}

template <class Real>
HAZUMI_INLINE Real middleComponent(const Vector3<Real>& a) {
    return max(min(a.x, a.y), min(max(a.x, a.y), a.z));
}

template <class Mask, class Real>
HAZUMI_INLINE Vector3<Real> select(Mask mask, const Vector3<Real>& yes, const Vector3<Real>& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

/// The direction of `a`, or `fallback` if it has none.
template <class Real>
HAZUMI_INLINE Vector3<Real> normalized(const Vector3<Real>& a,
                                       const Vector3<Real>& fallback = {Real(0.0f), Real(1.0f), Real(0.0f)}) {
    const Real squared = lengthSquared(a);
    const Real tiny(1e-30f);
    return select(squared > tiny, a / sqrt(max(squared, tiny)), fallback);
}

/// A unit vector at right angles to the unit vector `n` (Duff and others, 2017).
template <class Real>
HAZUMI_INLINE Vector3<Real> perpendicular(const Vector3<Real>& n) {
    const Real sign = select(n.z < Real(0.0f), Real(-1.0f), Real(1.0f));
    const Real a = Real(-1.0f) / (sign + n.z);
    return {Real(1.0f) + sign * n.x * n.x * a, sign * n.x * n.y * a, -sign * n.x};
}

/// `a` without its part along the unit vector `n`.
template <class Real>
HAZUMI_INLINE Vector3<Real> across(const Vector3<Real>& a, const Vector3<Real>& n) {
    return a - n * dot(a, n);
}

/// Component 0, 1 or 2.
template <class Vector>
HAZUMI_INLINE auto& component(Vector& a, int axis) {
    return axis == 0 ? a.x : (axis == 1 ? a.y : a.z);
}

HAZUMI_INLINE Vec3 toFloat(const Vec3d& a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

HAZUMI_INLINE Vec3d toDouble(const Vec3& a) { return {a.x, a.y, a.z}; }

}  // namespace hazumi
