// Any two hulls, cylinders or capsules. First come their closest points, from a direct routine or from GJK. Then the
// support features there give the other points that the shapes rest on. They also give the exact normal: on a curved
// surface GJK's is off by about a milliradian, which would set a resting cylinder rolling.
#include <algorithm>

#include "collision/convex/clipping.hpp"
#include "collision/pairs/axis_search.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {
namespace {

/// Whether a face parts the shapes about as well as any direction does. `axis` is its normal, turned from a to b.
bool partsAsWell(const ConvexPair& pair, const ClosestPoints& nearest, const Vec3& axis) {
    return dot(axis, nearest.normal) > parallelCosine &&
           gapAlong(pair.a, pair.b, pair.bInA, axis) >= nearest.distance - 0.2f * pair.tolerance();
}

/// A contact on a face of a.
void collideOnSupportFace(const ConvexPair& pair, const SupportFeature& face, PatchPoint deepest, ContactPatch& patch) {
    const SupportFeature incident = supportFeature(pair.b, pair.bInA, -face.normal);
    patch.begin(face.normal, deepest.separation);
    clipToFace(pair, face, incident, patch);
    if (incident.radius > pair.b.rounding) {  // a cylinder rolls on its lowest line, even just past the face's edge
        deepest.position =
            nearestOnSegment(incident.corner(0), incident.corner(1) - incident.corner(0), deepest.position);
        deepest.separation = dot(face.normal, deepest.position - face.corner(0));
    }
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
        if (!featureA.isFace()) lineA = edgeToward(supportFeature(pair.a, normal), normal);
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

bool isStraight(const Convex& shape) { return shape.radius == shape.topRadius; }

std::optional<ClosestPoints> closestDirectly(const ConvexPair& pair) {
    constexpr std::size_t mostEdges = 64;  // trying more takes longer than GJK
    if (pair.b.kind == ConvexKind::Hull || !isStraight(pair.a) || !isStraight(pair.b)) return std::nullopt;
    const bool cylinder = pair.b.kind == ConvexKind::Cylinder;
    if (pair.a.kind == ConvexKind::Cylinder)
        return cylinder ? closestOfCylinders(pair) : closestOfCylinderAndCapsule(pair);
    if (pair.a.kind != ConvexKind::Hull || pair.a.hull->edges.size() > mostEdges) return std::nullopt;
    return cylinder ? closestOfHullAndCylinder(pair) : closestOfHullAndCapsule(pair);
}

/// Whether a has a face that nearly faces along `normal`, or an edge or side that nearly lies along `line`.
bool hasLevelFeature(const Convex& a, const Vec3& normal, const Vec3& line) {
    if (a.kind != ConvexKind::Hull) return max(abs(normal.y), abs(line.y)) > parallelCosine;
    const auto faces = [&](const FaceBlock& block) {
        return any(dot(lanesOf(block.normal), inEveryLane(normal)) > parallelCosine);
    };
    const auto runs = [&](const EdgeBlock& block) {
        const Vec3x4 edge = lanesOf(block.direction);
        return any(square(dot(edge, inEveryLane(line))) > lengthSquared(edge) * square(parallelCosine));
    };
    return std::ranges::any_of(a.hull->faceBlocks, faces) || std::ranges::any_of(a.hull->edgeBlocks, runs);
}

/// Most contacts in a heap of round things have no face or line that could lie flat, and so have just the one point.
/// Returns whether this is one, and then fills the patch.
bool collideAtOnePoint(const ConvexPair& pair, const ClosestPoints& nearest, ContactPatch& patch) {
    const Vec3& axis = pair.bInA.rotation.y;
    const float slant = abs(dot(axis, nearest.normal));
    const bool cylinder = pair.b.kind == ConvexKind::Cylinder;
    if ((cylinder && slant > parallelCosine) || hasLevelFeature(pair.a, nearest.normal, axis)) return false;
    patch.begin(nearest.normal, nearest.distance);
    patch.radius = !cylinder || square(slant) < 1 - square(sameFaceCosine) ? pair.b.radius : 0;
    patch.points.add({nearest.pointB, nearest.distance});
    return true;
}

}  // namespace

void collideConvexes(const ConvexPair& pair, ContactPatch& patch) {
    const std::optional<ClosestPoints> direct = closestDirectly(pair);
    const ClosestPoints nearest = direct ? *direct : findClosestPoints(pair.a, pair.b, pair.bInA, pair.reach);
    if (nearest.distance > pair.margin) {
        patch.begin(nearest.normal, nearest.distance);
        return;
    }
    if (direct && collideAtOnePoint(pair, nearest, patch)) return;

    const SupportFeature featureA = supportFeature(pair.a, nearest.normal);
    if (partsAsWell(pair, nearest, featureA.normal)) {
        collideOnSupportFace(pair, featureA, {nearest.pointB, nearest.distance}, patch);
        return;
    }
    const SupportFeature featureB = supportFeature(pair.b, pair.bInA, -nearest.normal);
    if (partsAsWell(pair, nearest, -featureB.normal)) {
        const SupportFeature face = supportFeature(pair.b, unrotate(pair.bInA, featureB.normal));
        collideOnSupportFace(pair.swapped(), face, {untransform(pair.bInA, nearest.pointA), nearest.distance}, patch);
        patch.flipped = true;
        return;
    }
    collideOffFaces(pair, nearest, featureA, featureB, patch);
}

}  // namespace hazumi
