// The vehicles' part in a step. They are solved in the substeps of their chassis, beside its contacts and joints, so a
// trailer's hitch, a ramp under a wheel and a wall against a bumper all have their say together.
#pragma once

#include "vehicles/rolling.hpp"

namespace hazumi {

class VehicleSolver final : public SubstepStage {
public:
    VehicleSolver(State& state, Workers& workers);

    /// Adds the drag of the air to the forces on each chassis, and keeps those awake that are being driven.
    void beginStep();
    /// Ties each vehicle to what it now stands on, so that the two are one island.
    void endStep();

    bool begin(const Tier& tier, std::span<Drive> drives) override;
    void warmStart() override { forEach(&Rolling::warmStart); }
    void push() override { forEach(&Rolling::push); }
    void follow() override { forEach(&Rolling::follow); }

private:
    void forEach(void (Rolling::*stage)());

    State& state_;
    Workers& workers_;
    Array<Rolling> rolling_;  // the tier's vehicles
    Array<WheelRows> rows_;   // for each wheel of the world
    Array<Index> pushing_;    // into `rolling_`: those that move their ground, and so must take turns
    bool changedGround_ = false;
};

/// What a vehicle's last step left. `chassis` is the pose to draw it in.
VehicleState stateOf(const State& state, const Vehicle& vehicle, const Pose& chassis);

}  // namespace hazumi
