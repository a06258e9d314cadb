// The broad phase: from padded bounding boxes to the pairs that may touch.
#pragma once

#include <span>

#include "base/array.hpp"
#include "math/aabb.hpp"
#include "tasks/workers.hpp"

namespace hazumi {

struct ProxyPair {
    Index a, b;  // a < b
};

struct BoxChange {
    Index proxy;
    Aabb box;
};

/// A proxy is a box with a number that the caller picks; numbers should be small and dense. Assigning one broad
/// phase to another copies flat arrays.
class BroadPhase {
public:
    explicit BroadPhase(Memory memory);

    /// Queries see each of these changes at once.
    void add(Index proxy, const Aabb& box, bool fixed);
    void remove(Index proxy);
    void move(Index proxy, const Aabb& box);

    /// Applies `changes`, which name a proxy at most once and may come in any order. Then fills `pairs`, in rising
    /// order, with those that overlap now and did not when the last call returned; a proxy added since overlapped
    /// nothing. Two fixed proxies are no pair.
    void findNewPairs(std::span<const BoxChange> changes, Workers& workers, Array<ProxyPair>& pairs);

    [[nodiscard]] const Aabb& box(Index proxy) const;

    /// Calls `visit(proxy)` for each box that overlaps `box`, in no stated order.
    template <class Visit>
    void forEachOverlap(const Aabb& box, const Visit& visit) const;
};

}  // namespace hazumi
