// Sensors: which bodies are in them, and which came or went in this step.
#pragma once

#include "pipeline/detection/trails.hpp"
#include "tasks/collector.hpp"

namespace hazumi {

class Sensors {
public:
    Sensors(Memory memory, Workers& workers);

    /// Uses up the step's trails.
    void sense(State& state, Trails& trails);

private:
    struct alignas(128) WorkerScratch {
        Memory memory;
        CollisionScratch collision{memory};
        Array<Index> parts{memory};
    };

    void lookForVisitor(const State& state, const Trails& trails, const Range& range, Index sensor, Index visitor,
                        bool due);

    Workers& workers_;
    std::vector<WorkerScratch> scratches_;
    Collector<SensorEvent> foundOverlaps_;
    Collector<Index> foundParted_;  // pairs
    Array<SensorEvent> overlaps_;
};

}  // namespace hazumi
