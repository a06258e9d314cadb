// What this processor can run.
#pragma once

#include "hazumi/settings.hpp"

namespace hazumi {

InstructionSet widestInstructionSet();

}  // namespace hazumi
