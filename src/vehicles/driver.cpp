#include "vehicles/driver.hpp"

#include "math/functions.hpp"

namespace hazumi {
namespace {

constexpr auto rpmPerSpin = static_cast<float>(30 / pi);
constexpr float steeringRate = 4;       // of full lock in a second
constexpr float engineBraking = 0.12f;  // of the peak torque, at the highest speed
constexpr float trackTurnRate = 1.2f;   // rad/s
// The assists steer into a slide by so many times its angle. Above 1, the front lets go as the tail swings out.
constexpr float counterSteer = 1.5f;
constexpr float leaningShare = 0.75f;  // of its grip, that a rider uses in a turn

float ratioOf(const Vehicle& vehicle, int gear) {
    const Drivetrain& drivetrain = vehicle.def->drivetrain;
    if (gear == 0) return 0;
    return vehicle.finalDrive *
           (gear < 0 ? -drivetrain.reverse : gearsOf(drivetrain)[static_cast<std::size_t>(gear - 1)]);
}

// The share of its peak torque that the engine has at a share of its highest speed.
float torqueShare(const Drivetrain& drivetrain, float speed) {
    static constexpr float petrol[] = {0.5f, 0.7f, 0.88f, 0.98f, 1, 0.95f, 0.82f};
    const std::span<const float> curve =
        drivetrain.torqueCurve.empty() ? std::span<const float>(petrol) : drivetrain.torqueCurve;
    const float place = clamp(speed, 0.0f, 1.0f) * static_cast<float>(curve.size() - 1);
    const auto low = static_cast<std::size_t>(place), high = std::min(low + 1, curve.size() - 1);
    return curve[low] + (curve[high] - curve[low]) * (place - static_cast<float>(low));
}

// An automatic brakes while the throttle is against the way that it rolls. Returns the throttle that is left.
float changeGear(Vehicle& vehicle, std::span<const Wheel> wheels, Commands& commands) {
    const VehicleInput& input = vehicle.input;
    VehicleMotion& motion = vehicle.motion;
    const float creep = 3 * wheels[0].tuning.radius;  // m/s
    float throttle = input.gear ? max(input.throttle, 0.0f) : abs(input.throttle);
    int gear = vehicle.gear;
    if (input.gear) {
        gear = *input.gear;
    } else if (input.throttle != 0 && motion.speed * (input.throttle > 0 ? 1.0f : -1.0f) < -creep) {
        commands.brake = max(commands.brake, std::exchange(throttle, 0.0f));
    } else if (input.throttle < 0) {
        gear = -1;
    } else if ((input.throttle > 0 || gear > 0) && motion.shifting == 0) {
        gear = gearFor(vehicle, wheels, throttle);
    }
    if (gear != vehicle.gear && abs(motion.speed) > creep) motion.shifting = vehicle.def->drivetrain.shiftTime;
    vehicle.gear = gear;
    return throttle;
}

// The clutch slips until the wheels have caught up with the engine, so it never stalls.
void runEngine(Vehicle& vehicle, std::span<const Wheel> wheels, float throttle, float time, Commands& commands) {
    const Drivetrain& drivetrain = vehicle.def->drivetrain;
    VehicleMotion& motion = vehicle.motion;
    const float ratio = ratioOf(vehicle, vehicle.gear), range = drivetrain.maxRpm - drivetrain.idleRpm;
    float spin = 0;
    for (const Wheel& wheel : wheels) spin += wheel.tuning.gearing * wheel.motion.speed;
    const float geared = spin * ratio * rpmPerSpin;
    const float rpm = clamp(geared, drivetrain.idleRpm + throttle * range * (ratio == 0 ? 1 : 0.3f), drivetrain.maxRpm);
    motion.rpm += (rpm - motion.rpm) * min(15 * time, 1.0f);

    const float engaged = ratio == 0 ? 0 : 1 - min(motion.shifting / time, 1.0f);
    motion.shifting = max(motion.shifting - time, 0.0f);
    if (engaged == 0) return;
    commands.torque =
        engaged * throttle * vehicle.peakTorque * torqueShare(drivetrain, rpm / drivetrain.maxRpm) * ratio;
    commands.topSpin = drivetrain.maxRpm / (rpmPerSpin * ratio);
    commands.drag =
        engaged * (1 - throttle) * engineBraking * vehicle.peakTorque * abs(geared * ratio) / drivetrain.maxRpm;
}

// The tangent of the angle by which the tail slides to the right, beyond what its tyres take in their stride.
float slideOf(std::span<const Wheel> wheels) {
    float sum = 0, count = 0;
    for (const Wheel& wheel : wheels) {
        const WheelTuning& tuning = wheel.tuning;
        if (tuning.steers || !wheel.ground.body || wheel.motion.groundSpeed <= 0) continue;
        const float angle = wheel.motion.sideSpeed / max(wheel.motion.groundSpeed, 10 * tuning.radius);
        sum += angle - clamp(angle, -0.8f * tuning.peakSlip, 0.8f * tuning.peakSlip);
        ++count;
    }
    return sum * inverseOrZero(count);
}

// A turn of the curvature k at the speed v takes k v^2 of the grip. More lock than gives all of that only scrubs the
// tyres.
void steer(Vehicle& vehicle, std::span<const Wheel> wheels, float time, Commands& commands) {
    const VehicleDef& def = *vehicle.def;
    VehicleMotion& motion = vehicle.motion;
    const float most = (def.kind == VehicleKind::Motorcycle ? 0.5f : 1) * steeringRate * time;
    const float change = vehicle.input.steering - motion.steering;
    motion.steering = abs(change) <= most ? vehicle.input.steering : motion.steering + clamp(change, -most, most);
    commands.trackGap = motion.steering * 2 * vehicle.halfTrack * trackTurnRate * (vehicle.gear < 0 ? -1.0f : 1.0f);
    const bool catches = def.assists && def.kind == VehicleKind::Car && vehicle.input.handbrake == 0;
    const float slide = catches ? slideOf(wheels) : 0;
    if ((motion.steering == 0 && slide == 0) || vehicle.wheelbase == 0) return;

    const float gravity = vehicle.tunedFor.gravity > 0 ? vehicle.tunedFor.gravity : 9.81f;
    const float gripped = def.wheels[0].tyre.grip * gravity / max(square(motion.speed), 1e-6f);
    const auto [sine, cosine] = sinCos(def.maxSteer);
    const float lock = static_cast<float>(sine / cosine) / vehicle.wheelbase;
    float tightest = lock;
    if (def.kind == VehicleKind::Motorcycle) {
        tightest = min(tightest, leaningShare * gripped);
        commands.lean = motion.steering * tightest * square(motion.speed) / gravity;
        // The tyres slip to bear that turn, and the softer one in front needs more lock for it.
        float softer = 0;
        for (const Wheel& wheel : wheels)
            softer += wheel.tuning.steers ? wheel.tuning.peakSlip : -wheel.tuning.peakSlip;
        const float used = abs(motion.steering) * tightest * inverseOrZero(gripped);
        if (wheels.size() == 2) tightest += softer * (1 - sqrt(1 - used)) / (abs(motion.steering) * vehicle.wheelbase);
    } else if (def.assists) {
        tightest = min(tightest, gripped + wheels[0].tuning.peakSlip / (4 * vehicle.wheelbase));
    }
    commands.curvature = clamp(motion.steering * tightest + counterSteer * slide / vehicle.wheelbase, -lock, lock);
}

}  // namespace

// It goes by the speed over the ground, so spinning wheels do not make it hunt. It changes down only when the lower
// gear would be well short of the speed at which it changes up.
int gearFor(const Vehicle& vehicle, std::span<const Wheel> wheels, float throttle) {
    const Drivetrain& drivetrain = vehicle.def->drivetrain;
    float rpm = 0;  // at a ratio of 1
    for (const Wheel& wheel : wheels) rpm += wheel.tuning.gearing * vehicle.motion.speed * rpmPerSpin;
    const float changeUp = drivetrain.maxRpm * (0.55f + 0.33f * throttle);
    int gear = std::max(vehicle.gear, 1);
    while (gear < static_cast<int>(gearsOf(drivetrain).size()) && rpm * ratioOf(vehicle, gear) > changeUp) ++gear;
    while (gear > 1 && rpm * ratioOf(vehicle, gear - 1) < 0.75f * changeUp) --gear;
    return gear;
}

Commands operate(Vehicle& vehicle, std::span<const Wheel> wheels, float time) {
    Commands commands{.brake = vehicle.input.brake, .handbrake = vehicle.input.handbrake};
    runEngine(vehicle, wheels, changeGear(vehicle, wheels, commands), time, commands);
    steer(vehicle, wheels, time, commands);
    return commands;
}

}  // namespace hazumi
