// Reads shapes and looks. Shapes that are spelled alike are read once and shared.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

#include "hazumi/scene.hpp"
#include "scene/read_values.hpp"

namespace hazumi::format {

class ShapeReader {
public:
    explicit ShapeReader(const ParseOptions& options) : options_(options) {}

    /// The scene's `shapes`: each may use the names before it.
    void readNamed(Json shapes);
    /// Fills `look` and `model` from an object's `type`, `arg` and `look`. A model that cannot be loaded is an
    /// error only if the object has no shape that can stand for it.
    void readLook(Members& members, SceneObject& object, bool needed);
    /// A free shape without vertices takes them from `look`.
    Shape readShape(Json json, const Shape& look);

private:
    struct Entry {
        Shape shape{};
        std::uint64_t parts = 1;  // with every name spelled out
        int depth = 0;            // of nested compounds
        bool usesLook = false;
    };
    struct Known {
        Entry entry;
        Shape look;
    };

    Entry readEntry(Json json, const Shape& look);
    Entry readEntry(Json json, Members& members, const Shape& look);
    Entry readPart(Json json, const Shape& look, Part& part);
    Entry findNamed(Json name);
    Entry readCompound(Members& meta, Json where, const Shape& look);
    const Result<Shape>& loadModel(const std::string& file);

    const ParseOptions& options_;
    std::unordered_map<std::string_view, Known> known_;  // by their text
    std::unordered_map<std::string_view, Entry> named_;
    Json names_;
    std::unordered_map<std::string, Result<Shape>> models_;
    std::array<Shape, 7> primitives_{Sphere{}, Box{}, Box{}, Capsule{}, Cylinder{}, Cone{}, Prism{}};
};

}  // namespace hazumi::format
