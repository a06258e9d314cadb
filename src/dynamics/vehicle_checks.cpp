// What a VehicleDef may say.

#include "dynamics/vehicles.hpp"
#include "hazumi/limits.hpp"

namespace hazumi {
namespace {

constexpr double mostTorque = 1e15;  // N m
constexpr std::size_t mostGears = 32, mostCurvePoints = 64;

Checks checkWheel(const WheelDef& wheel) {
    const Suspension& suspension = wheel.suspension;
    const Tyre& tyre = wheel.tyre;
    Checks checks;
    checks.magnitude("position", wheel.position, 1e3)
        .within("radius", wheel.radius, 1e-3f, 100)
        .within("width", wheel.width.value_or(0), 0, 100)
        .within("inertia", wheel.inertia.value_or(1), 1e-15f, 1e15)
        .within("drive", wheel.drive.value_or(0), 0, 1e6)
        .within("brakeTorque", wheel.brakeTorque.value_or(0), 0, mostTorque)
        .within("handbrakeTorque", wheel.handbrakeTorque.value_or(0), 0, mostTorque)
        .within("suspension.stiffness", suspension.stiffness.value_or(1), 1e-6f, 1e15)
        .within("suspension.dampingRatio", suspension.dampingRatio, 0, 100)
        .within("suspension.travel", suspension.travel.value_or(0), 0, 100)
        .within("suspension.antiRoll", suspension.antiRoll, 0, 10)
        .within("tyre.grip", tyre.grip, 0, 100)
        .within("tyre.slidingGrip", tyre.slidingGrip, 0, 100)
        .within("tyre.peakSlip", tyre.peakSlip.value_or(0.1f), 0.001f, 0.5)
        .within("tyre.loadSensitivity", tyre.loadSensitivity, 0, 0.5)
        .within("tyre.rollingResistance", tyre.rollingResistance, 0, 1);
    return checks;
}

void checkDrivetrain(const Drivetrain& drivetrain, Checks& checks) {
    checks.within("drivetrain.torque", drivetrain.torque.value_or(0), 0, mostTorque)
        .within("drivetrain.maxRpm", drivetrain.maxRpm, 1, 1e6)
        .within("drivetrain.idleRpm", drivetrain.idleRpm, 0, drivetrain.maxRpm)
        .within("drivetrain.reverse", drivetrain.reverse, 1e-3f, 1e3)
        .within("drivetrain.finalDrive", drivetrain.finalDrive.value_or(1), 1e-3f, 1e3)
        .within("drivetrain.shiftTime", drivetrain.shiftTime, 0, 10)
        .within("drivetrain.limitedSlip", drivetrain.limitedSlip, 0, 100)
        .require(drivetrain.gears.size() <= mostGears, "drivetrain.gears", "expected at most 32",
                 ErrorCode::LimitExceeded)
        .require(drivetrain.torqueCurve.size() <= mostCurvePoints, "drivetrain.torqueCurve",
                 "expected at most 64 points", ErrorCode::LimitExceeded);
    for (const float share : drivetrain.torqueCurve) checks.within("drivetrain.torqueCurve", share, 0, 1);
    float last = infinity;
    for (const float ratio : drivetrain.gears)
        checks.within("drivetrain.gears", ratio, 1e-3f, 1e3)
            .require(ratio < std::exchange(last, ratio), "drivetrain.gears",
                     "expected each ratio to be below the one before");
}

}  // namespace

Checks checkInput(const VehicleInput& input, const Drivetrain& drivetrain) {
    Checks checks;
    checks.within("throttle", input.throttle, -1, 1)
        .within("steering", input.steering, -1, 1)
        .within("brake", input.brake, 0, 1)
        .within("handbrake", input.handbrake, 0, 1)
        .within("gear", input.gear.value_or(0), -1, static_cast<double>(gearsOf(drivetrain).size()));
    return checks;
}

Checks checkVehicle(const VehicleDef& def) {
    Checks checks;
    checks.require(def.kind <= VehicleKind::Trailer, "kind", "no such kind of vehicle")
        .require(!def.wheels.empty(), "wheels", "expected at least one")
        .require(def.wheels.size() <= limits::wheels, "wheels", "expected at most 256", ErrorCode::LimitExceeded)
        .direction("forward", def.forward)
        .direction("up", def.up)
        .require(length(cross(normalized(def.up), normalized(def.forward))) > 1e-3f, "up",
                 "expected a direction across `forward`, found one along it")
        .within("maxSteer", def.maxSteer, 0, 1.4)
        .within("dragArea", def.dragArea, 0, 1e6);
    checkDrivetrain(def.drivetrain, checks);
    const auto nest = [&](const Checks& inner, std::string field) {
        if (!inner.failed()) return;
        const std::string_view message = inner.error().message();
        const std::size_t colon = message.find(':');
        checks.require(false, field.append(message.substr(0, colon)), message.substr(colon + 2), inner.error().code());
    };
    nest(checkInput(def.input, def.drivetrain), "input.");

    float left = infinity, right = -infinity;
    for (std::size_t i = 0; i < def.wheels.size() && !checks.failed(); ++i) {
        nest(checkWheel(def.wheels[i]), std::string("wheels[").append(std::to_string(i)).append("]."));
        const float aside = dot(def.wheels[i].position, normalized(cross(def.forward, def.up)));
        left = min(left, aside);
        right = max(right, aside);
    }
    checks.require(def.kind != VehicleKind::Tracked || right - left >= 1e-3f, "wheels",
                   "a tracked vehicle needs some on its left and some on its right");
    return checks;
}

}  // namespace hazumi
