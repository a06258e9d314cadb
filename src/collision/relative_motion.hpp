// How one collider moves through a sweep interval, as seen from another. It is worked out once for the pair, and
// serves all their leaves.
#pragma once

#include "collision/collide.hpp"
#include "math/matrix_transform.hpp"

namespace hazumi {

/// The mover's frame in the viewer's, at a time in the step.
MatrixTransform relativePoseAt(const Collider& viewer, const Collider& mover, float time);

/// How sharply the path of a point on the mover can bend, as the viewer sees it, up to the time `end`.
///
/// A point at r from the mover's centre of mass has the centripetal acceleration w^2 r. A viewer that turns at W adds
/// the centrifugal term W^2 d and the Coriolis term 2 W v, for a point at the distance d with the speed v.
class AccelerationBound {
public:
    AccelerationBound(const Collider& viewer, const Collider& mover, float end);

    /// m/s^2; for all points of a ball in the mover's frame.
    [[nodiscard]] float ofBall(const Vec3& center, float radius) const {
        return atCenter_ + perArm_ * length(center) + perRadius_ * radius;
    }

private:
    float atCenter_ = 0, perArm_ = 0, perRadius_ = 0;
};

struct RelativeMotion {
    const Collider& viewer;
    const Collider& mover;
    const SweepInterval& interval;
    MatrixTransform atStart, atEnd;
    AccelerationBound acceleration;

    [[nodiscard]] float duration() const { return interval.end - interval.start; }

    /// m; how far a point of a ball on the mover can leave the straight line from its start to its end. With an
    /// acceleration of at most a for a time T, that is a T^2 / 8.
    [[nodiscard]] float strayOf(const Vec3& center, float radius) const {
        return acceleration.ofBall(center, radius) * square(duration()) / 8;
    }
};

RelativeMotion motionOf(const Collider& viewer, const Collider& mover, const SweepInterval& interval);

/// Two colliders, each as seen from the other.
struct PairMotion {
    PairMotion(const Collider& a, const Collider& b, const SweepInterval& interval);

    RelativeMotion bFromA, aFromB;
};

}  // namespace hazumi
