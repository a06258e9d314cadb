#include "collision/leaves/grazing.hpp"

#include "collision/convex/clipping.hpp"

namespace hazumi {

void moveToFace(const ConvexPair& pair, const HullFace& face, ContactPatch& patch) {
    FixedList<Vec3, maxManifoldPoints> earlier;
    keepBestPoints(patch.points, patch.normal, pair.tolerance(), pair.reach);
    for (const PatchPoint& point : patch.points) {
        earlier.add(patch.flipped ? transform(pair.bInA, point.position - patch.normal * point.separation)
                                  : point.position + (patch.normal - face.normal) * pair.b.rounding);
    }
    patch.begin(face.normal, patch.separation);
    patch.radius = pair.b.rounding;
    patch.onReferenceFace = true;
    if (pair.a.kind == ConvexKind::Hull) {
        const SupportFeature lowest = supportFeature(pair.b, pair.bInA, -face.normal);
        clipToFace(pair, faceOf(pair.a, face), lowest, patch);
        // A cylinder rolls on its lowest line. A point anywhere else on its side would strike the face as it came
        // round.
        if (lowest.radius > pair.b.rounding)
            for (Vec3& point : earlier)
                point = nearestOnSegment(lowest.corner(0), lowest.corner(1) - lowest.corner(0), point);
    }

    const float toBeat = min(patch.deepest() - pair.tolerance(), pair.reach);
    for (const Vec3& point : earlier) {
        const float gap = dot(point, face.normal) - face.offset * pair.a.scale;
        if (gap <= toBeat) patch.points.add({point, gap});
    }
}

bool redirectGraze(const ShapeSweep& sweep, const SweepResult& result, ContactPatch& patch) {
    if (patch.points.empty() || result.time == sweep.interval.start) return false;
    const ConvexPair& pair = result.pair;
    const Collider& ground = sweep.a.collider;
    const bool fixed = lengthSquared(ground.velocity) + lengthSquared(ground.angularVelocity) == 0;
    if (!fixed || pair.a.kind != ConvexKind::Hull || patch.separation > pair.touchDistance()) return false;

    const Vec3 way = transform(sweep.atEnd(), pair.b.center) - transform(sweep.atStart, pair.b.center);
    const Vec3 center = transform(pair.bInA, pair.b.center);
    const float flush = flushFor(pair.b.outerRadius, pair.b.halfThickness);
    const HullFace* gentlest = nullptr;
    float parting = dot(way, patch.flipped ? rotate(pair.bInA, -patch.normal) : patch.normal);
    for (const HullFace& face : pair.a.hull->faces) {
        const float offset = face.offset * pair.a.scale;
        if (dot(way, face.normal) <= parting || dot(center, face.normal) < offset) continue;
        const float gap =
            dot(face.normal, pair.bInA.position) - offset - extent(pair.b, unrotate(pair.bInA, -face.normal));
        if (gap < -flush) continue;
        parting = dot(way, face.normal);
        gentlest = &face;
    }
    if (gentlest != nullptr) moveToFace(pair, *gentlest, patch);
    return gentlest != nullptr;
}

}  // namespace hazumi
