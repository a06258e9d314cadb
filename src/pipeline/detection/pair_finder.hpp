// From the broad phase's new overlaps to pairs.
#pragma once

#include "tasks/collector.hpp"
#include "world/state.hpp"

namespace hazumi {

class PairFinder {
public:
    PairFinder(Memory memory, Workers& workers);

    /// Hands the changes to the broad phase and empties them, and makes a pair for each new overlap.
    void find(State& state, Array<BoxChange>& changes);

private:
    /// Overlaps whose pair is looked for in the list of one of its bodies.
    struct alignas(128) Search {
        Array<Index> searched, sought;
    };

    void sortOut(const State& state, const Range& range, const Range& group);

    Workers& workers_;
    Array<ProxyPair> overlaps_;
    Collector<ProxyPair> unpaired_;
    std::vector<Search> searches_;  // for each worker
};

/// Lists a larger box for each of these bodies whose path has left its own.
void coverPaths(const State& state, std::span<const Index> bodies, Array<BoxChange>& changes);

}  // namespace hazumi
