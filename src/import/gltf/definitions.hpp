// The shapes, materials and joints that the physics extensions define at the root, for nodes to refer to.
#pragma once

#include <vector>

#include "import/gltf/values.hpp"

namespace hazumi::import {

/// The extension's default.
inline constexpr Material plainMaterial{.staticFriction = 0.6f, .dynamicFriction = 0.6f};

/// The objects of a list that the extensions forbid to be empty. An empty one does no harm, and gets a warning.
std::vector<Json> definitionsOf(Json list);

/// None, with a warning, if it has no extent.
Shape readImplicitShape(Json json);

Material readMaterial(Json json);

/// A six-axis joint without bodies or frames.
JointDef readJoint(Json json);

}  // namespace hazumi::import
