// The World's calls on vehicles and fluids. Each checks all that it is given before it changes anything.

#include "api/naming.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "vehicles/tuning.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

Result<> checkChassis(const State& state, BodyId chassis) {
    if (!state.bodies.slots.contains(chassis)) return named(staleHandle("chassis"), state, chassis);
    return named(Checks().require(state.vehicles.of(chassis.index) != nullptr, "chassis",
                                  "the body is no vehicle; use setVehicle"),
                 state, chassis);
}

void rouse(State& state, Index chassis) {
    wakeIsland(state, chassis);
    state.bodies[chassis].stillTime = 0;
}

}  // namespace

Result<> World::setVehicle(BodyId chassis, const VehicleDef& def) {
    const StrictFloats strict;
    State& state = *sim_;
    if (!contains(chassis)) return named(staleHandle("chassis"), state, chassis);
    Checks checks = checkVehicle(def);
    if (checks.require(state.bodies.isDynamic(chassis.index), "chassis", "expected a dynamic body").failed())
        return named(checks.error(), state, chassis);

    rouse(state, chassis.index);
    Vehicle& vehicle = state.vehicles.set(chassis.index, def);
    tune(state, vehicle, state.vehicles.wheelsOf(vehicle));
    if (std::ranges::none_of(state.vehicles.wheelsOf(vehicle),
                             [](const Wheel& wheel) { return wheel.ground.body != BodyId{}; }))
        startRolling(state, vehicle, state.vehicles.wheelsOf(vehicle));
    return {};
}

Result<> World::removeVehicle(BodyId chassis) {
    const StrictFloats strict;
    if (const Result<> checked = checkChassis(*sim_, chassis); !checked) return checked;
    rouse(*sim_, chassis.index);
    sim_->vehicles.remove(chassis.index);
    return {};
}

std::vector<BodyId> World::vehicles() const {
    std::vector<BodyId> ids;
    for (const Vehicle& vehicle : sim_->vehicles.records) ids.push_back(sim_->bodies.id(vehicle.chassis));
    return ids;
}

Result<VehicleDef> World::describeVehicle(BodyId chassis) const {
    if (const Result<> checked = checkChassis(*sim_, chassis); !checked) return checked.error();
    const Vehicle& vehicle = *sim_->vehicles.of(chassis.index);
    VehicleDef def = *vehicle.def;
    def.input = vehicle.input;
    return def;
}

Result<> World::drive(BodyId chassis, const VehicleInput& input) {
    const StrictFloats strict;
    if (const Result<> checked = checkChassis(*sim_, chassis); !checked) return checked;
    Vehicle& vehicle = *sim_->vehicles.of(chassis.index);
    if (const Checks checks = checkInput(input, vehicle.def->drivetrain); checks.failed())
        return named(checks.error(), *sim_, chassis);
    if (std::exchange(vehicle.input, input) != input) rouse(*sim_, chassis.index);
    return {};
}

Result<VehicleState> World::vehicleState(BodyId chassis) const {
    const StrictFloats strict;
    if (const Result<> checked = checkChassis(*sim_, chassis); !checked) return checked.error();
    return stateOf(*sim_, *sim_->vehicles.of(chassis.index), *interpolatedPose(chassis));
}

Result<float> World::immersion(BodyId body) const {
    if (!contains(body)) return named(staleHandle("body"), *sim_, body);
    return body.index < sim_->fluids.wetness.count() ? sim_->fluids.wetness[body.index].share : 0.0f;
}

std::span<const Splash> World::splashes() const { return sim_->events.splashes; }

}  // namespace hazumi
