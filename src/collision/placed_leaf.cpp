#include "collision/placed_leaf.hpp"

namespace hazumi {

void narrowToLeaves(const PlacedLeaf& a, const PlacedLeaf& b, MatrixTransform& pose) {
    pose.position = transform(pose, b.frame.position) - a.frame.position;
    if (isTurned(b.frame)) pose.rotation = pose.rotation * toMatrix(b.frame.rotation);
    if (isTurned(a.frame)) {
        const Mat3 back = toMatrix(inverse(a.frame.rotation));
        pose = {back * pose.rotation, back * pose.position};
    }
    // A plane is the same everywhere, so it may as well have its origin under b, where floats are fine.
    if (a.shape.kind == ConvexKind::Plane) pose.position.x = pose.position.z = 0;
}

void toManifold(const PlacedLeaf& a, const PlacedLeaf& b, const ConvexPair& pair, float time, ContactPatch& patch,
                Manifold& manifold) {
    const PlacedLeaf &reference = patch.flipped ? b : a, &incident = patch.flipped ? a : b;
    if (patch.points.count() > 1) keepBestPoints(patch.points, patch.normal, pair.tolerance(), pair.reach);
    manifold.radius = patch.radius;
    manifold.time = time;
    manifold.reference = reference.leaf;
    manifold.incident = incident.leaf;
    manifold.pointCount = static_cast<std::uint8_t>(patch.points.count());
    manifold.flipped = reference.second;
    manifold.onFaceOfA = reference.second ? patch.onIncidentFace : patch.onReferenceFace;
    manifold.onFaceOfB = reference.second ? patch.onReferenceFace : patch.onIncidentFace;
    manifold.round = reference.shape.kind == ConvexKind::Sphere;
    if (manifold.round) {
        manifold.normal = reference.frame.position;
        manifold.offset = reference.shape.radius;
        manifold.points[0] = incident.frame.position;
        return;
    }

    const PatchPoint* deepest = patch.points.begin();
    for (const PatchPoint& point : patch.points) deepest = point.separation < deepest->separation ? &point : deepest;
    const float offset = dot(patch.normal, deepest->position) - deepest->separation;
    manifold.normal = outOf(reference.frame, patch.normal);
    manifold.offset = offset + dot(manifold.normal, reference.frame.position);
    if (incident.shape.kind == ConvexKind::Sphere) {
        manifold.points[0] = incident.frame.position;
        return;
    }
    for (int i = 0; i < patch.points.count(); ++i) {
        // Where the reference curves away from the plane, the point is lifted, so that its gap comes out right.
        const PatchPoint& point = patch.points[i];
        const float lift = offset + point.separation - dot(patch.normal, point.position);
        const Vec3 core = point.position + patch.normal * (patch.radius + lift);
        const Vec3 own = patch.flipped ? transform(pair.bInA, core) : untransform(pair.bInA, core);
        manifold.points[i] = outOf(incident.frame, own) + incident.frame.position;
    }
}

}  // namespace hazumi
