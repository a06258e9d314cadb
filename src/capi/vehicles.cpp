// The C functions for vehicles, fluids and machines.
#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

HazumiLinkage hazumiDefaultLinkage() { return toC<HazumiLinkage>(); }
HazumiWave hazumiDefaultWave() { return toC<HazumiWave>(); }
HazumiFluid hazumiDefaultFluid() { return toC<HazumiFluid>(); }
HazumiWheelDef hazumiDefaultWheelDef() { return toC<HazumiWheelDef>(); }
HazumiVehicleInput hazumiDefaultVehicleInput() { return toC<HazumiVehicleInput>(); }
HazumiVehicleDef hazumiDefaultVehicleDef() { return toC<HazumiVehicleDef>(); }

HazumiStatus hazumiSetVehicle(HazumiWorld* world, HazumiBodyId chassis, const HazumiVehicleDef* def) {
    return onWorld(world, Nowhere{}, &World::setVehicle, chassis, def);
}

HazumiStatus hazumiRemoveVehicle(HazumiWorld* world, HazumiBodyId chassis) {
    return onWorld(world, Nowhere{}, &World::removeVehicle, chassis);
}

HazumiStatus hazumiVehicles(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* chassis) {
    return onWorld(world, into(arena, chassis), &World::vehicles);
}

HazumiStatus hazumiDescribeVehicle(const HazumiWorld* world, HazumiBodyId chassis, HazumiArena* arena,
                                   HazumiVehicleDef* def) {
    return onWorld(world, into(arena, def), &World::describeVehicle, chassis);
}

HazumiStatus hazumiDrive(HazumiWorld* world, HazumiBodyId chassis, const HazumiVehicleInput* input) {
    return onWorld(world, Nowhere{}, &World::drive, chassis, input);
}

HazumiStatus hazumiVehicleState(const HazumiWorld* world, HazumiBodyId chassis, HazumiArena* arena,
                                HazumiVehicleState* state) {
    return onWorld(world, into(arena, state), &World::vehicleState, chassis);
}

HazumiStatus hazumiImmersion(const HazumiWorld* world, HazumiBodyId body, float* share) {
    return onWorld(world, into(share), &World::immersion, body);
}

HazumiStatus hazumiSplashes(const HazumiWorld* world, HazumiArena* arena, HazumiSplashList* splashes) {
    return onWorld(world, into(arena, splashes), &World::splashes);
}
