// Direct routines for the closest points of shapes with round parts, where GJK would need some twenty iterations and
// EPA as many more.
//
// Each tries the few axes on which its two kinds of shape can touch. The gap along any axis is a lower bound on their
// distance. If a point of each shape lies on one line along the axis, that gap apart, it is also an upper bound, and
// the axis is proven. When no axis can be proven, a routine returns nothing and GJK is asked.
#pragma once

#include <optional>

#include "collision/convex/contact_patch.hpp"
#include "collision/convex/gjk.hpp"

namespace hazumi {

// The cylinders and capsules must not taper. Shapes that are over the margin apart get only a normal and its gap.
std::optional<ClosestPoints> closestOfCylinders(const ConvexPair& pair);
std::optional<ClosestPoints> closestOfCylinderAndCapsule(const ConvexPair& pair);
std::optional<ClosestPoints> closestOfHullAndCylinder(const ConvexPair& pair);
std::optional<ClosestPoints> closestOfHullAndCapsule(const ConvexPair& pair);

/// Keeps the best axis so far, and the best that is proven. Normals point from a to b, in a's frame.
class AxisSearch {
public:
    explicit AxisSearch(const ConvexPair& pair) : pair_(pair), slack_(0.1f * pair.tolerance()) {}

    /// m; a proof may be out by this much.
    [[nodiscard]] float slack() const { return slack_; }

    /// Returns whether the axis shows the shapes to be over the margin apart, which ends the search.
    bool offer(const Vec3& normal, float gap) {
        if (gap > best_.distance) best_ = {gap, normal, {}, {}};
        return gap > pair_.margin;
    }

    /// Whether an axis with this gap is good enough to be worth proving.
    [[nodiscard]] bool isContender(float gap) const { return gap >= best_.distance - slack_ && gap > proven_.distance; }

    void prove(const Vec3& normal, float gap, const Vec3& pointB) {
        proven_ = {gap, normal, pointB - normal * gap, pointB};
    }

    /// Proven to be the best. Where shapes overlap, a proof holds only among the nearby axes.
    [[nodiscard]] bool isProven() const { return proven_.distance >= best_.distance - slack_; }

    [[nodiscard]] const ClosestPoints& best() const { return best_; }

    [[nodiscard]] std::optional<ClosestPoints> result() const {
        if (best_.distance > pair_.margin) return best_;
        // In a deep overlap, an axis of a kind that was not tried may be the shorter way out.
        const float thickness = min(pair_.b.halfThickness, pair_.a.halfThickness);
        if (isProven() && proven_.distance > -0.5f * thickness) return proven_;
        return std::nullopt;
    }

private:
    const ConvexPair& pair_;
    float slack_;
    ClosestPoints best_{-infinity, {}, {}, {}}, proven_{-infinity, {}, {}, {}};
};

/// Where an endless line touches a cylinder at `point`, finds where its stretch from `low` to `high` does. That is the
/// same place, or one that is no more than `slack` m worse, as along a parallel line. All is in the cylinder's frame.
inline std::optional<Vec3> touchWithinSegment(const Convex& cylinder, Vec3 point, const Vec3& origin,
                                              const Vec3& direction, float low, float high, float slack) {
    const float along = dot(point - origin, direction), excess = along - clamp(along, low, high);
    if (excess == 0) return point;
    point -= direction * excess;
    const bool within = abs(point.y) <= cylinder.halfHeight + slack &&
                        square(point.x) + square(point.z) <= square(cylinder.radius + slack);
    return within ? std::optional(point) : std::nullopt;
}

}  // namespace hazumi
