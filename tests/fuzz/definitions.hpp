// The C API's definitions, filled from the fuzzer's choices.
#pragma once

#include <hazumi/hazumi.h>

#include "fuzz/choices.hpp"

namespace hazumi::fuzz {

HazumiPose chooseCPose(Choices& in);
/// Its lists lie in the arena.
HazumiShape chooseCShape(Choices& in, HazumiArena* arena, int depth = 0);

// Each of these changes some fields, and leaves the others.
void vary(HazumiWorldSettings& settings, Choices& in);
void vary(HazumiBodyDef& def, Choices& in, HazumiArena* arena);
void vary(HazumiJointDef& def, Choices& in, HazumiArena* arena);
void vary(HazumiCharacterDef& def, Choices& in);

}  // namespace hazumi::fuzz
