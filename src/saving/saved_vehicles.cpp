// Released files depend on the order of what is transferred here.
#include "saving/saved_vehicles.hpp"

#include "saving/saved_defs.hpp"
#include "saving/saved_state.hpp"
#include "vehicles/tuning.hpp"

namespace hazumi {

// NOLINTBEGIN(misc-use-anonymous-namespace): these are found by their argument's namespace
static void transfer(Archive& archive, Wave& wave) { archive(wave.direction, wave.amplitude, wave.length, wave.phase); }
static void transfer(Archive& archive, Wetness& wetness) { archive(wetness.density, wetness.share); }
static void transfer(Archive& archive, MachineRun& run) {
    archive(run.value, run.last[0], run.last[1], run.carrier, run.continuous);
}

static void transfer(Archive& archive, WheelDef& wheel) {
    Suspension& suspension = wheel.suspension;
    Tyre& tyre = wheel.tyre;
    archive(wheel.position, wheel.radius, wheel.width, wheel.inertia, wheel.steers, wheel.drive, wheel.brakeTorque,
            wheel.handbrakeTorque, suspension.stiffness, suspension.dampingRatio, suspension.travel,
            suspension.antiRoll, tyre.grip, tyre.slidingGrip, tyre.peakSlip, tyre.loadSensitivity,
            tyre.rollingResistance);
}

static void transfer(Archive& archive, VehicleDef& def) {
    Drivetrain& train = def.drivetrain;
    VehicleInput& input = def.input;
    archive(def.kind, def.wheels, def.forward, def.up, train.torque, train.torqueCurve, train.idleRpm, train.maxRpm,
            train.gears, train.reverse, train.finalDrive, train.shiftTime, train.limitedSlip, def.maxSteer,
            def.dragArea, def.assists, input.throttle, input.steering, input.brake, input.handbrake, input.gear);
}

static void transfer(Archive& archive, WheelMotion& wheel) {
    archive(wheel.speed, wheel.angle, wheel.turned, wheel.lift, wheel.risen, wheel.steer, wheel.load, wheel.traction,
            wheel.cornering, wheel.braking, wheel.shared, wheel.groundSpeed, wheel.sideSpeed, wheel.arm, wheel.normal);
}

static void transfer(Archive& archive, SavedVehicle& vehicle) {
    VehicleMotion& motion = vehicle.motion;
    archive(vehicle.chassis, vehicle.def, motion.steering, motion.shifting, motion.rpm, motion.speed, motion.torque,
            motion.balancing, vehicle.gear, vehicle.wheels, vehicle.grounds);
}
// NOLINTEND(misc-use-anonymous-namespace)

void transfer(Archive& archive, Fluid& fluid) { archive(fluid.density, fluid.drag, fluid.current, fluid.waves); }
void transfer(Archive& archive, Splash& splash) { archive(splash.body, splash.fluid, splash.point, splash.speed); }
void transfer(Archive& archive, Linkage& linkage) {
    archive(linkage.axisB, linkage.points, linkage.ups, linkage.closed, linkage.turns);
}
void transfer(Archive& archive, SavedMachinery& all) { archive(all.vehicles, all.wetness, all.runs); }

namespace {

bool restoreVehicle(State& state, const SavedVehicle& saved) {
    const Slots<BodyId>& bodies = state.bodies.slots;
    const std::size_t count = saved.def.wheels.size();
    if (saved.chassis >= bodies.capacity() || !bodies.used(saved.chassis) || checkVehicle(saved.def).failed() ||
        (!state.vehicles.records.empty() && saved.chassis <= state.vehicles.records.back().chassis) ||
        saved.wheels.size() != count || saved.grounds.size() != count || !tame(saved.motion) ||
        abs(saved.motion.steering) > 1 || saved.motion.shifting < 0 || saved.gear < -1 ||
        saved.gear > static_cast<int>(gearsOf(saved.def.drivetrain).size()))
        return false;
    Vehicle& vehicle = state.vehicles.set(saved.chassis, saved.def);
    vehicle.motion = saved.motion;
    vehicle.gear = saved.gear;
    const std::span<Wheel> wheels = state.vehicles.wheelsOf(vehicle);
    tune(state, vehicle, wheels);
    for (std::size_t i = 0; i < count; ++i) {
        if (!tame(saved.wheels[i]) || (saved.grounds[i] != Feature{} && !bodies.contains(saved.grounds[i].body)))
            return false;
        wheels[i].motion = saved.wheels[i];
        wheels[i].ground = saved.grounds[i];
    }
    return true;
}

bool isSound(const MachineRun& run) {
    const auto sound = [](const Pose& pose) { return tame(pose.rotation) && lengthSquared(pose.position) < 1e40; };
    return abs(run.value) < unbounded && sound(run.last[0]) && sound(run.last[1]);
}

}  // namespace

SavedMachinery captureMachinery(const State& state) {
    SavedMachinery all;
    for (const Vehicle& vehicle : state.vehicles.records) {
        SavedVehicle& saved = all.vehicles.emplace_back(
            SavedVehicle{vehicle.chassis, *vehicle.def, vehicle.motion, vehicle.gear, {}, {}});
        saved.def.input = vehicle.input;
        for (const Wheel& wheel : state.vehicles.wheelsOf(vehicle)) {
            saved.wheels.push_back(wheel.motion);
            saved.grounds.push_back(wheel.ground);
        }
    }
    all.wetness.assign(state.fluids.wetness.begin(), state.fluids.wetness.end());
    for (const JointId id : state.joints.slots.ids())
        if (isMachine(state.joints.specs[id.index].type)) all.runs.push_back(state.joints.machines[id.index].run);
    return all;
}

bool restoreMachinery(State& state, const SavedMachinery& all) {
    for (const SavedVehicle& vehicle : all.vehicles)
        if (!restoreVehicle(state, vehicle)) return false;
    state.vehicles.listStandings();
    state.fluids.wetness.assign(all.wetness.begin(), all.wetness.end());

    auto run = all.runs.begin();
    for (const JointId id : state.joints.slots.ids()) {
        if (!isMachine(state.joints.specs[id.index].type)) continue;
        if (run == all.runs.end() || !isSound(*run)) return false;
        state.joints.machines[id.index].run = *run++;
    }
    return run == all.runs.end() && std::ranges::all_of(all.wetness, tame<Wetness>);
}

}  // namespace hazumi
