// Two capsules: the nearest points of their axes, and two more where they lie side by side.
#include "collision/convex/clipping.hpp"
#include "collision/pairs/shape_pairs.hpp"

namespace hazumi {

void collideCapsules(const ConvexPair& pair, ContactPatch& patch) {
    const Convex &a = pair.a, &b = pair.b;
    const Vec3 halfA{0, a.halfHeight, 0}, halfB = pair.bInA.rotation.y * b.halfHeight;
    const Segment axisA{-halfA, halfA}, axisB{pair.bInA.position - halfB, pair.bInA.position + halfB};
    const Vec3 guess = pointAt(axisA, clamp(crossingOf(axisA, axisB).first, 0.0f, 1.0f));
    const Vec3 onB = nearestOnSegment(axisB.tail, halfB * 2, guess);
    const Vec3 offset = onB - nearestOnSegment(axisA.tail, halfA * 2, onB);
    const float distance = length(offset);
    if (a.radius != a.topRadius || b.radius != b.topRadius || distance < pair.tolerance()) {
        collideConvexes(pair, patch);  // they taper, or their axes meet and give no direction
        return;
    }

    const Vec3 normal = offset / distance, toA = normal * a.radius, toB = normal * b.radius;
    patch.begin(normal, distance - a.radius - b.radius);
    if (patch.separation > pair.margin) return;
    patch.radius = b.radius;
    if (abs(pair.bInA.rotation.y.y) > parallelCosine) {
        clipToLine(pair, {axisA.tail + toA, axisA.head + toA}, {axisB.tail - toB, axisB.head - toB},
                   a.radius + b.radius, patch);
    }
    includeDeepest(pair, {onB - toB, patch.separation}, patch);
}

}  // namespace hazumi
