// Reads JSON values into fields, each by its type and its rule. A value that breaks the rule fails the document.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "scene/json.hpp"
#include "scene/keys.hpp"

namespace hazumi::format {

void read(Json json, bool& value, const Rule& rule);
void read(Json json, double& value, const Rule& rule);
void read(Json json, float& value, const Rule& rule);
void read(Json json, int& value, const Rule& rule);
void read(Json json, std::uint32_t& value, const Rule& rule);
void read(Json json, std::uint64_t& value, const Rule& rule);
void read(Json json, std::string& value, const Rule& rule);
void read(Json json, Position& value, const Rule& rule);
void read(Json json, Vec3& value, const Rule& rule);
void read(Json json, Axes& value, const Rule& rule);

/// The index of the word that the value is, or 0 after an error.
std::size_t choose(Json json, Words words);
/// Its length, or 0 after an error.
std::size_t listSize(Json json, const Rule& rule = {});
Quat readEuler(Json json);

/// The members of one JSON object. When it ends, it warns of each key that nobody asked for.
class Members {
public:
    explicit Members(Json object, const char* hint = "");
    ~Members();
    Members(const Members&) = delete;
    Members& operator=(const Members&) = delete;

    Json take(const char* key);
    /// Fails if the key is absent.
    Json require(const char* key, const char* hint);
    /// Fails if both keys are there.
    void exclude(const char* first, const char* second, const char* hint = "keep one of the two") const;

    /// Leaves the field as it is if the key is absent.
    template <class T>
    bool get(const char* key, T& field, const Rule& rule = {}) {
        const Json json = take(key);
        if (json) read(json, field, rule);
        return static_cast<bool>(json);
    }
    bool get(const char* key, Quat& field, const Rule& rule);
    bool get(const char* key, std::optional<Quat>& field, const Rule& rule) {
        Quat given;
        const bool found = get(key, given, rule);
        if (found) field = given;
        return found;
    }

private:
    struct Member {
        std::string_view name;
        Json key;
        bool taken;
    };
    Json object_;
    std::vector<Member> members_;
    std::array<const char*, 48> known_{};
    std::size_t knownCount_ = 0;
};

/// Tells whether any of the table's keys was there.
template <class Table, class T>
bool readTable(Members& members, T& value) {
    bool found = false;
    Keys<Table>::each([&](const char* key, auto field, const Rule& rule) {
        if (members.get(key, value.*field, rule)) found = true;
    });
    return found;
}

template <HasKeys T>
bool readKeys(Members& members, T& value) {
    return readTable<T>(members, value);
}
bool readKeys(Members& members, Material& material);

template <HasKeys T>
void read(Json json, T& value, const Rule& rule) {
    Members members(json, rule.hint);
    readKeys(members, value);
}

template <class T>
    requires std::is_enum_v<T>
void read(Json json, T& value, const Rule& rule) {
    value = static_cast<T>(choose(json, rule.words));
}

template <class T>
void read(Json json, std::optional<T>& value, const Rule& rule) {
    read(json, value.emplace(), rule);
}

template <class T>
void read(Json json, std::vector<T>& values, const Rule& rule) {
    values.clear();
    values.reserve(listSize(json, rule));
    for (const Json element : json) read(element, values.emplace_back(), rule);
}

}  // namespace hazumi::format
