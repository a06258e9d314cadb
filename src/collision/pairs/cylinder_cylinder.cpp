// Two cylinders touch on a cap of either, on the side of either, or else where their rims cross.
#include "collision/pairs/axis_search.hpp"
#include "collision/pairs/cylinder_axes.hpp"

namespace hazumi {
namespace {

/// An axis out of the first cylinder of a pair, and where the second reaches farthest against it.
struct Attempt {
    Vec3 normal;
    float gap = 0;
    Vec3 point;
    float inset = -infinity;  // m; how far that is inside the edge of the cap or side. Negative if it is outside
};

Attempt tryCap(const ConvexPair& pair, float slack) {
    const Vec3 &center = pair.bInA.position, &axis = pair.bInA.rotation.y, normal{0, signOf(center.y), 0};
    const Vec3 cap = center - axis * (signOf(dot(axis, normal)) * pair.b.halfHeight);
    const Vec3 downhill = cross(axis, cross(axis, normal));
    const float tilt = length(downhill);
    Attempt attempt{normal, dot(cap, normal) - tilt * pair.b.radius - pair.a.halfHeight, cap};
    if (2 * tilt * pair.b.radius > slack) {
        attempt.point += downhill * (pair.b.radius / tilt);
    } else {  // the caps are parallel, so take the point that is farthest inside
        const Vec3 inward{-cap.x, 0, -cap.z};
        attempt.point += inward * min(pair.b.radius * inverseOrZero(length(inward)), 1.0f);
    }
    attempt.inset = pair.a.radius - sqrt(square(attempt.point.x) + square(attempt.point.z));
    return attempt;
}

/// `aInB` is the inverse of the pair's pose.
Attempt trySide(const ConvexPair& pair, const MatrixTransform& aInB, float slack) {
    const Vec3 &center = aInB.position, &axis = aInB.rotation.y;
    const CylinderAxis<float> toLine = axisToLine(pair.b, center, axis);
    const float half = pair.a.halfHeight;
    const std::optional<Vec3> point = touchWithinSegment(pair.b, toLine.point, center, axis, -half, half, slack);
    Attempt attempt{-rotate(pair.bInA, toLine.normal), toLine.gap - pair.a.radius,
                    transform(pair.bInA, point.value_or(toLine.point))};
    if (point) attempt.inset = max(half - abs(attempt.point.y), 0.0f);
    return attempt;
}

/// An attempt on the swapped pair, as one on the pair.
Attempt turnedRound(const ConvexPair& pair, const Attempt& attempt) {
    return {-rotate(pair.bInA, attempt.normal), attempt.gap,
            transform(pair.bInA, attempt.point - attempt.normal * attempt.gap), attempt.inset};
}

/// A point that moves round a circle.
struct RimPoint {
    Vec3 center, axis;
    float radius = 0;
    Vec3 spoke;  // of unit length

    [[nodiscard]] Vec3 position() const { return center + spoke * radius; }
    [[nodiscard]] Vec3 tangent() const { return cross(axis, spoke); }
    void face(const Vec3& point) { spoke = normalized(across(point - center, axis), perpendicular(axis)); }
    void advance(float distance) { spoke = normalized(spoke + tangent() * clamp(distance / radius, -0.7f, 0.7f)); }
};

/// Newton's method on half the squared distance between a point of each rim, over the lengths of arc. With d from the
/// first to the second, tangents t and spokes e, the gradient is (-d.tA, d.tB), and the Hessian has 1 + d.eA / rA and
/// 1 - d.eB / rB on its diagonal and -tA.tB beside it. Returns whether it converged.
bool bringTogether(RimPoint& a, RimPoint& b, float slack) {
    constexpr int maxIterations = 12;  // about 4 are needed
    for (int iteration = 0; iteration < maxIterations; ++iteration) {
        const Vec3 offset = b.position() - a.position(), alongA = a.tangent(), alongB = b.tangent();
        const float pullA = dot(offset, alongA), pullB = -dot(offset, alongB), cosine = dot(alongA, alongB);
        const float stiffA = max(1 + dot(offset, a.spoke) / a.radius, 1.0f);
        const float stiffB = max(1 - dot(offset, b.spoke) / b.radius, 1.0f);
        const float perDeterminant = 1 / max(stiffA * stiffB - square(cosine), 1e-5f);
        const float stepA = (stiffB * pullA + cosine * pullB) * perDeterminant;
        const float stepB = (stiffA * pullB + cosine * pullA) * perDeterminant;
        a.advance(stepA);
        b.advance(stepB);
        if (abs(stepA) + abs(stepB) < 4 * slack) return true;
    }
    return false;
}

/// Starts from the best of the other attempts, which says which rims they are and roughly where.
void tryRims(const ConvexPair& pair, const Attempt& start, AxisSearch& search) {
    const Vec3 &center = pair.bInA.position, &axis = pair.bInA.rotation.y, up{0, 1, 0};
    const auto endOf = [](float facing, float place) { return signOf(abs(facing) > 1e-4f ? facing : place); };
    const float endA = endOf(start.normal.y, start.point.y);
    const float endB = endOf(-dot(start.normal, axis), dot(start.point - center, axis));
    RimPoint a{up * (endA * pair.a.halfHeight), up, pair.a.radius, {}};
    RimPoint b{center + axis * (endB * pair.b.halfHeight), axis, pair.b.radius, {}};
    a.face(start.point);
    b.face(a.position());
    if (!bringTogether(a, b, search.slack())) return;

    // The normal is across both rims. Where they are parallel, it runs from one to the other.
    const Vec3 offset = b.position() - a.position(), product = cross(a.tangent(), b.tangent());
    Vec3 normal = normalized(lengthSquared(product) > 1e-4f ? product : offset);
    normal *= signOf(dot(normal, center));
    const float gap = gapAlong(pair.a, pair.b, pair.bInA, normal);
    search.offer(normal, gap);
    if (search.isContender(gap) && lengthSquared(offset - normal * gap) <= square(2 * search.slack()))
        search.prove(normal, gap, b.position());
}

}  // namespace

std::optional<ClosestPoints> closestOfCylinders(const ConvexPair& pair) {
    AxisSearch search(pair);
    Attempt best{{}, -infinity, {}};
    bool clear = false;  // the proven point is too far from an edge for the rims to offer a shorter way out
    const auto ends = [&](const Attempt& attempt) {
        if (search.offer(attempt.normal, attempt.gap)) return true;
        if (attempt.gap > best.gap) best = attempt;
        if (attempt.inset < 0 || !search.isContender(attempt.gap)) return false;
        search.prove(attempt.normal, attempt.gap, attempt.point);
        clear = attempt.inset >= -attempt.gap;
        return attempt.gap >= -search.slack();
    };
    const ConvexPair swapped = pair.swapped();
    const float slack = search.slack();
    if (ends(tryCap(pair, slack)) || ends(turnedRound(pair, tryCap(swapped, slack))) ||
        ends(trySide(pair, swapped.bInA, slack)) || ends(turnedRound(pair, trySide(swapped, pair.bInA, slack))))
        return search.result();
    if (!search.isProven() || !clear) tryRims(pair, best, search);
    return search.result();
}

}  // namespace hazumi
