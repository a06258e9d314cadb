// A rigid transform that holds its rotation as a matrix, which is quicker once a few points go through it.
#pragma once

#include "math/matrix.hpp"

namespace hazumi {

struct MatrixTransform {
    Mat3 rotation{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    Vec3 position;
};

HAZUMI_INLINE MatrixTransform toMatrixTransform(const Transform& t) { return {toMatrix(t.rotation), t.position}; }

HAZUMI_INLINE Vec3 rotate(const MatrixTransform& p, const Vec3& direction) { return p.rotation * direction; }

HAZUMI_INLINE Vec3 unrotate(const MatrixTransform& p, const Vec3& direction) {
    return {dot(p.rotation.x, direction), dot(p.rotation.y, direction), dot(p.rotation.z, direction)};
}

HAZUMI_INLINE Vec3 transform(const MatrixTransform& p, const Vec3& point) { return p.rotation * point + p.position; }

HAZUMI_INLINE Vec3 untransform(const MatrixTransform& p, const Vec3& point) { return unrotate(p, point - p.position); }

HAZUMI_INLINE MatrixTransform inverse(const MatrixTransform& p) {
    return {transposed(p.rotation), -unrotate(p, p.position)};
}

}  // namespace hazumi
