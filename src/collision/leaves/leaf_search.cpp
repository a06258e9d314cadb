#include "collision/leaves/leaf_search.hpp"

namespace hazumi {

// Each point stays near the straight line between its two ends, and so near the larger of the boxes at those ends.
// However fast it turns, it also stays within the box's circumscribed ball.
SweptBox follow(const RelativeMotion& motion, const Aabb& box, bool round) {
    const Collider &viewer = motion.viewer, &mover = motion.mover;
    const Vec3 center = box.center() * mover.scale - mover.center, own = box.halfSize() * mover.scale;
    const auto turned = [&](const Mat3& turn) { return Mat3{abs(turn.x), abs(turn.y), abs(turn.z)} * own; };
    const Vec3 from = transform(motion.atStart, center);
    Vec3 halfSize = round ? own : turned(motion.atStart.rotation), shift;
    if (motion.duration() > 0) {
        const float radius = length(own), strayOfCenter = motion.strayOf(center, 0);
        const Vec3 atBothEnds = max(halfSize, turned(motion.atEnd.rotation));
        halfSize = round ? own + splat(strayOfCenter)
                         : min(atBothEnds + splat(motion.strayOf(center, radius)), splat(radius + strayOfCenter));
        shift = transform(motion.atEnd, center) - from;
    }
    const float padding = searchDistance(motion.interval) + 1e-6f * maxComponent(own), unscale = 1 / viewer.scale;
    return {(from + viewer.center) * unscale, (halfSize + splat(padding)) * unscale, shift * unscale};
}

}  // namespace hazumi
