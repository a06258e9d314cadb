// The C API (C11). It has the words of the C++ one, and docs/c-api.md has its few rules.
#pragma once

#include "hazumi/c/scene.h"  // IWYU pragma: export
#include "hazumi/c/soft.h"   // IWYU pragma: export
#include "hazumi/c/world.h"  // IWYU pragma: export
