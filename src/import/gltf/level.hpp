// Puts the nodes of a file with glTF physics together as bodies and joints.
#pragma once

#include "import/gltf/file.hpp"

namespace hazumi::import {

/// An error fails the file's root.
Scene readLevel(GltfFile& file, const ImportOptions& options);

}  // namespace hazumi::import
