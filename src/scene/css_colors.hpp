// Reads the colours that viewers can draw, and tells them from a slip of the keys.
#pragma once

#include <array>
#include <optional>

#include "scene/json.hpp"

namespace hazumi::format {

/// Red, green and blue, from 0 to 1.
using Srgb = std::array<double, 3>;

/// Takes a CSS colour name, hexadecimal, or rgb() or hsl() of plain numbers, and leaves any alpha out.
std::optional<Srgb> readColor(std::string_view css);

/// Warns unless the text is empty or a colour.
void checkColor(Json json);

}  // namespace hazumi::format
