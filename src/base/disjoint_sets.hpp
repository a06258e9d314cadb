// Sets of indices that are joined two at a time: union-find (Galler and Fisher, 1964). Each set is named by its least
// member, so no name depends on the order of the joins.
#pragma once

#include <algorithm>

#include "base/array.hpp"

namespace hazumi {

class DisjointSets {
public:
    explicit DisjointSets(Memory memory) : parents_(memory) {}
    /// Each of `count` members starts alone.
    explicit DisjointSets(Index count) {
        resize(count);
        for (Index member = 0; member < count; ++member) isolate(member);
    }

    /// Makes room, for a caller that uses only some of the members and isolates each of those first.
    void resize(Index count) { parents_.resize(count); }
    void isolate(Index member) { parents_[member] = member; }

    /// The least member of its set. Each search halves the way there for the next.
    Index leaderOf(Index member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    /// Returns whether they were apart.
    bool join(Index a, Index b) {
        const Index first = leaderOf(a), second = leaderOf(b);
        parents_[std::max(first, second)] = std::min(first, second);
        return first != second;
    }

private:
    Array<Index> parents_;
};

}  // namespace hazumi
