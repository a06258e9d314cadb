// Worlds, bodies and characters: how each is described, and what can be read from it.
#pragma once

#include "hazumi/c/events.h"
#include "hazumi/c/fluid.h"
#include "hazumi/c/fracture.h"
#include "hazumi/c/shape.h"

/// Each is false by default.
typedef struct HazumiAxes {
    bool x, y, z;
} HazumiAxes;

/// World axes that a dynamic body may not move along, or turn about.
typedef struct HazumiLocks {
    HazumiAxes position;
    HazumiAxes rotation;
} HazumiLocks;

HAZUMI_OPTIONAL(HazumiOptionalLocks, HazumiLocks);

typedef struct HazumiWorldSettings {
    HazumiVec3 gravity;  ///< m/s^2; by default {0, -9.81, 0}
    double deltaTime;    ///< s, the length of a step; by default 1/60
    int32_t substeps;    ///< of the solver: the least in each step; by default 4
    bool sleep;          ///< resting islands stop costing time; by default true
    HazumiLocks locks;   ///< for bodies that have none of their own; by default none
    float minHitSpeed;   ///< m/s; slower meetings make no hit. By default 0.5
    int32_t maxCatchUp;  ///< the most steps in one `hazumiAdvance`; time beyond them is dropped. By default 8
    // Added since the first release
    HazumiOptionalIndex maxDebris;  ///< pieces of broken bodies at one time; by default 20,000
    HazumiReserved24 reserved;
} HazumiWorldSettings;

typedef uint32_t HazumiMotion;
enum {
    HAZUMI_MOTION_DYNAMIC,    ///< moved by forces and contacts
    HAZUMI_MOTION_KINEMATIC,  ///< moves at its own velocity, and nothing pushes it
    HAZUMI_MOTION_FIXED,      ///< never moves by itself
};

typedef uint32_t HazumiFieldUnit;
enum { HAZUMI_FIELD_UNIT_FORCE, HAZUMI_FIELD_UNIT_ACCELERATION };

typedef uint32_t HazumiFalloff;
enum { HAZUMI_FALLOFF_NONE, HAZUMI_FALLOFF_INVERSE_SQUARE };

/// Pushes each dynamic body whose centre of mass is inside the shape of the body that carries the field.
/// Its defaults are all zero.
typedef struct HazumiField {
    HazumiOptionalVec3 direction;  ///< in the carrier's axes, of any length; by default toward the shape's centre
    float strength;                ///< N or m/s^2; negative pushes the other way
    HazumiFieldUnit unit;          ///< by default a force
    HazumiFalloff falloff;         ///< with the inverse square, `strength` holds at 1 m from the centre
    HazumiReserved reserved;
} HazumiField;

HAZUMI_LIST(HazumiFieldList, HazumiField);

typedef struct HazumiBodyDef {
    HazumiShape shape;           ///< by default none: the body touches nothing
    HazumiMotion motion;         ///< by default dynamic
    HazumiPosition position;     ///< m, of the body's origin; by default 0
    HazumiQuat rotation;         ///< by default none
    HazumiVec3 scale;            ///< of the shape, along the body's axes; by default 1 each. A negative factor mirrors
    HazumiVec3 velocity;         ///< m/s, of the centre of mass; by default 0
    HazumiVec3 angularVelocity;  ///< rad/s, in world axes; by default 0

    HazumiOptionalFloat mass;         ///< kg, or INFINITY; by default from `density`, or else 1
    HazumiOptionalFloat density;      ///< kg/m^3; by default none
    HazumiOptionalVec3 centerOfMass;  ///< m, in the body's axes before its scale; by default the solid shape's
    HazumiOptionalVec3 inertia;       ///< kg m^2 about the centre of mass, or INFINITY; by default the shape's
    HazumiQuat inertiaRotation;       ///< turns the axes of `inertia` into the body's; by default none

    HazumiMaterial material;
    HazumiFilter filter;
    bool sensor;                 ///< reports the bodies that enter and leave its shape; by default false
    HazumiFieldList fields;      ///< by default none
    HazumiOptionalBool solid;    ///< collides; by default unless it is a sensor, or has fields or a fluid
    HazumiOptionalVec3 oneWay;   ///< in the body's axes: it only holds what arrives from this side. By default all
    HazumiVec3 surfaceVelocity;  ///< m/s, in the body's axes, as of a conveyor; by default 0

    HazumiOptionalLocks locks;  ///< by default the world's
    float gravityScale;         ///< by default 1
    float linearDamping;        ///< 1/s: speed falls as exp(-damping t). By default 0
    float angularDamping;       ///< 1/s; by default 0
    float maxSpeed;             ///< m/s; by default INFINITY
    float maxAngularSpeed;      ///< rad/s; by default INFINITY
    bool canSleep;              ///< by default true
    bool enabled;               ///< false: it keeps its state, but nothing sees it. By default true
    uint64_t userData;          ///< by default 0
    // Added since the first release
    HazumiOptionalFluid fluid;          ///< fills its shape, or without one the world; by default none
    HazumiOptionalBreakable breakable;  ///< by default nothing breaks it
    HazumiReserved16 reserved;
} HazumiBodyDef;

typedef struct HazumiBodyState {
    HazumiPosition position;  ///< m, of the body's origin
    HazumiQuat rotation;
    HazumiVec3 velocity;          ///< m/s, of the centre of mass
    HazumiVec3 angularVelocity;   ///< rad/s, in world axes
    HazumiPosition centerOfMass;  ///< m, in the world
    bool asleep;
    uint64_t userData;
    HazumiReserved reserved;
} HazumiBodyState;

/// What a body weighs, whatever its motion.
typedef struct HazumiMassProperties {
    float mass;                  ///< kg
    HazumiVec3 centerOfMass;     ///< m from the origin, in the body's axes, scaled
    HazumiVec3 inertia;          ///< kg m^2, the principal moments
    HazumiQuat inertiaRotation;  ///< turns the principal axes into the body's
    HazumiReserved reserved;
} HazumiMassProperties;

/// An upright capsule that walks where it is told.
typedef struct HazumiCharacterDef {
    HazumiPosition position;  ///< m, of its feet; by default the origin
    float radius;             ///< m; by default 0.3
    float height;             ///< m, from feet to crown; by default 1.8
    float stepHeight;         ///< m, the highest step that it climbs; by default 0.3
    float maxSlope;           ///< rad, the steepest slope that it stands on; by default pi / 4
    float mass;               ///< kg, which presses on what it stands on; by default 70
    float pushForce;          ///< N, the most that it pushes a body with; by default 300
    HazumiFilter filter;
    uint64_t userData;  ///< by default 0
    // Added since the first release
    HazumiOptionalVec3 up;        ///< from its feet to its head, of any length; by default +y
    HazumiOptionalFloat gravity;  ///< m/s^2 against `up`; by default as much of the world's as points that way
    float heading;                ///< rad by which its body is turned about `up`, during the next step; by default 0
    bool turnsWithGround;         ///< its heading follows the turning of what it stands on; by default false
    bool pushable;  ///< its mass is real: blows, forces, fields, blasts and joints move it. By default false
} HazumiCharacterDef;

typedef struct HazumiCharacterState {
    HazumiPosition position;  ///< m, of its feet
    HazumiVec3 velocity;      ///< m/s, in the world
    bool onGround;
    HazumiVec3 groundNormal;  ///< of unit length, or zero off the ground
    HazumiBodyId ground;      ///< what it stands on; null in the air
    HazumiBodyId body;        ///< the capsule that stands for it, with its origin at the feet
    // Added since the first release
    HazumiVec3 drift;  ///< m/s, its velocity apart from walking: its ground's, or in the air that of its flight
    bool crushed;      ///< something is pressed into it, and it has no room to give way
    HazumiReserved16 reserved;
} HazumiCharacterState;

/// A surface is ground, or a ceiling, if it is within `maxSlope` of level.
typedef uint32_t HazumiTouchKind;
enum { HAZUMI_TOUCH_KIND_GROUND, HAZUMI_TOUCH_KIND_WALL, HAZUMI_TOUCH_KIND_CEILING };

/// A surface that a character ran into in the last step, or touched at its end.
typedef struct HazumiCharacterTouch {
    HazumiTouchKind kind;
    HazumiFeature other;
    HazumiCharacterId character;  ///< whose body `other` is, or null
    HazumiPosition point;         ///< m
    HazumiVec3 normal;            ///< out of `other`
    HazumiMaterial material;      ///< of that face, part or body
    HazumiReserved reserved;
} HazumiCharacterTouch;

HAZUMI_LIST(HazumiCharacterTouchList, HazumiCharacterTouch);

HAZUMI_API HazumiWorldSettings hazumiDefaultWorldSettings(void);
HAZUMI_API HazumiBodyDef hazumiDefaultBodyDef(void);
HAZUMI_API HazumiCharacterDef hazumiDefaultCharacterDef(void);
