#include "import/colors.hpp"

#include <cmath>

#include "scene/css_colors.hpp"

namespace hazumi::import {
namespace {

// The two halves of sRGB's transfer function. Colours never reach a world's state, so libm may serve.
double toLight(double share) { return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4); }
double toShare(double light) { return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055; }

}  // namespace

std::string toCss(const Vec3d& light) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string css = "#";
    for (const double amount : {light.x, light.y, light.z}) {
        const auto level = static_cast<std::size_t>(std::lround(255 * toShare(clamp(amount, 0.0, 1.0))));
        css += {digits[level / 16], digits[level % 16]};
    }
    return css;
}

std::optional<Vec3d> fromCss(std::string_view css) {
    const std::optional<format::Srgb> color = format::readColor(css);
    if (!color) return {};
    return Vec3d{toLight((*color)[0]), toLight((*color)[1]), toLight((*color)[2])};
}

}  // namespace hazumi::import
