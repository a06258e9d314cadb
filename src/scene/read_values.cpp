#include "scene/read_values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdio>

#include "math/vector.hpp"
#include "scene/css_colors.hpp"
#include "scene/key_hints.hpp"
#include "scene/numbers.hpp"

namespace hazumi::format {
namespace {

std::string boundText(double bound) {
    // Most limits are floats, whose exact digits would only confuse: 1e15f is 999999986991104.
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), "%.7g", bound);
    return text.data();
}

std::string rangeText(const Rule& rule) {
    const bool bounded = rule.high < rules::any.high;
    if (rule.nonzero) return " other than 0";
    if (rule.positive && rule.low == 0) return bounded ? " above 0 and up to " + boundText(rule.high) : " above 0";
    if (bounded) return " from " + boundText(rule.low) + " to " + boundText(rule.high);
    return rule.low > rules::any.low ? " of at least " + boundText(rule.low) : "";
}

/// Bounds are compared as floats, as most fields are: a limit of 1e-9f lets 1e-9 pass.
bool obeys(double number, const Rule& rule) {
    if (!(std::fabs(number) <= rules::any.high)) return false;
    const auto rounded = static_cast<float>(number);
    const bool inside = (number >= rule.low || rounded == rule.low) && (number <= rule.high || rounded == rule.high);
    return inside && (rounded > 0 || !rule.positive) && (rounded != 0 || !rule.nonzero);
}

double readWhole(Json json, const Rule& rule) {
    const double number = json.isNumber() ? parseNumber(json.source()) : 0.5;
    if (number == std::floor(number) && number >= rule.low && number <= rule.high) return number;
    json.expected("a whole number" + rangeText(rule), rule.hint);
    return 0;
}

template <std::size_t Count>
std::array<double, Count> readNumbers(Json json, const Rule& rule) {
    std::array<double, Count> numbers{};
    if (!json.isArray()) {
        json.expected("a list of " + std::to_string(Count) + " numbers", rule.hint);
    } else if (json.size() != Count) {
        json.fail("expected " + std::to_string(Count) + " numbers, found " + std::to_string(json.size()), rule.hint);
    }
    std::size_t next = 0;
    for (const Json element : json) read(element, numbers[next++], rule);
    return numbers;
}

std::uint64_t readLayers(Json json) {
    if (json.string() == "all") return ~std::uint64_t{0};
    if (!json.isArray()) json.expected("a list of layers from 0 to 63, or \"all\"");
    std::uint64_t bits = 0;
    for (const Json layer : json) bits |= std::uint64_t{1} << static_cast<int>(readWhole(layer, {0, 63}));
    return bits;
}

}  // namespace

void read(Json json, bool& value, const Rule& /*rule*/) {
    if (!json.isBool()) json.expected("true or false");
    value = json.source() == "true";
}

void read(Json json, double& value, const Rule& rule) {
    if (rule.infinite && (json.string() == "infinity" || (rule.low < 0 && json.string() == "-infinity"))) {
        value = json.string() == "infinity" ? infinity : -infinity;
    } else if (!json.isNumber()) {
        json.expected("a number", json.isString() ? "a number has no quotes and no unit" : rule.hint);
    } else if (const double number = parseNumber(json.source()); obeys(number, rule)) {
        value = number;
    } else if (std::fabs(number) > rules::any.high) {
        json.fail("the number is too large", rule.hint, ErrorCode::LimitExceeded);
    } else {
        json.expected("a number" + rangeText(rule), rule.hint);
    }
}

void read(Json json, float& value, const Rule& rule) {
    double number = value;
    read(json, number, rule);
    value = static_cast<float>(number);
}

void read(Json json, int& value, const Rule& rule) {
    value = rule.words.empty() ? static_cast<int>(readWhole(json, rule)) : static_cast<int>(choose(json, rule.words));
}

void read(Json json, std::uint32_t& value, const Rule& rule) {
    value = static_cast<std::uint32_t>(readWhole(json, rule));
}

void read(Json json, std::uint64_t& value, const Rule& rule) {
    if (rule.layers) {
        value = readLayers(json);
        return;
    }
    const std::string_view digits = json.source();  // read as they stand, since a double has only 53 bits
    const std::from_chars_result result = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (result.ec != std::errc() || result.ptr != digits.data() + digits.size())
        value = static_cast<std::uint64_t>(readWhole(json, {0, 0x1p53}));
}

void read(Json json, std::string& value, const Rule& rule) {
    if (!json.isString()) json.expected("text in quotes", rule.hint);
    if (json.string().find('\0') != std::string_view::npos) json.fail("text cannot hold the character \\u0000");
    const auto size = static_cast<double>(json.string().size());
    if (!json.exceeds(size, static_cast<double>(rule.most), "bytes of text")) value = json.string();
    if (rule.color) checkColor(json);
}

void read(Json json, Position& value, const Rule& rule) {
    const auto [x, y, z] = readNumbers<3>(json, rule);
    value = {x, y, z};
}

void read(Json json, Vec3& value, const Rule& rule) {
    Position precise;
    read(json, precise, rule);
    value = toFloat(precise);
}

void read(Json json, Axes& value, const Rule& /*rule*/) {
    value = {};
    if (!json.isArray()) json.expected("a list of axes", R"(such as ["x", "y"])");
    for (const Json axis : json) component(value, static_cast<int>(choose(axis, rules::axisNames))) = true;
}

std::size_t choose(Json json, Words words) {
    for (std::size_t i = 0; i < words.size(); ++i)
        if (json.string() == words[i]) return i;
    json.expected(listOf(words));
    return 0;
}

std::size_t listSize(Json json, const Rule& rule) {
    if (!json.isArray()) json.expected("a list", rule.hint);
    const std::size_t size = json.size();
    return json.exceeds(static_cast<double>(size), static_cast<double>(rule.most), "entries") ? 0 : size;
}

Quat readEuler(Json json) {
    const auto angles =
        readNumbers<3>(json, {-1e6, 1e6, "a rotation is three angles in radians, such as [0, 1.57, 0]"});
    const auto likeDegrees = [](double angle) { return std::fabs(angle) >= 10 && angle == std::floor(angle); };
    if (std::ranges::any_of(angles, likeDegrees)) json.warn("these look like degrees, but angles are in radians");
    return rotationFromEuler(angles[0], angles[1], angles[2]);
}

Members::Members(Json object, const char* hint) {
    if (!object) return;
    if (!object.isObject()) object.expected("an object in braces", hint);
    const std::size_t size = object.size();
    constexpr double mostKeys = 1000;
    if (object.failed() || object.exceeds(static_cast<double>(size), mostKeys, "keys")) return;
    object_ = object;
    members_.reserve(size);
    for (const Json key : object) members_.push_back({key.string(), key, false});
}

Members::~Members() {
    for (const Member& member : members_) {
        if (member.taken) continue;
        const std::string hint = hintForKey(member.name, {known_.data(), knownCount_});
        member.key.warn("unknown key " + quoted(member.name) + " is ignored" + hint);
    }
}

Json Members::take(const char* key) {
    if (knownCount_ < known_.size()) known_[knownCount_++] = key;
    const std::string_view name = key;
    Json found;
    for (Member& member : members_) {
        if (member.name != name) continue;
        if (found) member.key.fail("the key is given twice", "keep one of the two");
        member.taken = true;
        found = member.key.value();
    }
    return found;
}

Json Members::require(const char* key, const char* hint) {
    const Json json = take(key);
    if (!json && object_) object_.fail("the key " + quoted(key) + " is missing", hint);
    return json;
}

void Members::exclude(const char* first, const char* second, const char* hint) const {
    if (const Json json = object_.find(second); json && object_.find(first))
        json.fail(quoted(first) + " and " + quoted(second) + " are both given", hint);
}

bool Members::get(const char* key, Quat& field, const Rule& rule) {
    const Json euler = take(rule.euler);
    const Json quaternion = take(key);
    if (euler) field = readEuler(euler);
    if (quaternion) {
        exclude(rule.euler, key);
        const auto [x, y, z, w] = readNumbers<4>(quaternion, {-1e3, 1e3, "a quaternion is [x, y, z, w]"});
        field = {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z), static_cast<float>(w)};
        if (x * x + y * y + z * z + w * w < 1e-6) quaternion.fail("expected a unit quaternion, such as [0, 0, 0, 1]");
    }
    return euler || quaternion;
}

bool readKeys(Members& members, Material& material) {
    const bool atRest = members.get("staticFricCoef", material.staticFriction, rules::friction);
    const bool sliding = members.get("dynamicFricCoef", material.dynamicFriction, rules::friction);
    if (atRest && !sliding) material.dynamicFriction = material.staticFriction;
    if (sliding && !atRest) material.staticFriction = material.dynamicFriction;
    return readTable<Material>(members, material) || atRest || sliding;
}

}  // namespace hazumi::format
