// A file's animations are not played. This finds what they would have done to its physics.
#pragma once

#include <vector>

#include "import/gltf/node_physics.hpp"

namespace hazumi::import {

/// The nodes whose position or rotation is animated. It warns of each animation that would change any physics.
std::vector<Index> findAnimatedNodes(const GltfFile& file, const FilePhysics& physics);

}  // namespace hazumi::import
