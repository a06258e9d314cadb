// What happened in a step, and questions to ask between steps. An event may name a body that was removed since.
#pragma once

#include "hazumi/c/types.h"

/// The `triangle` of something that is no mesh.
#define HAZUMI_NO_TRIANGLE UINT32_MAX

/// One piece of a body.
typedef struct HazumiFeature {
    HazumiBodyId body;
    uint32_t part;      ///< of a compound
    uint32_t triangle;  ///< the face of a mesh, or the triangle of a height field
} HazumiFeature;

/// The game's own numbers from the material of a face, a cell, a part or a body.
typedef struct HazumiMaterialTag {
    uint32_t id;
    uint64_t userData;
} HazumiMaterialTag;

typedef struct HazumiBodyPair {
    HazumiBodyId a, b;
} HazumiBodyPair;

/// Two bodies met at `minHitSpeed` or faster.
typedef struct HazumiHit {
    HazumiFeature a, b;
    HazumiPosition point;  ///< m
    HazumiVec3 normal;     ///< from a to b
    float speed;           ///< m/s of closing along the normal
    float impulse;         ///< N s along the normal
    // Added since the first release
    HazumiMaterialTag materialA, materialB;
} HazumiHit;

typedef struct HazumiSensorEvent {
    HazumiBodyId sensor;
    uint32_t part;  ///< of the sensor's compound
    HazumiBodyId visitor;
    HazumiReserved reserved;
} HazumiSensorEvent;

typedef struct HazumiJointBreak {
    HazumiJointId joint;
    HazumiBodyId a;
    HazumiBodyId b;  ///< null for the world
    uint64_t userData;
    HazumiReserved reserved;
} HazumiJointBreak;

/// Where a body touches another, as the last step left it.
typedef struct HazumiContact {
    HazumiFeature self, other;
    HazumiPosition point;      ///< m, the centre of pressure
    HazumiVec3 normal;         ///< from `other` to `self`
    float separation;          ///< m; negative is overlap
    float normalForce;         ///< N
    HazumiVec3 frictionForce;  ///< N on `self`
    bool sliding;
    // Added since the first release
    HazumiMaterialTag selfMaterial, otherMaterial;
} HazumiContact;

/// A game's own test of a body. It may read the world but not change it. Which bodies it is asked about, and in what
/// order, is not defined.
typedef struct HazumiBodyTest {
    bool (*passes)(void* context, HazumiBodyId body);
    void* context;
} HazumiBodyTest;

typedef struct HazumiQueryFilter {
    uint64_t mask;        ///< the layers to look in; by default all
    HazumiBodyId ignore;  ///< one body to pass through; by default null
    bool sensors;         ///< also find what is not solid; by default false
    bool fixed;           ///< find fixed bodies; by default true
    bool moving;          ///< find dynamic and kinematic bodies; by default true
    // Added since the first release
    HazumiBodyIdList ignoreAll;    ///< more bodies to pass through; by default none
    const HazumiBodyTest* accept;  ///< find only the bodies that pass it; by default NULL, for all
    bool mayLeave;  ///< a cast passes out of what it starts in, unless it is a shape that goes deeper. By default false
} HazumiQueryFilter;

typedef struct HazumiRay {
    HazumiPosition origin;  ///< m; by default 0
    HazumiVec3 direction;   ///< of any length; by default {0, -1, 0}
    float maxDistance;      ///< m; by default INFINITY
} HazumiRay;

/// What a cast or a search found. In C, `feature.body.generation` is 0 if that was nothing.
typedef struct HazumiQueryHit {
    HazumiFeature feature;
    HazumiPosition point;  ///< m, on the body's surface
    HazumiVec3 normal;     ///< out of the body
    float distance;        ///< m; 0 if the query starts inside the body
    // Added since the first release
    HazumiMaterialTag material;
    HazumiReserved16 reserved;
} HazumiQueryHit;

/// Pushes each dynamic body in reach away from a centre, at its nearest point.
typedef struct HazumiBlast {
    HazumiPosition center;  ///< m; by default the origin
    float radius;           ///< m; by default 1
    float impulse;          ///< N s at the centre, falling evenly to nothing at `radius`; by default 1
    uint64_t mask;          ///< by default all layers
    HazumiReserved reserved;
} HazumiBlast;

/// Pushes each dynamic body in reach by as much of its area as it shows to a centre.
typedef struct HazumiPressureBlast {
    HazumiPosition center;  ///< m; by default the origin
    float radius;           ///< m; by default 5
    float impulsePerArea;   ///< N s/m^2 at the centre, falling evenly to nothing at `radius`; by default 1000
    float maxSpeed;         ///< m/s; the most that it adds to a body's speed, or by spin to its rim's. By default 30
    uint64_t mask;          ///< the layers that it moves; by default all
    uint64_t shelter;       ///< the layers that shelter what lies behind them; by default all
    HazumiReserved reserved;
} HazumiPressureBlast;

/// A place where two bodies touch, or may within this step. A hook may change `enabled` and all that follows it.
typedef struct HazumiPendingContact {
    HazumiFeature a, b;
    HazumiPosition point;  ///< m
    HazumiVec3 normal;     ///< from a to b
    float separation;      ///< m; negative is overlap
    float speed;           ///< m/s of closing along the normal

    bool enabled;
    float staticFriction;        ///< combined from the two materials
    float dynamicFriction;       ///< likewise
    float restitution;           ///< likewise
    HazumiVec3 surfaceVelocity;  ///< m/s in the world, at which friction tries to move b over a
    HazumiReserved reserved;
} HazumiPendingContact;

HAZUMI_LIST(HazumiFeatureList, HazumiFeature);
HAZUMI_LIST(HazumiBodyPairList, HazumiBodyPair);
HAZUMI_LIST(HazumiHitList, HazumiHit);
HAZUMI_LIST(HazumiSensorEventList, HazumiSensorEvent);
HAZUMI_LIST(HazumiJointBreakList, HazumiJointBreak);
HAZUMI_LIST(HazumiContactList, HazumiContact);
HAZUMI_LIST(HazumiRayList, HazumiRay);
HAZUMI_LIST(HazumiQueryHitList, HazumiQueryHit);

HAZUMI_API HazumiQueryFilter hazumiDefaultQueryFilter(void);
HAZUMI_API HazumiRay hazumiDefaultRay(void);
HAZUMI_API HazumiBlast hazumiDefaultBlast(void);
HAZUMI_API HazumiPressureBlast hazumiDefaultPressureBlast(void);
