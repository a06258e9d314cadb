// The search for the new partners of a leaf's changed proxies, which are called its seekers.
#pragma once

#include <span>

#include "broadphase/pair_collector.hpp"
#include "broadphase/proxy_tree.hpp"

namespace hazumi {

/// One worker's search. Both trees must be up to date, with every changed proxy marked.
class PairSearch {
public:
    PairSearch(const ProxyTree& moving, const ProxyTree& fixed, std::span<const Aabb> boxes,
               std::span<const Aabb> earlierBoxes, Array<ProxyPair>& pairs)
        : moving_(moving), fixed_(fixed), boxes_(boxes), earlierBoxes_(earlierBoxes), pairs_(pairs) {}

    void fromLeaf(const ProxyTree& tree, Index leaf);

private:
    void seek(const Aabb& around, bool isFixed, Index leaf);
    void descend(const ProxyTree& tree, std::span<const Index> nodes, Index markedEnd);
    [[nodiscard]] unsigned newlyOverlapping(Index other) const;
    void report(Index other, unsigned lanes);

    const ProxyTree& moving_;
    const ProxyTree& fixed_;
    std::span<const Aabb> boxes_, earlierBoxes_;  // by proxy
    Array<ProxyPair>& pairs_;

    const ProxyTree::Node* home_ = nullptr;  // the seekers' leaf
    unsigned seekers_ = 0;                   // their lanes in it
    BoxLanes earlier_;                       // their earlier boxes
    WideBox reach_{};                        // around them
};

}  // namespace hazumi
