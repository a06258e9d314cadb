// What the World's queries share. The broad phase hands over bodies, the nearer first, and collision measures each
// from the query's own origin, so that precision does not depend on where in the world that is.
#pragma once

#include <algorithm>

#include "base/prefetch.hpp"
#include "collision/queries.hpp"
#include "hazumi/query.hpp"
#include "pipeline/simulation.hpp"
#include "world/contacts.hpp"

namespace hazumi {

inline constexpr Aabb pinpoint{{}, {}};

inline bool sees(const QueryFilter& filter, const State& state, Index body) {
    if (!filter.sensors && !state.bodies.forms[body].solid) return false;
    const auto isThis = [&](BodyId id) { return id.index == body && id == state.bodies.id(body); };
    if (isThis(filter.ignore) || std::ranges::any_of(filter.ignoreAll, isThis)) return false;
    return filter.accept.passes == nullptr || filter.accept.passes(filter.accept.context, state.bodies.id(body));
}

inline PieceFilter piecesOf(const QueryFilter& filter) { return {filter.mask, filter.sensors, filter.mayLeave}; }

/// Like State::colliderFrom, but from two of the body's records instead of four: a ray mostly waits for memory.
HAZUMI_INLINE Collider stillCollider(const State& state, Index body, const Position& origin) {
    const Form& form = state.bodies.forms[body];
    const BodyPose<float>& pose = state.bodies.poses[body];
    const Vec3 position = toFloat(toDouble(pose.coarse) - origin + toDouble(pose.fine));
    return {&state.geometryOf(body), form.scale, form.localCenter, {position, pose.rotation}, {}, {}, 0, form.filter};
}

/// A search goes a little farther than rounding could hide a body.
inline float withSlack(float distance) { return distance * 1.0001f + 1e-4f; }

/// The nearest of what `measure(collider, pieceFilter, range)` finds on the bodies that the probe meets.
template <class Probe, class Measure>
QueryHit findNearest(const State& state, const QueryFilter& filter, const Position& origin, const Probe& probe,
                     float maxDistance, const Measure& measure) {
    Index nearestBody = none;
    SurfacePoint nearest{{}, {}, {}, maxDistance};
    // Of equally near bodies the lowest index wins, whichever the tree offers first.
    const auto range = [&] { return withSlack(nearest.distance); };
    const auto visit = [&](Index body) {
        prefetch(&state.bodies.poses[body]);
        if (!sees(filter, state, body)) return range();
        const std::optional<SurfacePoint> found =
            measure(stillCollider(state, body, origin), piecesOf(filter), range());
        if (found &&
            (found->distance < nearest.distance || (found->distance == nearest.distance && body < nearestBody))) {
            nearest = *found;
            nearestBody = body;
        }
        return range();
    };
    state.broadPhase.forEachNear(probe, range(), visit, {filter.fixed, filter.moving});
    if (nearestBody == none) return {};
    return {state.featureOf(nearestBody, nearest.leaf), origin + toDouble(nearest.point), nearest.normal,
            nearest.distance, tagOf(state, nearestBody, nearest.leaf)};
}

/// Those whose boxes in the broad phase meet this one, by index.
std::vector<Index> bodiesIn(const State& state, const Aabb& box, ProxyKinds kinds);

/// A caller's shape, at the origin of a query.
struct QueryShape {
    std::shared_ptr<const Geometry> geometry;
    Collider collider;
    Aabb box;  // in the world
};

Result<QueryShape> placeShape(const Simulation& sim, const Shape& shape, const Pose& pose);

}  // namespace hazumi
