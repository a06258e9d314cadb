#include "scene/numbers.hpp"

#include <rapidjson/writer.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>

namespace hazumi::format {

double parseNumber(std::string_view text) {
    // strtod rounds correctly, but takes its decimal point from the locale. So it gets none: 1.25e3 becomes 125e1.
    const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
    const std::size_t point = std::min(text.find('.'), mark);
    std::string plain(text.substr(0, point));
    std::int64_t exponent = 0;
    if (mark < text.size()) {
        constexpr long long farPastAnyDouble = 1'000'000'000;
        const long long given = std::strtoll(std::string(text.substr(mark + 1)).c_str(), nullptr, 10);
        exponent = std::clamp(given, -farPastAnyDouble, farPastAnyDouble);
    }
    if (point < mark) {
        plain += text.substr(point + 1, mark - point - 1);
        exponent -= static_cast<std::int64_t>(mark - point - 1);
    }
    if (exponent != 0) plain += 'e' + std::to_string(exponent);
    return std::strtod(plain.c_str(), nullptr);
}

void appendNumber(std::string& text, double number) {
    if (!std::isfinite(number)) {
        text += std::isnan(number) ? "NaN" : (number > 0 ? "infinity" : "-infinity");
        return;
    }
    std::array<char, 32> buffer{};
    std::string_view digits(buffer.data(), rapidjson::internal::dtoa(number, buffer.data()));
    if (digits.ends_with(".0")) digits.remove_suffix(2);
    text += digits;
}

std::string numberText(double number) {
    std::string text;
    appendNumber(text, number);
    return text;
}

double shortened(float number) {
    if (number == 0) return number;  // with its sign
    double power = 1;
    for (int decimals = 0; decimals <= 22; ++decimals, power *= 10) {  // 1e22 is the last exact power of ten
        const double rounded = std::floor(number * power + 0.5) / power;
        if (static_cast<float>(rounded) == number) return rounded;
    }
    return number;
}

}  // namespace hazumi::format
