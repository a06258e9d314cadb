#include "import/colors.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "import/files.hpp"

namespace hazumi::import {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 24> names{{
    {"black", "#000000"},   {"blue", "#0000ff"},   {"brown", "#a52a2a"},   {"coral", "#ff7f50"},
    {"crimson", "#dc143c"}, {"cyan", "#00ffff"},   {"gold", "#ffd700"},    {"gray", "#808080"},
    {"green", "#008000"},   {"grey", "#808080"},   {"lime", "#00ff00"},    {"magenta", "#ff00ff"},
    {"navy", "#000080"},    {"orange", "#ffa500"}, {"pink", "#ffc0cb"},    {"purple", "#800080"},
    {"red", "#ff0000"},     {"silver", "#c0c0c0"}, {"skyblue", "#87ceeb"}, {"steelblue", "#4682b4"},
    {"teal", "#008080"},    {"tomato", "#ff6347"}, {"white", "#ffffff"},   {"yellow", "#ffff00"},
}};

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
    const std::string lower = lowerCase(css);
    std::string_view text = lower;
    for (const auto& [name, hex] : names)
        if (text == name) text = hex;
    const bool hex = text.starts_with('#');
    if (!hex && !text.starts_with("rgb")) return {};

    const std::size_t width = hex ? (text.size() < 7 ? 1 : 2) : 3;  // the most digits of a channel
    Vec3d light;
    for (int channel = 0; channel < 3; ++channel) {
        text.remove_prefix(std::min(text.find_first_not_of(hex ? "#" : "rgba(, "), text.size()));
        const std::string_view digits = text.substr(0, width);
        unsigned level = 0;
        const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), level, hex ? 16 : 10);
        if (fault != std::errc()) return {};
        text.remove_prefix(static_cast<std::size_t>(end - digits.data()));
        component(light, channel) = toLight(min(level / (width == 1 ? 15.0 : 255.0), 1.0));
    }
    return light;
}

}  // namespace hazumi::import
