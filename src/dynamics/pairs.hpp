// Pairs of bodies whose padded boxes overlap, and their contacts. A pair lasts from step to step.
#pragma once

#include <span>
#include <utility>

#include "collision/collide.hpp"
#include "dynamics/bodies.hpp"
#include "dynamics/contact.hpp"

namespace hazumi {

struct alignas(64) Pair {
    Index body[2] = {none, none};
    Index next[2] = {none, none}, previous[2] = {none, none};  // in each body's list of pairs
    Index firstContact = none;
    Index watchIndex = none;    // into Pairs::watches
    Index sensingIndex = none;  // into Pairs::sensing
    CollisionCache cache;
    bool solid = false;     // they collide
    bool touching = false;  // as the last event told
    bool struck = false;    // by an impact, in this step
    bool senseDue = true;   // sensors must look at it even if both bodies rest

    std::uint64_t birth = 0;  // how many pairs were made before it

    [[nodiscard]] int sideOf(Index one) const { return body[0] == one ? 0 : 1; }
    [[nodiscard]] Index other(Index one) const { return body[0] == one ? body[1] : body[0]; }
};

/// Names a pair that may be removed meanwhile.
struct PairId {
    Index index;
    Index birth;  // the low bits of the pair's
};

/// All that a step reads of a pair that has hardly moved.
struct Watch {
    float slack = -1;  // m that its bodies may move against each other before what is known of it is out of date
    float calm = 0;    // m in one step; below this nothing in it can bounce
    Index a = none, b = none;
    float toll = 0;  // m; each step takes at least this off the slack
};

struct Pairs {
    Memory memory;
    Pool<Pair> pool{memory};
    Pool<ContactRecord> contacts{memory};
    Array<Watch> watches{memory};  // for the solid pairs with an awake body
    Array<Index> watched{memory};  // the pair of each watch
    Array<Index> sensing{memory};  // the pairs with a sensor

    std::uint64_t births = 0;

    Pair& operator[](Index pair) { return pool[pair]; }
    const Pair& operator[](Index pair) const { return pool[pair]; }

    [[nodiscard]] PairId id(Index pair) const { return {pair, static_cast<Index>(pool[pair].birth)}; }
    [[nodiscard]] bool contains(PairId pair) const {
        return pool[pair.index].body[0] != none && id(pair.index).birth == pair.birth;
    }

    Index add(Bodies& bodies, Index a, Index b, bool solid, bool senses);
    /// It must have no contacts left.
    void remove(Bodies& bodies, Index pair);
    [[nodiscard]] Index find(const Bodies& bodies, Index a, Index b) const;

    void watch(Index pair);
    void unwatch(Index pair);

    /// The contact's reference and incident body.
    [[nodiscard]] Index bodyA(const ContactRecord& contact) const { return pool[contact.pair].body[contact.flipped]; }
    [[nodiscard]] Index bodyB(const ContactRecord& contact) const { return pool[contact.pair].body[!contact.flipped]; }

    /// Starts to load what working on a pair will read. Pairs lie scattered in memory, and waiting for each in turn
    /// would take longer than the work.
    HAZUMI_INLINE void prefetch(const Bodies& bodies, Index index) const {
        const Pair& pair = pool[index];
        for (const Index body : pair.body) {
            HAZUMI_PREFETCH(&bodies.forms[body]);
            HAZUMI_PREFETCH(&bodies.poses[body]);
            HAZUMI_PREFETCH(&bodies.movements[body]);
            HAZUMI_PREFETCH(&bodies[body].awakeIndex);
        }
        if (pair.firstContact == none) return;
        const ContactRecord& contact = contacts[pair.firstContact];
        HAZUMI_PREFETCH(&contact.plane);
        HAZUMI_PREFETCH(&contact.points[0]);
        HAZUMI_PREFETCH(&contact.pair);
    }

    /// Likewise, what changing its contacts or removing it will.
    HAZUMI_INLINE void prefetchLinks(const Bodies& bodies, Index index) const {
        const Pair& pair = pool[index];
        for (int side = 0; side < 2; ++side) {
            HAZUMI_PREFETCH(&bodies[pair.body[side]].firstPair);
            HAZUMI_PREFETCH(&bodies.forms[pair.body[side]]);
            if (pair.next[side] != none) HAZUMI_PREFETCH(&pool[pair.next[side]]);
            if (pair.previous[side] != none) HAZUMI_PREFETCH(&pool[pair.previous[side]]);
        }
        if (pair.firstContact != none) HAZUMI_PREFETCH(&contacts[pair.firstContact].next);
    }

    /// Calls `visit(pair)` for each of a list, loading ahead.
    template <class Visit>
    void forEachListed(const Bodies& bodies, std::span<const Index> list, const Visit& visit) const {
        constexpr std::size_t lead = 6;
        for (std::size_t i = 0; i < list.size() + 2 * lead; ++i) {
            if (i < list.size()) HAZUMI_PREFETCH(&pool[list[i]]);
            if (i >= lead && i - lead < list.size()) prefetch(bodies, list[i - lead]);
            if (i >= 2 * lead) visit(list[i - 2 * lead]);
        }
    }

    /// Calls `visit(pair)` for each pair of a body. It may remove that pair.
    template <class Visit>
    void forEachOf(const Bodies& bodies, Index body, const Visit& visit) const {
        for (Index pair = bodies[body].firstPair; pair != none;) {
            const Index next = pool[pair].next[pool[pair].sideOf(body)];
            visit(pair);
            pair = next;
        }
    }

    /// Likewise for its solid pairs with the level, which come first in its list.
    template <class Visit>
    void forEachWithLevel(const Bodies& bodies, Index body, const Visit& visit) const {
        Index pair = bodies[body].firstPair;
        for (Index i = 0; i < bodies[body].levelPairs; ++i, pair = pool[pair].next[pool[pair].sideOf(body)])
            visit(pair);
    }

    static constexpr Index walkWidth = 8;

    /// Calls `visit(i, pair)` for each pair of each `list[i]`. Every link of a body's list is a wait for memory, so
    /// `walkWidth` lists at a time are walked side by side.
    template <class Visit>
    void forEachOfEach(const Bodies& bodies, std::span<const Index> list, const Visit& visit) const {
        for (std::size_t first = 0; first < list.size(); first += walkWidth) {
            const std::size_t count = std::min<std::size_t>(walkWidth, list.size() - first);
            Index at[walkWidth];
            for (std::size_t i = 0; i < count; ++i) at[i] = bodies[list[first + i]].firstPair;
            for (bool more = true; std::exchange(more, false);)
                for (std::size_t i = 0; i < count; ++i) {
                    const Index pair = at[i];
                    if (pair == none) continue;
                    at[i] = pool[pair].next[pool[pair].sideOf(list[first + i])];
                    HAZUMI_PREFETCH(&pool[at[i] == none ? pair : at[i]]);
                    visit(first + i, pair);
                    more = true;
                }
        }
    }

    template <class Visit>
    void forEachContact(Index pair, const Visit& visit) const {
        for (Index contact = pool[pair].firstContact; contact != none; contact = contacts[contact].next) visit(contact);
    }
};

/// A bound on how fast, in m/s, the surface of one body moves past that of another.
HAZUMI_INLINE float passingSpeed(const Bodies& bodies, Index a, Index b) {
    const Velocity<float>&first = bodies.velocity(a), &second = bodies.velocity(b);
    return length(second.linear - first.linear) + length(first.angular) * bodies.forms[a].turnRadius +
           length(second.angular) * bodies.forms[b].turnRadius;
}

/// The contact in world axes, between two of these bodies. It is taken at `time`, in s into the step, or at either
/// body's clock if that is later.
ContactFrame<float> frameAt(const ContactRecord& contact, const Bodies& bodies, Index a, Index b, float time);

/// Likewise, at the time when it was found.
inline ContactFrame<float> frameOf(const ContactRecord& contact, const Bodies& bodies, Index a, Index b) {
    return frameAt(contact, bodies, a, b, contact.plane.time);
}

/// The contact between the bodies as they stand, for use after the step.
inline ContactFrame<float> frameNow(const ContactRecord& contact, const Bodies& bodies, Index a, Index b) {
    const BodyPose<float>&poseA = bodies.poses[a], &poseB = bodies.poses[b];
    return frameBetween(contact.plane, contact.points[0].position, poseA.rotation, poseB.rotation,
                        between(poseA, poseB), max(poseA.clock, poseB.clock));
}

/// From b's centre of mass, in m. With no load it is the middle of the points.
inline Vec3 centerOfPressure(const ContactRecord& contact, const ContactFrame<float>& frame) {
    Vec3 sum;
    float total = 0;
    for (int i = 0; i < contact.pointCount; ++i) {
        const float weight = contact.points[i].force + 1e-20f;
        sum += contact.points[i].position * weight;
        total += weight;
    }
    return frame.locate(sum / total).armB;
}

/// In m, of the contact's deepest point.
inline float leastSeparation(const ContactRecord& contact, const ContactFrame<float>& frame) {
    float least = infinity;
    for (int i = 0; i < contact.pointCount; ++i)
        least = min(least, frame.locate(contact.points[i].position).separation);
    return least;
}

}  // namespace hazumi
