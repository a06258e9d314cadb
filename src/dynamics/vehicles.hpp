// The vehicles of a world. Each is a chassis, which is a body, and a run of wheels, which are not.
//
// A wheel's spin is kept as the speed of its tread, and its inertia as the mass I / r^2 that the tread seems to have.
// Then all that acts on it is a force along the road.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "base/array.hpp"
#include "base/checks.hpp"
#include "hazumi/vehicle.hpp"
#include "math/matrix.hpp"

namespace hazumi {

Checks checkVehicle(const VehicleDef& def);
Checks checkInput(const VehicleInput& input, const Drivetrain& drivetrain);

/// Its own, or the default ones.
std::span<const float> gearsOf(const Drivetrain& drivetrain);

/// A WheelDef with its defaults worked out.
struct WheelTuning {
    Vec3 hub;  // m from the centre of mass at rest: to the right, up and forward
    float radius = 0, width = 0;
    float mass = 0;                    // kg at the tread; for the first wheel of a track, that of all of it
    float restLoad = 0;                // N
    float stiffness = 0, damping = 0;  // N/m and N s/m
    float droop = 0, travel = 0;       // m below and above its place at rest
    float barStiffness = 0;            // N/m
    float gearing = 0;                 // 1/m: its share of the torque, over its radius
    float brake = 0, handbrake = 0;    // N at the tread
    float peakSlip = 0;
    Index opposite = none;  // the wheel at the other end of its anti-roll bar, within the vehicle
    Index rotor = 0;        // the wheel whose speed it has: itself, or the first of its track
    bool steers = false;
};

/// What lasts of a wheel's motion. Only floats, so that a saved state can check it as a whole.
struct WheelMotion {
    float speed = 0;                       // m/s of its tread
    float angle = 0, turned = 0;           // rad, and how much of that in the last step
    float lift = 0, risen = 0;             // m above its place at rest, likewise
    float steer = 0;                       // the tangent of its angle to the right
    float load = 0;                        // N; these are the forces of the last substep, from which the next starts
    float traction = 0, cornering = 0;     // N on the chassis, ahead and to the right
    float braking = 0, shared = 0;         // N on the tread, from the brake and from the differential
    float groundSpeed = 0, sideSpeed = 0;  // m/s of its hub over the ground, ahead and to the right
    Vec3 arm, normal;  // m from the centre of mass to where it stands, and the ground's normal there
};

struct Wheel {
    WheelTuning tuning;
    WheelMotion motion;
    Feature ground;  // its body is null in the air
};

/// What lasts of the driver's and the engine's doings.
struct VehicleMotion {
    float steering = 0;  // from -1 to 1; it follows the input
    float shifting = 0;  // s until the next gear bites
    float rpm = 0;
    float speed = 0;      // m/s forward
    float torque = 0;     // N m at the differentials, in the last substep
    float balancing = 0;  // N m with which a rider leans it, or N with which one track is run against the other
};

/// What a vehicle's defaults follow from.
struct VehicleBuild {
    float mass = 0, gravity = 0;
    Vec3 centerOfMass;
    bool operator==(const VehicleBuild&) const = default;
};

struct Vehicle {
    Index chassis = none;
    std::shared_ptr<const VehicleDef> def;  // it never changes, so snapshots share it. Its `input` is not in use
    Index firstWheel = 0;
    VehicleInput input;
    VehicleMotion motion;
    int gear = 1;

    VehicleBuild tunedFor;  // all below follows from this and from `def`
    Mat3 axes;              // right, up and forward, in the chassis's
    float peakTorque = 0, finalDrive = 0;
    float pivot = 0, wheelbase = 0;  // m forward to the line that it turns about, and on to the wheels that steer
    float halfTrack = 0;             // m

    [[nodiscard]] Index wheelCount() const { return static_cast<Index>(def->wheels.size()); }
};

struct Vehicles {
    /// Two bodies, of which one has a wheel on the other.
    using Standing = std::pair<Index, Index>;

    Memory memory;
    Array<Vehicle> records{memory};  // in order of chassis
    Array<Wheel> wheels{memory};
    Array<Standing> standings{memory};  // each both ways round, in rising order. They follow from the wheels

    /// Null if the body is no chassis.
    [[nodiscard]] const Vehicle* of(Index chassis) const;
    [[nodiscard]] Vehicle* of(Index chassis);

    [[nodiscard]] std::span<Wheel> wheelsOf(const Vehicle& vehicle) {
        return std::span(wheels).subspan(vehicle.firstWheel, vehicle.wheelCount());
    }
    [[nodiscard]] std::span<const Wheel> wheelsOf(const Vehicle& vehicle) const {
        return std::span(wheels).subspan(vehicle.firstWheel, vehicle.wheelCount());
    }

    /// Takes a checked definition. A vehicle that keeps its kind and its number of wheels keeps its motion.
    Vehicle& set(Index chassis, const VehicleDef& def);
    void remove(Index chassis);
    /// For a body that is removed: it may be a chassis, or what a wheel stands on.
    void forget(Index body);
    void listStandings();

    /// Calls `visit(other)` for each body that has a wheel on this one, or that this one has a wheel on.
    template <class Visit>
    void forEachTouching(Index body, const Visit& visit) const {
        if (standings.empty()) return;
        auto next = std::lower_bound(standings.begin(), standings.end(), Standing{body, 0});
        for (; next != standings.end() && next->first == body; ++next) visit(next->second);
    }
};

}  // namespace hazumi
