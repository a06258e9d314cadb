#include "scene/css_colors.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace hazumi::format {
namespace {

/// The named colours of CSS Color Module Level 4.
constexpr std::string_view colorNames =
    "aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown burlywood "
    "cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan darkgoldenrod "
    "darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon "
    "darkseagreen darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue dimgray "
    "dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite gold goldenrod gray green "
    "greenyellow grey honeydew hotpink indianred indigo ivory khaki lavender lavenderblush lawngreen lemonchiffon "
    "lightblue lightcoral lightcyan lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon "
    "lightseagreen lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen "
    "magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue "
    "mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite navy "
    "oldlace olive olivedrab orange orangered orchid palegoldenrod palegreen paleturquoise palevioletred papayawhip "
    "peachpuff peru pink plum powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown "
    "seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen steelblue tan teal "
    "thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen ";

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> words;
    for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(separators, at);
        words.push_back(text.substr(at, end - at));
        at = text.find_first_not_of(separators, end);
    }
    return words;
}

bool isHexColor(std::string_view text) {
    const std::size_t digits = text.size() - 1;
    return text.starts_with('#') && text.find_first_not_of("0123456789abcdef", 1) == std::string_view::npos &&
           (digits == 3 || digits == 4 || digits == 6 || digits == 8);
}

/// Such as 255, -0.5, 40% or 120deg.
bool isChannel(std::string_view text) {
    if (text.starts_with('-')) text.remove_prefix(1);
    const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
    const std::string_view unit = text.substr(number.size());
    return !number.empty() && !number.ends_with('.') && std::ranges::count(number, '.') <= 1 &&
           (unit.empty() || unit == "%" || unit == "deg");
}

bool isColorFunction(std::string_view text) {
    const std::string_view name = text.substr(0, text.find('('));
    if (!text.ends_with(')') || (name != "rgb" && name != "rgba" && name != "hsl" && name != "hsla")) return false;
    const auto channels = splitAt(text.substr(name.size() + 1, text.size() - name.size() - 2), ", /");
    return (channels.size() == 3 || channels.size() == 4) && std::ranges::all_of(channels, isChannel);
}

}  // namespace

void checkColor(Json json) {
    std::string text(json.string());
    std::ranges::transform(text, text.begin(), lowerCaseLetter);
    if (text.empty() || isHexColor(text) || isColorFunction(text)) return;
    const std::vector<std::string_view> names = splitAt(colorNames, " ");
    if (std::ranges::find(names, text) != names.end()) return;

    NearestWord nearest(text);
    for (const std::string_view name : names) nearest.consider(name);
    const std::string suggestion = nearest.suggestion();
    json.warn(
        "unknown colour " + quoted(json.string()) + " is ignored" +
        (suggestion.empty() ? R"x(; write it as "red", "#ff0000", "rgb(255 0 0)" or "hsl(0 100% 50%)")x" : suggestion));
}

}  // namespace hazumi::format
