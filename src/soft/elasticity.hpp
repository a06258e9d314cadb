// The forces of elastic elements, four at a time. Each law takes the vectors from an element's first node to its other
// three, and gives the forces on those three in N. The first node gets minus their sum.
#pragma once

#include "math/lanes.hpp"
#include "soft/model.hpp"

namespace hazumi::soft {

using WideVec = Vector3<Float4>;
using WideCorners = Matrix3<Float4>;

/// Where ElementBatch::values keeps an element's size. Zero makes it idle.
inline constexpr int elementSize = 9;

/// Lamé's constants, in Pa for a solid and N/m for a sheet.
struct Lame {
    float mu = 0, lambda = 0;
};

/// A jelly's, if nothing else is said: it sags by a twentieth under its own weight on Earth.
inline float stiffnessOfSolid(const SoftModel& model) {
    return model.def.stiffness.value_or(100 * model.def.mass / model.volume * model.size);
}

inline Lame lameOf(const SoftModel& model) {
    const float ratio = model.def.poissonRatio;
    const float young = model.isSolid() ? stiffnessOfSolid(model) : model.def.stiffness.value_or(0);
    return {young / (2 * (1 + ratio)), young * ratio / ((1 + ratio) * (model.isSolid() ? 1 - 2 * ratio : 1 - ratio))};
}

/// Under a sudden strain the forces are greater by this share, which then fades, as in a standard linear solid. At its
/// best that damps a swing by about a fifth of the share, whatever mass is swinging.
inline float relaxingShare(const SoftModel& model) { return min(8 * model.def.damping, 2.0f); }

/// How many numbers of a solid's history are its dents.
inline std::size_t dentNumbers(const SoftModel& model) {
    return model.def.yieldStrain < infinity ? std::size_t{9} * softLanes * model.tetrahedra.size() : 0;
}

HAZUMI_INLINE Float4 valueOf(const ElementBatch& batch, int value) { return Float4::load(batch.values[value]); }

/// A tetrahedron keeps the inverse B of its edges at rest, column by column, and its volume V. With the deformation
/// F = edges B and J = det F, the stable neo-Hookean stress (Smith, de Goes and Kim, 2018) is
///
///     P = mu F + ((lambda + mu) (J - 1) - mu) cof F,    forces = -V P B^T.
///
/// For small strains that is Hooke's law, and an element that is turned inside out comes back.
HAZUMI_INLINE WideCorners tetrahedronForces(const ElementBatch& batch, const WideCorners& edges, Lame lame) {
    const auto column = [&](int first) {
        return WideVec{valueOf(batch, first), valueOf(batch, first + 1), valueOf(batch, first + 2)};
    };
    const WideCorners inverse{column(0), column(3), column(6)}, f = edges * inverse;
    const WideCorners cofactors{cross(f.y, f.z), cross(f.z, f.x), cross(f.x, f.y)};
    // Stretched faces make the volume stiffer. It is let down again, or it would outrun the substep.
    const Float4 faces = lengthSquared(cofactors.x) + lengthSquared(cofactors.y) + lengthSquared(cofactors.z);
    const Float4 swelling = (dot(f.x, cofactors.x) - 1.0f) / max(faces * (1 / 3.6f), Float4(1.0f));
    const Float4 volume = -valueOf(batch, elementSize);
    const Float4 shape = volume * lame.mu, bulk = volume * (swelling * (lame.lambda + lame.mu) - lame.mu);
    const WideCorners stress{f.x * shape + cofactors.x * bulk, f.y * shape + cofactors.y * bulk,
                             f.z * shape + cofactors.z * bulk};
    return stress * transposed(inverse);
}

/// A triangle keeps the inverse of its edges in its own plane, which is upper triangular, and its area. Hooke's law
/// acts on what is left of F without its rotation R:
///
///     P = 2 mu (F - R) + lambda (tr S - 2) R,    S = (C + sqrt(det C)) / tr S,    C = F^T F,    R = F S^-1.
HAZUMI_INLINE WideCorners membraneForces(const ElementBatch& batch, const WideCorners& edges, Lame lame) {
    const Float4 b11 = valueOf(batch, 0), b12 = valueOf(batch, 1), b22 = valueOf(batch, 2);
    const WideVec u = edges.x * b11, v = edges.x * b12 + edges.y * b22;
    const Float4 uu = dot(u, u), uv = dot(u, v), vv = dot(v, v);
    const Float4 area = max(length(cross(u, v)), Float4(1e-3f)), trace = sqrt(uu + vv + area + area);
    const Float4 scale = Float4(1.0f) / (area * trace);
    const WideVec turnedU = (u * (vv + area) - v * uv) * scale, turnedV = (v * (uu + area) - u * uv) * scale;
    const Float4 size = -valueOf(batch, elementSize);
    const Float4 shape = size * (2 * lame.mu), bulk = size * (trace - 2.0f) * lame.lambda - shape;
    const WideVec alongU = u * shape + turnedU * bulk, alongV = v * shape + turnedV * bulk;
    return {alongU * b11 + alongV * b12, alongV * b22, splat(Float4(0.0f))};
}

/// A triangle of a weave has a thread along each of its first two edges. It keeps one over their lengths, the cosine
/// and one over the sine of their angle at rest, and its area A. With the threads' strains e and f, and the change s of
/// their angle, it stores A (K (e^2 + f^2) + G s^2) / 2. K is zero if edges hold the threads to their lengths.
HAZUMI_INLINE WideCorners weaveForces(const ElementBatch& batch, const WideCorners& edges, float stretch, float shear) {
    const Float4 one(1.0f), perU = valueOf(batch, 0), perV = valueOf(batch, 1), size = -valueOf(batch, elementSize);
    const WideVec u = normalized(edges.x), v = normalized(edges.y);
    const Float4 longU = dot(u, edges.x) * perU, longV = dot(v, edges.y) * perV, cosine = dot(u, v);
    const Float4 torque = (cosine - valueOf(batch, 2)) * valueOf(batch, 3) * valueOf(batch, 3) * shear;
    // A thread that is crushed counts as long as at rest, which keeps its forces in bounds.
    return {(u * ((longU - one) * stretch) + (v - u * cosine) * (torque / max(longU, one))) * (size * perU),
            (v * ((longV - one) * stretch) + (u - v * cosine) * (torque / max(longV, one))) * (size * perV),
            splat(Float4(0.0f))};
}

/// A hinge is an edge from its first node to its second, and the tips of the two triangles on it. It keeps the cosine
/// and sine of its angle at rest, its triangles' squared doubled areas, and |edge|^2 / area. Bent by t rad it stores
/// D |edge|^2 t^2 / (2 area), as a plate of stiffness D does (Grinspun and others, 2003). A tip moves the angle by one
/// over its height.
HAZUMI_INLINE WideCorners hingeForces(const ElementBatch& batch, const WideCorners& edges, float stiffness) {
    const WideVec left = cross(edges.x, edges.y), right = cross(edges.z, edges.x);
    const Float4 squared = max(lengthSquared(edges.x), Float4(1e-20f)), span = sqrt(squared);
    const WideVec leftUnit = normalized(left), rightUnit = normalized(right);
    const Float4 cosine = dot(leftUnit, rightUnit), sine = dot(cross(leftUnit, rightUnit), edges.x) / span;
    const Float4 restCosine = valueOf(batch, 0), restSine = valueOf(batch, 1);
    const Float4 halfCosine = sqrt(max((cosine * restCosine + sine * restSine + 1.0f) * 0.5f, Float4(0.05f)));
    const Float4 angle = (sine * restCosine - cosine * restSine) / halfCosine;  // 2 sin(t / 2)
    const Float4 torque = angle * valueOf(batch, elementSize) * stiffness * span;
    // A triangle that is crushed counts as large as at rest, which keeps its forces in bounds.
    const WideVec onLeft = left * (torque / max(lengthSquared(left), valueOf(batch, 2) + 1e-30f));
    const WideVec onRight = right * (torque / max(lengthSquared(right), valueOf(batch, 3) + 1e-30f));
    return {-(onLeft * dot(edges.y, edges.x) + onRight * dot(edges.z, edges.x)) / squared, onLeft, onRight};
}

}  // namespace hazumi::soft
