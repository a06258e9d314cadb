// What the npm package needs beyond the C API. None of it is public.
#pragma once

#include "hazumi/hazumi.h"

/// JavaScript provides this. It cannot make a function pointer, so it asks for options that point here.
HAZUMI_API const char* hostLoadModel(const char* file, HazumiMesh* mesh);
HAZUMI_API const HazumiParseOptions* hazumiHostParseOptions(void);

/// Likewise for the hooks around a step.
HAZUMI_API void hostStepHook(bool after);
HAZUMI_API const HazumiStepHooks* hazumiHostStepHooks(void);

/// And for those on contacts. This gives the world the ones that are wanted.
HAZUMI_API bool hostFilterPair(const HazumiBodyPair* pair);
HAZUMI_API void hostChangeContact(HazumiPendingContact* contact);
HAZUMI_API HazumiStatus hazumiSetHostContactHooks(HazumiWorld* world, uint64_t layers, bool filters, bool changes);

// The `run` command, which prints with the native one's code. An instance holds one run.

/// Adds the scene to the world, as the subject of the run.
HAZUMI_API HazumiStatus hazumiStartRun(HazumiWorld* world, const HazumiScene* scene);
/// Takes a step, and notes its time.
HAZUMI_API HazumiStatus hazumiStepRun(HazumiWorld* world);
/// The CSV rows of the present step, after the header if they are the first.
HAZUMI_API HazumiStatus hazumiRunRows(const HazumiWorld* world, bool first, HazumiArena* arena, HazumiByteList* rows);
HAZUMI_API HazumiStatus hazumiRunSummary(const HazumiWorld* world, bool json, HazumiArena* arena, const char** text);
