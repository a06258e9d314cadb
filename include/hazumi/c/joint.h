// Joints. Each holds a frame on body `a` to a frame on body `b`, and measures a's frame as seen from b's:
// a positive angle or speed is `a` turning counter-clockwise about the axis, or moving along it.
#pragma once

#include "hazumi/c/body.h"

typedef uint32_t HazumiJointType;
enum {
    HAZUMI_JOINT_BALL,      ///< turns freely; `cone` bounds the swing of the axis, and `limit` the twist about it
    HAZUMI_JOINT_HINGE,     ///< turns about the axis; takes `limit`, `spring` and `motor`
    HAZUMI_JOINT_SLIDER,    ///< moves along the axis; takes `limit`, `spring` and `motor`
    HAZUMI_JOINT_FIXED,     ///< a weld
    HAZUMI_JOINT_DISTANCE,  ///< keeps the two anchors `length` apart, or within `limit`; takes `motor`
    HAZUMI_JOINT_ROPE,      ///< keeps them at most `length` apart
    HAZUMI_JOINT_SPRING,    ///< draws them toward `length` with `spring`; takes `limit`
    HAZUMI_JOINT_WHEEL,     ///< `a` spins about the axis (`motor`), and travels along `up` (`spring`, `limit`) on `b`
    HAZUMI_JOINT_SIX_AXIS,  ///< holds only what `limits` and `motors` say
    HAZUMI_JOINT_GEAR,      ///< about the axis, `b` turns at `-ratio` times the spin of `a`
    HAZUMI_JOINT_RACK_AND_PINION,  ///< `b` slides along `linkage.axisB` by `ratio` m for each rad that `a` turns
    HAZUMI_JOINT_PULLEY,  ///< a rope from the anchor over two `linkage.points` to `anchorB`; b's part counts `ratio`
                          ///< times
    HAZUMI_JOINT_PATH,    ///< the anchor runs along a curve through `linkage.points`; takes `limit` and `motor`
};

/// Effort is stiffness * displacement + damping * speed.
typedef struct HazumiSpring {
    float stiffness;  ///< N/m or N m/rad; by default 0
    float damping;    ///< N s/m or N m s/rad; by default 0
} HazumiSpring;

HAZUMI_OPTIONAL(HazumiOptionalSpring, HazumiSpring);

/// The free range. Equal ends lock it.
typedef struct HazumiLimit {
    float min;                    ///< m or rad; by default -INFINITY
    float max;                    ///< m or rad; by default INFINITY
    HazumiOptionalSpring spring;  ///< acts outside the range; by default the ends are rigid
    HazumiReserved reserved;
} HazumiLimit;

/// Drives one freedom.
typedef struct HazumiMotor {
    HazumiOptionalFloat position;  ///< m or rad; by default only the velocity is driven
    float velocity;  ///< m/s or rad/s; a rigid motor with a position goes no faster, unless this is 0, the default
    float maxForce;  ///< N or N m; by default INFINITY
    /// Effort is stiffness * (position - x) + damping * (velocity - v). By default the motor is rigid.
    HazumiOptionalSpring spring;
    bool scaleByMass;  ///< `spring` gives an acceleration (1/s^2 and 1/s) instead of an effort; by default false
    // Added since the first release
    /// For a ball or a six-axis joint: drives all turning, toward this rotation of a's frame in b's. By default none.
    HazumiOptionalQuat rotation;
    HazumiReserved8 reserved;
} HazumiMotor;

/// Bounds one quantity of a six-axis joint. One linear axis: the offset along it; two: the distance from the third;
/// three: the distance. One angular axis: the twist about it; two: the swing of the third; three: the whole angle.
typedef struct HazumiAxisLimit {
    bool angular;  ///< by default false
    HazumiAxes axes;
    HazumiLimit limit;
} HazumiAxisLimit;

typedef struct HazumiAxisMotor {
    bool angular;  ///< by default false
    int32_t axis;  ///< 0, 1 or 2 for the frame's x, y or z; by default 0
    HazumiMotor motor;
} HazumiAxisMotor;

/// Each in its body's axes from its origin (scaled), or in the world's. Their x is the axis, and their y is up.
typedef struct HazumiJointFrames {
    HazumiPose a;
    HazumiPose b;
} HazumiJointFrames;

HAZUMI_OPTIONAL(HazumiOptionalLimit, HazumiLimit);
HAZUMI_OPTIONAL(HazumiOptionalMotor, HazumiMotor);
HAZUMI_OPTIONAL(HazumiOptionalJointFrames, HazumiJointFrames);
HAZUMI_LIST(HazumiAxisLimitList, HazumiAxisLimit);
HAZUMI_LIST(HazumiAxisMotorList, HazumiAxisMotor);

HAZUMI_LIST(HazumiPositionList, HazumiPosition);

/// The rest of a gear, a rack and pinion, a pulley or a path. It is in the world as the bodies stand now, but a path
/// whose joint has `frames` is in b's axes.
typedef struct HazumiLinkage {
    HazumiOptionalVec3 axisB;   ///< about which a gear `b` turns, or along which a rack slides; by default the axis
    HazumiPositionList points;  ///< m: a's pulley and b's, or those that a path runs through. By default none
    HazumiVec3List ups;         ///< one for each point, to bank a path; by default it is upright
    bool closed;                ///< the path returns to its first point; by default false, and its ends are stops
    bool turns;                 ///< `a` turns with the path, as by default; or else freely, as a bead does
    HazumiReserved reserved;
} HazumiLinkage;

HAZUMI_POINTER(HazumiOptionalLinkage, HazumiLinkage);

typedef struct HazumiJointDef {
    HazumiJointType type;  ///< by default a ball
    HazumiBodyId a;
    HazumiBodyId b;                    ///< by default null, for the world
    HazumiPosition anchor;             ///< m, in the world as the bodies stand now; by default the origin
    HazumiOptionalPosition anchorB;    ///< m, the end on `b`; by default `anchor`
    HazumiVec3 axis;                   ///< in the world; by default {1, 0, 0}
    HazumiOptionalVec3 up;             ///< across the axis; by default as near +y as can be
    HazumiOptionalJointFrames frames;  ///< stands in for the four fields above; `hazumiDescribeJoint` fills it

    HazumiOptionalFloat length;    ///< m; by default the distance between the anchors
    HazumiOptionalLimit limit;     ///< by default none
    HazumiOptionalFloat cone;      ///< rad, the half angle; by default none
    HazumiOptionalSpring spring;   ///< toward where the frames coincide, or toward `length`; by default none
    HazumiOptionalMotor motor;     ///< by default none
    HazumiOptionalMotor steering;  ///< turns a wheel about `up`; by default it cannot turn
    HazumiAxisLimitList limits;    ///< of a six-axis joint, at most 12; by default none
    HazumiAxisMotorList motors;    ///< of a six-axis joint, at most 6; by default none

    float breakForce;   ///< N; beyond it the joint is removed, with an event. By default INFINITY
    float breakTorque;  ///< N m; by default INFINITY
    bool collide;       ///< lets the two bodies touch each other; by default false
    uint64_t userData;  ///< by default 0
    // Added since the first release
    float friction;  ///< N or N m that it takes to move its own freedom; for a ball, about each axis. By default 0
    float ratio;     ///< of a gear, a rack and pinion, or a pulley; by default 1
    HazumiOptionalLinkage linkage;  ///< by default none
    HazumiReserved16 reserved;
} HazumiJointDef;

typedef struct HazumiJointState {
    HazumiPosition anchorA;  ///< m, in the world
    HazumiPosition anchorB;  ///< m, in the world
    float position;          ///< rad about the axis; m for a slider and for the distance between two anchors
    float velocity;          ///< rad/s or m/s, likewise
    HazumiVec3 force;        ///< N on `a` in the last step, in world axes
    HazumiVec3 torque;       ///< N m on `a`, about its anchor
    HazumiReserved reserved;
} HazumiJointState;

HAZUMI_API HazumiJointDef hazumiDefaultJointDef(void);
HAZUMI_API HazumiLinkage hazumiDefaultLinkage(void);
HAZUMI_API HazumiAxisLimit hazumiDefaultAxisLimit(void);
HAZUMI_API HazumiAxisMotor hazumiDefaultAxisMotor(void);
