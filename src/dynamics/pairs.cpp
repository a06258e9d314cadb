#include "dynamics/pairs.hpp"

namespace hazumi {
namespace {

// As `rotationAt`, without the arithmetic where it would change nothing that a contact can tell.
HAZUMI_INLINE Quat surfaceRotationAt(const Bodies& bodies, Index body, float time) {
    const BodyPose<float>& pose = bodies.poses[body];
    const Form& form = bodies.forms[body];
    const Vec3& spin = bodies.velocity(body).angular;
    if (time == pose.clock || form.turnRadius == 0 || form.motion == Motion::Fixed) return pose.rotation;
    return rotationBy((form.round ? swingOf(pose, spin) : spin) * (time - pose.clock)) * pose.rotation;
}

}  // namespace

ContactFrame<float> frameAt(const ContactRecord& contact, const Bodies& bodies, Index a, Index b, float time) {
    const BodyPose<float>&poseA = bodies.poses[a], &poseB = bodies.poses[b];
    const Vec3& firstPoint = contact.points[0].position;
    time = max(time, max(poseA.clock, poseB.clock));
    if (time == 0)
        return frameBetween(contact.plane, firstPoint, poseA.rotation, poseB.rotation, between(poseA, poseB), time);

    const Vec3 centers = betweenAt(poseA, bodies.velocity(a), poseB, bodies.velocity(b), time);
    if (contact.betweenBalls)
        return {normalized(centers), centers, poseB.rotation, contact.plane.offset, contact.plane.radius, time};
    return frameBetween(contact.plane, firstPoint, surfaceRotationAt(bodies, a, time),
                        surfaceRotationAt(bodies, b, time), centers, time);
}

Index Pairs::add(Bodies& bodies, Index a, Index b, bool solid, bool senses) {
    const Index index = pool.add({.body = {a, b}, .cache = {}, .solid = solid, .birth = births++});
    Pair& pair = pool[index];
    for (int side = 0; side < 2; ++side) {
        const Index own = pair.body[side];
        Body& body = bodies[own];
        const bool withLevel = solid && !bodies.isDynamic(pair.body[1 - side]);
        if (!withLevel) forEachWithLevel(bodies, own, [&](Index earlier) { pair.previous[side] = earlier; });
        const Index previous = pair.previous[side];
        const Index next =
            std::exchange(previous == none ? body.firstPair : pool[previous].next[pool[previous].sideOf(own)], index);
        pair.next[side] = next;
        if (next != none) pool[next].previous[pool[next].sideOf(own)] = index;
        ++body.pairCount;
        if (solid) ++body.solidPairs;
        if (withLevel) ++body.levelPairs;
    }
    if (senses) pair.sensingIndex = sensing.add(index);
    watch(index);
    return index;
}

void Pairs::remove(Bodies& bodies, Index index) {
    unwatch(index);
    Pair& pair = pool[index];
    if (pair.sensingIndex != none) {
        pool[sensing.back()].sensingIndex = pair.sensingIndex;
        sensing.swapRemove(pair.sensingIndex);
    }
    for (int side = 0; side < 2; ++side) {
        const Index body = pair.body[side], next = pair.next[side], previous = pair.previous[side];
        if (next != none) pool[next].previous[pool[next].sideOf(body)] = previous;
        (previous == none ? bodies[body].firstPair : pool[previous].next[pool[previous].sideOf(body)]) = next;
        --bodies[body].pairCount;
        if (pair.solid) --bodies[body].solidPairs;
        if (pair.solid && !bodies.isDynamic(pair.body[1 - side])) --bodies[body].levelPairs;
    }
    pair = {};
    pool.remove(index);
}

Index Pairs::find(const Bodies& bodies, Index a, Index b) const {
    if (bodies[b].pairCount < bodies[a].pairCount) std::swap(a, b);
    Index pair = bodies[a].firstPair;
    while (pair != none && pool[pair].other(a) != b) pair = pool[pair].next[pool[pair].sideOf(a)];
    return pair;
}

void Pairs::watch(Index index) {
    Pair& pair = pool[index];
    if (!pair.solid || pair.watchIndex != none) return;
    pair.watchIndex = watches.add({.a = pair.body[0], .b = pair.body[1]});
    watched.push_back(index);
}

void Pairs::unwatch(Index index) {
    const Index slot = pool[index].watchIndex;
    if (slot == none) return;
    pool[watched.back()].watchIndex = slot;
    watches.swapRemove(slot);
    watched.swapRemove(slot);
    pool[index].watchIndex = none;
}

}  // namespace hazumi
