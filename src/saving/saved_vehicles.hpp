// Vehicles, fluids and machines in a saved state. They came with format 2.
#pragma once

#include "base/archive.hpp"
#include "world/state.hpp"

namespace hazumi {

void transfer(Archive& archive, Fluid& fluid);
void transfer(Archive& archive, Splash& splash);
void transfer(Archive& archive, Linkage& linkage);

struct SavedVehicle {
    Index chassis = none;
    VehicleDef def;
    VehicleMotion motion;
    int gear = 0;
    std::vector<WheelMotion> wheels;
    std::vector<Feature> grounds;
};

/// What lasts of them beyond the definitions of bodies and joints.
struct SavedMachinery {
    std::vector<SavedVehicle> vehicles;
    std::vector<Wetness> wetness;
    std::vector<MachineRun> runs;  // for each machine, by index
};

void transfer(Archive& archive, SavedMachinery& all);
SavedMachinery captureMachinery(const State& state);
/// The bodies and the joints must be there already. Returns whether it makes sense.
bool restoreMachinery(State& state, const SavedMachinery& all);

}  // namespace hazumi
