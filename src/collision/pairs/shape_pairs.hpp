// The contact between two convex shapes. Each pair of kinds that has a quicker way than the general one has a file.
#pragma once

#include "collision/collide.hpp"
#include "collision/convex/contact_patch.hpp"

namespace hazumi {

/// Fills the patch, whatever the kinds. They must be in the order of ConvexKind, and not two planes. A triangle meets
/// only spheres: for the rest, pass it as a TriangleAsHull.
void collideShapes(const ConvexPair& pair, CollisionCache& cache, ContactPatch& patch);

void collidePlaneAndConvex(const ConvexPair& pair, ContactPatch& patch);
void collideTriangleAndSphere(const ConvexPair& pair, ContactPatch& patch);
void collideHulls(const ConvexPair& pair, CollisionCache& cache, ContactPatch& patch);
void collideHullAndConvex(const ConvexPair& pair, ContactPatch& patch);
void collideHullAndSphere(const ConvexPair& pair, ContactPatch& patch);
void collideCylinderAndSphere(const ConvexPair& pair, ContactPatch& patch);
void collideCapsules(const ConvexPair& pair, ContactPatch& patch);
void collideCapsuleAndSphere(const ConvexPair& pair, ContactPatch& patch);  // or two spheres

/// The general way, for hulls, cylinders and capsules.
void collideConvexes(const ConvexPair& pair, ContactPatch& patch);

/// Fills the patch for a sphere b whose centre is `distance` from a's surface, along `normal`.
inline void setSphereContact(const ConvexPair& pair, const Vec3& normal, float distance, bool onFace,
                             ContactPatch& patch) {
    patch.begin(normal, distance - pair.b.radius);
    if (patch.separation > pair.margin) return;
    patch.radius = pair.b.radius;
    patch.onReferenceFace = onFace;
    patch.points.add({pair.bInA.position - normal * pair.b.radius, patch.separation});
}

/// The point of a triangle that is nearest to `point`, and whether it is inside the edges.
struct TrianglePoint {
    Vec3 position;
    bool inside = false;
};

TrianglePoint nearestOnTriangle(const Vec3* corners, const Vec3& point);

}  // namespace hazumi
