// A scene as glTF physics, for Blender and other engines.
#pragma once

#include <string>

#include "import/files.hpp"

namespace hazumi::import {

enum class GltfForm : std::uint8_t { Binary, Text };

/// The bytes of a .glb or a .gltf file. Each thing that glTF has no place for is named in a warning.
Result<std::string> writePhysicsFile(const Scene& scene, GltfForm form, Warnings& warnings);

}  // namespace hazumi::import
