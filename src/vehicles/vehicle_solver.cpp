#include "vehicles/vehicle_solver.hpp"

#include "world/waking.hpp"

namespace hazumi {
namespace {

constexpr Index vehiclesPerTask = 16;
constexpr float airDensity = 1.225f;  // kg/m^3

// A sum that is no number shows an overflow anywhere in it.
bool hasOverflowed(const Vehicle& vehicle, std::span<const Wheel> wheels) {
    float sum = vehicle.motion.torque + vehicle.motion.balancing + vehicle.motion.rpm + vehicle.motion.speed;
    for (const Wheel& wheel : wheels) {
        const WheelMotion& motion = wheel.motion;
        sum += motion.angle + motion.lift + motion.load + motion.traction + motion.cornering + motion.braking +
               motion.shared;
    }
    return !(abs(sum) < 1e30f);
}

WheelState stateOf(const State& state, const Vehicle& vehicle, const Wheel& wheel, const Pose& chassis) {
    const WheelMotion& motion = wheel.motion;
    const WheelTuning& tuning = wheel.tuning;
    const Mat3& axes = vehicle.axes;
    const float behind = state.bodies.isAwake(vehicle.chassis) ? static_cast<float>(1 - state.clock.blend) : 0;
    const float lift = clamp(motion.lift - motion.risen * behind, -tuning.droop, tuning.travel + tuning.radius);
    const float steer = angleOf(1.0f, motion.steer);
    const Vec3 hub = vehicle.tunedFor.centerOfMass + axes * tuning.hub + axes.y * lift;
    WheelState result{.pose = {chassis.position + toDouble(rotate(chassis.rotation, hub)),
                               chassis.rotation * rotationBy(axes.y * -steer) *
                                   rotationBy(axes.x * (motion.turned * behind - motion.angle))},
                      .lift = lift,
                      .steer = steer,
                      .spin = state.bodies.isAwake(vehicle.chassis) ? motion.speed / tuning.radius : 0};
    if (!wheel.ground.body) return result;

    const float speed = max(abs(motion.groundSpeed), 3 * tuning.radius), slip = motion.speed - motion.groundSpeed;
    result.onGround = true;
    result.ground = wheel.ground;
    result.point = state.bodies[vehicle.chassis].center + toDouble(motion.arm);
    result.normal = motion.normal;
    result.load = motion.load;
    result.slipRatio = slip / speed;
    result.slipAngle = angleOf(speed, motion.sideSpeed);
    result.skid = max(sqrt(square(slip) + square(motion.sideSpeed)) - tuning.peakSlip * speed, 0.0f);
    return result;
}

}  // namespace

VehicleSolver::VehicleSolver(State& state, Workers& workers)
    : state_(state), workers_(workers), rolling_(state.memory), rows_(state.memory), pushing_(state.memory) {}

void VehicleSolver::beginStep() {
    for (const Vehicle& vehicle : state_.vehicles.records) {
        if (!state_.bodies.isAwake(vehicle.chassis) || !state_.bodies.isDynamic(vehicle.chassis)) continue;
        Body& chassis = state_.bodies[vehicle.chassis];
        if (vehicle.input.throttle != 0 || vehicle.input.steering != vehicle.motion.steering) chassis.stillTime = 0;
        if (vehicle.def->dragArea == 0) continue;
        const Vec3& velocity = state_.bodies.velocity(vehicle.chassis).linear;
        const float damping = airDensity / 2 * vehicle.def->dragArea * length(velocity);
        chassis.force -= velocity * min(damping, chassis.mass / state_.deltaTime());
    }
}

bool VehicleSolver::begin(const Tier& tier, std::span<Drive> /*drives*/) {
    rolling_.clear();
    pushing_.clear();
    rows_.resize(state_.vehicles.wheels.size());
    for (Vehicle& vehicle : state_.vehicles.records)
        if (tier.holds(state_.bodies, vehicle.chassis))
            rolling_.emplace_back(state_, vehicle, std::span(rows_).subspan(vehicle.firstWheel, vehicle.wheelCount()));
    workers_.parallelFor(rolling_.count(), vehiclesPerTask / 4, [&](Range range) {
        for (Rolling& vehicle : partOf(rolling_, range)) vehicle.begin(tier);
    });
    for (Index i = 0; i < rolling_.count(); ++i) {
        if (rolling_[i].movesGround) pushing_.push_back(i);
        changedGround_ = changedGround_ || rolling_[i].changedGround;
    }
    return !rolling_.empty();
}

void VehicleSolver::forEach(void (Rolling::*stage)()) {
    workers_.parallelFor(rolling_.count(), vehiclesPerTask, [&](Range range) {
        for (Rolling& vehicle : partOf(rolling_, range))
            if (!vehicle.movesGround) (vehicle.*stage)();
    });
    for (const Index vehicle : pushing_) (rolling_[vehicle].*stage)();
}

void VehicleSolver::endStep() {
    Vehicles& vehicles = state_.vehicles;
    if (std::exchange(changedGround_, false)) vehicles.listStandings();
    for (Vehicle& vehicle : vehicles.records) {
        if (!state_.bodies.isAwake(vehicle.chassis)) continue;
        const bool overflowed = hasOverflowed(vehicle, vehicles.wheelsOf(vehicle));
        if (overflowed) vehicle.motion = {};
        for (Wheel& wheel : vehicles.wheelsOf(vehicle)) {
            if (overflowed) wheel.motion = {};
            wheel.motion.angle = unwound(wheel.motion.angle, 0.0f);
            if (wheel.ground.body && state_.bodies.isDynamic(wheel.ground.body.index))
                wakeIsland(state_, wheel.ground.body.index);
        }
    }
}

VehicleState stateOf(const State& state, const Vehicle& vehicle, const Pose& chassis) {
    VehicleState result{state.bodies.isAwake(vehicle.chassis) ? vehicle.motion.speed : 0, vehicle.motion.rpm,
                        vehicle.gear};
    for (const Wheel& wheel : state.vehicles.wheelsOf(vehicle))
        result.wheels.push_back(stateOf(state, vehicle, wheel, chassis));
    return result;
}

}  // namespace hazumi
