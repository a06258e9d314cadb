// A cylinder or cone against a sphere. In the plane through the axis and the sphere's centre, that is a trapezium
// against a circle. Below, x is the distance from the axis.
#include "collision/convex/clipping.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {

void collideCylinderAndSphere(const ConvexPair& pair, ContactPatch& patch) {
    const Convex& cylinder = pair.a;
    const Vec3 radial = radialOf(pair.bInA.position);
    const Vec3 center{dot(pair.bInA.position, radial), pair.bInA.position.y, 0};
    const Vec3 bottomRim{cylinder.radius, -cylinder.halfHeight, 0};
    const Vec3 side = Vec3{cylinder.topRadius, cylinder.halfHeight, 0} - bottomRim;
    const Vec3 sideNormal = normalized(Vec3{side.y, -side.x, 0});

    const float pastSide = dot(center - bottomRim, sideNormal), pastCap = abs(center.y) - cylinder.halfHeight;
    const bool top = center.y > 0, inside = pastSide <= 0 && pastCap <= 0;
    if (inside ? pastCap > pastSide : pastCap > 0 && center.x < (top ? cylinder.topRadius : cylinder.radius)) {
        setSphereContact(pair, {0, top ? 1.0f : -1.0f, 0}, pastCap, true, patch);
        return;
    }
    const float along = dot(center - bottomRim, side);
    const bool besideSide = inside || (along > 0 && along < lengthSquared(side));
    const Vec3 offset = center - nearestOnSegment(bottomRim, side, center);
    const Vec3 normal = besideSide ? sideNormal : normalized(offset, sideNormal);
    setSphereContact(pair, radial * normal.x + Vec3{0, normal.y, 0}, dot(offset, normal), false, patch);
}

}  // namespace hazumi
