// The nearest points of segments and triangles (Ericson, Real-Time Collision Detection, 5.1).
#pragma once

#include "math/vector.hpp"

namespace hazumi::soft {

/// How far from a to b the point of that segment lies that is nearest to the origin, from 0 to 1.
HAZUMI_INLINE float nearestAlong(const Vec3& a, const Vec3& b) {
    return clamp(-dot(a, b - a) * inverseOrZero(lengthSquared(b - a)), 0.0f, 1.0f);
}

/// The shares of a, b and c in the point of their triangle that is nearest to the origin. `b` may equal `c`.
Vec3 nearestMix(const Vec3& a, const Vec3& b, const Vec3& c);

/// 1 or -1, by the way that it faces, if a triangle lies straight above the origin. Over a closed surface these add up
/// to zero unless the origin is inside.
int windingAbove(const Vec3& a, const Vec3& b, const Vec3& c);

/// How far along two segments their nearest points lie. `offset` leads from the first's start to the second's.
struct Crossing {
    float first, second;
};
Crossing nearestCrossing(const Vec3& first, const Vec3& second, const Vec3& offset);

}  // namespace hazumi::soft
