#include "characters/surroundings.hpp"

#include <algorithm>

#include "characters/walker.hpp"
#include "world/pairing.hpp"

namespace hazumi {
namespace {

/// Where a body will be in `duration` s.
Transform expectedPose(const Collider& collider, bool yields, float duration, Vec3 carry) {
    if (!yields) return collider.poseAt(duration);
    // It may yet be stopped, so it is trusted only to keep up with the character's ground.
    const float share = dot(collider.velocity * duration, carry) * inverseOrZero(lengthSquared(carry));
    return {collider.pose.position + carry * clamp(share, 0.0f, 1.0f), collider.pose.rotation};
}

/// Puts a triangle into the character's axes. A corner that two triangles share comes out the same for both.
void placeTriangle(Obstacle& obstacle, const PlacedConvex& shape) {
    auto& [a, b, c] = obstacle.corners;
    for (std::size_t k = 0; k < 3; ++k) obstacle.corners[k] = transform(shape.pose, shape.convex.corners[k]);
    obstacle.normal = normalized(cross(toDouble(b) - toDouble(a), toDouble(c) - toDouble(a)), {});
    obstacle.shape = {shape.convex, {}};
    obstacle.shape.convex.center = transform(shape.pose, shape.convex.center);
    obstacle.bounds = {min(min(a, b), c), max(max(a, b), c)};
}

/// All that it can feel: an upright cylinder about its capsule.
PlacedConvex rangeOf(const CharacterDef& def, Reach reach) {
    PlacedConvex range = capsuleOf(def, {});
    range.convex.kind = ConvexKind::Cylinder;
    range.convex.radius = range.convex.topRadius = def.radius + reach.across;
    range.convex.halfHeight = def.height / 2 + reach.along;
    return range;
}

/// A box that stands still in a geometry's trees, which need not be searched nearest first.
struct StillBox {
    BoxPath box;

    template <class Visit>
    void search(const BoxTree& tree, float range, const Visit& visit) const {
        const Vec3 half = box.halfSize + abs(box.origin) * 4e-7f;  // for rounding
        tree.forEachOverlap({box.origin - half, box.origin + half}, [&](Index item) { visit(item, range); });
    }
};

/// Adds a copy of `obstacle` for each leaf of the collider that is in reach and passes the filters.
void addLeaves(const CharacterDef& def, const Collider& collider, Reach reach, Obstacle obstacle,
               Array<Obstacle>& obstacles) {
    const auto add = [&](Leaf leaf, const PlacedConvex& shape, float range) {
        const PartTraits& part = collider.geometry->parts[collider.geometry->pieces[leaf.piece].part];
        if (!accept(def.filter, part.filter.value_or(collider.filter))) return range;
        obstacle.leaf = leaf;
        if (leaf.triangle != noTriangle) {
            placeTriangle(obstacle, shape);
        } else {
            obstacle.shape = shape;
            obstacle.bounds = boundsOf(shape);
        }
        obstacles.push_back(obstacle);
        return range;
    };
    forEachLeaf(collider, {def.filter.mask}, StillBox{pathOf(rangeOf(def, reach), 0, up, collider)}, 0, add);
}

}  // namespace

void Surroundings::gather(const State& state, const Character& character, Reach reach, float duration, Vec3 carry) {
    const Index self = character.body.index;
    const auto [feet, frame] = state.bodies.originPose(self);
    const float radius = character.def.radius + reach.across;
    const Aabb box{{-radius, -reach.along, -radius}, {radius, character.def.height + reach.along, radius}};
    bodies.clear();
    state.broadPhase.forEachOverlap(placed(transform({{}, frame}, box), feet), [&](Index body) {
        if (body != self && state.bodies.forms[body].solid && mayMeet(state, self, body)) bodies.push_back(body);
    });
    std::ranges::sort(bodies);
    std::erase_if(bodies, [&](Index body) {
        if (state.joints.separates(self, body) && state.bodies.isDynamic(body)) return true;  // it is holding it
        const bool hooked =
            ((character.def.filter.layers | state.bodies.forms[body].filter.layers) & hooks.layers) != 0;
        return hooked && hooks.filterPair &&
               !hooks.filterPair(state.bodies.id(std::min(self, body)), state.bodies.id(std::max(self, body)));
    });

    obstacles.clear();
    for (const Index body : bodies) {
        Collider collider = state.colliderFrom(body, feet);
        const Transform start = collider.pose;
        Obstacle obstacle;
        obstacle.body = body;
        obstacle.isCharacter = state.characters.ownerOf(body) != none;
        obstacle.yields =
            state.bodies.isDynamic(body) && state.bodies.id(body) != character.ground && !obstacle.isCharacter;
        const Transform end = expectedPose(collider, obstacle.yields, duration, carry);
        obstacle.moves = end.position != start.position || end.rotation != start.rotation;
        const Vec3 velocityAtFeet = collider.velocity - cross(collider.angularVelocity, start.position);
        obstacle.shift = unrotate(frame, velocityAtFeet) * duration;
        collider.pose = relative({{}, frame}, end);
        if (const std::optional<Vec3>& side = state.bodies.specs[body].oneWay)
            obstacle.oneWay = rotate(collider.pose.rotation, normalized(*side));
        addLeaves(character.def, collider, reach, obstacle, obstacles);
    }
    for (Obstacle& obstacle : obstacles) obstacle.shape.convex.corners = obstacle.corners.data();
}

bool Surroundings::hasHeadroom(const State& state, const Character& character, float growth) {
    gather(state, character, {touchSlop, growth + touchSlop}, 0, {});
    const PlacedConvex capsule = capsuleOf(character.def, {});
    return std::ranges::none_of(
        obstacles, [&](const Obstacle& obstacle) { return touchOn(obstacle, capsule, up, growth).has_value(); });
}

}  // namespace hazumi
