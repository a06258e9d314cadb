// Collects arrays of numbers, and packs them with the JSON that names them as a binary glTF file.
#pragma once

#include <array>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/array.hpp"
#include "hazumi/result.hpp"
#include "hazumi/world.hpp"
#include "scene/json_writer.hpp"

namespace hazumi::import {

class GlbWriter {
public:
    /// What an array is for, with glTF's number for the `target` of its buffer view.
    enum class Use : Index { Animation = 0, Vertices = 34962, Indices = 34963 };

    /// Each gives the index of a new accessor. The width is 1, 3 or 4.
    Index add(std::span<const float> numbers, Index width, Use use);
    Index add(std::span<const Index> indices);

    /// Adds the accessors, views and buffer to the root object, which is still open, and gives the file.
    Result<std::string> finish(format::JsonWriter& json) const;
    /// The same as a .gltf file, which holds its buffer as a data URI.
    std::string finishAsText(format::JsonWriter& json) const;

private:
    struct Accessor {
        std::size_t start, count;  // the first byte, and the number of elements
        Index width;
        Use use;
        std::vector<float> low{}, high{};
    };

    void writeAccessors(format::JsonWriter& json) const;
    void writeViews(format::JsonWriter& json) const;

    std::vector<Accessor> accessors_;
    std::string binary_;
};

/// One of a file's lists, in which equal items are written once.
template <class T>
class UniqueList {
public:
    Index indexOf(const T& item) {
        const auto [entry, isNew] = indices_.try_emplace(item, static_cast<Index>(items_.size()));
        if (isNew) items_.push_back(item);
        return entry->second;
    }
    [[nodiscard]] const std::vector<T>& items() const { return items_; }

private:
    std::vector<T> items_;
    std::map<T, Index> indices_;
};

/// Writes `"key": [...]`, with `write` called for each item. glTF forbids empty lists, so one is left out.
template <class Items, class Write>
void writeList(format::JsonWriter& json, const char* key, const Items& items, const Write& write) {
    if (std::size(items) == 0) return;
    json.key(key).beginList();
    for (const auto& item : items) write(item);
    json.endList();
}

/// The same, with an object around each item.
template <class Items, class Write>
void writeObjects(format::JsonWriter& json, const char* key, const Items& items, const Write& write) {
    writeList(json, key, items, [&](const auto& item) {
        json.beginObject();
        write(item);
        json.endObject();
    });
}

/// Writes `"key": {...}`.
template <class Write>
void writeObject(format::JsonWriter& json, const char* key, const Write& write) {
    json.key(key).beginObject();
    write();
    json.endObject();
}

/// Writes `"key": [{...}]`.
template <class Write>
void writeOnlyObject(format::JsonWriter& json, const char* key, const Write& write) {
    writeObjects(json, key, std::array{0}, [&](int /*item*/) { write(); });
}

inline void writeNumbers(format::JsonWriter& json, const char* key, const std::vector<float>& numbers) {
    writeList(json, key, numbers, [&](float number) { json.number(number); });
}

/// Opens the root object, and writes its one scene.
inline void beginFile(format::JsonWriter& json, const std::string& title, const std::vector<Index>& roots) {
    json.beginObject();
    writeObject(json, "asset", [&] {
        json.key("version").string("2.0");
        json.key("generator").string(std::string("Hazumi ") + version);
    });
    json.key("scene").whole(0);
    writeOnlyObject(json, "scenes", [&] {
        json.key("name").string(title);
        writeList(json, "nodes", roots, [&](Index node) { json.whole(node); });
    });
}

}  // namespace hazumi::import
