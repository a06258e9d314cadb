// 3 by 3 matrices: general ones for rotations, and symmetric ones for inertia.
#pragma once

#include "math/rotation.hpp"

namespace hazumi {

template <class Real>
struct Matrix3 {
    Vector3<Real> x, y, z;  // columns
};
using Mat3 = Matrix3<float>;

template <class Real>
HAZUMI_INLINE Vector3<Real> operator*(const Matrix3<Real>& m, const Vector3<Real>& v) {
    return m.x * v.x + m.y * v.y + m.z * v.z;
}

template <class Real>
HAZUMI_INLINE Matrix3<Real> operator*(const Matrix3<Real>& a, const Matrix3<Real>& b) {
    return {a * b.x, a * b.y, a * b.z};
}

template <class Real>
HAZUMI_INLINE Matrix3<Real> transposed(const Matrix3<Real>& m) {
    return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

template <class Real>
HAZUMI_INLINE Matrix3<Real> toMatrix(const Quaternion<Real>& q) {
    const Real x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    const Real xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    const Real xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const Real wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    const Real one(1.0f);
    return {
        {one - (yy + zz), xy + wz, xz - wy}, {xy - wz, one - (xx + zz), yz + wx}, {xz + wy, yz - wx, one - (xx + yy)}};
}

/// The rotation whose axes are the orthonormal, right-handed columns of `m`.
Quat toRotation(const Mat3& m);

template <class Real>
struct Symmetric3 {
    Real xx{}, yy{}, zz{}, xy{}, xz{}, yz{};
};
using Sym3 = Symmetric3<float>;

template <class Real>
HAZUMI_INLINE Vector3<Real> operator*(const Symmetric3<Real>& m, const Vector3<Real>& v) {
    return {m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
            m.xz * v.x + m.yz * v.y + m.zz * v.z};
}

template <class Real>
HAZUMI_INLINE Symmetric3<Real> operator*(const Symmetric3<Real>& m, Factor<Real> s) {
    return {m.xx * s, m.yy * s, m.zz * s, m.xy * s, m.xz * s, m.yz * s};
}

template <class Real>
HAZUMI_INLINE Symmetric3<Real> operator+(const Symmetric3<Real>& a, const Symmetric3<Real>& b) {
    return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

/// A symmetric matrix as L D L^T, which stays accurate for a small body on a long arm.
template <class Real>
struct Factored3 {
    Vector3<Real> inversePivots;
    Real yx, zx, zy;

    HAZUMI_INLINE static Factored3 of(const Symmetric3<Real>& k) {
        const Real x = inverseOrZero(k.xx), yx = k.xy * x, zx = k.xz * x;
        const Real y = inverseOrZero(k.yy - yx * k.xy), rest = k.yz - zx * k.xy, zy = rest * y;
        return {{x, y, inverseOrZero(k.zz - zx * k.xz - zy * rest)}, yx, zx, zy};
    }

    [[nodiscard]] HAZUMI_INLINE Vector3<Real> solve(const Vector3<Real>& v) const {
        return solveWithZ(v, (v.z - zx * v.x - zy * (v.y - yx * v.x)) * inversePivots.z);
    }

    /// Meets only the first two equations, with a given last unknown.
    [[nodiscard]] HAZUMI_INLINE Vector3<Real> solveWithZ(const Vector3<Real>& v, Real z) const {
        const Real y = (v.y - yx * v.x) * inversePivots.y - zy * z;
        return {v.x * inversePivots.x - yx * y - zx * z, y, z};
    }
};

/// R diag(d) R^T: a tensor with the principal values `d` along the columns of R.
template <class Real>
HAZUMI_INLINE Symmetric3<Real> fromPrincipal(const Matrix3<Real>& r, const Vector3<Real>& d) {
    const Matrix3<Real> rows = transposed(r);
    const Vector3<Real> x = scaled(rows.x, d), y = scaled(rows.y, d), z = scaled(rows.z, d);
    return {dot(x, rows.x), dot(y, rows.y), dot(z, rows.z), dot(x, rows.y), dot(x, rows.z), dot(y, rows.z)};
}

}  // namespace hazumi
