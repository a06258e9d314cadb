// The World's queries about a place: overlaps and nearest points.

#include <algorithm>

#include "api/search.hpp"
#include "base/checks.hpp"
#include "collision/query_leaves.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"

namespace hazumi {
namespace {

/// As tight as a box can be had without going through the body's pieces. It is from the centre of mass.
Aabb boxAround(const State& state, Index body) {
    const Form& form = state.bodies.forms[body];
    const Aabb& bounds = state.geometryOf(body).bounds;
    const Aabb local{bounds.low * form.scale - form.localCenter, bounds.high * form.scale - form.localCenter};
    const Aabb turned = transform({{}, state.bodies.poses[body].rotation}, local);
    return {max(turned.low, splat(-form.outerRadius)), min(turned.high, splat(form.outerRadius))};
}

}  // namespace

std::vector<Index> bodiesIn(const State& state, const Aabb& box, ProxyKinds kinds) {
    std::vector<Index> bodies;
    state.broadPhase.forEachOverlap(box, [&](Index body) { bodies.push_back(body); }, kinds);
    std::ranges::sort(bodies);
    return bodies;
}

Result<QueryShape> placeShape(const Simulation& sim, const Shape& shape, const Pose& pose) {
    Checks checks;
    if (checks.position("position", pose.position).rotation("rotation", pose.rotation).failed()) return checks.error();
    const auto prepared = std::ranges::find(sim.preparedShapes, shape, &PreparedShape::shape);
    const Result<std::shared_ptr<const Geometry>> geometry =
        prepared != sim.preparedShapes.end() ? prepared->geometry
                                             : sim.geometries.obtain({shape, {1, 1, 1}, MeshUse::Solid});
    if (!geometry) return geometry.error();
    if ((*geometry)->pieces.empty()) return Error(ErrorCode::InvalidValue, "shape: expected a shape, found none");

    QueryShape result{*geometry, {}, {}};
    result.collider.geometry = result.geometry.get();
    result.collider.pose.rotation = acceptRotation(pose.rotation);
    result.box = placed(transform(result.collider.pose, result.geometry->bounds), pose.position);
    return result;
}

Result<> World::prepareShape(const Shape& shape) {
    const StrictFloats strict;
    const Result<QueryShape> built = placeShape(*sim_, shape, {});
    if (!built) return built.error();
    forgetShape(shape);
    sim_->preparedShapes.push_back({shape, built->geometry});
    return {};
}

void World::forgetShape(const Shape& shape) {
    std::erase_if(sim_->preparedShapes, [&](const PreparedShape& prepared) { return prepared.shape == shape; });
}

Result<std::vector<BodyId>> World::bodiesInBox(Position min, Position max, const QueryFilter& filter) const {
    const StrictFloats strict;
    Checks checks;
    checks.position("min", min)
        .position("max", max)
        .require(minComponent(max - min) >= 0, "max", "expected no coordinate to be less than that of min");
    if (checks.failed()) return checks.error();

    std::vector<BodyId> found;
    for (const Index body :
         bodiesIn(*sim_, merged(placed(pinpoint, min), placed(pinpoint, max)), {filter.fixed, filter.moving})) {
        const Collider collider = sim_->colliderOf(body, {});
        const auto isSeen = [&](const Piece& piece) { return sees(piecesOf(filter), collider, piece); };
        const Position& center = sim_->bodies[body].center;
        if (overlap(boxAround(*sim_, body), {toFloat(min - center), toFloat(max - center)}) &&
            std::ranges::any_of(collider.geometry->pieces, isSeen) && sees(filter, *sim_, body))
            found.push_back(sim_->bodies.id(body));
    }
    return found;
}

Result<std::vector<Feature>> World::overlaps(const Shape& shape, const Pose& pose, const QueryFilter& filter) const {
    const StrictFloats strict;
    const Result<QueryShape> probe = placeShape(*sim_, shape, pose);
    if (!probe) return probe.error();
    std::vector<Feature> features;
    Array<Leaf> leaves;
    for (const Index body : bodiesIn(*sim_, probe->box, {filter.fixed, filter.moving})) {
        if (!sees(filter, *sim_, body)) continue;
        leaves.clear();
        findOverlaps(sim_->colliderFrom(body, pose.position), piecesOf(filter), probe->collider, leaves);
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

}  // namespace hazumi
