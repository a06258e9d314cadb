// Vehicles: a dynamic body, the chassis, on wheels that are cast against the ground and have no bodies of their own.
// Most defaults follow from the chassis's mass and the wheels' places, so those are all that a car needs.
#pragma once

#include "hazumi/c/events.h"

typedef uint32_t HazumiVehicleKind;
enum {
    HAZUMI_VEHICLE_KIND_CAR,         ///< by default its front wheels steer, and all drive
    HAZUMI_VEHICLE_KIND_MOTORCYCLE,  ///< its rider holds it upright and leans it; by default its rear wheel drives
    HAZUMI_VEHICLE_KIND_TRACKED,     ///< the wheels of a side turn as one, and it steers by running one side faster
    HAZUMI_VEHICLE_KIND_TRAILER,     ///< by default no wheel steers or drives
};

typedef struct HazumiSuspension {
    HazumiOptionalFloat stiffness;  ///< N/m; by default its share of the weight sags it by a third of the radius
    float dampingRatio;             ///< 1 is critical; by default 0.4
    HazumiOptionalFloat travel;     ///< m from rest up to the bump stop; by default half the radius
    float antiRoll;  ///< the stiffness of the bar to the wheel opposite, as a share of the spring's; by default 0.5
    HazumiReserved reserved;
} HazumiSuspension;

/// Its coefficients hold on ground with a friction of 0.5 or more, and fall in proportion on slicker ground.
typedef struct HazumiTyre {
    float grip;                    ///< the coefficient of friction at the peak of the slip curve; by default 1
    float slidingGrip;             ///< that of a locked or spinning wheel; by default 0.8
    HazumiOptionalFloat peakSlip;  ///< sliding speed over ground speed; by default 0.14 if it steers, or else 0.09
    float loadSensitivity;         ///< the share of its grip that it loses under twice its load; by default 0.05
    float rollingResistance;       ///< the force against rolling, as a share of its load; by default 0.012
    HazumiReserved reserved;
} HazumiTyre;

typedef struct HazumiWheelDef {
    HazumiVec3 position;          ///< m, of its hub at rest, from the chassis's origin and in its axes; by default 0
    float radius;                 ///< m; by default 0.33
    HazumiOptionalFloat width;    ///< m; by default 0.6 of the radius, or 0.3 on a motorcycle
    HazumiOptionalFloat inertia;  ///< kg m^2; by default as if 4% of its load were at its rim
    HazumiOptionalBool steers;    ///< by default as the vehicle's kind says
    HazumiOptionalFloat drive;    ///< its share of the engine's torque, against the others'; by default likewise
    HazumiOptionalFloat brakeTorque;      ///< N m; by default enough to lock it
    HazumiOptionalFloat handbrakeTorque;  ///< N m; by default enough to lock it, or 0 if it steers
    HazumiSuspension suspension;
    HazumiTyre tyre;
    HazumiReserved reserved;
} HazumiWheelDef;

HAZUMI_LIST(HazumiWheelDefList, HazumiWheelDef);

/// The engine, the gearbox and the differentials.
typedef struct HazumiDrivetrain {
    HazumiOptionalFloat torque;      ///< N m at the engine's peak; by default in proportion to mass and wheel radius
    HazumiFloatList torqueCurve;     ///< shares of it, evenly from 0 to `maxRpm`; by default a petrol engine's
    float idleRpm;                   ///< turns a minute; by default 900
    float maxRpm;                    ///< turns a minute; by default 6500
    HazumiFloatList gears;           ///< falling ratios; by default 3.5, 2.2, 1.5, 1.1 and 0.85
    float reverse;                   ///< the ratio of the reverse gear; by default 3.2
    HazumiOptionalFloat finalDrive;  ///< multiplies each ratio; by default 4, or 12 for tracks
    float shiftTime;                 ///< s without torque; by default 0.2
    float limitedSlip;  ///< the share of a wheel's torque that may go to slower ones; 0 is open. By default 0.25
    HazumiReserved reserved;
} HazumiDrivetrain;

HAZUMI_OPTIONAL(HazumiOptionalGear, int32_t);

/// Each number is 0 by default.
typedef struct HazumiVehicleInput {
    float throttle;           ///< from -1 to 1; an automatic brakes and then reverses below 0
    float steering;           ///< from -1, left, to 1, right
    float brake;              ///< from 0 to 1
    float handbrake;          ///< from 0 to 1
    HazumiOptionalGear gear;  ///< -1 is reverse and 0 neutral; by default the gearbox is automatic
    HazumiReserved reserved;
} HazumiVehicleInput;

typedef struct HazumiVehicleDef {
    HazumiVehicleKind kind;     ///< by default a car
    HazumiWheelDefList wheels;  ///< from 1 to 256
    HazumiVec3 forward;         ///< in the chassis's axes; by default {0, 0, 1}
    HazumiVec3 up;              ///< likewise; by default {0, 1, 0}
    HazumiDrivetrain drivetrain;
    float maxSteer;  ///< rad, of a wheel midway between the front ones; by default 0.6
    float dragArea;  ///< m^2: the drag coefficient times the frontal area; a car's is about 0.7. By default 0
    bool assists;    ///< anti-lock brakes, traction control, and no more steering than the tyres can use; by default on
    HazumiVehicleInput input;  ///< until `hazumiDrive` gives another
    HazumiReserved reserved;
} HazumiVehicleDef;

HAZUMI_POINTER(HazumiOptionalVehicleDef, HazumiVehicleDef);

typedef struct HazumiWheelState {
    HazumiPose pose;  ///< to draw it with, in step with the chassis's pose to draw: its axes, steered and spun
    bool onGround;
    HazumiFeature ground;  ///< what it stands on
    HazumiPosition point;  ///< m, where it does
    HazumiVec3 normal;     ///< out of the ground
    float load;            ///< N along the normal
    float lift;            ///< m above its place at rest
    float steer;           ///< rad to the right
    float spin;            ///< rad/s, rolling forward
    float slipRatio;       ///< how much faster than the ground its tread runs, over the ground speed; -1 is locked
    float slipAngle;       ///< rad by which it travels to the right of where it points
    float skid;            ///< m/s at which it slides, beyond the peak of its grip
    HazumiReserved reserved;
} HazumiWheelState;

HAZUMI_LIST(HazumiWheelStateList, HazumiWheelState);

typedef struct HazumiVehicleState {
    float speed;   ///< m/s forward, over its ground
    float rpm;     ///< of the engine
    int32_t gear;  ///< -1 is reverse and 0 neutral
    HazumiWheelStateList wheels;
    HazumiReserved reserved;
} HazumiVehicleState;

HAZUMI_API HazumiWheelDef hazumiDefaultWheelDef(void);
HAZUMI_API HazumiVehicleInput hazumiDefaultVehicleInput(void);
HAZUMI_API HazumiVehicleDef hazumiDefaultVehicleDef(void);
