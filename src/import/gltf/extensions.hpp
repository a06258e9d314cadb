// Which versions and extensions of glTF are read, and what is said about the others.
#pragma once

#include <vector>

#include "import/gltf/values.hpp"

namespace hazumi::import {

/// Refuses a file that needs another version than 2.0.
void checkVersion(Json root);

/// Refuses a file that requires an extension that may change geometry, and is not read. Warns if it only uses one.
void checkExtensions(Json root);

/// Those that the file lists as used, and those that its root and its nodes carry without being listed.
std::vector<Json> extensionNames(Json root);

}  // namespace hazumi::import
