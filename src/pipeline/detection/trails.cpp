#include "pipeline/detection/trails.hpp"

#include <algorithm>

namespace hazumi {

void Trails::noteCorners(const State& state, std::span<const Index> bodies) {
    for (const Index body : bodies)
        if (const BodyPose<float>& pose = state.bodies.poses[body]; pose.clock > 0)
            corners_.push_back({body, pose.clock, state.bodies[body].center, pose.rotation, corners_.count()});
}

void Trails::sort() {
    std::ranges::sort(corners_, {}, [](const Corner& corner) { return std::pair(corner.body, corner.order); });
}

// The corner at or before a time, or the first after it.
Trails::Corner Trails::cornerOf(const State& state, Index body, float time, bool after) const {
    const Body& record = state.bodies[body];
    Corner found = after ? Corner{body, state.deltaTime(), record.center, state.bodies.poses[body].rotation}
                         : Corner{body, 0, record.previousCenter, record.previousRotation};
    for (const Corner& corner : std::ranges::equal_range(corners_, body, {}, &Corner::body))
        if (after ? corner.time > time && corner.time < found.time : corner.time <= time) found = corner;
    return found;
}

Trails::Leg Trails::legOf(const State& state, Index body, float time, const Position& origin) const {
    const Corner from = cornerOf(state, body, time, false), to = cornerOf(state, body, time, true);
    Collider collider = state.colliderOf(body, {});
    const float rate = inverseOrZero(to.time - from.time);
    collider.velocity = toFloat(to.center - from.center) * rate;
    collider.angularVelocity = turnOf(to.rotation * inverse(from.rotation)) * rate;
    collider.pose = {toFloat(from.center - origin) - collider.velocity * from.time,
                     rotationBy(collider.angularVelocity * -from.time) * from.rotation};
    return {collider, to.time};
}

}  // namespace hazumi
