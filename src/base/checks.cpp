#include "base/checks.hpp"

#include <cmath>
#include <string>

#include "hazumi/limits.hpp"

namespace hazumi {

// As printf's %g, but the same in every locale, and without adding printf to the WebAssembly download.
std::string spell(double number) {
    if (std::isnan(number)) return "NaN";
    if (std::signbit(number)) return std::string("-").append(spell(-number));
    if (std::isinf(number)) return "inf";
    if (number == 0) return "0";

    int exponent = 5;  // of the first of six digits
    for (; number < 99'999.95; --exponent) number *= 10;
    for (; number >= 999'999.5; ++exponent) number /= 10;
    std::string text = std::to_string(static_cast<unsigned>(std::nearbyint(number)));
    const bool isPlain = exponent >= -4 && exponent < 6;
    if (isPlain && exponent < 0) text.insert(0, static_cast<std::size_t>(-exponent), '0');
    text.insert(isPlain && exponent > 0 ? static_cast<std::size_t>(exponent) + 1 : 1, 1, '.');
    while (text.back() == '0') text.pop_back();
    if (text.back() == '.') text.pop_back();
    if (isPlain) return text;
    const auto power = static_cast<unsigned>(std::abs(exponent));
    return text + (exponent < 0 ? "e-" : "e+") + (power < 10 ? "0" : "") + std::to_string(power);
}

Error staleHandle(std::string_view what) {
    return {ErrorCode::StaleHandle, std::string(what) + ": the id is null or stale; it may have been removed"};
}

Checks& Checks::require(bool holds, std::string_view field, std::string_view complaint, ErrorCode code) {
    if (!holds && !fault_) fault_.emplace(code, std::string(field) + ": " + std::string(complaint));
    return *this;
}

Checks& Checks::within(std::string_view field, double value, double low, double high) {
    if (value >= low && value <= high) return *this;
    const bool tooLarge = (value > high && high > 1) || (value < low && low < -1);
    const bool tooSmall = value > 0 && value < low;
    const bool pastLimit = std::isfinite(value) && (tooLarge || tooSmall);
    const std::string range =
        std::isinf(high) ? "of at least " + spell(low) : "from " + spell(low) + " to " + spell(high);
    return require(false, field, "expected a number " + range + ", found " + spell(value),
                   pastLimit ? ErrorCode::LimitExceeded : ErrorCode::InvalidValue);
}

Checks& Checks::within(std::string_view field, Vec3 value, double low, double high) {
    for (const float component : {value.x, value.y, value.z}) within(field, component, low, high);
    return *this;
}

Checks& Checks::position(std::string_view field, Position value) {
    for (const double component : {value.x, value.y, value.z})
        within(field, component, -limits::position, limits::position);
    return *this;
}

Checks& Checks::rotation(std::string_view field, Quat value) {
    const float squared = value.x * value.x + value.y * value.y + value.z * value.z + value.w * value.w;
    return require(squared > 1e-12f && squared < 1e12f, field, "expected a unit quaternion, such as (0, 0, 0, 1)");
}

Checks& Checks::direction(std::string_view field, Vec3 value) {
    const float squared = value.x * value.x + value.y * value.y + value.z * value.z;
    return require(squared > 1e-30f && squared < 1e30f, field, "expected a finite direction that is not zero");
}

Checks& Checks::material(const Material& value) {
    constexpr double most = 1e6;
    return within("material.restitution", value.restitution, 0, 100)
        .within("material.staticFriction", value.staticFriction, 0, most)
        .within("material.dynamicFriction", value.dynamicFriction, 0, most)
        .within("material.rollingResistance", value.rollingResistance, 0, most)
        .require(value.frictionCombine <= Combine::Multiply, "material.frictionCombine", "no such mode")
        .require(value.restitutionCombine <= Combine::Multiply, "material.restitutionCombine", "no such mode");
}

}  // namespace hazumi
