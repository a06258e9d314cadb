// The C API for meshes, glTF physics and glTF animations: see docs/importing.md. Link hazumi::import.
#pragma once

#include "hazumi/c/scene.h"  // IWYU pragma: export

/// The importer's only way to a file. It never gets a URL.
typedef struct HazumiReadFile {
    /// Fills `bytes` and returns NULL, or returns why it cannot. Either is copied before it is called again.
    const char* (*read)(const char* path, HazumiByteList* bytes, void* context);
    void* context;
} HazumiReadFile;

/// By default zero.
typedef struct HazumiImportOptions {
    bool looks;  ///< also reads the meshes that glTF physics only draws, as each object's `look`
    HazumiReserved reserved;
} HazumiImportOptions;

/// All the faces of an .obj, .stl, .gltf or .glb file, in its own units and axes, with equal vertices joined.
HAZUMI_API HazumiStatus hazumiImportMesh(const char* file, HazumiReadFile read, HazumiArena* arena, HazumiMesh* mesh);
/// Reads glTF physics, or a scene file with its models. A mesh alone gives a scene in which it falls on a floor.
/// `options` may be NULL.
HAZUMI_API HazumiStatus hazumiImportScene(const char* file, HazumiReadFile read, const HazumiImportOptions* options,
                                          HazumiArena* arena, HazumiScene* scene);
/// Gives the scene with `pieces` filled in every dynamic mesh, so that no world has to compute them.
HAZUMI_API HazumiStatus hazumiBakeDecompositions(const HazumiScene* scene, HazumiArena* arena, HazumiScene* baked);

/// Collects a run, and gives it as a binary glTF file with one animation.
typedef struct HazumiAnimationRecorder HazumiAnimationRecorder;

HAZUMI_API HazumiStatus hazumiCreateAnimationRecorder(const HazumiScene* scene, const HazumiSceneIds* ids,
                                                      HazumiAnimationRecorder** recorder);
HAZUMI_API void hazumiDestroyAnimationRecorder(HazumiAnimationRecorder* recorder);
/// Adds a keyframe at the world's time. The animation starts at the first.
HAZUMI_API HazumiStatus hazumiRecord(HazumiAnimationRecorder* recorder, const HazumiWorld* world);
/// The bytes of the .glb file.
HAZUMI_API HazumiStatus hazumiGlb(const HazumiAnimationRecorder* recorder, HazumiArena* arena, HazumiByteList* bytes);
