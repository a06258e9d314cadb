// A hull against a capsule, a cylinder or a hull of many corners. Most such contacts are with the middle of a floor
// or a wall, which takes no search to prove.
#include "collision/convex/clipping.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {

void collideHullAndConvex(const ConvexPair& pair, ContactPatch& patch) {
    const ConvexHull& hull = *pair.a.hull;
    const float scale = pair.a.scale;
    const HullFace& face = hull.faces[faceNearest(hull, transform(pair.bInA, pair.b.center) / scale).index];
    const Vec3 lowest = transform(pair.bInA, support(pair.b, unrotate(pair.bInA, -face.normal)));
    patch.begin(face.normal, dot(face.normal, lowest) - face.offset * scale);
    if (patch.separation > pair.margin) return;

    // A point that has sunk in may have a shorter way out through another face. One behind a triangle may have
    // got there around its edge.
    const auto otherWayOut = [&] {
        if (hull.innerRadius == 0) return patch.separation < -2 * pair.tolerance();
        return patch.separation < 0 &&
               faceNearest(hull, lowest / scale).value * scale > patch.separation + pair.tolerance();
    };
    if (!overFace(hull, face, lowest / scale) || otherWayOut()) {
        collideConvexes(pair, patch);
        return;
    }
    clipToFace(pair, faceOf(pair.a, face), supportFeature(pair.b, pair.bInA, -face.normal), patch);
    includeDeepest(pair, {lowest, patch.separation}, patch);
}

}  // namespace hazumi
