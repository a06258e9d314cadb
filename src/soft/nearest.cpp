#include "soft/nearest.hpp"

namespace hazumi::soft {

Vec3 nearestMix(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 normal = cross(b - a, c - a);
    const float squared = lengthSquared(normal);
    const Vec3 areas{dot(cross(b, c - b), normal), dot(cross(c, a - c), normal), dot(cross(a, b - a), normal)};
    if (squared > 1e-30f && minComponent(areas) >= 0) return areas * inverseOrZero(areas.x + areas.y + areas.z);

    // If it lies beyond one side alone, the nearest point is on that.
    if (squared > 1e-30f && (areas.x < 0) + (areas.y < 0) + (areas.z < 0) == 1) {
        const float along = areas.x < 0 ? nearestAlong(b, c) : (areas.y < 0 ? nearestAlong(c, a) : nearestAlong(a, b));
        if (areas.x < 0) return {0, 1 - along, along};
        return areas.y < 0 ? Vec3{along, 0, 1 - along} : Vec3{1 - along, along, 0};
    }
    const float onAb = nearestAlong(a, b), onBc = nearestAlong(b, c), onCa = nearestAlong(c, a);
    const float toAb = lengthSquared(a + (b - a) * onAb), toBc = lengthSquared(b + (c - b) * onBc);
    const float toCa = lengthSquared(c + (a - c) * onCa);
    if (b == c || (toAb <= toBc && toAb <= toCa)) return {1 - onAb, onAb, 0};
    return toBc <= toCa ? Vec3{0, 1 - onBc, onBc} : Vec3{onCa, 0, 1 - onCa};
}

int windingAbove(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 areas{cross(b, c).y, cross(c, a).y, cross(a, b).y};
    const float height = dot(areas, Vec3{a.y, b.y, c.y});
    if (minComponent(areas) > 0 && height > 0) return 1;
    return maxComponent(areas) < 0 && height < 0 ? -1 : 0;
}

Crossing nearestCrossing(const Vec3& first, const Vec3& second, const Vec3& offset) {
    const float a = dot(first, first), b = dot(first, second), c = dot(second, second);
    const float d = dot(first, offset), e = dot(second, offset), determinant = a * c - b * b;
    const float guess = determinant > 1e-5f * a * c ? clamp((c * d - b * e) / determinant, 0.0f, 1.0f) : 0.5f;
    const float t = clamp((b * guess - e) * inverseOrZero(c), 0.0f, 1.0f);
    return {clamp((b * t + d) * inverseOrZero(a), 0.0f, 1.0f), t};
}

}  // namespace hazumi::soft
