#include "collision/shape_pairs.hpp"

namespace hazumi {

void touch(const ConvexPair& pair, CollisionCache& cache, Patch& patch) {
    const ConvexKind other = pair.b.kind;
    const bool sphere = other == ConvexKind::Sphere;
    switch (pair.a.kind) {
        case ConvexKind::Plane: return touchPlaneAndConvex(pair, patch);
        case ConvexKind::Triangle: return touchTriangleAndSphere(pair, patch);
        case ConvexKind::Hull:
            if (other == ConvexKind::Hull) return touchHulls(pair, cache, patch);
            return sphere ? touchHullAndSphere(pair, patch) : touchHullAndConvex(pair, patch);
        case ConvexKind::Cylinder: return sphere ? touchCylinderAndSphere(pair, patch) : touchConvexes(pair, patch);
        case ConvexKind::Capsule: return sphere ? touchCapsuleAndSphere(pair, patch) : touchCapsules(pair, patch);
        case ConvexKind::Sphere: return touchCapsuleAndSphere(pair, patch);
    }
}

}  // namespace hazumi
