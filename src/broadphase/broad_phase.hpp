// The broad phase: from padded bounding boxes to the pairs that may touch. Testing all n (n - 1) / 2 pairs would soon
// cost more than the rest of the step, so the boxes are kept in trees, where each finds its neighbours in about log n.
//
// A box in a tree is called a proxy. Fixed proxies have one tree and the rest another. Only proxies that have changed
// look for partners, all those of one leaf together. Each also keeps the box that it had at the last search, so
//
//     a pair is new  <=>  its boxes overlap, and its earlier boxes did not.
//
// No set of known pairs is needed, and so workers can search side by side without sharing anything that changes.
#pragma once

#include <span>

#include "base/array.hpp"
#include "broadphase/pair_collector.hpp"
#include "broadphase/proxy_tree.hpp"
#include "math/aabb.hpp"
#include "tasks/workers.hpp"

namespace hazumi {

struct BoxChange {
    Index proxy;
    Aabb box;
};

/// Which proxies a query sees.
struct ProxyKinds {
    bool fixed = true;
    bool moving = true;
};

/// A proxy is a box with a number that the caller picks; numbers should be small and dense. Assigning one broad
/// phase to another copies flat arrays.
class BroadPhase {
public:
    explicit BroadPhase(Memory memory) : memory_(memory) {}

    /// Queries see each of these changes at once.
    void add(Index proxy, const Aabb& box, bool fixed);
    void remove(Index proxy);
    void move(Index proxy, const Aabb& box);

    /// Applies `changes`, which name a proxy at most once and may come in any order. Then fills `pairs`, in rising
    /// order, with those that overlap now and did not when the last call returned; a proxy added since overlapped
    /// nothing. Two fixed proxies are no pair.
    void findNewPairs(std::span<const BoxChange> changes, Workers& workers, Array<ProxyPair>& pairs);

    [[nodiscard]] bool contains(Index proxy) const { return moving_.contains(proxy) || fixed_.contains(proxy); }
    [[nodiscard]] const Aabb& box(Index proxy) const { return boxes_[proxy]; }

    /// Calls `visit(proxy)` for each box that overlaps `box`, in no stated order.
    template <class Visit>
    void forEachOverlap(const Aabb& box, const Visit& visit, ProxyKinds kinds = {}) const {
        if (kinds.fixed) fixed_.forEachOverlap(box, visit);
        if (kinds.moving) moving_.forEachOverlap(box, visit);
    }

    /// Calls `visit(proxy)` for each box that a SweepProbe or GapProbe finds within `limit`, the nearer mostly first.
    /// Each call returns the limit from then on.
    template <class Probe, class Visit>
    void forEachNear(const Probe& probe, float limit, const Visit& visit, ProxyKinds kinds = {}) const {
        if (kinds.moving) limit = moving_.forEachNear(probe, limit, visit);
        if (kinds.fixed) fixed_.forEachNear(probe, limit, visit);
    }

private:
    ProxyTree& treeOf(Index proxy) { return moving_.contains(proxy) ? moving_ : fixed_; }
    void noteChange(Index proxy, const Aabb& box);
    void update(std::span<const BoxChange> changes, Workers& workers);

    Memory memory_;
    ProxyTree fixed_{memory_}, moving_{memory_};
    Array<Aabb> boxes_{memory_};
    Array<Aabb> earlierBoxes_{memory_};       // as the last search left them
    Array<Index> changed_{memory_};           // added or moved since then
    Array<std::uint8_t> isChanged_{memory_};  // by proxy
    PairCollector collector_{memory_};
};

}  // namespace hazumi
