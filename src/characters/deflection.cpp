#include "characters/deflection.hpp"

namespace hazumi {

/// Calls `visit` with the level unit normal of each.
template <class Visit>
void Deflection::forEachHalfPlane(const Visit& visit) const {
    for (const Vec3& wall : walls_) {
        visit(normalized(levelPart(wall), Vec3{}));
        if (wall.y >= 0) continue;
        for (const Vec3& ramp : ramps_) visit(normalized(levelPart(wall - ramp * (wall.y / ramp.y)), Vec3{}));
    }
}

bool Deflection::allows(Vec3 level) const {
    const float least = -0.1f * leastClosing * length(level);
    bool allowed = true;
    forEachHalfPlane([&](Vec3 normal) { allowed = allowed && dot(level, normal) >= least; });
    return allowed;
}

Vec3 Deflection::deflect(Vec3 wish) const {
    Vec3 best = wish;
    if (!allows(wish)) {
        // The nearest point of a wedge lies on one of its sides, or is its tip.
        best = {};
        forEachHalfPlane([&](Vec3 normal) {
            const Vec3 along = across(wish, normal);
            if (lengthSquared(along) > lengthSquared(best) && allows(along)) best = along;
        });
    }
    float rise = 0;
    for (const Vec3& ramp : ramps_) rise = max(rise, -dot(best, ramp) / ramp.y);
    return best + up * rise;
}

}  // namespace hazumi
