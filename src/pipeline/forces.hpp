// What accelerates a body besides its constraints: gravity, fields, fluids, the caller's forces, and damping.
#pragma once

#include "fluids/fluid_forces.hpp"
#include "tasks/workers.hpp"
#include "world/state.hpp"

namespace hazumi {

class Forces {
public:
    Forces(State& state, Workers& workers)
        : drives(state.memory), fluids(state, workers), workers_(workers), words_(state.memory) {}

    /// Puts the awake bodies in order, and forgets the last step's drives.
    void beginStep(State& state);
    /// Works out the Drive of each awake body that has none yet, and notes where it starts the step.
    void accelerate(State& state);

    Array<Drive> drives;  // for each of Bodies::awake, and maybe some to spare
    FluidForces fluids;

private:
    Workers& workers_;
    Index driven_ = 0;  // how many of the drives are this step's
    Array<Index> words_;
};

void wakeUnderMovingFields(State& state);

/// What the fields do to a part of a soft body of `mass` kg, in m/s^2.
Vec3 pullOfFields(const State& state, const Filter& filter, float mass, const Position& point);

}  // namespace hazumi
