// Hazumi's C++ API. Units are metres, kilograms, seconds and radians; axes are right-handed with y up.
#pragma once

#include "hazumi/world.hpp"  // IWYU pragma: export
