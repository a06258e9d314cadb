// The world: it owns bodies, joints and characters, and moves them on in fixed steps.
#pragma once

#include "hazumi/c/debug.h"
#include "hazumi/c/joint.h"
#include "hazumi/c/ragdoll.h"
#include "hazumi/c/vehicle.h"

/// Every instruction set gives the same bits.
typedef uint32_t HazumiInstructionSet;
enum {
    HAZUMI_INSTRUCTION_SET_BEST,     ///< the widest that this processor has
    HAZUMI_INSTRUCTION_SET_SCALAR,   ///< the reference
    HAZUMI_INSTRUCTION_SET_SIMD128,  ///< SSE2, NEON or WebAssembly SIMD
    HAZUMI_INSTRUCTION_SET_AVX2,
    HAZUMI_INSTRUCTION_SET_AVX512,
};

/// A game's own job system. A step submits up to `threads - 1` jobs, which help it until it ends. It does not need
/// them to start: one that starts late returns at once. Each must have run before the world is destroyed.
typedef struct HazumiJobSystem {
    void (*submit)(void* context, void (*job)(void* data), void* data);
    void* context;
} HazumiJobSystem;

/// A game's own allocator. Worker threads use it too. It must not fail, and must outlive the world's snapshots.
typedef struct HazumiAllocator {
    void* (*allocate)(void* context, size_t size, size_t alignment);
    void (*deallocate)(void* context, void* block, size_t size, size_t alignment);
    void* context;
} HazumiAllocator;

/// What a world runs on. None of it changes a result.
typedef struct HazumiHost {
    int32_t threads;                      ///< the caller's included; 0 for one on each core. By default 1
    HazumiInstructionSet instructionSet;  ///< or the next narrower one that the processor has; by default the best
    HazumiJobSystem jobs;                 ///< by default the world starts threads of its own
    HazumiAllocator memory;               ///< holds the world's arrays; by default the system's
    HazumiReserved reserved;
} HazumiHost;

HAZUMI_API HazumiHost hazumiDefaultHost(void);

/// One thread at a time may change a world. While none does, any number may call functions that take it as const.
typedef struct HazumiWorld HazumiWorld;

/// `host` may be NULL.
HAZUMI_API HazumiStatus hazumiCreateWorld(const HazumiHost* host, HazumiWorld** world);
HAZUMI_API void hazumiDestroyWorld(HazumiWorld* world);
HAZUMI_API HazumiStatus hazumiSettings(const HazumiWorld* world, HazumiWorldSettings* settings);
HAZUMI_API HazumiStatus hazumiSetSettings(HazumiWorld* world, const HazumiWorldSettings* settings);
/// The threads and the instruction set in use.
HAZUMI_API HazumiStatus hazumiHost(const HazumiWorld* world, HazumiHost* host);

// Time

/// A game's own code, to be called around each step of an advance. It may do to the world whatever can be done between
/// two calls of `hazumiStep`. Either function may be NULL.
typedef struct HazumiStepHooks {
    void (*before)(void* context);  ///< the place for forces, `hazumiMoveTo` and `hazumiWalk`
    void (*after)(void* context);   ///< it sees the events of that one step
    void* context;
    HazumiReserved reserved;
} HazumiStepHooks;

HAZUMI_API HazumiStatus hazumiStep(HazumiWorld* world);
/// Takes as many steps as fit into `seconds` and what earlier calls left over, and keeps the events of them all.
HAZUMI_API HazumiStatus hazumiAdvance(HazumiWorld* world, double seconds, int32_t* steps);
HAZUMI_API HazumiStatus hazumiAdvanceWithHooks(HazumiWorld* world, double seconds, const HazumiStepHooks* hooks,
                                               int32_t* steps);
HAZUMI_API uint64_t hazumiStepCount(const HazumiWorld* world);
HAZUMI_API double hazumiTime(const HazumiWorld* world);  ///< s

// Bodies

HAZUMI_API HazumiStatus hazumiAddBody(HazumiWorld* world, const HazumiBodyDef* def, HazumiBodyId* body);
/// Removes its joints too.
HAZUMI_API HazumiStatus hazumiRemoveBody(HazumiWorld* world, HazumiBodyId body);
HAZUMI_API bool hazumiContainsBody(const HazumiWorld* world, HazumiBodyId body);
HAZUMI_API HazumiStatus hazumiBodies(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* bodies);

/// The body as it is now, to be edited for `hazumiChangeBody`. Its shape is given as HAZUMI_SHAPE_OF_BODY.
HAZUMI_API HazumiStatus hazumiDescribeBody(const HazumiWorld* world, HazumiBodyId body, HazumiArena* arena,
                                           HazumiBodyDef* def);
/// The body's shape, spelled out.
HAZUMI_API HazumiStatus hazumiDescribeShape(const HazumiWorld* world, HazumiBodyId body, HazumiArena* arena,
                                            HazumiShape* shape);
HAZUMI_API HazumiStatus hazumiChangeBody(HazumiWorld* world, HazumiBodyId body, const HazumiBodyDef* def);
/// Changes one field and leaves the others as they are now. `offset` is the field's in a HazumiBodyDef, from
/// `offsetof`, and `size` its size. A mass replaces a density, and the reverse.
HAZUMI_API HazumiStatus hazumiSetBodyField(HazumiWorld* world, HazumiBodyId body, size_t offset, const void* value,
                                           size_t size);

HAZUMI_API HazumiStatus hazumiBodyState(const HazumiWorld* world, HazumiBodyId body, HazumiBodyState* state);
HAZUMI_API HazumiStatus hazumiMassProperties(const HazumiWorld* world, HazumiBodyId body, HazumiMassProperties* mass);
/// The pose to draw: after `hazumiAdvance` it lies between the last two steps, and after `hazumiStep` it is the latest.
HAZUMI_API HazumiStatus hazumiInterpolatedPose(const HazumiWorld* world, HazumiBodyId body, HazumiPose* pose);
/// Fills `count` poses, or those before the first stale id.
HAZUMI_API HazumiStatus hazumiInterpolatedPoses(const HazumiWorld* world, const HazumiBodyId* bodies, size_t count,
                                                HazumiPose* poses);

/// Teleports the body.
HAZUMI_API HazumiStatus hazumiSetPose(HazumiWorld* world, HazumiBodyId body, const HazumiPose* pose);
/// Takes a kinematic body to the pose during the next step, pushing what is in its way. Then it stops.
HAZUMI_API HazumiStatus hazumiMoveTo(HazumiWorld* world, HazumiBodyId body, const HazumiPose* target);
HAZUMI_API HazumiStatus hazumiSetVelocity(HazumiWorld* world, HazumiBodyId body, HazumiVec3 velocity);
HAZUMI_API HazumiStatus hazumiSetAngularVelocity(HazumiWorld* world, HazumiBodyId body, HazumiVec3 angularVelocity);
/// Resizes the body in place. Its neighbours are shoved aside, and gain no speed from it.
HAZUMI_API HazumiStatus hazumiSetScale(HazumiWorld* world, HazumiBodyId body, HazumiVec3 scale);
HAZUMI_API HazumiStatus hazumiSetEnabled(HazumiWorld* world, HazumiBodyId body, bool enabled);
HAZUMI_API HazumiStatus hazumiWake(HazumiWorld* world, HazumiBodyId body);
/// Keeps two bodies from colliding with or sensing each other, or lets them again.
HAZUMI_API HazumiStatus hazumiIgnorePair(HazumiWorld* world, HazumiBodyId a, HazumiBodyId b, bool ignore);
HAZUMI_API HazumiStatus hazumiIgnoredPairs(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs);

/// They run within a step, on its caller's thread, in the same order on every machine. They may read the world, but
/// must not change it. Either function may be NULL.
typedef struct HazumiContactHooks {
    uint64_t layers;  ///< they are asked only about pairs with a body in one of these; by default all
    bool (*filterPair)(void* context, HazumiBodyId a, HazumiBodyId b);  ///< false lets the two pass through each other
    void (*changeContact)(void* context, HazumiPendingContact* contact);
    void* context;
    HazumiReserved reserved;
} HazumiContactHooks;

HAZUMI_API HazumiContactHooks hazumiDefaultContactHooks(void);
/// Replaces any earlier hooks, and NULL removes them. Snapshots neither hold nor drop them.
HAZUMI_API HazumiStatus hazumiSetContactHooks(HazumiWorld* world, const HazumiContactHooks* hooks);

/// Parts are numbered as in hits, and a shape that is no compound is part 0. The new part is the last.
HAZUMI_API HazumiStatus hazumiAddPart(HazumiWorld* world, HazumiBodyId body, const HazumiPart* part, uint32_t* number);
/// Later parts move down by one.
HAZUMI_API HazumiStatus hazumiRemovePart(HazumiWorld* world, HazumiBodyId body, uint32_t part);
/// The pose is in the compound that holds the part.
HAZUMI_API HazumiStatus hazumiMovePart(HazumiWorld* world, HazumiBodyId body, uint32_t part, const HazumiPose* pose);
/// For a body whose shape is a height field or a terrain. What lies away from the change sleeps on.
HAZUMI_API HazumiStatus hazumiEditTerrain(HazumiWorld* world, HazumiBodyId body, const HazumiTerrainEdit* edit);
/// That of the face or cell, or else of the part, or else of the body.
HAZUMI_API HazumiStatus hazumiMaterialOf(const HazumiWorld* world, const HazumiFeature* feature,
                                         HazumiMaterial* material);

// Forces (N) and torques (N m) act during the next step; impulses (N s) and angular impulses (N m s) at once.
// Vectors and points are in the world. A NULL `point` is the centre of mass.

HAZUMI_API HazumiStatus hazumiApplyForce(HazumiWorld* world, HazumiBodyId body, HazumiVec3 force,
                                         const HazumiPosition* point);
HAZUMI_API HazumiStatus hazumiApplyTorque(HazumiWorld* world, HazumiBodyId body, HazumiVec3 torque);
HAZUMI_API HazumiStatus hazumiApplyImpulse(HazumiWorld* world, HazumiBodyId body, HazumiVec3 impulse,
                                           const HazumiPosition* point);
HAZUMI_API HazumiStatus hazumiApplyAngularImpulse(HazumiWorld* world, HazumiBodyId body, HazumiVec3 impulse);
HAZUMI_API HazumiStatus hazumiApplyBlast(HazumiWorld* world, const HazumiBlast* blast);
HAZUMI_API HazumiStatus hazumiApplyPressureBlast(HazumiWorld* world, const HazumiPressureBlast* blast);

// Things that break

/// Breaks the body at once, as a blow at the point would, but pushes nothing. A structure loses the parts within
/// `radius` m, or else the nearest. With no pieces, as when debris is at its limit, it stays whole.
HAZUMI_API HazumiStatus hazumiBreakBody(HazumiWorld* world, HazumiBodyId body, HazumiPosition point, float radius,
                                        HazumiArena* arena, HazumiBodyIdList* pieces);
/// Likewise, along the plane through a point. Neither call needs the body to be breakable.
HAZUMI_API HazumiStatus hazumiCutBody(HazumiWorld* world, HazumiBodyId body, HazumiPosition point, HazumiVec3 normal,
                                      HazumiArena* arena, HazumiBodyIdList* pieces);
/// Events, like those below.
HAZUMI_API HazumiStatus hazumiFractures(const HazumiWorld* world, HazumiArena* arena, HazumiFractureList* fractures);
/// By origin, and then by number.
HAZUMI_API HazumiStatus hazumiDebris(const HazumiWorld* world, HazumiArena* arena, HazumiDebrisList* debris);
HAZUMI_API HazumiStatus hazumiDebrisFaces(const HazumiWorld* world, HazumiBodyId body, HazumiArena* arena,
                                          HazumiDebrisFaceList* faces);

// Joints

HAZUMI_API HazumiStatus hazumiAddJoint(HazumiWorld* world, const HazumiJointDef* def, HazumiJointId* joint);
/// Wakes its bodies.
HAZUMI_API HazumiStatus hazumiRemoveJoint(HazumiWorld* world, HazumiJointId joint);
HAZUMI_API bool hazumiContainsJoint(const HazumiWorld* world, HazumiJointId joint);
HAZUMI_API HazumiStatus hazumiJoints(const HazumiWorld* world, HazumiArena* arena, HazumiJointIdList* joints);
HAZUMI_API HazumiStatus hazumiDescribeJoint(const HazumiWorld* world, HazumiJointId joint, HazumiArena* arena,
                                            HazumiJointDef* def);
/// Cheap enough to set a motor in every step.
HAZUMI_API HazumiStatus hazumiChangeJoint(HazumiWorld* world, HazumiJointId joint, const HazumiJointDef* def);
HAZUMI_API HazumiStatus hazumiJointState(const HazumiWorld* world, HazumiJointId joint, HazumiJointState* state);

// Characters

HAZUMI_API HazumiStatus hazumiAddCharacter(HazumiWorld* world, const HazumiCharacterDef* def,
                                           HazumiCharacterId* character);
HAZUMI_API HazumiStatus hazumiRemoveCharacter(HazumiWorld* world, HazumiCharacterId character);
HAZUMI_API bool hazumiContainsCharacter(const HazumiWorld* world, HazumiCharacterId character);
HAZUMI_API HazumiStatus hazumiCharacters(const HazumiWorld* world, HazumiArena* arena,
                                         HazumiCharacterIdList* characters);
HAZUMI_API HazumiStatus hazumiDescribeCharacter(const HazumiWorld* world, HazumiCharacterId character,
                                                HazumiArena* arena, HazumiCharacterDef* def);
/// A new `position` teleports it.
HAZUMI_API HazumiStatus hazumiChangeCharacter(HazumiWorld* world, HazumiCharacterId character,
                                              const HazumiCharacterDef* def);
/// As `hazumiSetBodyField`, for a field of a HazumiCharacterDef.
HAZUMI_API HazumiStatus hazumiSetCharacterField(HazumiWorld* world, HazumiCharacterId character, size_t offset,
                                                const void* value, size_t size);
HAZUMI_API HazumiStatus hazumiCharacterState(const HazumiWorld* world, HazumiCharacterId character,
                                             HazumiCharacterState* state);
/// The level velocity (m/s, over its ground) that it tries for in each step from now on.
HAZUMI_API HazumiStatus hazumiWalk(HazumiWorld* world, HazumiCharacterId character, HazumiVec3 velocity);
/// Leaves the ground at `speed` m/s in the next step, if it stands on any.
HAZUMI_API HazumiStatus hazumiJump(HazumiWorld* world, HazumiCharacterId character, float speed);
/// Puts it in flight at this velocity (m/s, in the world), from the ground or the air. Walking adds to that.
HAZUMI_API HazumiStatus hazumiLaunch(HazumiWorld* world, HazumiCharacterId character, HazumiVec3 velocity);
/// Crouches or stands up, with its feet in place. It fails with HAZUMI_NO_ROOM if its head would hit something.
HAZUMI_API HazumiStatus hazumiSetHeight(HazumiWorld* world, HazumiCharacterId character, float height);
HAZUMI_API HazumiStatus hazumiTouches(const HazumiWorld* world, HazumiCharacterId character, HazumiArena* arena,
                                      HazumiCharacterTouchList* touches);

// Ragdolls. A list of poses has one for each bone, in the world.

/// It starts limp. The list in `ragdoll` lasts as long as the arena's contents, and may be copied.
HAZUMI_API HazumiStatus hazumiAddRagdoll(HazumiWorld* world, const HazumiRagdollDef* def, HazumiArena* arena,
                                         HazumiRagdoll* ragdoll);
/// Removes those of its bodies that are left.
HAZUMI_API HazumiStatus hazumiRemoveRagdoll(HazumiWorld* world, const HazumiRagdoll* ragdoll);
/// Has its joints take it to the poses by the end of the next step, and hold it there. `strengths` has one number for
/// all bones, or one for each: 1 is an athlete's, and 0 is limp. The root's holds the whole in its place in the world.
HAZUMI_API HazumiStatus hazumiDriveRagdoll(HazumiWorld* world, const HazumiRagdoll* ragdoll, HazumiPoseList poses,
                                           HazumiFloatList strengths);
/// Lets it go limp, moving as it is.
HAZUMI_API HazumiStatus hazumiRelaxRagdoll(HazumiWorld* world, const HazumiRagdoll* ragdoll);
/// Teleports it, and leaves it limp. It moves as if it had been at `earlier` a step ago, or rests if that is empty.
HAZUMI_API HazumiStatus hazumiSetRagdollPoses(HazumiWorld* world, const HazumiRagdoll* ragdoll, HazumiPoseList poses,
                                              HazumiPoseList earlier);
/// The poses to draw, as from `hazumiInterpolatedPose`.
HAZUMI_API HazumiStatus hazumiRagdollPoses(const HazumiWorld* world, const HazumiRagdoll* ragdoll, HazumiArena* arena,
                                           HazumiPoseList* poses);

// Vehicles. Each goes by the id of its chassis, and is removed with it.

/// Makes a body a vehicle, or changes the one that it is.
HAZUMI_API HazumiStatus hazumiSetVehicle(HazumiWorld* world, HazumiBodyId chassis, const HazumiVehicleDef* def);
/// Leaves the body.
HAZUMI_API HazumiStatus hazumiRemoveVehicle(HazumiWorld* world, HazumiBodyId chassis);
HAZUMI_API HazumiStatus hazumiVehicles(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* chassis);
HAZUMI_API HazumiStatus hazumiDescribeVehicle(const HazumiWorld* world, HazumiBodyId chassis, HazumiArena* arena,
                                              HazumiVehicleDef* def);
/// The input holds for each step from now on.
HAZUMI_API HazumiStatus hazumiDrive(HazumiWorld* world, HazumiBodyId chassis, const HazumiVehicleInput* input);
HAZUMI_API HazumiStatus hazumiVehicleState(const HazumiWorld* world, HazumiBodyId chassis, HazumiArena* arena,
                                           HazumiVehicleState* state);

// Fluids

/// The share of its volume that the last step found in the densest fluid that it is in.
HAZUMI_API HazumiStatus hazumiImmersion(const HazumiWorld* world, HazumiBodyId body, float* share);
/// An event, like those below.
HAZUMI_API HazumiStatus hazumiSplashes(const HazumiWorld* world, HazumiArena* arena, HazumiSplashList* splashes);

// Events of the last step or advance. What a change between steps causes comes with the next step's.

HAZUMI_API HazumiStatus hazumiContactBegins(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs);
HAZUMI_API HazumiStatus hazumiContactEnds(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs);
HAZUMI_API HazumiStatus hazumiHits(const HazumiWorld* world, HazumiArena* arena, HazumiHitList* hits);
HAZUMI_API HazumiStatus hazumiSensorEnters(const HazumiWorld* world, HazumiArena* arena, HazumiSensorEventList* events);
HAZUMI_API HazumiStatus hazumiSensorLeaves(const HazumiWorld* world, HazumiArena* arena, HazumiSensorEventList* events);
HAZUMI_API HazumiStatus hazumiFellAsleep(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* bodies);
HAZUMI_API HazumiStatus hazumiWokeUp(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* bodies);
HAZUMI_API HazumiStatus hazumiMoved(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* bodies);
HAZUMI_API HazumiStatus hazumiJointBreaks(const HazumiWorld* world, HazumiArena* arena, HazumiJointBreakList* breaks);
/// In these two, `a` is a character's body, and `b` is what it touches.
HAZUMI_API HazumiStatus hazumiTouchBegins(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs);
HAZUMI_API HazumiStatus hazumiTouchEnds(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs);

// Queries. A NULL `filter` is the default one.

HAZUMI_API HazumiStatus hazumiContacts(const HazumiWorld* world, HazumiBodyId body, HazumiArena* arena,
                                       HazumiContactList* contacts);
HAZUMI_API HazumiStatus hazumiCastRay(const HazumiWorld* world, const HazumiRay* ray, const HazumiQueryFilter* filter,
                                      HazumiQueryHit* hit);
/// Gives one hit for each ray.
HAZUMI_API HazumiStatus hazumiCastRays(const HazumiWorld* world, HazumiRayList rays, const HazumiQueryFilter* filter,
                                       HazumiArena* arena, HazumiQueryHitList* hits);
/// The first thing that a shape meets as its origin follows the ray.
HAZUMI_API HazumiStatus hazumiCastShape(const HazumiWorld* world, const HazumiShape* shape, HazumiQuat rotation,
                                        const HazumiRay* ray, const HazumiQueryFilter* filter, HazumiQueryHit* hit);
/// Every part that the shape overlaps, by body index.
HAZUMI_API HazumiStatus hazumiOverlaps(const HazumiWorld* world, const HazumiShape* shape, const HazumiPose* pose,
                                       const HazumiQueryFilter* filter, HazumiArena* arena, HazumiFeatureList* found);
HAZUMI_API HazumiStatus hazumiClosestPoint(const HazumiWorld* world, HazumiPosition point, float maxDistance,
                                           const HazumiQueryFilter* filter, HazumiQueryHit* hit);
/// Whether a ray meets anything, or a shape whose origin follows it. `shape` is NULL for the ray alone.
HAZUMI_API HazumiStatus hazumiAnyHit(const HazumiWorld* world, const HazumiShape* shape, HazumiQuat rotation,
                                     const HazumiRay* ray, const HazumiQueryFilter* filter, bool* found);
/// Where it first meets each part in its way, the nearest first. A ray reports each face of a mesh that it crosses.
HAZUMI_API HazumiStatus hazumiAllHits(const HazumiWorld* world, const HazumiShape* shape, HazumiQuat rotation,
                                      const HazumiRay* ray, const HazumiQueryFilter* filter, HazumiArena* arena,
                                      HazumiQueryHitList* hits);
/// The bodies whose bounding boxes overlap the box between two corners, by index.
HAZUMI_API HazumiStatus hazumiBodiesInBox(const HazumiWorld* world, HazumiPosition min, HazumiPosition max,
                                          const HazumiQueryFilter* filter, HazumiArena* arena,
                                          HazumiBodyIdList* bodies);
/// Builds a shape once, for all queries that are given an equal one. Snapshots neither hold nor drop it.
HAZUMI_API HazumiStatus hazumiPrepareShape(HazumiWorld* world, const HazumiShape* shape);
HAZUMI_API HazumiStatus hazumiForgetShape(HazumiWorld* world, const HazumiShape* shape);

// Snapshots. A restored world goes on bit for bit, with the same handles and events.

/// A world's state in memory. It shares geometry with the world, and saving into it again reuses its memory.
typedef struct HazumiSnapshot HazumiSnapshot;

typedef struct HazumiLoadReport {
    bool exact;  ///< false if another simulation version saved the state: it is whole, but the outcome may differ
    HazumiReserved reserved;
} HazumiLoadReport;

HAZUMI_API HazumiSnapshot* hazumiCreateSnapshot(void);
HAZUMI_API void hazumiDestroySnapshot(HazumiSnapshot* snapshot);
HAZUMI_API HazumiStatus hazumiSave(const HazumiWorld* world, HazumiSnapshot* snapshot);
HAZUMI_API HazumiStatus hazumiRestore(HazumiWorld* world, const HazumiSnapshot* snapshot);
/// The state as bytes that any machine can load. `sceneId` is the caller's name for what it simulates.
HAZUMI_API HazumiStatus hazumiSaveState(const HazumiWorld* world, uint64_t sceneId, HazumiArena* arena,
                                        HazumiByteList* bytes);
/// Refuses bytes that are damaged, or were saved with another `sceneId`.
HAZUMI_API HazumiStatus hazumiLoadState(HazumiWorld* world, HazumiByteList bytes, uint64_t sceneId,
                                        HazumiLoadReport* report);

// Looking inside

/// Covers every body's position, rotation and velocities, bit for bit.
HAZUMI_API uint64_t hazumiHash(const HazumiWorld* world);
HAZUMI_API HazumiStatus hazumiStatistics(const HazumiWorld* world, HazumiStatistics* statistics);
HAZUMI_API HazumiStatus hazumiTotals(const HazumiWorld* world, HazumiTotals* totals);
HAZUMI_API HazumiStatus hazumiDebugGeometry(const HazumiWorld* world, HazumiArena* arena,
                                            HazumiDebugGeometry* geometry);
