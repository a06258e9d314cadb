// A node's place in a glTF file: any linear map, then a shift.
#pragma once

#include "math/matrix.hpp"

namespace hazumi::import {

using Mat3d = Matrix3<double>;
using Quatd = Quaternion<double>;

inline Mat3d diagonal(const Vec3d& d) { return {{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}; }
inline double determinant(const Mat3d& m) { return dot(m.x, cross(m.y, m.z)); }

inline Quat narrowed(const Quatd& q) {
    const Vec3 v = toFloat(vectorPart(q));
    return {v.x, v.y, v.z, static_cast<float>(q.w)};
}

/// The rotation as it looks in a mirror that reverses the axes whose `signs` are -1. Its axis is an axial vector.
inline Quatd mirrored(const Quatd& q, const Vec3d& signs) {
    const Vec3d axis = scaled(vectorPart(q), signs) * (signs.x * signs.y * signs.z);
    return {axis.x, axis.y, axis.z, q.w};
}

struct Affine {
    Mat3d linear = diagonal({1, 1, 1});
    Vec3d shift{};
};

inline Vec3d operator*(const Affine& a, const Vec3d& point) { return a.linear * point + a.shift; }

/// The map b, then a.
inline Affine operator*(const Affine& a, const Affine& b) { return {a.linear * b.linear, a * b.shift}; }

/// A map that flattens space cannot be undone, and gives the one that takes everything to the origin.
inline Affine inverse(const Affine& a) {
    const Mat3d& m = a.linear;
    const double volume = determinant(m);
    const double s = abs(volume) > 1e-100 ? 1 / volume : 0;
    const Mat3d undone = transposed(Mat3d{cross(m.y, m.z) * s, cross(m.z, m.x) * s, cross(m.x, m.y) * s});
    return {undone, -(undone * a.shift)};
}

/// From the 16 numbers of a 4 by 4 matrix, column by column.
template <class Number>
Affine fromColumns(const Number* m) {
    return {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

}  // namespace hazumi::import
