// Follows two convex leaves through a step, to the moment when they first touch.
#pragma once

#include <optional>

#include "collision/collide.hpp"
#include "collision/placed_leaf.hpp"

namespace hazumi {

/// m; shapes that are nearer than this touch.
inline constexpr float touchDistance = 1e-3f;

/// m/s^2; how sharply the path of any point of a ball on `mover` can bend, as `viewer` sees it, up to the time `end`.
/// Between two moments T apart, such a point strays at most bend T^2 / 8 from the straight line.
float accelerationBound(const Collider& viewer, const Collider& mover, const Vec3& center, float radius, float end);

/// Two leaves, in order, and how they stand at the two ends of a interval.
struct ShapeSweep {
    ShapeSweep(const PlacedLeaf& first, const PlacedLeaf& second, const SweepInterval& span)
        : a(first), b(second), interval(span), atStart(relativePoseAt(a, b, span.start)) {}

    /// Worked out when first asked for, as leaves that touch at the start never need it.
    [[nodiscard]] const MatrixTransform& atEnd() const {
        if (!end_) end_ = relativePoseAt(a, b, interval.end);
        return *end_;
    }

    const PlacedLeaf& a;
    const PlacedLeaf& b;
    const SweepInterval& interval;
    MatrixTransform atStart;

private:
    mutable std::optional<MatrixTransform> end_;
};

struct SweepResult {
    ConvexPair pair;      // as they stand then
    float time = 0;       // s
    float clearance = 0;  // m; at the start, they are at least this far apart
};

/// Leaves in the patch their contact when they first come within `touching` m of each other, or else at the end if
/// they are then within the margin. If neither happens, the patch has no points.
SweepResult sweepToContact(const ShapeSweep& sweep, float touching, CollisionCache& cache, ContactPatch& patch);

}  // namespace hazumi
