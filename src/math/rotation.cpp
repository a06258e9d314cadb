#include "math/rotation.hpp"

#include "math/float_mode.hpp"
#include "math/functions.hpp"
#include "math/matrix.hpp"

namespace hazumi {
namespace {

Quaternion<double> about(const Vec3d& axis, double angle) {
    const SinCos half = sinCos(angle / 2);
    return {axis.x * half.sin, axis.y * half.sin, axis.z * half.sin, half.cos};
}

Quat toFloat(const Quaternion<double>& q) {
    return {static_cast<float>(q.x), static_cast<float>(q.y), static_cast<float>(q.z), static_cast<float>(q.w)};
}

}  // namespace

Quat rotationFromEuler(double x, double y, double z) {
    const StrictFloats strict;
    return toFloat(about({1, 0, 0}, x) * about({0, 1, 0}, y) * about({0, 0, 1}, z));
}

Quat rotationAbout(Vec3 axis, double angle) {
    const StrictFloats strict;
    return toFloat(about(normalized(toDouble(axis)), angle));
}

Vec3 turnOf(const Quat& q) {
    const Vec3 axis = q.w < 0 ? -vectorPart(q) : vectorPart(q);
    const float sine = length(axis);  // of the half angle
    if (sine < 1e-4f) return axis * 2.0f;
    return axis * static_cast<float>(2 * arcTangent(sine, abs(q.w)) / sine);
}

Quat toRotation(const Mat3& m) {
    // Each line is 4 q times one component of q. Take the largest component, so that nothing cancels.
    const float trace = m.x.x + m.y.y + m.z.z;
    if (trace > 0) return normalized(Quat{m.y.z - m.z.y, m.z.x - m.x.z, m.x.y - m.y.x, 1 + trace});
    if (m.x.x >= m.y.y && m.x.x >= m.z.z)
        return normalized(Quat{1 + 2 * m.x.x - trace, m.x.y + m.y.x, m.z.x + m.x.z, m.y.z - m.z.y});
    if (m.y.y >= m.z.z) return normalized(Quat{m.x.y + m.y.x, 1 + 2 * m.y.y - trace, m.y.z + m.z.y, m.z.x - m.x.z});
    return normalized(Quat{m.z.x + m.x.z, m.y.z + m.z.y, 1 + 2 * m.z.z - trace, m.x.y - m.y.x});
}

}  // namespace hazumi
