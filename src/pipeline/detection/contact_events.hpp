// Hits that were no impact, and pairs that began or ceased to touch.
#pragma once

#include "solver/kernels.hpp"
#include "tasks/collector.hpp"
#include "world/state.hpp"

namespace hazumi {

class ContactReporter {
public:
    ContactReporter(Memory memory, Workers& workers)
        : workers_(workers), foundHits_(memory, workers), fleeting_(memory) {}

    /// Takes the solver's notices, once their bodies have moved.
    void note(State& state, std::span<const Notice> notices);
    void endStep(State& state);

private:
    Workers& workers_;
    Collector<Hit> foundHits_;
    Array<PairId> fleeting_;
};

}  // namespace hazumi
