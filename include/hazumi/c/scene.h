// Scenes: a world's contents as plain data, and the JSON format of docs/scene-format.md. Link hazumi::scene to call
// these functions. Text is UTF-8 that ends in a zero; NULL counts as empty, which is its default.
#pragma once

#include "hazumi/c/soft.h"
#include "hazumi/c/world.h"

/// An error or a warning about a scene. Lines and columns count characters from 1; 0 is unknown.
typedef struct HazumiDiagnostic {
    uint32_t line;
    uint32_t column;
    uint32_t length;      ///< characters at fault, on that line
    const char* message;  ///< the object, the key, what was found and what would work
    const char* text;     ///< for a terminal: the file, the position, the message and the line itself
    HazumiReserved reserved;
} HazumiDiagnostic;

/// Where a file lists something, for messages. By default zero.
typedef struct HazumiOrigin {
    uint32_t line;
    uint32_t column;
    uint32_t index;  ///< a place in the top-level array
    bool inObject;   ///< a joint that is part of `objects[index]`
} HazumiOrigin;

/// What an object's surface looks like. It has no bearing on how it moves.
typedef uint32_t HazumiFinish;
enum { HAZUMI_FINISH_MATTE, HAZUMI_FINISH_METAL, HAZUMI_FINISH_GLASS, HAZUMI_FINISH_WOOD };

typedef struct HazumiSceneObject {
    const char* name;    ///< unique among the scene's objects and characters
    HazumiBodyDef body;  ///< its pose and scale hold for drawing too
    bool simulated;      ///< false: it is only drawn, and gets no body. By default true
    const char* color;   ///< CSS; empty: chosen by the viewer
    float opacity;       ///< 0 is not drawn at all; by default 1
    HazumiShape look;    ///< what to draw; by default none, which stands for `body.shape`
    const char* model;   ///< the file that `look` came from, if any
    HazumiOrigin origin;
    // Added since the first release
    HazumiFinish finish;               ///< by default matte
    bool playable;                     ///< a viewer drives its vehicle; by default false
    HazumiOptionalVehicleDef vehicle;  ///< of which it is the chassis; by default none
    HazumiReserved16 reserved;
} HazumiSceneObject;

HAZUMI_LIST(HazumiTextList, const char*);

/// While one of its keys is held in a viewer, its motors stand in for the joint's own.
typedef struct HazumiControl {
    const char* label;             ///< such as "Accelerate"
    HazumiTextList keys;           ///< values of the browser's KeyboardEvent.code, such as "KeyW"
    HazumiOptionalMotor motor;     ///< by default none
    HazumiOptionalMotor steering;  ///< by default none
    HazumiReserved reserved;
} HazumiControl;

HAZUMI_LIST(HazumiControlList, HazumiControl);

typedef struct HazumiSceneJoint {
    const char* name;
    uint32_t a;             ///< an index into the scene's objects; stands in for `joint.a`
    HazumiOptionalIndex b;  ///< by default the world
    HazumiJointDef joint;
    HazumiControlList controls;  ///< by default none
    HazumiOrigin origin;
    HazumiReserved reserved;
} HazumiSceneJoint;

typedef struct HazumiSceneCharacter {
    const char* name;
    HazumiCharacterDef character;
    const char* color;
    HazumiVec3 walk;  ///< m/s, the velocity that it tries for from the start; by default 0
    bool playable;    ///< a viewer steers it with the keys; by default false
    float speed;      ///< m/s when it is steered; by default 4
    float jumpSpeed;  ///< m/s; by default 5
    HazumiOrigin origin;
    HazumiReserved reserved;
} HazumiSceneCharacter;

/// A point of a soft body that goes where an object or a character takes it.
typedef struct HazumiSceneTie {
    uint32_t point;
    uint32_t to;       ///< an index into the scene's objects
    bool toCharacter;  ///< `to` is an index into its characters
} HazumiSceneTie;

HAZUMI_LIST(HazumiSceneTieList, HazumiSceneTie);

typedef struct HazumiSceneSoftBody {
    const char* name;
    HazumiSoftBodyDef softBody;
    HazumiSceneTieList ties;  ///< stand in for `softBody.ties`
    const char* color;
    HazumiOrigin origin;
    HazumiReserved reserved;
} HazumiSceneSoftBody;

HAZUMI_LIST(HazumiSceneSoftBodyList, HazumiSceneSoftBody);

/// Two objects that pass through each other, as indices into the scene's objects.
typedef struct HazumiObjectPair {
    uint32_t a, b;
} HazumiObjectPair;

typedef struct HazumiCamera {
    HazumiPosition position;  ///< m; by default {8, 6, 12}
    HazumiPosition target;    ///< m; by default the origin
    float fieldOfView;        ///< rad, vertical; by default pi / 4
    const char* follow;       ///< the name of an object or a character that it moves along with
    HazumiReserved reserved;
} HazumiCamera;

HAZUMI_OPTIONAL(HazumiOptionalCamera, HazumiCamera);
HAZUMI_LIST(HazumiSceneObjectList, HazumiSceneObject);
HAZUMI_LIST(HazumiSceneJointList, HazumiSceneJoint);
HAZUMI_LIST(HazumiObjectPairList, HazumiObjectPair);
HAZUMI_LIST(HazumiSceneCharacterList, HazumiSceneCharacter);
HAZUMI_LIST(HazumiDiagnosticList, HazumiDiagnostic);

typedef struct HazumiScene {
    const char* file;  ///< its name in messages
    const char* title;
    const char* description;
    const char* category;         ///< a heading to list it under in a gallery
    HazumiOptionalCamera camera;  ///< by default chosen by the viewer
    HazumiWorldSettings world;
    HazumiSceneObjectList objects;  ///< with every repeat and group spelled out
    HazumiSceneJointList joints;
    HazumiObjectPairList ignoredPairs;
    HazumiSceneCharacterList characters;
    HazumiDiagnosticList warnings;
    // Added since the first release
    HazumiSceneSoftBodyList softBodies;
    HazumiReserved16 reserved;
} HazumiScene;

/// What a scene became in a world, index for index. An object that is only drawn has a null id.
typedef struct HazumiSceneIds {
    HazumiBodyIdList bodies;
    HazumiJointIdList joints;
    HazumiCharacterIdList characters;
    // Added since the first release
    HazumiSoftBodyIdList softBodies;
    HazumiReserved16 reserved;
} HazumiSceneIds;

/// By default zero.
typedef struct HazumiParseOptions {
    /// Fills `mesh`, which holds the defaults, from a file that the scene names as a model. It is called once for each
    /// name, and returns NULL, or why it cannot. What it points to is copied before it is called again.
    const char* (*loadModel)(const char* file, HazumiMesh* mesh, void* context);
    void* context;
    HazumiReserved reserved;
} HazumiParseOptions;

HAZUMI_API HazumiScene hazumiDefaultScene(void);
HAZUMI_API HazumiSceneObject hazumiDefaultSceneObject(void);
HAZUMI_API HazumiSceneJoint hazumiDefaultSceneJoint(void);
HAZUMI_API HazumiSceneCharacter hazumiDefaultSceneCharacter(void);
HAZUMI_API HazumiSceneSoftBody hazumiDefaultSceneSoftBody(void);
HAZUMI_API HazumiControl hazumiDefaultControl(void);

/// Reads a scene's JSON. `file` is its name in messages, and `options` may be NULL. `fault` is always filled.
HAZUMI_API HazumiStatus hazumiParseScene(HazumiByteList json, const char* file, const HazumiParseOptions* options,
                                         HazumiArena* arena, HazumiScene* scene, HazumiDiagnostic* fault);
/// The scene as JSON, which reads back to the same bits.
HAZUMI_API HazumiStatus hazumiWriteScene(const HazumiScene* scene, HazumiArena* arena, const char** json);
/// Gives the world the scene's settings, and adds all that is in it.
HAZUMI_API HazumiStatus hazumiAddScene(HazumiWorld* world, const HazumiScene* scene, HazumiArena* arena,
                                       HazumiSceneIds* ids, HazumiDiagnostic* fault);
/// The world as it is now. Things that `ids` lists keep the names and looks that they have in `source`.
/// Both may be NULL.
HAZUMI_API HazumiStatus hazumiCaptureScene(const HazumiWorld* world, const HazumiScene* source,
                                           const HazumiSceneIds* ids, HazumiArena* arena, HazumiScene* scene);
/// A value for `hazumiSaveState`. It covers all that is simulated, and no name, colour or layout of the text.
HAZUMI_API HazumiStatus hazumiSceneId(const HazumiScene* scene, uint64_t* id);
