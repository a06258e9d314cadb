#include "shapes/round.hpp"

#include "math/functions.hpp"

namespace hazumi {
namespace {

/// Half of a section through the axis, with x for the distance from it.
std::vector<RoundPoint> outlineOf(const Round& round, int steps) {
    const Vec3d up{0, 1, 0}, bottom = up * (round.middle - round.height / 2), top = bottom + up * round.height;
    if (round.flatEnds) {
        const Vec3d rim = bottom + Vec3d{round.radius, 0, 0}, topRim = top + Vec3d{round.topRadius, 0, 0};
        const Vec3d side = directionOf({round.height, round.radius - round.topRadius, 0});
        return {{bottom, -up}, {rim, -up}, {rim, side}, {topRim, side}, {topRim, up}, {top, up}};
    }
    std::vector<RoundPoint> outline{{bottom - up * round.radius, -up}};
    const auto add = [&](const Vec3d& center, double radius, double latitude) {
        const SinCos angle = sinCos(latitude);
        const Vec3d normal{angle.cos, angle.sin, 0};
        outline.push_back({center + normal * radius, normal});
    };
    const double sine = round.isSphere() ? 0 : (round.radius - round.topRadius) / round.height;
    const double seam = arcTangent(sine, sqrt(1 - square(sine)));  // the latitude where the spheres meet the cone
    const int below = static_cast<int>(clamp(steps * (1 + 2 * seam / pi) + 0.5, 1.0, 2.0 * steps - 1));
    const int above = 2 * steps - below;
    for (int k = 1; k <= below; ++k) add(bottom, round.radius, seam - (pi / 2 + seam) * (below - k) / below);
    for (int k = round.isSphere() ? 1 : 0; k < above; ++k)
        add(top, round.topRadius, seam + (pi / 2 - seam) * k / above);
    outline.push_back({top + up * round.topRadius, up});
    return outline;
}

}  // namespace

Round roundCapsule(double radius, double topRadius, double height) {
    if (abs(radius - topRadius) < height * (1 - 1e-6)) return {radius, topRadius, height};
    const double larger = max(radius, topRadius);
    return {larger, larger, 0, false, radius > topRadius ? -height / 2 : height / 2};
}

Moments momentsOf(const Round& round) {
    Moments moments = round.flatEnds ? frustumMoments(round.radius, round.topRadius, round.height)
                                     : capsuleMoments(round.radius, round.topRadius, round.height);
    moments.center.y += round.middle;
    return moments;
}

std::vector<RoundPoint> ringsOf(const Round& round, int segments, int steps) {
    std::vector<RoundPoint> points;
    for (const RoundPoint& point : outlineOf(round, steps)) {
        for (int k = 0; k < segments; ++k) {
            const SinCos angle = sinCos(2 * pi * k / segments);
            const auto turned = [&](const Vec3d& v) { return Vec3d{v.x * angle.sin, v.y, v.x * angle.cos}; };
            points.push_back({turned(point.position), turned(point.normal)});
        }
    }
    return points;
}

}  // namespace hazumi
