// The shapes, materials and joints that the physics extensions define at the root, for nodes to refer to.
#pragma once

#include <vector>

#include "import/gltf/values.hpp"

namespace hazumi::import {

/// The extension's default.
inline constexpr Material plainMaterial{.staticFriction = 0.6f, .dynamicFriction = 0.6f};

/// The objects of a list that the extensions forbid to be empty. An empty one does no harm, and gets a warning.
std::vector<Json> definitionsOf(Json list);

/// m, after any scale. Blender makes a box of no thickness round a plane.
inline constexpr float flatThickness = 0.001f;

/// The draft of glTF 2.1 moves the shapes from their extension to the core, and gives them other defaults.
enum class ShapeDialect : std::uint8_t { Extension, Core };

struct ImplicitShape {
    Shape shape{};          // none, with a warning, if it has no extent
    Axes flat{};            // along which it was given `flatThickness`
    bool oneSided = false;  // a plane with a size, which only its +y face stops things with
    Json unknownType{};     // which is an error only if a node uses the shape
};

ImplicitShape readImplicitShape(Json json, ShapeDialect dialect);

Material readMaterial(Json json);

/// A six-axis joint without bodies or frames.
JointDef readJoint(Json json);

}  // namespace hazumi::import
