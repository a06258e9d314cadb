// Follows two convex leaves through a step, to the moment when they first touch. advancement.hpp says how.
#pragma once

#include <optional>

#include "collision/collide.hpp"
#include "collision/placed_leaf.hpp"

namespace hazumi {

/// Two leaves, in order, and how they stand at the two ends of a interval.
struct ShapeSweep {
    ShapeSweep(const PlacedLeaf& first, const PlacedLeaf& second, const SweepInterval& span)
        : a(first), b(second), interval(span), atStart(relativePoseAt(a, b, span.start)) {}

    /// `motion` is that of the second leaf's collider, seen from the first's.
    ShapeSweep(const PlacedLeaf& first, const PlacedLeaf& second, const RelativeMotion& motion)
        : a(first),
          b(second),
          interval(motion.interval),
          atStart(betweenLeaves(a, b, motion.atStart)),
          motion_(&motion) {}

    /// Worked out when first asked for, as leaves that touch at the start never need it.
    [[nodiscard]] const MatrixTransform& atEnd() const {
        if (!end_) end_ = motion_ != nullptr ? betweenLeaves(a, b, motion_->atEnd) : relativePoseAt(a, b, interval.end);
        return *end_;
    }

    const PlacedLeaf& a;
    const PlacedLeaf& b;
    const SweepInterval& interval;
    MatrixTransform atStart;

private:
    const RelativeMotion* motion_ = nullptr;
    mutable std::optional<MatrixTransform> end_;
};

struct SweepResult {
    ConvexPair pair;      // as they stand then
    float time = 0;       // s
    float clearance = 0;  // m; at the start, they are at least this far apart
};

/// Whether shapes meet once they are within the touch distance, as for contacts, or only once they overlap, as for
/// sensors.
enum class SweepUntil : std::uint8_t { Touching, Overlapping };

/// Leaves in the patch their contact when they first meet, or else at the end if they are then within the margin. If
/// neither happens, the patch has no points.
SweepResult sweepToContact(const ShapeSweep& sweep, SweepUntil until, CollisionCache& cache, ContactPatch& patch);

}  // namespace hazumi
