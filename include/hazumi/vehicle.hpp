// Vehicles: a dynamic body, the chassis, on wheels that are cast against the ground and have no bodies of their own.
// Most defaults follow from the chassis's mass and the wheels' places, so those are all that a car needs.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "hazumi/events.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

enum class VehicleKind : std::uint8_t {
    Car,         ///< by default its front wheels steer, and all drive
    Motorcycle,  ///< its rider holds it upright and leans it into turns; by default its rear wheel drives
    Tracked,     ///< the wheels of a side turn as one, and it steers by running one side faster
    Trailer,     ///< by default no wheel steers or drives
};

struct Suspension {
    std::optional<float> stiffness{};  ///< N/m; by default its share of the weight sags it by a third of the radius
    float dampingRatio = 0.4f;         ///< 1 is critical
    std::optional<float> travel{};     ///< m from rest up to the bump stop; by default half the radius
    float antiRoll = 0.5f;             ///< the stiffness of the bar to the wheel opposite, as a share of the spring's
    bool operator==(const Suspension&) const = default;
};

/// Its coefficients hold on ground with a friction of 0.5 or more, and fall in proportion on slicker ground.
struct Tyre {
    float grip = 1;                    ///< the coefficient of friction at the peak of the slip curve
    float slidingGrip = 0.8f;          ///< that of a locked or spinning wheel
    std::optional<float> peakSlip{};   ///< sliding speed over ground speed; by default 0.14 if it steers, or else 0.09
    float loadSensitivity = 0.05f;     ///< the share of its grip that it loses under twice its load at rest
    float rollingResistance = 0.012f;  ///< the force against rolling, as a share of its load
    bool operator==(const Tyre&) const = default;
};

struct WheelDef {
    Vec3 position{};                         ///< m, of its hub at rest, from the chassis's origin and in its axes
    float radius = 0.33f;                    ///< m
    std::optional<float> width{};            ///< m; by default 0.6 of the radius, or 0.3 on a motorcycle
    std::optional<float> inertia{};          ///< kg m^2; by default as if 4% of its load were at its rim
    std::optional<bool> steers{};            ///< by default as the vehicle's kind says
    std::optional<float> drive{};            ///< its share of the engine's torque, against the others'; likewise
    std::optional<float> brakeTorque{};      ///< N m; by default enough to lock it
    std::optional<float> handbrakeTorque{};  ///< N m; by default enough to lock it, or 0 if it steers
    Suspension suspension{};
    Tyre tyre{};
    bool operator==(const WheelDef&) const = default;
};

/// The engine, the gearbox and the differentials.
struct Drivetrain {
    std::optional<float> torque{};      ///< N m at the engine's peak; by default in proportion to mass and wheel radius
    std::vector<float> torqueCurve{};   ///< shares of it, evenly from 0 to `maxRpm`; by default a petrol engine's
    float idleRpm = 900;                ///< turns a minute
    float maxRpm = 6500;                ///< turns a minute
    std::vector<float> gears{};         ///< falling ratios; by default 3.5, 2.2, 1.5, 1.1 and 0.85
    float reverse = 3.2f;               ///< the ratio of the reverse gear
    std::optional<float> finalDrive{};  ///< multiplies each ratio; by default 4, or 12 for tracks
    float shiftTime = 0.2f;             ///< s without torque
    float limitedSlip = 0.25f;          ///< the share of a wheel's torque that may go to slower ones; 0 is open
    bool operator==(const Drivetrain&) const = default;
};

struct VehicleInput {
    float throttle = 0;         ///< from -1 to 1; an automatic brakes and then reverses below 0
    float steering = 0;         ///< from -1, left, to 1, right
    float brake = 0;            ///< from 0 to 1
    float handbrake = 0;        ///< from 0 to 1
    std::optional<int> gear{};  ///< -1 is reverse and 0 neutral; by default the gearbox is automatic
    bool operator==(const VehicleInput&) const = default;
};

struct VehicleDef {
    VehicleKind kind = VehicleKind::Car;
    std::vector<WheelDef> wheels{};  ///< from 1 to 256
    Vec3 forward{0, 0, 1};           ///< in the chassis's axes
    Vec3 up{0, 1, 0};                ///< likewise
    Drivetrain drivetrain{};
    float maxSteer = 0.6f;  ///< rad, of a wheel midway between the front ones
    float dragArea = 0;     ///< m^2: the drag coefficient times the frontal area, in still air; a car's is about 0.7
    bool assists = true;    ///< anti-lock brakes, traction control, and no more steering than the tyres can use
    VehicleInput input{};   ///< until `World::drive` gives another
    bool operator==(const VehicleDef&) const = default;
};

struct WheelState {
    Pose pose{};  ///< to draw it with, in step with `interpolatedPose`: the chassis's axes, steered and spun
    bool onGround = false;
    Feature ground{};     ///< what it stands on
    Position point{};     ///< m, where it does
    Vec3 normal{};        ///< out of the ground
    float load = 0;       ///< N along the normal
    float lift = 0;       ///< m above its place at rest
    float steer = 0;      ///< rad to the right
    float spin = 0;       ///< rad/s, rolling forward
    float slipRatio = 0;  ///< how much faster than the ground its tread runs, over the ground speed; -1 is locked
    float slipAngle = 0;  ///< rad by which it travels to the right of where it points
    float skid = 0;       ///< m/s at which it slides, beyond the peak of its grip
};

struct VehicleState {
    float speed = 0;  ///< m/s forward, over its ground
    float rpm = 0;    ///< of the engine
    int gear = 0;     ///< -1 is reverse and 0 neutral
    std::vector<WheelState> wheels{};
};

}  // namespace hazumi
