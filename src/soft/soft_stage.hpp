// The soft bodies' part in a step. They move first, together with stand-ins for the rigid bodies near them, and what
// they did to those is then handed to the rigid step.
#pragma once

#include <memory>
#include <span>

#include "tasks/workers.hpp"
#include "world/state.hpp"

namespace hazumi {

/// What fields do to a part of something of `mass` kg, in m/s^2.
using FieldPull = Vec3 (*)(const State& state, const Filter& filter, float mass, const Position& point);

class SoftStage {
public:
    SoftStage(Memory memory, Workers& workers, InstructionSet instructionSet);
    ~SoftStage();

    /// Takes the soft bodies through the whole step, and wakes the bodies that they push.
    void move(State& state, std::span<const Drive> drives, FieldPull fieldPull);
    /// Sets those bodies, which must have drives by now, on the paths that their stand-ins took.
    void pushBodies(State& state, std::span<Drive> drives);
    /// After the rigid step: gives them the rest of their impulses, and lets them sleep only if their soft bodies may.
    /// It also notes the soft bodies' events.
    void endStep(State& state);
    /// After the bodies have gone to sleep.
    void restQuietGroups(State& state);

private:
    struct Scratch;
    Memory memory_;
    Workers& workers_;
    InstructionSet instructionSet_;
    std::unique_ptr<Scratch> scratch_;  // made for the first soft body
    bool active_ = false;               // some soft body is awake in this step
};

}  // namespace hazumi
