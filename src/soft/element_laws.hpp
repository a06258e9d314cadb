// The forces of elastic elements, one to a lane. Each law takes the vectors from an element's first node to its other
// three, and gives the forces on those three in N. The first node gets minus their sum.
#pragma once

#include "soft/kernels.hpp"

namespace hazumi::soft {

/// Fills the lanes with four numbers from `address(k)` for each batch k.
template <class Real, class Address>
HAZUMI_INLINE Real loadBatches(const Address& address) {
    Real wide;
    loadGroups(wide, address);
    return wide;
}

template <class Real>
HAZUMI_INLINE Real valueOf(const ElementBatch* batches, int value) {
    return loadBatches<Real>([&](int k) { return batches[k].values[value]; });
}

/// A tetrahedron keeps the inverse B of its edges at rest, column by column, and its volume V. With the deformation
/// F = edges B and J = det F, the stable neo-Hookean stress (Smith, de Goes and Kim, 2018) is
///
///     P = mu F + ((lambda + mu) (J - 1) - mu) cof F,    forces = -V P B^T.
///
/// For small strains that is Hooke's law, and an element that is turned inside out comes back.
template <class Real>
HAZUMI_INLINE Matrix3<Real> tetrahedronForces(const ElementBatch* batches, const Matrix3<Real>& edges,
                                              const ElementSweep& sweep) {
    const auto column = [&](int first) {
        return Vector3<Real>{valueOf<Real>(batches, first), valueOf<Real>(batches, first + 1),
                             valueOf<Real>(batches, first + 2)};
    };
    const Matrix3<Real> inverse{column(0), column(3), column(6)}, f = edges * inverse;
    const Matrix3<Real> cofactors{cross(f.y, f.z), cross(f.z, f.x), cross(f.x, f.y)};
    // Stretched faces make the volume stiffer. It is let down again, or it would outrun the substep.
    const Real faces = lengthSquared(cofactors.x) + lengthSquared(cofactors.y) + lengthSquared(cofactors.z);
    const Real swelling = (dot(f.x, cofactors.x) - 1.0f) / max(faces * (1 / 3.6f), Real(1.0f));
    const Real volume = -valueOf<Real>(batches, elementSize);
    const Real shape = volume * sweep.lame.mu,
               bulk = volume * (swelling * (sweep.lame.lambda + sweep.lame.mu) - sweep.lame.mu);
    const Matrix3<Real> stress{f.x * shape + cofactors.x * bulk, f.y * shape + cofactors.y * bulk,
                               f.z * shape + cofactors.z * bulk};
    return stress * transposed(inverse);
}

/// A triangle keeps the inverse of its edges in its own plane, which is upper triangular, and its area. Hooke's law
/// acts on what is left of F without its rotation R:
///
///     P = 2 mu (F - R) + lambda (tr S - 2) R,    S = (C + sqrt(det C)) / tr S,    C = F^T F,    R = F S^-1.
template <class Real>
HAZUMI_INLINE Matrix3<Real> membraneForces(const ElementBatch* batches, const Matrix3<Real>& edges,
                                           const ElementSweep& sweep) {
    const Real b11 = valueOf<Real>(batches, 0), b12 = valueOf<Real>(batches, 1), b22 = valueOf<Real>(batches, 2);
    const Vector3<Real> u = edges.x * b11, v = edges.x * b12 + edges.y * b22;
    const Real uu = dot(u, u), uv = dot(u, v), vv = dot(v, v);
    const Real area = max(length(cross(u, v)), Real(1e-3f)), trace = sqrt(uu + vv + area + area);
    const Real scale = Real(1.0f) / (area * trace);
    const Vector3<Real> turnedU = (u * (vv + area) - v * uv) * scale, turnedV = (v * (uu + area) - u * uv) * scale;
    const Real size = -valueOf<Real>(batches, elementSize);
    const Real shape = size * (2 * sweep.lame.mu), bulk = size * (trace - 2.0f) * sweep.lame.lambda - shape;
    const Vector3<Real> alongU = u * shape + turnedU * bulk, alongV = v * shape + turnedV * bulk;
    return {alongU * b11 + alongV * b12, alongV * b22, splat(Real(0.0f))};
}

/// A triangle of a weave has a thread along each of its first two edges. It keeps one over their lengths, the cosine
/// and one over the sine of their angle at rest, and its area A. With the threads' strains e and f, and the change s of
/// their angle, it stores A (K (e^2 + f^2) + G s^2) / 2. K is zero if edges hold the threads to their lengths.
template <class Real>
HAZUMI_INLINE Matrix3<Real> weaveForces(const ElementBatch* batches, const Matrix3<Real>& edges,
                                        const ElementSweep& sweep) {
    const Real one(1.0f), perU = valueOf<Real>(batches, 0), perV = valueOf<Real>(batches, 1),
                          size = -valueOf<Real>(batches, elementSize);
    const Vector3<Real> u = normalized(edges.x), v = normalized(edges.y);
    const Real longU = dot(u, edges.x) * perU, longV = dot(v, edges.y) * perV, cosine = dot(u, v);
    const Real torque =
        (cosine - valueOf<Real>(batches, 2)) * valueOf<Real>(batches, 3) * valueOf<Real>(batches, 3) * sweep.shear;
    // A thread that is crushed counts as long as at rest, which keeps its forces in bounds.
    return {(u * ((longU - one) * sweep.stretch) + (v - u * cosine) * (torque / max(longU, one))) * (size * perU),
            (v * ((longV - one) * sweep.stretch) + (u - v * cosine) * (torque / max(longV, one))) * (size * perV),
            splat(Real(0.0f))};
}

/// A hinge is an edge from its first node to its second, and the tips of the two triangles on it. It keeps the cosine
/// and sine of its angle at rest, its triangles' squared doubled areas, and |edge|^2 / area. Bent by t rad it stores
/// D |edge|^2 t^2 / (2 area), as a plate of stiffness D does (Grinspun and others, 2003). A tip moves the angle by one
/// over its height.
template <class Real>
HAZUMI_INLINE Matrix3<Real> hingeForces(const ElementBatch* batches, const Matrix3<Real>& edges,
                                        const ElementSweep& sweep) {
    const Vector3<Real> left = cross(edges.x, edges.y), right = cross(edges.z, edges.x);
    const Real squared = max(lengthSquared(edges.x), Real(1e-20f)), span = sqrt(squared);
    const Vector3<Real> leftUnit = normalized(left), rightUnit = normalized(right);
    const Real cosine = dot(leftUnit, rightUnit), sine = dot(cross(leftUnit, rightUnit), edges.x) / span;
    const Real restCosine = valueOf<Real>(batches, 0), restSine = valueOf<Real>(batches, 1);
    const Real halfCosine = sqrt(max((cosine * restCosine + sine * restSine + 1.0f) * 0.5f, Real(0.05f)));
    const Real angle = (sine * restCosine - cosine * restSine) / halfCosine;  // 2 sin(t / 2)
    const Real torque = angle * valueOf<Real>(batches, elementSize) * sweep.bending * span;
    // A triangle that is crushed counts as large as at rest, which keeps its forces in bounds.
    const Vector3<Real> onLeft = left * (torque / max(lengthSquared(left), valueOf<Real>(batches, 2) + 1e-30f));
    const Vector3<Real> onRight = right * (torque / max(lengthSquared(right), valueOf<Real>(batches, 3) + 1e-30f));
    return {-(onLeft * dot(edges.y, edges.x) + onRight * dot(edges.z, edges.x)) / squared, onLeft, onRight};
}

}  // namespace hazumi::soft
