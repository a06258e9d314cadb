#include "vehicles/tuning.hpp"

#include "hazumi/limits.hpp"
#include "vehicles/driver.hpp"

namespace hazumi {
namespace {

// Defaults that must not vanish in a world without gravity are sized for this, in m/s^2.
constexpr float earthGravity = 9.81f;

/// Where the wheels stand, seen from above.
struct Footprint {
    explicit Footprint(std::span<const Wheel> wheels) : count(static_cast<float>(wheels.size())) {
        for (const Wheel& wheel : wheels) mean += wheel.tuning.hub / count;
        for (const Wheel& wheel : wheels) {
            const Vec3 offset = wheel.tuning.hub - mean;
            xx += square(offset.x);
            xz += offset.x * offset.z;
            zz += square(offset.z);
        }
    }

    // The lever rule, for any number of wheels: the most even shares of the weight that have no moment about the
    // centre of mass. Wheels in one line can bear none about that line, which the small term allows for.
    [[nodiscard]] float shareOf(const Vec3& hub) const {
        const double small = 1e-6 * (xx + zz), x = xx + small, z = zz + small;
        const double inverse = inverseOrZero(x * z - square(double{xz}));
        const double alongX = (xz * mean.z - z * mean.x) * inverse, alongZ = (xz * mean.x - x * mean.z) * inverse;
        const auto moved = static_cast<float>(alongX * (hub.x - mean.x) + alongZ * (hub.z - mean.z));
        return clamp(1 / count + moved, 0.1f / count, 1.0f);
    }

    float count;
    Vec3 mean;
    float xx = 0, xz = 0, zz = 0;
};

// `mass` is the share of the vehicle's that it bears.
void tuneWheel(const Vehicle& vehicle, const WheelDef& def, float mass, bool inFront, WheelTuning& wheel) {
    const VehicleKind kind = vehicle.def->kind;
    const float weight = mass * max(vehicle.tunedFor.gravity, earthGravity);
    wheel.radius = def.radius;
    wheel.width = def.width.value_or((kind == VehicleKind::Motorcycle ? 0.3f : 0.6f) * def.radius);
    wheel.mass = def.inertia ? *def.inertia / square(def.radius) : 0.04f * mass;
    wheel.restLoad = mass * vehicle.tunedFor.gravity;
    wheel.stiffness = def.suspension.stiffness.value_or(3 * weight / def.radius);
    wheel.damping = 2 * def.suspension.dampingRatio * sqrt(wheel.stiffness * mass);
    wheel.droop = min(wheel.restLoad / wheel.stiffness, 10 * def.radius);
    wheel.travel = def.suspension.travel.value_or(def.radius / 2);
    wheel.steers = kind != VehicleKind::Tracked && def.steers.value_or(inFront && kind != VehicleKind::Trailer);
    // Softer tyres in front make it run wide when it is overdriven, instead of spinning.
    wheel.peakSlip = def.tyre.peakSlip.value_or(wheel.steers ? 0.14f : 0.09f);

    const bool drives = kind != VehicleKind::Trailer && !(kind == VehicleKind::Motorcycle && inFront);
    wheel.gearing = def.drive.value_or(drives ? 1 : 0);
    const float locking = 2.5f * weight * max(def.tyre.grip, def.tyre.slidingGrip) * def.radius;  // N m
    wheel.brake = def.brakeTorque.value_or(locking) / def.radius;
    wheel.handbrake = def.handbrakeTorque.value_or(wheel.steers ? 0 : locking) / def.radius;
}

// An anti-roll bar joins each wheel to its mirror image.
void pairUp(const VehicleDef& def, std::span<Wheel> wheels, float middle) {
    for (Index i = 0; i < wheels.size(); ++i) {
        WheelTuning& wheel = wheels[i].tuning;
        const Vec3 mirrored{2 * middle - wheel.hub.x, wheel.hub.y, wheel.hub.z};
        for (Index k = 0; k < i && wheel.opposite == none; ++k) {
            WheelTuning& other = wheels[k].tuning;
            if (other.opposite != none || length(other.hub - mirrored) > wheel.radius / 2) continue;
            wheel.opposite = k;
            other.opposite = i;
            wheel.barStiffness = other.barStiffness = (def.wheels[i].suspension.antiRoll * wheel.stiffness +
                                                       def.wheels[k].suspension.antiRoll * other.stiffness) /
                                                      2;
        }
    }
}

// The first wheel of each side stands for its track.
void layTracks(std::span<Wheel> wheels, float middle) {
    Index first[2] = {none, none};
    for (Index i = 0; i < wheels.size(); ++i) {
        WheelTuning& wheel = wheels[i].tuning;
        Index& rotor = first[wheel.hub.x > middle ? 1 : 0];
        if (rotor == none) rotor = i;
        wheel.rotor = rotor;
        if (rotor == i) continue;
        wheels[rotor].tuning.mass += wheel.mass;
        wheels[rotor].tuning.gearing += std::exchange(wheel.gearing, 0.0f);
    }
}

void tuneSteering(Vehicle& vehicle, std::span<const Wheel> wheels, const Footprint& footprint) {
    float fixed = 0, sum = 0;
    for (const Wheel& wheel : wheels) {
        fixed += wheel.tuning.steers ? 0 : 1;
        sum += wheel.tuning.steers ? 0 : wheel.tuning.hub.z;
    }
    vehicle.pivot = fixed > 0 ? sum / fixed : footprint.mean.z;
    vehicle.wheelbase = 0;
    for (const Wheel& wheel : wheels)
        if (wheel.tuning.steers) vehicle.wheelbase = max(vehicle.wheelbase, abs(wheel.tuning.hub.z - vehicle.pivot));
    vehicle.halfTrack = sqrt(footprint.xx / footprint.count);
}

void tuneEngine(Vehicle& vehicle, std::span<Wheel> wheels) {
    const VehicleDef& def = *vehicle.def;
    float shares = 0, radius = 0;
    for (const Wheel& wheel : wheels) shares += wheel.tuning.gearing;
    for (Wheel& wheel : wheels) {
        wheel.tuning.gearing *= inverseOrZero(shares) / wheel.tuning.radius;
        radius += wheel.tuning.gearing * square(wheel.tuning.radius);
    }
    // In its first gear a car then pulls with about its weight, and a motorcycle keeps its front wheel down.
    const float pull = def.kind == VehicleKind::Car ? 0.7f : (def.kind == VehicleKind::Motorcycle ? 0.5f : 0.2f);
    vehicle.peakTorque = def.drivetrain.torque.value_or(pull * vehicle.tunedFor.mass * radius);
    vehicle.finalDrive = def.drivetrain.finalDrive.value_or(def.kind == VehicleKind::Tracked ? 12 : 4);
}

}  // namespace

void tune(const State& state, Vehicle& vehicle, std::span<Wheel> wheels) {
    const Body& chassis = state.bodies[vehicle.chassis];
    const VehicleBuild build{min(chassis.mass, limits::maxMass),
                             length(state.settings.gravity) * abs(chassis.gravityScale),
                             state.bodies.forms[vehicle.chassis].localCenter};
    if (std::exchange(vehicle.tunedFor, build) == build) return;

    const VehicleDef& def = *vehicle.def;
    const Vec3 forward = normalized(def.forward), right = normalized(cross(forward, def.up));
    vehicle.axes = {right, cross(right, forward), forward};
    for (Index i = 0; i < wheels.size(); ++i)
        wheels[i].tuning = {.hub = transposed(vehicle.axes) * (def.wheels[i].position - build.centerOfMass),
                            .rotor = i};

    const Footprint footprint(wheels);
    float shares = 0, front = -infinity, back = infinity;
    for (const Wheel& wheel : wheels) {
        shares += footprint.shareOf(wheel.tuning.hub);
        front = max(front, wheel.tuning.hub.z);
        back = min(back, wheel.tuning.hub.z);
    }
    for (Index i = 0; i < wheels.size(); ++i) {
        WheelTuning& wheel = wheels[i].tuning;
        const bool inFront = wheel.hub.z > front - (front - back) / 4 && front - back > def.wheels[i].radius;
        tuneWheel(vehicle, def.wheels[i], build.mass * footprint.shareOf(wheel.hub) / shares, inFront, wheel);
    }
    pairUp(def, wheels, footprint.mean.x);
    if (def.kind == VehicleKind::Tracked) layTracks(wheels, footprint.mean.x);
    tuneSteering(vehicle, wheels, footprint);
    tuneEngine(vehicle, wheels);
}

void startRolling(const State& state, Vehicle& vehicle, std::span<Wheel> wheels) {
    const Vec3 forward = rotate(state.bodies.poses[vehicle.chassis].rotation, vehicle.axes.z);
    vehicle.motion.speed = dot(state.bodies.velocity(vehicle.chassis).linear, forward);
    vehicle.motion.rpm = vehicle.def->drivetrain.idleRpm;
    for (Wheel& wheel : wheels) wheel.motion.speed = vehicle.motion.speed;
    vehicle.gear = vehicle.input.gear.value_or(gearFor(vehicle, wheels, 1));
}

}  // namespace hazumi
