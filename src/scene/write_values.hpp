// Writes fields as JSON values: the inverse of read_values.hpp. A field at its default is left out.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "scene/json_writer.hpp"
#include "scene/keys.hpp"

namespace hazumi::format {

inline void write(JsonWriter& out, bool value, const Rule& /*rule*/) { out.boolean(value); }
inline void write(JsonWriter& out, double value, const Rule& /*rule*/) { out.number(value); }
inline void write(JsonWriter& out, float value, const Rule& /*rule*/) { out.number(shortened(value)); }
inline void write(JsonWriter& out, std::uint32_t value, const Rule& /*rule*/) { out.whole(value); }
inline void write(JsonWriter& out, const std::string& value, const Rule& /*rule*/) { out.string(value); }

inline void write(JsonWriter& out, int value, const Rule& rule) {
    if (const auto index = static_cast<std::size_t>(value); index < rule.words.size()) {
        out.string(rule.words[index]);
    } else {
        out.number(value);
    }
}

inline void write(JsonWriter& out, std::uint64_t value, const Rule& rule) {
    if (!rule.layers) {
        out.whole(value);
    } else if (value == ~std::uint64_t{0}) {
        out.string("all");
    } else {
        out.beginList();
        for (; value != 0; value &= value - 1) out.number(std::countr_zero(value));
        out.endList();
    }
}

template <class Real>
void write(JsonWriter& out, const Vector3<Real>& value, const Rule& rule) {
    out.beginList();
    for (const Real component : {value.x, value.y, value.z}) write(out, component, rule);
    out.endList();
}

inline void write(JsonWriter& out, const Quat& value, const Rule& rule) {
    out.beginList();
    for (const float component : {value.x, value.y, value.z, value.w}) write(out, component, rule);
    out.endList();
}

inline void write(JsonWriter& out, const Axes& value, const Rule& /*rule*/) {
    out.beginList();
    if (value.x) out.string("x");
    if (value.y) out.string("y");
    if (value.z) out.string("z");
    out.endList();
}

template <class T>
    requires std::is_enum_v<T>
void write(JsonWriter& out, T value, const Rule& rule) {
    write(out, static_cast<int>(value), rule);
}

template <class T>
void write(JsonWriter& out, const std::optional<T>& value, const Rule& rule) {
    if (value) write(out, *value, rule);
}

template <class T>
void write(JsonWriter& out, const std::vector<T>& values, const Rule& rule) {
    out.beginList();
    for (const T& value : values) write(out, value, rule);
    out.endList();
}

/// Vectors and rotations are compared bit by bit, since -0 equals 0 but changes a world's hash.
template <class T>
bool isDefault(const T& value, const T& standard) {
    if constexpr (std::is_same_v<T, Vec3> || std::is_same_v<T, Position> || std::is_same_v<T, Quat>) {
        using Bytes = std::array<std::byte, sizeof(T)>;
        return std::bit_cast<Bytes>(value) == std::bit_cast<Bytes>(standard);
    } else if constexpr (requires { value.empty(); }) {
        return value.empty();
    } else {
        return value == standard;
    }
}

template <class T>
void writeKey(JsonWriter& out, const char* key, const T& value, const T& standard = {}, const Rule& rule = {}) {
    if (!isDefault(value, standard)) write(out.key(key), value, rule);
}

template <class Table, class T>
void writeTable(JsonWriter& out, const T& value) {
    const T standard{};
    Keys<Table>::each([&](const char* key, auto field, const Rule& rule) {
        writeKey(out, key, value.*field, standard.*field, rule);
    });
}

template <HasKeys T>
void writeKeys(JsonWriter& out, const T& value) {
    writeTable<T>(out, value);
}

inline void writeKeys(JsonWriter& out, const Material& material) {
    // Both frictions or neither, since one alone would stand for both.
    if (material.staticFriction != Material().staticFriction || material.dynamicFriction != material.staticFriction) {
        write(out.key("staticFricCoef"), material.staticFriction, rules::any);
        write(out.key("dynamicFricCoef"), material.dynamicFriction, rules::any);
    }
    writeTable<Material>(out, material);
}

template <HasKeys T>
void write(JsonWriter& out, const T& value, const Rule& /*rule*/) {
    out.beginObject();
    writeKeys(out, value);
    out.endObject();
}

}  // namespace hazumi::format
