// Reads one object or one joint, apart from what ties it to others.
#pragma once

#include "scene/read_shapes.hpp"

namespace hazumi::format {

/// Every key of an object but `name` and `repeat`.
void readObject(Json json, Members& members, ShapeReader& shapes, SceneObject& object);

/// Every key of a joint but `a` and `b`.
void readJoint(Json json, Members& members, SceneJoint& joint);

}  // namespace hazumi::format
