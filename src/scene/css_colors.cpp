#include "scene/css_colors.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace hazumi::format {
namespace {

/// The named colours of CSS Color Module Level 4, each followed by its value.
constexpr std::string_view namedColors =
    "aliceblue #f0f8ff antiquewhite #faebd7 aqua #00ffff aquamarine #7fffd4 azure #f0ffff beige #f5f5dc "
    "bisque #ffe4c4 black #000000 blanchedalmond #ffebcd blue #0000ff blueviolet #8a2be2 brown #a52a2a "
    "burlywood #deb887 cadetblue #5f9ea0 chartreuse #7fff00 chocolate #d2691e coral #ff7f50 cornflowerblue #6495ed "
    "cornsilk #fff8dc crimson #dc143c cyan #00ffff darkblue #00008b darkcyan #008b8b darkgoldenrod #b8860b "
    "darkgray #a9a9a9 darkgreen #006400 darkgrey #a9a9a9 darkkhaki #bdb76b darkmagenta #8b008b darkolivegreen #556b2f "
    "darkorange #ff8c00 darkorchid #9932cc darkred #8b0000 darksalmon #e9967a darkseagreen #8fbc8f "
    "darkslateblue #483d8b darkslategray #2f4f4f darkslategrey #2f4f4f darkturquoise #00ced1 darkviolet #9400d3 "
    "deeppink #ff1493 deepskyblue #00bfff dimgray #696969 dimgrey #696969 dodgerblue #1e90ff firebrick #b22222 "
    "floralwhite #fffaf0 forestgreen #228b22 fuchsia #ff00ff gainsboro #dcdcdc ghostwhite #f8f8ff gold #ffd700 "
    "goldenrod #daa520 gray #808080 green #008000 greenyellow #adff2f grey #808080 honeydew #f0fff0 hotpink #ff69b4 "
    "indianred #cd5c5c indigo #4b0082 ivory #fffff0 khaki #f0e68c lavender #e6e6fa lavenderblush #fff0f5 "
    "lawngreen #7cfc00 lemonchiffon #fffacd lightblue #add8e6 lightcoral #f08080 lightcyan #e0ffff "
    "lightgoldenrodyellow #fafad2 lightgray #d3d3d3 lightgreen #90ee90 lightgrey #d3d3d3 lightpink #ffb6c1 "
    "lightsalmon #ffa07a lightseagreen #20b2aa lightskyblue #87cefa lightslategray #778899 lightslategrey #778899 "
    "lightsteelblue #b0c4de lightyellow #ffffe0 lime #00ff00 limegreen #32cd32 linen #faf0e6 magenta #ff00ff "
    "maroon #800000 mediumaquamarine #66cdaa mediumblue #0000cd mediumorchid #ba55d3 mediumpurple #9370db "
    "mediumseagreen #3cb371 mediumslateblue #7b68ee mediumspringgreen #00fa9a mediumturquoise #48d1cc "
    "mediumvioletred #c71585 midnightblue #191970 mintcream #f5fffa mistyrose #ffe4e1 moccasin #ffe4b5 "
    "navajowhite #ffdead navy #000080 oldlace #fdf5e6 olive #808000 olivedrab #6b8e23 orange #ffa500 "
    "orangered #ff4500 orchid #da70d6 palegoldenrod #eee8aa palegreen #98fb98 paleturquoise #afeeee "
    "palevioletred #db7093 papayawhip #ffefd5 peachpuff #ffdab9 peru #cd853f pink #ffc0cb plum #dda0dd "
    "powderblue #b0e0e6 purple #800080 rebeccapurple #663399 red #ff0000 rosybrown #bc8f8f royalblue #4169e1 "
    "saddlebrown #8b4513 salmon #fa8072 sandybrown #f4a460 seagreen #2e8b57 seashell #fff5ee sienna #a0522d "
    "silver #c0c0c0 skyblue #87ceeb slateblue #6a5acd slategray #708090 slategrey #708090 snow #fffafa "
    "springgreen #00ff7f steelblue #4682b4 tan #d2b48c teal #008080 thistle #d8bfd8 tomato #ff6347 turquoise #40e0d0 "
    "violet #ee82ee wheat #f5deb3 white #ffffff whitesmoke #f5f5f5 yellow #ffff00 yellowgreen #9acd32 ";

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(separators, end);
    }
    return words;
}

/// #rgb or #rrggbb, with or without an alpha.
std::optional<Srgb> readHexColor(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdef";
    const std::size_t count = text.size() - 1;
    if (!text.starts_with('#') || text.find_first_not_of(digits, 1) != std::string_view::npos ||
        (count != 3 && count != 4 && count != 6 && count != 8))
        return {};
    const std::size_t width = count < 6 ? 1 : 2;
    const auto share = [&](std::size_t channel) {
        const std::string_view own = text.substr(1 + channel * width, width);
        return static_cast<double>(16 * digits.find(own.front()) + digits.find(own.back())) / 255;
    };
    return Srgb{share(0), share(1), share(2)};
}

/// Such as 255, -0.5, 40% or 120deg, as a share of `whole`.
std::optional<double> readChannel(std::string_view text, double whole) {
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    const std::string_view unit = text.substr(number.size());
    if (number.empty() || number.ends_with('.') || std::ranges::count(number, '.') > 1) return {};
    if (!unit.empty() && unit != "%" && unit != "deg") return {};

    const std::size_t point = std::min(number.find('.'), number.size());
    double value = 0, place = 1;
    for (const char digit : number.substr(0, point)) value = std::min(10 * value + (digit - '0'), 1e15);
    for (const char digit : number.substr(std::min(point + 1, number.size()))) value += (digit - '0') * (place /= 10);
    return (negative ? -value : value) / (unit == "%" ? 100 : whole);
}

/// The hue is in turns. Round the wheel, each channel is high for a third, low for a third, and on a ramp between.
Srgb fromHsl(double hue, double saturation, double lightness) {
    const double swing = saturation * std::min(lightness, 1 - lightness);
    const auto share = [&](double ownHue) {
        const double turn = hue - ownHue, distance = 0.5 - std::abs(turn - std::floor(turn) - 0.5);
        return lightness + swing * std::clamp(3 - 12 * distance, -1.0, 1.0);
    };
    return {share(0), share(1.0 / 3), share(2.0 / 3)};
}

std::optional<Srgb> readColorFunction(std::string_view text) {
    const std::string_view name = text.substr(0, text.find('('));
    const bool isRgb = name == "rgb" || name == "rgba";
    if (!text.ends_with(')') || (!isRgb && name != "hsl" && name != "hsla")) return {};
    const auto words = splitAt(text.substr(name.size() + 1, text.size() - name.size() - 2), ", /");
    if (words.size() != 3 && (words.size() != 4 || !readChannel(words[3], 1))) return {};
    Srgb shares{};
    for (std::size_t i = 0; i < 3; ++i) {
        const bool isHue = !isRgb && i == 0;
        const std::optional<double> share = readChannel(words[i], isRgb ? 255 : (isHue ? 360 : 100));
        if (!share) return {};
        shares[i] = isHue ? *share : std::clamp(*share, 0.0, 1.0);
    }
    return isRgb ? shares : fromHsl(shares[0], shares[1], shares[2]);
}

std::string lowerCased(std::string_view css) {
    std::string text(css);
    std::ranges::transform(text, text.begin(), lowerCaseLetter);
    return text;
}

}  // namespace

std::optional<Srgb> readColor(std::string_view css) {
    const std::string text = lowerCased(css);
    if (text.starts_with('#')) return readHexColor(text);
    if (text.ends_with(')')) return readColorFunction(text);
    const std::vector<std::string_view> words = splitAt(namedColors, " ");
    const auto name = std::ranges::find(words, text);
    return name == words.end() ? std::nullopt : readHexColor(name[1]);
}

void checkColor(Json json) {
    if (json.string().empty() || readColor(json.string())) return;

    const std::string text = lowerCased(json.string());
    NearestWord nearest(text);
    for (const std::string_view word : splitAt(namedColors, " "))
        if (!word.starts_with('#')) nearest.consider(word);
    const std::string suggestion = nearest.suggestion();
    json.warn(
        "unknown colour " + quoted(json.string()) + " is ignored" +
        (suggestion.empty() ? R"x(; write it as "red", "#ff0000", "rgb(255 0 0)" or "hsl(0 100% 50%)")x" : suggestion));
}

}  // namespace hazumi::format
