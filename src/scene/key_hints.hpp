// What someone most likely meant by a key that is not read where it stands.
#pragma once

#include <string>
#include <string_view>

#include "scene/diagnostics.hpp"

namespace hazumi::format {

/// The end of the warning about an unknown key, or nothing if any advice would be a guess. `known` are the keys
/// that its object takes.
std::string hintForKey(std::string_view key, Words known);

}  // namespace hazumi::format
