// Soft bodies: ropes, cloth and solids, which are points with mass that move each by itself.
#pragma once

#include "hazumi/c/world.h"

typedef struct HazumiSoftBodyId {
    uint32_t index, generation;
} HazumiSoftBodyId;

HAZUMI_LIST(HazumiSoftBodyIdList, HazumiSoftBodyId);

typedef uint32_t HazumiSoftType;
enum {
    HAZUMI_SOFT_ROPE,   ///< a line through its points; with `bending`, a rod
    HAZUMI_SOFT_CLOTH,  ///< a sheet of triangles; with `pressure`, a balloon
    HAZUMI_SOFT_SOLID,  ///< all that a closed surface of triangles holds
};

/// A point that goes where a body takes it, and pulls on the body.
typedef struct HazumiSoftTie {
    uint32_t point;     ///< by default 0
    HazumiBodyId body;  ///< it has no default
} HazumiSoftTie;

HAZUMI_LIST(HazumiSoftTieList, HazumiSoftTie);

typedef struct HazumiSoftBodyDef {
    HazumiSoftType type;         ///< by default a rope
    HazumiPosition position;     ///< m, what `points` are measured from; by default the origin
    HazumiVec3List points;       ///< m, its shape at rest; by default none
    HazumiIndexList triangles;   ///< three points for each; by default none, as for a rope
    HazumiIndexList pinned;      ///< points that stay where they are; by default none
    HazumiSoftTieList ties;      ///< by default none
    HazumiVec3 velocity;         ///< m/s; by default 0
    float mass;                  ///< kg, of all of it; by default 1
    HazumiOptionalFloat radius;  ///< m, of a rope, or half a cloth's thickness; by default from its size
    /// Against stretching: N for a rope (EA), N/m for a cloth, Pa for a solid. By default a rope or a cloth does not
    /// stretch, and a solid is a jelly.
    HazumiOptionalFloat stiffness;
    float poissonRatio;  ///< of a cloth or a solid that has a `stiffness`; by default 0.3
    float bending;       ///< stiffness against bending: N m^2 for a rope (EI), N m for a cloth; by default 0
    float twisting;      ///< stiffness of a rod against twisting, in N m^2 (GJ); by default 0
    /// N/m; makes a cloth a weave, with this stiffness against shearing. By default it is alike in all directions.
    HazumiOptionalFloat shear;
    float pressure;           ///< Pa, of the gas in a closed cloth at its volume at rest; by default 0
    float strength;           ///< it tears past this tension: N for a rope, N/m for a cloth; by default INFINITY
    float yieldStrain;        ///< a solid keeps the dent of a strain past this; by default INFINITY
    float damping;            ///< the share of critical damping in its slowest swing; by default 0.06
    HazumiOptionalVec3 wind;  ///< m/s, of the air around it; by default there is no air
    int32_t resolution;       ///< cells along a solid's longest side; by default 4
    HazumiMaterial material;  ///< only its friction counts
    HazumiFilter filter;
    bool selfCollision;  ///< of a rope or a cloth; by default true
    bool canSleep;       ///< by default true
    uint64_t userData;   ///< by default 0
    HazumiReserved reserved;
} HazumiSoftBodyDef;

typedef struct HazumiSoftBodyState {
    uint32_t points;    ///< how many it has
    uint32_t tears;     ///< how many links or triangles it has lost
    uint32_t substeps;  ///< that its last step took
    float length;       ///< m, of a rope at rest
    float tension;      ///< N, the greatest in a rope
    bool asleep;
    uint64_t userData;
    HazumiReserved reserved;
} HazumiSoftBodyState;

typedef struct HazumiSoftPoint {
    HazumiPosition position;  ///< m
    HazumiVec3 velocity;      ///< m/s
    bool held;                ///< it is pinned or tied
} HazumiSoftPoint;

/// A body that a soft body pushed or pulled in its last step.
typedef struct HazumiSoftTouch {
    HazumiBodyId body;
    HazumiVec3 force;  ///< N on the body
    HazumiReserved reserved;
} HazumiSoftTouch;

HAZUMI_LIST(HazumiSoftTouchList, HazumiSoftTouch);

/// A soft body began or ceased to touch a body, or to be in a sensor.
typedef struct HazumiSoftEvent {
    HazumiSoftBodyId softBody;
    HazumiBodyId body;
    bool sensor;  ///< it came into the body's sensor, or left it
    bool began;
    HazumiReserved reserved;
} HazumiSoftEvent;

HAZUMI_LIST(HazumiSoftEventList, HazumiSoftEvent);

/// Where a ray meets a soft body. In C, its `softBody` is null if it meets none.
typedef struct HazumiSoftHit {
    HazumiSoftBodyId softBody;
    uint32_t point;           ///< the nearest of its points
    HazumiPosition position;  ///< m
    HazumiVec3 normal;        ///< toward the ray's origin
    float distance;           ///< m
    HazumiReserved reserved;
} HazumiSoftHit;

HAZUMI_API HazumiSoftBodyDef hazumiDefaultSoftBodyDef(void);

HAZUMI_API HazumiStatus hazumiAddSoftBody(HazumiWorld* world, const HazumiSoftBodyDef* def, HazumiSoftBodyId* softBody);
HAZUMI_API HazumiStatus hazumiRemoveSoftBody(HazumiWorld* world, HazumiSoftBodyId softBody);
HAZUMI_API bool hazumiContainsSoftBody(const HazumiWorld* world, HazumiSoftBodyId softBody);
HAZUMI_API HazumiStatus hazumiSoftBodies(const HazumiWorld* world, HazumiArena* arena,
                                         HazumiSoftBodyIdList* softBodies);
/// As it was added.
HAZUMI_API HazumiStatus hazumiDescribeSoftBody(const HazumiWorld* world, HazumiSoftBodyId softBody, HazumiArena* arena,
                                               HazumiSoftBodyDef* def);
HAZUMI_API HazumiStatus hazumiSoftBodyState(const HazumiWorld* world, HazumiSoftBodyId softBody,
                                            HazumiSoftBodyState* state);
HAZUMI_API HazumiStatus hazumiSoftPoint(const HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point,
                                        HazumiSoftPoint* result);
/// Writes where to draw each point into `points`, which has room for `count`, in m from `origin`.
HAZUMI_API HazumiStatus hazumiInterpolatedPoints(const HazumiWorld* world, HazumiSoftBodyId softBody,
                                                 HazumiVec3* points, size_t count, HazumiPosition origin);
/// The links of a rope, or the triangles of a cloth, that are torn. Link i joins the points i and i + 1.
HAZUMI_API HazumiStatus hazumiTears(const HazumiWorld* world, HazumiSoftBodyId softBody, HazumiArena* arena,
                                    HazumiIndexList* tears);
HAZUMI_API HazumiStatus hazumiSoftTouches(const HazumiWorld* world, HazumiSoftBodyId softBody, HazumiArena* arena,
                                          HazumiSoftTouchList* touches);
/// Of the last step or advance.
HAZUMI_API HazumiStatus hazumiSoftEvents(const HazumiWorld* world, HazumiArena* arena, HazumiSoftEventList* events);
/// Takes a point to `target` during the next step, and pins it there.
HAZUMI_API HazumiStatus hazumiMovePoint(HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point,
                                        HazumiPosition target);
/// Ties a point to a body, as the two now stand.
HAZUMI_API HazumiStatus hazumiTiePoint(HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point,
                                       HazumiBodyId body);
HAZUMI_API HazumiStatus hazumiReleasePoint(HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point);
/// Adds an impulse (N s) to a point, at once.
HAZUMI_API HazumiStatus hazumiPushPoint(HazumiWorld* world, HazumiSoftBodyId softBody, uint32_t point,
                                        HazumiVec3 impulse);
/// Winds a rope in or out during the next step, to `length` m. Its mass stays the same.
HAZUMI_API HazumiStatus hazumiSetRopeLength(HazumiWorld* world, HazumiSoftBodyId softBody, float length);
HAZUMI_API HazumiStatus hazumiSetWind(HazumiWorld* world, HazumiSoftBodyId softBody, HazumiVec3 wind);
/// The first soft body in the layers of `mask` that a ray meets.
HAZUMI_API HazumiStatus hazumiCastSoftRay(const HazumiWorld* world, const HazumiRay* ray, uint64_t mask,
                                          HazumiSoftHit* hit);
