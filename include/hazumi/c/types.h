// Errors, arenas, vectors and handles. Units are metres, kilograms, seconds and radians, with y up.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define HAZUMI_API extern "C"
#else
#define HAZUMI_API
#endif

/// Declares a value that may be absent. While it is, `value` holds its type's defaults.
#define HAZUMI_OPTIONAL(Name, Type) \
    typedef struct Name {           \
        bool present;               \
        Type value;                 \
    } Name

/// Declares a value that may be absent, which is NULL. It is kept as an array's items are.
#define HAZUMI_POINTER(Name, Type) \
    typedef struct Name {          \
        Type const* pointer;       \
    } Name

/// Declares an array. The engine copies one that it is given, and puts one that it gives into an arena.
#define HAZUMI_LIST(Name, Type) \
    typedef struct Name {       \
        Type const* items;      \
        size_t count;           \
    } Name

/// Room for a later release's fields, in which zero will mean today's behaviour. It must be zero.
typedef struct HazumiReserved {
    uint64_t words[4];
} HazumiReserved;

/// What is left of that room, in bytes, in a struct that has gained fields.
typedef struct HazumiReserved28 {
    uint32_t words[7];
} HazumiReserved28;

typedef struct HazumiReserved24 {
    uint64_t words[3];
} HazumiReserved24;

typedef struct HazumiReserved16 {
    uint64_t words[2];
} HazumiReserved16;

typedef struct HazumiReserved8 {
    uint64_t words[1];
} HazumiReserved8;

/// A call that fails changes nothing. Any pointer that receives a result may be NULL.
typedef enum HazumiStatus {
    HAZUMI_OK,
    HAZUMI_INVALID_VALUE,   ///< a number or a combination that makes no sense, such as a negative mass or a NULL
    HAZUMI_STALE_HANDLE,    ///< an id that is null, or whose object was removed
    HAZUMI_LIMIT_EXCEEDED,  ///< see limits.hpp
    HAZUMI_BAD_FILE,        ///< a scene or a saved state that cannot be read
    HAZUMI_NO_ROOM,         ///< a character would grow into something
} HazumiStatus;

/// Why this thread's last failed call failed: the field, what was found and what would work.
HAZUMI_API const char* hazumiErrorMessage(void);

HAZUMI_API const char* hazumiVersion(void);
/// Equal input gives equal bits on every machine that runs the same simulation version.
HAZUMI_API uint32_t hazumiSimulationVersion(void);

/// Holds the lists and text that calls give back, until it is cleared. One thread at a time may use it.
typedef struct HazumiArena HazumiArena;

HAZUMI_API HazumiArena* hazumiCreateArena(void);
HAZUMI_API void hazumiClearArena(HazumiArena* arena);
HAZUMI_API void hazumiDestroyArena(HazumiArena* arena);
/// Zeroed bytes of the caller's own, aligned for any struct here. NULL for more than 1 GiB.
HAZUMI_API void* hazumiAllocate(HazumiArena* arena, size_t size);

typedef struct HazumiVec3 {
    float x, y, z;
} HazumiVec3;

/// Doubles, so that a world may span 1,000 km.
typedef struct HazumiPosition {
    double x, y, z;
} HazumiPosition;

/// Normalised by the engine when it is given. No rotation is {0, 0, 0, 1}.
typedef struct HazumiQuat {
    float x, y, z, w;
} HazumiQuat;

typedef struct HazumiPose {
    HazumiPosition position;  ///< m; by default the origin
    HazumiQuat rotation;      ///< by default none
} HazumiPose;

HAZUMI_API HazumiPose hazumiDefaultPose(void);

/// The rotation Rx Ry Rz (three.js's XYZ order) of three angles in rad, with the same bits on every machine.
HAZUMI_API HazumiQuat hazumiRotationFromEuler(double x, double y, double z);
/// The rotation by `angle` rad about `axis`, with the same bits on every machine.
HAZUMI_API HazumiQuat hazumiRotationAbout(HazumiVec3 axis, double angle);

// An id names an object of one world. A zeroed id is null. An id stays stale once its object is removed.

typedef struct HazumiBodyId {
    uint32_t index, generation;
} HazumiBodyId;

typedef struct HazumiJointId {
    uint32_t index, generation;
} HazumiJointId;

typedef struct HazumiCharacterId {
    uint32_t index, generation;
} HazumiCharacterId;

HAZUMI_OPTIONAL(HazumiOptionalBool, bool);
HAZUMI_OPTIONAL(HazumiOptionalIndex, uint32_t);
HAZUMI_OPTIONAL(HazumiOptionalFloat, float);
HAZUMI_OPTIONAL(HazumiOptionalVec3, HazumiVec3);
HAZUMI_OPTIONAL(HazumiOptionalPosition, HazumiPosition);
HAZUMI_OPTIONAL(HazumiOptionalQuat, HazumiQuat);

HAZUMI_LIST(HazumiByteList, uint8_t);
HAZUMI_LIST(HazumiIndexList, uint32_t);
HAZUMI_LIST(HazumiFloatList, float);
HAZUMI_LIST(HazumiVec3List, HazumiVec3);
HAZUMI_LIST(HazumiBodyIdList, HazumiBodyId);
HAZUMI_LIST(HazumiJointIdList, HazumiJointId);
HAZUMI_LIST(HazumiCharacterIdList, HazumiCharacterId);
