// Finds bodies that a scene makes inside each other in great numbers, most often by a repeat with no step.
#pragma once

#include <optional>
#include <string>

#include "hazumi/scene.hpp"

namespace hazumi::cli {

/// A warning about the first such crowd.
std::optional<std::string> findCrowd(const World& world, const Scene& scene, const SceneIds& ids);

}  // namespace hazumi::cli
