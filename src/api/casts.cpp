// The World's queries along a line: the first hit, any hit and all hits, of a ray or of a shape.

#include <tuple>

#include "api/search.hpp"
#include "base/checks.hpp"
#include "base/sort.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"

namespace hazumi {
namespace {

Checks checkRay(const Ray& ray) {
    Checks checks;
    checks.position("origin", ray.origin)
        .direction("direction", ray.direction)
        .within("maxDistance", ray.maxDistance, 0, infinity);
    return checks;
}

/// A checked ray, with the shape that follows it if there is one.
class Cast {
public:
    Cast(const State& state, const Ray& ray, const QueryShape* shape, const QueryFilter& filter)
        : state_(state),
          ray_(ray),
          shape_(shape),
          filter_(filter),
          direction_(normalized(ray.direction)),
          probe_(shape != nullptr ? shape->box : placed(pinpoint, ray.origin), direction_) {}

    [[nodiscard]] QueryHit first() const {
        return findNearest(
            state_, filter_, ray_.origin, probe_, ray_.maxDistance,
            [&](const Collider& body, PieceFilter pieces, float range) { return firstOn(body, pieces, range); });
    }

    [[nodiscard]] bool meetsAny() const {
        bool found = false;
        forEachBody([&](Index /*body*/, const Collider& collider) {
            found = found || firstOn(collider, piecesOf(filter_), ray_.maxDistance);
            return !found;
        });
        return found;
    }

    [[nodiscard]] std::vector<QueryHit> all() const {
        std::vector<QueryHit> hits;
        Array<SurfacePoint> leaves;
        forEachBody([&](Index body, const Collider& collider) {
            leaves.clear();
            if (shape_ == nullptr)
                castRayThrough(collider, piecesOf(filter_), direction_, ray_.maxDistance, leaves);
            else
                castShapeThrough(collider, piecesOf(filter_), shape_->collider, direction_, ray_.maxDistance, leaves);
            dropRepeats(*collider.geometry, leaves);
            for (const SurfacePoint& hit : leaves)
                hits.push_back({state_.featureOf(body, hit.leaf), ray_.origin + toDouble(hit.point), hit.normal,
                                max(hit.distance, 0.0f), tagOf(state_, body, hit.leaf)});
            return true;
        });
        const auto rank = [](const QueryHit& hit) {
            return std::tuple(hit.distance, hit.feature.body.index, hit.feature.part);
        };
        shellSort(std::span(hits), [&](const QueryHit& a, const QueryHit& b) { return rank(a) < rank(b); });
        return hits;
    }

private:
    [[nodiscard]] std::optional<SurfacePoint> firstOn(const Collider& body, PieceFilter pieces, float range) const {
        return shape_ == nullptr ? castRay(body, pieces, {}, direction_, range)
                                 : castShape(body, pieces, shape_->collider, direction_, range);
    }

    /// Calls `bool visit(body, collider)` for the bodies that may be in the way, until it returns false.
    template <class Visit>
    void forEachBody(const Visit& visit) const {
        const float range = withSlack(ray_.maxDistance);
        const auto look = [&](Index body) {
            return !sees(filter_, state_, body) || visit(body, stillCollider(state_, body, ray_.origin)) ? range : -1;
        };
        state_.broadPhase.forEachNear(probe_, range, look, {filter_.fixed, filter_.moving});
    }

    /// Keeps the first hit on each part. A ray keeps each crossing of a mesh, but only one of the triangles that share
    /// the edge or corner that it passes through.
    void dropRepeats(const Geometry& geometry, Array<SurfacePoint>& hits) const {
        const auto partOf = [&](const SurfacePoint& hit) { return geometry.pieces[hit.leaf.piece].part; };
        const auto rank = [&](const SurfacePoint& hit) {
            return std::tuple(partOf(hit), hit.distance, hit.leaf.piece, hit.leaf.triangle);
        };
        shellSort(std::span(hits.begin(), hits.end()),
                  [&](const SurfacePoint& a, const SurfacePoint& b) { return rank(a) < rank(b); });
        const auto repeats = [&](const SurfacePoint& a, const SurfacePoint& b) {
            const bool crossesAgain =
                shape_ == nullptr && b.leaf.triangle != noTriangle && b.distance > a.distance * (1 + 1e-6f);
            return partOf(a) == partOf(b) && !crossesAgain;
        };
        hits.erase(std::unique(hits.begin(), hits.end(), repeats), hits.end());
    }

    const State& state_;
    const Ray& ray_;
    const QueryShape* shape_;
    const QueryFilter& filter_;
    Vec3 direction_;
    SweepProbe probe_;
};

/// Checks a cast, and asks it one question. `shape` is null for a ray alone.
template <class Answer>
Result<Answer> ask(Answer (Cast::*question)() const, const Simulation& sim, const Shape* shape, Quat rotation,
                   const Ray& ray, const QueryFilter& filter) {
    const StrictFloats strict;
    if (const Checks checks = checkRay(ray); checks.failed()) return checks.error();
    if (shape == nullptr) return (Cast(sim, ray, nullptr, filter).*question)();
    const Result<QueryShape> mover = placeShape(sim, *shape, {ray.origin, rotation});
    if (!mover) return mover.error();
    return (Cast(sim, ray, &*mover, filter).*question)();
}

FirstHit trueIfFound(const Result<QueryHit>& hit) { return hit ? FirstHit{*hit} : FirstHit{{}, hit.error()}; }
AnyHit trueIfFound(const Result<bool>& found) { return found ? AnyHit{*found} : AnyHit{false, found.error()}; }

}  // namespace

Result<QueryHit> World::castRay(const Ray& ray, const QueryFilter& filter) const {
    return ask(&Cast::first, *sim_, nullptr, {}, ray, filter);
}

Result<QueryHit> World::castShape(const Shape& shape, Quat rotation, const Ray& ray, const QueryFilter& filter) const {
    return ask(&Cast::first, *sim_, &shape, rotation, ray, filter);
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
    for (std::size_t i = 0; i < rays.size(); ++i) hits[i] = Cast(*sim_, rays[i], nullptr, filter).first();
    return {};
}

FirstHit World::firstHit(const Ray& ray, const QueryFilter& filter) const { return trueIfFound(castRay(ray, filter)); }

FirstHit World::firstHit(const Shape& shape, Quat rotation, const Ray& ray, const QueryFilter& filter) const {
    return trueIfFound(castShape(shape, rotation, ray, filter));
}

AnyHit World::anyHit(const Ray& ray, const QueryFilter& filter) const {
    return trueIfFound(ask(&Cast::meetsAny, *sim_, nullptr, {}, ray, filter));
}

AnyHit World::anyHit(const Shape& shape, Quat rotation, const Ray& ray, const QueryFilter& filter) const {
    return trueIfFound(ask(&Cast::meetsAny, *sim_, &shape, rotation, ray, filter));
}

Result<std::vector<QueryHit>> World::allHits(const Ray& ray, const QueryFilter& filter) const {
    return ask(&Cast::all, *sim_, nullptr, {}, ray, filter);
}

Result<std::vector<QueryHit>> World::allHits(const Shape& shape, Quat rotation, const Ray& ray,
                                             const QueryFilter& filter) const {
    return ask(&Cast::all, *sim_, &shape, rotation, ray, filter);
}

}  // namespace hazumi
