// A capsule against a sphere. The capsule is a row of spheres along its axis, of which one is nearest.
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {

void collideCapsuleAndSphere(const ConvexPair& pair, ContactPatch& patch) {
    const Convex& capsule = pair.a;
    const Vec3& center = pair.bInA.position;
    // The side of a tapered one leans inward by an angle, and its normals lean upward by the same.
    const float sine = (capsule.radius - capsule.topRadius) * inverseOrZero(2 * capsule.halfHeight);
    float height = center.y;
    if (abs(sine) >= 1)
        height = -sine * capsule.halfHeight;  // one end swallows the other
    else if (sine != 0)
        height -= sine * sqrt((square(center.x) + square(center.z)) / (1 - square(sine)));
    height = clamp(height, -capsule.halfHeight, capsule.halfHeight);

    const float radius = capsule.halfHeight > 0 ? capsule.radius - sine * (height + capsule.halfHeight)
                                                : max(capsule.radius, capsule.topRadius);
    const Vec3 offset = center - Vec3{0, height, 0};
    const float upward = clamp(sine, -1.0f, 1.0f);
    const Vec3 normal = normalized(offset, Vec3{sqrt(1 - square(upward)), upward, 0});
    setSphereContact(pair, normal, dot(offset, normal) - radius, false, patch);
}

}  // namespace hazumi
