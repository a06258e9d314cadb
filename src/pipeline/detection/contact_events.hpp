// Hits that were no impact, and pairs that began or ceased to touch.
#pragma once

#include "solver/kernels.hpp"
#include "tasks/collector.hpp"
#include "world/state.hpp"

namespace hazumi {

class ContactReporter {
public:
    ContactReporter(Memory memory, Workers& workers)
        : workers_(workers), foundHits_(memory, workers), notices_(memory), earlier_(memory), fleeting_(memory) {}

    /// Takes a solver's notices, and may reorder them.
    void note(const State& state, std::span<Notice> notices);
    /// Reports the hits among them, once their bodies have moved.
    void endSlice(State& state);
    void endStep(State& state);

private:
    Workers& workers_;
    Collector<Hit> foundHits_;
    Array<Notice> notices_, earlier_;
    Array<PairId> fleeting_;
};

}  // namespace hazumi
