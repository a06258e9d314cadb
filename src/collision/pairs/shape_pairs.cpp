#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {

void collideShapes(const ConvexPair& pair, CollisionCache& cache, ContactPatch& patch) {
    const ConvexKind other = pair.b.kind;
    const bool sphere = other == ConvexKind::Sphere;
    switch (pair.a.kind) {
        case ConvexKind::Plane: return collidePlaneAndConvex(pair, patch);
        case ConvexKind::Triangle: return collideTriangleAndSphere(pair, patch);
        case ConvexKind::Hull:
            if (other == ConvexKind::Hull) return collideHulls(pair, cache, patch);
            return sphere ? collideHullAndSphere(pair, patch) : collideHullAndConvex(pair, patch);
        case ConvexKind::Cylinder: return sphere ? collideCylinderAndSphere(pair, patch) : collideConvexes(pair, patch);
        case ConvexKind::Capsule: return sphere ? collideCapsuleAndSphere(pair, patch) : collideCapsules(pair, patch);
        case ConvexKind::Sphere: return collideCapsuleAndSphere(pair, patch);
    }
}

}  // namespace hazumi
