// The kinds of value that glTF adds to those of a scene file. A bad one fails the document at its JSON path, and
// gives a harmless result, so that reading goes on without a test at each key.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "base/array.hpp"
#include "import/affine.hpp"
#include "scene/read_values.hpp"

namespace hazumi::import {

using format::Json;
using format::Rule;
namespace rules = format::rules;

inline constexpr const char* physicsExtension = "KHR_physics_rigid_bodies";
inline constexpr const char* shapesExtension = "KHR_implicit_shapes";
inline constexpr const char* instancingExtension = "EXT_mesh_gpu_instancing";
inline constexpr const char* pointerExtension = "KHR_animation_pointer";

/// The members of an object of the physics extensions. It warns of unknown keys, but for those that any may carry.
class Property : public format::Members {
public:
    explicit Property(Json object) : Members(object) {
        for (const char* key : {"name", "extensions", "extras"}) take(key);
    }
};

template <class T>
T valueOr(Json json, T fallback, const Rule& rule = {}) {
    if (json) format::read(json, fallback, rule);
    return fallback;
}

/// Fails if the object lacks the key.
Json required(Json object, const char* key);

/// The elements of a list that may be absent.
std::vector<Json> elementsOf(Json list);

/// The same, for a list of objects.
std::vector<Json> objectsOf(Json list);

/// An index into the list called `name`, which has `count` entries. It is `none` if absent, and after an error.
Index indexInto(Json json, std::size_t count, const char* name);

/// The entry that `json` is an index of, or an absent value.
Json entryOf(Json json, const std::vector<Json>& list, const char* name);

/// Always gives `count` numbers.
std::vector<double> numbersOf(Json list, std::size_t count, const Rule& rule = {});

/// The identity if absent. Its length may be off by `tolerance`.
Quatd rotationOf(Json json, double tolerance);

}  // namespace hazumi::import
