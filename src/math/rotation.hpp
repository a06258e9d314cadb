// Rotations as unit quaternions, and rigid transforms.
#pragma once

#include "math/vector.hpp"

namespace hazumi {

template <class Real>
HAZUMI_INLINE Vector3<Real> vectorPart(const Quaternion<Real>& q) {
    return {q.x, q.y, q.z};
}

/// The rotation b, then a.
template <class Real>
HAZUMI_INLINE Quaternion<Real> operator*(const Quaternion<Real>& a, const Quaternion<Real>& b) {
    const Vector3<Real> v = vectorPart(b) * a.w + vectorPart(a) * b.w + cross(vectorPart(a), vectorPart(b));
    return {v.x, v.y, v.z, a.w * b.w - dot(vectorPart(a), vectorPart(b))};
}

template <class Real>
HAZUMI_INLINE Quaternion<Real> inverse(const Quaternion<Real>& q) {
    return {-q.x, -q.y, -q.z, q.w};
}

template <class Real>
HAZUMI_INLINE Real dot(const Quaternion<Real>& a, const Quaternion<Real>& b) {
    return dot(vectorPart(a), vectorPart(b)) + a.w * b.w;
}

template <class Real>
HAZUMI_INLINE Quaternion<Real> normalized(const Quaternion<Real>& q) {
    const Real s = Real(1.0f) / sqrt(dot(q, q));
    return {q.x * s, q.y * s, q.z * s, q.w * s};
}

/// Normalises a caller's rotation. One that the engine handed out comes back with the same bits.
inline Quat acceptRotation(const Quat& q) { return abs(dot(q, q) - 1.0f) < 1e-6f ? q : normalized(q); }

template <class Mask, class Real>
HAZUMI_INLINE Quaternion<Real> select(Mask mask, const Quaternion<Real>& yes, const Quaternion<Real>& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z), select(mask, yes.w, no.w)};
}

template <class Real>
HAZUMI_INLINE Vector3<Real> rotate(const Quaternion<Real>& q, const Vector3<Real>& v) {
    const Vector3<Real> t = cross(vectorPart(q), v + v);
    return v + t * q.w + cross(vectorPart(q), t);
}

template <class Real>
HAZUMI_INLINE Vector3<Real> unrotate(const Quaternion<Real>& q, const Vector3<Real>& v) {
    return rotate(inverse(q), v);
}

/// The rotation about `turn` by its length in rad: the exponential map, good to a float's precision.
template <class Real>
HAZUMI_INLINE Quaternion<Real> rotationBy(const Vector3<Real>& turn) {
    // Halve the angle until the series of sin(x) / x and cos(x) converge, then double it back.
    Real squared = lengthSquared(turn) * Real(0.25f);  // of the half angle
    Real halvings(0.0f);
    for (int i = 0; i < 24 && any(squared > Real(0.25f)); ++i) {
        const auto large = squared > Real(0.25f);
        halvings = select(large, halvings + Real(1.0f), halvings);
        squared = select(large, squared * Real(0.25f), squared);
    }
    const auto series = [&](float c1, float c2, float c3) {
        return Real(1.0f) + squared * (Real(c1) + squared * (Real(c2) + squared * Real(c3)));
    };
    Real sinc = series(-1.0f / 6, 1.0f / 120, -1.0f / 5040);
    Real cosine = series(-0.5f, 1.0f / 24, -1.0f / 720);
    for (; any(halvings > Real(0.0f)); halvings = halvings - Real(1.0f)) {
        const auto halved = halvings > Real(0.0f);
        const Real cosine2 = cosine * cosine;
        const Real sine2 = sinc * sinc * squared;
        const Real rescale = Real(1.0f) / (cosine2 + sine2);  // or rounding errors would double each time
        sinc = select(halved, sinc * cosine * rescale, sinc);
        cosine = select(halved, (cosine2 - sine2) * rescale, cosine);
        squared = squared * Real(4.0f);
    }
    const Vector3<Real> v = turn * (sinc * Real(0.5f));
    return {v.x, v.y, v.z, cosine};
}

/// The shortest turn that gives `q`: the inverse of `rotationBy`.
Vec3 turnOf(const Quat& q);

/// A rotation, then a shift.
struct Transform {
    Vec3 position;
    Quat rotation;
};

HAZUMI_INLINE Vec3 transform(const Transform& t, const Vec3& point) { return rotate(t.rotation, point) + t.position; }

HAZUMI_INLINE Vec3 untransform(const Transform& t, const Vec3& point) {
    return unrotate(t.rotation, point - t.position);
}

/// The transform b, then a.
HAZUMI_INLINE Transform operator*(const Transform& a, const Transform& b) {
    return {transform(a, b.position), a.rotation * b.rotation};
}

/// `b` as seen from `a`.
HAZUMI_INLINE Transform relative(const Transform& a, const Transform& b) {
    return {untransform(a, b.position), inverse(a.rotation) * b.rotation};
}

}  // namespace hazumi
