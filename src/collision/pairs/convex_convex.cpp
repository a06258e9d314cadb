// Any two hulls, cylinders or capsules. GJK finds the nearest points, but on a curved surface its normal is off by
// about a milliradian, which would set a resting cylinder rolling. So the support features there are asked for the
// exact one.
#include "collision/convex/clipping.hpp"
#include "collision/convex/gjk.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

/// Whether a face parts the shapes about as well as any direction does. `axis` is its normal, turned from a to b.
bool partsAsWell(const ConvexPair& pair, const ClosestPoints& nearest, const Vec3& axis) {
    return dot(axis, nearest.normal) > parallelCosine &&
           gapAlong(pair.a, pair.b, pair.bInA, axis) >= nearest.distance - 0.2f * pair.tolerance();
}

/// A contact on a face of a.
void collideOnFace(const ConvexPair& pair, const SupportFeature& face, const PatchPoint& deepest, ContactPatch& patch) {
    patch.begin(face.normal, deepest.separation);
    clipToFace(pair, face, supportFeature(pair.b, pair.bInA, -face.normal), patch);
    includeDeepest(pair, deepest, patch);
}

/// The normal between two straight lines: across both where they cross, or from one axis to the other where they are
/// parallel. If it turns out that the shapes touch elsewhere, this is GJK's normal.
Vec3 exactNormal(const ConvexPair& pair, const ClosestPoints& nearest, const Segment& lineA, const Vec3& alongA,
                 const Vec3& alongB) {
    const Vec3 product = cross(alongA, alongB);
    const Vec3 onAxisA = pair.a.kind == ConvexKind::Hull ? lineA.tail : Vec3{};
    const Vec3 candidates[2] = {dot(product, nearest.normal) < 0 ? -product : product,
                                across(pair.bInA.position - onAxisA, alongA)};
    for (const Vec3& candidate : candidates) {
        if (lengthSquared(candidate) < 1e-10f) continue;
        const Vec3 axis = normalized(candidate);
        if (dot(axis, nearest.normal) > sameFaceCosine &&
            gapAlong(pair.a, pair.b, pair.bInA, axis) >= nearest.distance - 0.004f * pair.tolerance())
            return axis;
    }
    return nearest.normal;
}

/// The radius across the lines that run along a shape's side.
float sideRadius(const Convex& shape) { return 0.5f * (shape.radius + shape.topRadius); }

/// A contact between edges, corners or curved sides.
void collideOffFaces(const ConvexPair& pair, const ClosestPoints& nearest, const SupportFeature& featureA,
                     const SupportFeature& featureB, ContactPatch& patch) {
    Segment lineA = edgeToward(featureA, nearest.normal), lineB = edgeToward(featureB, -nearest.normal);
    const Vec3 alongA = normalized(lineA.head - lineA.tail), alongB = normalized(lineB.head - lineB.tail);
    const Vec3 normal = exactNormal(pair, nearest, lineA, alongA, alongB);
    const float facingA = dot(featureA.normal, normal), facingB = -dot(featureB.normal, normal);
    patch.begin(normal, nearest.distance);

    // A face that is only a little tilted will soon come down, so it brings the points that it will rest on.
    if (facingA > parallelCosine) clipToFace(pair, featureA, featureB, patch);
    if (facingB > max(facingA, parallelCosine)) {
        patch.points.clear();
        clipToFace(pair, featureB, featureA, patch);
        for (PatchPoint& point : patch.points) point.position -= featureB.normal * point.separation;
    }
    if (patch.points.count() <= 2 && abs(dot(alongA, alongB)) > parallelCosine) {
        if (!featureA.isFace()) lineA = edgeToward(supportFeature(pair.a, {}, normal), normal);
        if (!featureB.isFace()) lineB = edgeToward(supportFeature(pair.b, pair.bInA, -normal), normal);
        clipToLine(pair, lineA, lineB, sideRadius(pair.a) + sideRadius(pair.b), patch);
    }
    for (PatchPoint& point : patch.points) point.separation = max(point.separation, nearest.distance);

    // On a round side, the nearest point turns with the normal.
    const Vec3 deepest = nearest.pointB + (nearest.normal - normal) * featureB.radius;
    includeDeepest(pair, {deepest, nearest.distance}, patch);
    patch.radius = featureB.radius;
    patch.onReferenceFace = facingA > sameFaceCosine && featureB.radius == 0;  // else it is rolling over the edge
    patch.onIncidentFace = facingB > sameFaceCosine;
}

}  // namespace

void collideConvexes(const ConvexPair& pair, ContactPatch& patch) {
    const ClosestPoints nearest = findClosestPoints(pair.a, pair.b, pair.bInA, pair.reach);
    if (nearest.distance > pair.margin) {
        patch.begin(nearest.normal, nearest.distance);
        return;
    }
    const SupportFeature featureA = supportFeature(pair.a, {}, nearest.normal);
    if (partsAsWell(pair, nearest, featureA.normal)) {
        collideOnFace(pair, featureA, {nearest.pointB, nearest.distance}, patch);
        return;
    }
    const SupportFeature featureB = supportFeature(pair.b, pair.bInA, -nearest.normal);
    if (partsAsWell(pair, nearest, -featureB.normal)) {
        const SupportFeature face = supportFeature(pair.b, {}, unrotate(pair.bInA, featureB.normal));
        collideOnFace(pair.swapped(), face, {untransform(pair.bInA, nearest.pointA), nearest.distance}, patch);
        patch.flipped = true;
        return;
    }
    collideOffFaces(pair, nearest, featureA, featureB, patch);
}

}  // namespace hazumi
