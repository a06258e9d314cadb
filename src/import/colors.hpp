// Scenes give colours as CSS, in sRGB. glTF gives amounts of light from 0 to 1.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "math/vector.hpp"

namespace hazumi::import {

std::string toCss(const Vec3d& light);

/// Knows every colour that a scene may have.
std::optional<Vec3d> fromCss(std::string_view css);

}  // namespace hazumi::import
