// The World's queries. The broad phase hands over bodies, the nearer first, and collision measures each from the
// query's own origin, so that precision does not depend on where in the world that is.

#include "collision/queries.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/prefetch.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"

namespace hazumi {
namespace {

constexpr Aabb pinpoint{{}, {}};

bool sees(const QueryFilter& filter, const State& state, Index body) {
    const bool ignored = body == filter.ignore.index && state.bodies.id(body) == filter.ignore;
    return !ignored && (filter.sensors || state.bodies.forms[body].solid);
}

/// Like State::colliderFrom, but from two of the body's records instead of four: a ray mostly waits for memory.
HAZUMI_INLINE Collider stillCollider(const State& state, Index body, const Position& origin) {
    const Form& form = state.bodies.forms[body];
    const BodyPose<float>& pose = state.bodies.poses[body];
    const Vec3 position = toFloat(toDouble(pose.coarse) - origin + toDouble(pose.fine));
    return {&state.geometryOf(body), form.scale, form.localCenter, {position, pose.rotation}, {}, {}, 0, form.filter};
}

/// The nearest of what `measure(collider, pieceFilter, range)` finds on the bodies that the probe meets.
template <class Probe, class Measure>
QueryHit findNearest(const State& state, const QueryFilter& filter, const Position& origin, const Probe& probe,
                     float maxDistance, const Measure& measure) {
    Index nearestBody = none;
    SurfacePoint nearest{{}, {}, {}, maxDistance};
    // Of equally near bodies the lowest index wins, whichever the tree offers first. So the search goes a little
    // farther than rounding could hide one.
    const auto range = [&] { return nearest.distance * 1.0001f + 1e-4f; };
    const auto visit = [&](Index body) {
        prefetch(&state.bodies.poses[body]);
        if (!sees(filter, state, body)) return range();
        const std::optional<SurfacePoint> found =
            measure(stillCollider(state, body, origin), PieceFilter{filter.mask, filter.sensors}, range());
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
            nearest.distance};
}

Checks checkRay(const Ray& ray) {
    Checks checks;
    checks.position("origin", ray.origin)
        .direction("direction", ray.direction)
        .within("maxDistance", ray.maxDistance, 0, infinity);
    return checks;
}

QueryHit firstHit(const State& state, const Ray& ray, const QueryFilter& filter) {
    const Vec3 direction = normalized(ray.direction);
    const SweepProbe probe(placed(pinpoint, ray.origin), direction);
    return findNearest(state, filter, ray.origin, probe, ray.maxDistance,
                       [&](const Collider& body, PieceFilter pieces, float range) {
                           return castRay(body, pieces, {}, direction, range);
                       });
}

/// A caller's shape, at the origin of a query.
struct QueryShape {
    std::shared_ptr<const Geometry> geometry;
    Collider collider;
    Aabb box;  // in the world
};

Result<QueryShape> prepareShape(const State& state, const Shape& shape, const Pose& pose) {
    Checks checks;
    if (checks.position("position", pose.position).rotation("rotation", pose.rotation).failed()) return checks.error();
    const Result<std::shared_ptr<const Geometry>> geometry =
        state.geometries.obtain({shape, {1, 1, 1}, MeshUse::Solid});
    if (!geometry) return geometry.error();
    if ((*geometry)->pieces.empty()) return Error(ErrorCode::InvalidValue, "shape: expected a shape, found none");

    QueryShape result{*geometry, {}, {}};
    result.collider.geometry = result.geometry.get();
    result.collider.pose.rotation = acceptRotation(pose.rotation);
    result.box = placed(transform(result.collider.pose, result.geometry->bounds), pose.position);
    return result;
}

/// By index.
std::vector<Index> bodiesIn(const State& state, const Aabb& box, ProxyKinds kinds) {
    std::vector<Index> bodies;
    state.broadPhase.forEachOverlap(box, [&](Index body) { bodies.push_back(body); }, kinds);
    std::ranges::sort(bodies);
    return bodies;
}

}  // namespace

Result<QueryHit> World::castRay(const Ray& ray, const QueryFilter& filter) const {
    const StrictFloats strict;
    if (const Checks checks = checkRay(ray); checks.failed()) return checks.error();
    return firstHit(*sim_, ray, filter);
}

Result<> World::castRays(std::span<const Ray> rays, std::span<QueryHit> hits, const QueryFilter& filter) const {
    const StrictFloats strict;
    if (hits.size() < rays.size()) {
        return Error(ErrorCode::InvalidValue, "hits: expected room for " + std::to_string(rays.size()) + ", found " +
                                                  std::to_string(hits.size()));
    }
    for (std::size_t i = 0; i < rays.size(); ++i) {
        if (const Checks checks = checkRay(rays[i]); checks.failed())
            return Error(checks.error().code(), "rays[" + std::to_string(i) + "]." + checks.error().message());
    }
    for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = firstHit(*sim_, rays[i], filter);
    return {};
}

Result<QueryHit> World::castShape(const Shape& shape, Quat rotation, const Ray& ray, const QueryFilter& filter) const {
    const StrictFloats strict;
    if (const Checks checks = checkRay(ray); checks.failed()) return checks.error();
    const Result<QueryShape> cast = prepareShape(*sim_, shape, {ray.origin, rotation});
    if (!cast) return cast.error();
    const Vec3 direction = normalized(ray.direction);
    return findNearest(*sim_, filter, ray.origin, SweepProbe(cast->box, direction), ray.maxDistance,
                       [&](const Collider& body, PieceFilter pieces, float range) {
                           return hazumi::castShape(body, pieces, cast->collider, direction, range);
                       });
}

Result<std::vector<Feature>> World::overlaps(const Shape& shape, const Pose& pose, const QueryFilter& filter) const {
    const StrictFloats strict;
    const Result<QueryShape> probe = prepareShape(*sim_, shape, pose);
    if (!probe) return probe.error();
    std::vector<Feature> features;
    Array<Leaf> leaves;
    for (const Index body : bodiesIn(*sim_, probe->box, {filter.fixed, filter.moving})) {
        if (!sees(filter, *sim_, body)) continue;
        leaves.clear();
        findOverlaps(sim_->colliderFrom(body, pose.position), {filter.mask, filter.sensors}, probe->collider, leaves);
        for (const Leaf leaf : leaves) features.push_back(sim_->featureOf(body, leaf));
    }
    return features;
}

Result<QueryHit> World::closestPoint(Position point, float maxDistance, const QueryFilter& filter) const {
    const StrictFloats strict;
    Checks checks;
    if (checks.position("point", point).within("maxDistance", maxDistance, 0, infinity).failed()) return checks.error();
    return findNearest(*sim_, filter, point, GapProbe(placed(pinpoint, point)), maxDistance,
                       [](const Collider& body, PieceFilter pieces, float range) {
                           return hazumi::closestPoint(body, pieces, {}, range);
                       });
}

Result<> World::applyBlast(const Blast& blast) {
    const StrictFloats strict;
    constexpr double maxImpulse = 1e21;  // N s; the greatest mass at the greatest speed
    Checks checks;
    checks.position("center", blast.center)
        .within("radius", blast.radius, limits::minSize, limits::position)
        .within("impulse", blast.impulse, -maxImpulse, maxImpulse);
    if (checks.failed()) return checks.error();

    for (const Index body : bodiesIn(*sim_, placed(padded(pinpoint, blast.radius), blast.center), {.fixed = false})) {
        const Collider collider = sim_->colliderFrom(body, blast.center);
        const std::optional<SurfacePoint> nearest = hazumi::closestPoint(collider, {blast.mask}, {}, blast.radius);
        if (!nearest) continue;
        // A body that holds the centre is pushed through its centre of mass.
        const Vec3 point = nearest->distance > 0 ? nearest->point : collider.pose.position;
        const Vec3 away = nearest->distance > 0 ? -nearest->normal : normalized(point);
        applyImpulse(sim_->bodies.id(body), away * (blast.impulse * (1 - nearest->distance / blast.radius)),
                     blast.center + toDouble(point));
    }
    return {};
}

}  // namespace hazumi
