#include "pipeline/level_guard.hpp"

#include <algorithm>

#include "base/sort.hpp"
#include "collision/queries.hpp"
#include "dynamics/inertia.hpp"
#include "world/contacts.hpp"
#include "world/pairing.hpp"

namespace hazumi {
namespace {

constexpr int maxRounds = 4;  // one for each wall of a corner, and one to see that all is well

struct Overlap {
    Vec3 outward;  // of the level
    float depth;   // m
};

Overlap overlapOf(const Manifold& manifold, const Transform& level, const Transform& body) {
    const auto poseOf = [](const Transform& pose) {
        return BodyPose<float>{pose.rotation, pose.position, 0, {}, 0, {}, 0};
    };
    const ContactPlane<float> plane{manifold.normal, manifold.offset, manifold.radius, 0, manifold.round ? 1.0f : 0.0f};
    const ContactFrame<float> frame = frameOf(plane, manifold.points[0], poseOf(manifold.flipped ? body : level), {},
                                              poseOf(manifold.flipped ? level : body), {});
    float depth = 0;
    for (const Vec3& point : std::span(manifold.points, manifold.pointCount))
        depth = max(depth, -frame.locate(point).separation);
    return {manifold.flipped ? -frame.normal : frame.normal, depth};
}

Collider still(Collider collider, const Transform& pose) {
    collider.pose = pose;
    collider.velocity = collider.angularVelocity = {};
    return collider;
}

// A body may be on its way through a one-way platform, and then has no contact with it.
bool holds(const State& state, Index obstacle, Index body) {
    if (!state.bodies.forms[obstacle].oddSurface || !state.bodies.specs[obstacle].oneWay) return true;
    const Index pair = state.pairs.find(state.bodies, obstacle, body);
    return pair != none && state.pairs[pair].firstContact != none;
}

}  // namespace

// In the order in which they push. Where a body is crushed between the two kinds, the fixed one has the last word.
void LevelGuard::gatherObstacles(const State& state, Index body, const Move& move) {
    const Bodies& bodies = state.bodies;
    const Form& form = bodies.forms[body];
    const Outline<float> outline = state.geometryOf(body).outline.scaledAbout(form.scale, form.localCenter);
    const auto boxAt = [&](const Vec3& shift, const Quat& rotation) {
        const Vec3 center = shift + rotate(rotation, outline.center), half = outline.halfSizeAt(rotation);
        const Vec3 ball = splat(form.outerRadius);
        return Aabb{max(center - half, shift - ball), min(center + half, shift + ball)};
    };
    const Aabb box =
        placed(merged(boxAt({}, bodies.poses[body].rotation), boxAt(move.shift, move.rotation)), bodies[body].center);

    obstacles_.clear();
    if (!encloses(state.broadPhase.box(body), box)) {
        state.broadPhase.forEachOverlap(box, [&](Index other) {
            if (!bodies.isDynamic(other) && mayCollide(state, body, other)) obstacles_.push_back(other);
        });
    } else {
        state.pairs.forEachWithLevel(bodies, body, [&](Index pair) {
            const Index other = state.pairs[pair].other(body);
            if (overlap(state.broadPhase.box(other), box)) obstacles_.push_back(other);
        });
    }
    const auto rank = [&](Index other) { return std::pair(bodies.forms[other].motion == Motion::Fixed, other); };
    shellSort(std::span(obstacles_), [&](Index a, Index b) { return rank(a) < rank(b); });
}

// The first rule. Returns the shift that puts each centre that crossed back in front of the surface, by `clearance` m.
Vec3 LevelGuard::undoCrossings(const State& state, const Encounter& encounter, float clearance) {
    const Collider &body = encounter.body[0], &level = encounter.level[1];
    Vec3 push;
    for (const Piece& piece : body.geometry->pieces) {
        const PartTraits& part = body.geometry->parts[piece.part];
        if (part.sensor || piece.kind == PieceKind::Plane || piece.kind == PieceKind::Mesh) continue;
        const Filter filter = part.filter.value_or(body.filter);
        const Vec3 center = (piece.hull ? piece.hull->center : piece.pose.position) * body.scale - body.center;
        // As the level sees it, which may move too.
        const Vec3 from = transform(level.pose, untransform(encounter.level[0].pose, transform(body.pose, center)));
        const Vec3 to = transform(encounter.body[1].pose, center) + push;
        const float distance = length(to - from);
        if (distance == 0) continue;
        const std::optional<SurfacePoint> hit =
            castRay(level, {.mask = filter.mask}, from, (to - from) / distance, distance);
        if (!hit || hit->distance == 0) continue;

        const Vec3 outward = dot(hit->normal, to - from) < 0 ? hit->normal : -hit->normal;
        const PartTraits& met = level.geometry->parts[level.geometry->pieces[hit->leaf.piece].part];
        if (!accept(filter, met.filter.value_or(level.filter)) || letsThrough(state.bodies, encounter.index, outward))
            continue;
        push += outward * (dot(hit->point - to, outward) + min(clearance, dot(from - hit->point, outward)));
    }
    return push;
}

// The second rule. Returns the shift that lifts the body out as far as it must be.
Vec3 LevelGuard::undoOverlap(const State& state, const Encounter& encounter, float maxDepth) {
    const auto forEachOverlap = [&](int end, const auto& visit) {
        CollisionCache cache;
        manifolds_.clear();
        collide(encounter.level[end], encounter.body[end], {}, cache, collision_, manifolds_);
        for (const Manifold& manifold : manifolds_) {
            const Overlap found = overlapOf(manifold, encounter.level[end].pose, encounter.body[end].pose);
            if (!letsThrough(state.bodies, encounter.index, found.outward)) visit(found);
        }
    };
    float deepest = 0, allowed = maxDepth;
    forEachOverlap(1, [&](const Overlap& found) { deepest = max(deepest, found.depth); });
    if (deepest <= allowed) return {};
    forEachOverlap(0, [&](const Overlap& found) { allowed = max(allowed, found.depth); });

    Vec3 push;
    forEachOverlap(1, [&](const Overlap& found) {
        push += found.outward * max(found.depth - dot(push, found.outward) - allowed, 0.0f);
    });
    return push;
}

Move LevelGuard::allow(const State& state, Index body, const Move& wanted) {
    const Bodies& bodies = state.bodies;
    const BodyPose<float>& pose = bodies.poses[body];
    Move move = wanted;
    for (int round = 0; round < maxRounds; ++round) {
        gatherObstacles(state, body, move);
        bool pushed = false, crossedFixed = false;
        for (const Index other : obstacles_) {
            if (std::ranges::binary_search(state.waivedPairs, pairKey(body, other))) continue;
            const Collider own = state.colliderOf(body, {}), level = state.colliderFrom(other, bodies[body].center);
            Encounter encounter{{still(own, {{}, pose.rotation}), still(own, {move.shift, move.rotation})},
                                {still(level, level.poseAt(pose.clock)), still(level, level.poseAt(move.time))},
                                other};
            const Vec3 back = undoCrossings(state, encounter, pose.maxDepth);
            encounter.body[1].pose.position += back;
            const Vec3 push =
                back + (holds(state, other, body) ? undoOverlap(state, encounter, pose.maxDepth) : Vec3{});
            move.shift += unlocked(push, bodies[body].locks.position);
            pushed = pushed || length(push) > pose.maxDepth / 4;
            crossedFixed = crossedFixed || (back != Vec3{} && bodies.forms[other].motion == Motion::Fixed);
        }
        if (!pushed && !crossedFixed) return move;
        // It is wedged. The pose that it had kept the rules.
        if (round == maxRounds - 1 && crossedFixed) return {{}, pose.rotation, move.time};
    }
    return move;
}

}  // namespace hazumi
