// A plane against any convex shape: the corners of the outline that it turns to the ground.
#include "collision/outline.hpp"
#include "collision/shape_pairs.hpp"

namespace hazumi {

void touchPlaneAndConvex(const ConvexPair& pair, Patch& patch) {
    const Vec3 up{0, 1, 0};
    patch.begin(up, pair.bInA.position.y - extent(pair.b, unrotate(pair.bInA, -up)));
    if (patch.separation > pair.margin) return;

    const Outline outline = outlineToward(pair.b, pair.bInA, -up);
    patch.radius = outline.radius;
    patch.onReferenceFace = true;
    patch.onIncidentFace = outline.normal.y < -sameFaceCosine;
    for (int i = 0; i < outline.count(); ++i) {
        const Vec3 corner = outline.corner(i);
        if (corner.y <= pair.reach) patch.points.add({corner, corner.y});
    }
}

}  // namespace hazumi
