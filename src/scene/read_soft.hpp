// Reads a soft body's points and keys.
#pragma once

#include "scene/read_shapes.hpp"

namespace hazumi::format {

/// All but its ties, which name other things.
void readSoftBody(Json json, Members& members, ShapeReader& shapes, SceneSoftBody& entry);

}  // namespace hazumi::format
