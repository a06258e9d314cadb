// Tells a colour that viewers can draw from a slip of the keys.
#pragma once

#include "scene/json.hpp"

namespace hazumi::format {

/// Warns unless the text is empty, a CSS colour name, hexadecimal, or rgb() or hsl() of plain numbers.
void checkColor(Json json);

}  // namespace hazumi::format
