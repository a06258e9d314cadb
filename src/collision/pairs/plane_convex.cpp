// A plane against any convex shape: the corners of the support feature that it turns to the ground.
#include "collision/convex/support_feature.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {

void collidePlaneAndConvex(const ConvexPair& pair, ContactPatch& patch) {
    const Vec3 up{0, 1, 0};
    patch.begin(up, pair.bInA.position.y - extent(pair.b, unrotate(pair.bInA, -up)));
    if (patch.separation > pair.margin) return;

    const SupportFeature feature = supportFeature(pair.b, pair.bInA, -up);
    patch.radius = feature.radius;
    patch.onReferenceFace = true;
    patch.onIncidentFace = feature.normal.y < -sameFaceCosine;
    for (int i = 0; i < feature.count(); ++i) {
        const Vec3 corner = feature.corner(i);
        if (corner.y <= pair.reach) patch.points.add({corner, corner.y});
    }
}

}  // namespace hazumi
