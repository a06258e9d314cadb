#include "scene/key_hints.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "scene/keys.hpp"

namespace hazumi::format {
namespace {

struct Synonym {
    std::string_view theirs, ours;
};

/// What other engines and three.js call our keys. A word may stand for several, in different objects.
// clang-format off
constexpr auto synonyms = std::to_array<Synonym>({
    {"mass", "weight"},
    {"restitution", "reflectCoef"}, {"bounce", "reflectCoef"}, {"bounciness", "reflectCoef"},
    {"elasticity", "reflectCoef"},
    {"friction", "staticFricCoef"}, {"staticFriction", "staticFricCoef"}, {"dynamicFriction", "dynamicFricCoef"},
    {"static", "fixed"}, {"isStatic", "fixed"}, {"isKinematic", "kinematic"},
    {"damping", "linearDamping"}, {"drag", "linearDamping"},
    {"collider", "shape"}, {"body", "physics"}, {"rigidBody", "physics"}, {"bodies", "objects"},
    {"position", "initPos"}, {"position", "pos"}, {"position", "offset"}, {"position", "anchor"}, {"pos", "initPos"},
    {"rotation", "initRot"}, {"rotation", "rot"}, {"rot", "initRot"},
    {"quaternion", "initQuat"}, {"quaternion", "quat"},
    {"scale", "initScale"},
    {"velocity", "initVel"}, {"linearVelocity", "initVel"}, {"angularVelocity", "initAngVel"},
    {"material", "finish"}, {"alpha", "opacity"},
    {"timeStep", "deltaTime"}, {"timestep", "deltaTime"}, {"dt", "deltaTime"},
    {"fov", "fieldOfView"}, {"lookAt", "target"},
    {"bodyA", "a"}, {"bodyB", "b"}, {"pivot", "anchor"}, {"constraints", "joints"},
});
// clang-format on

bool isAmong(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

template <class... Tables>
bool isInTable(std::string_view key) {
    bool found = false;
    const auto compare = [&](const char* name, auto /*field*/, const Rule& rule) {
        found = found || key == name || (rule.euler != nullptr && key == rule.euler);
    };
    (Keys<Tables>::each(compare), ...);
    return found;
}

bool isOfMeta(std::string_view key) {
    return isInTable<Box, Capsule, Prism, Terrain, Mesh>(key) || isAmong(key, {"faces", "shapes"});
}

bool isOfMaterial(std::string_view key) {
    return isInTable<Material>(key) || isAmong(key, {"staticFricCoef", "dynamicFricCoef"});
}

bool isOfPhysics(std::string_view key) {
    return isInTable<BodyDef, Filter, Locks>(key) || isOfMaterial(key) ||
           isAmong(key, {"fixed", "kinematic", "weight", "shape", "actions"});
}

bool isOfObject(std::string_view key) {
    return isInTable<StartingState>(key) || isAmong(key, {"name", "color", "opacity", "finish", "look", "repeat"});
}

bool isOfRepeat(std::string_view key) { return isAmong(key, {"count", "step", "turn", "grid", "spacing", "jitter"}); }

/// Where some keys belong, as seen from an object that takes the key `from`.
struct Home {
    std::string_view from;
    bool (*holds)(std::string_view key);
    const char* where;
};

constexpr const char* inPhysics = R"(inside "physics")";
constexpr const char* onObject = R"(on the object, beside "physics")";

constexpr auto homes = std::to_array<Home>({
    {"meta", isOfMeta, R"(inside "meta")"},
    {"material", isOfMaterial, R"(inside "material")"},
    {"meta", isOfPhysics, inPhysics},
    {"meta", isOfObject, onObject},
    {"offset", isOfPhysics, inPhysics},
    {"offset", isOfObject, onObject},
    {"actions", isOfMeta, R"(inside "meta", in "shape")"},
    {"actions", isOfObject, onObject},
    {"physics", isOfPhysics, inPhysics},
    {"physics", isOfMeta, R"(inside "meta", in the "shape" of "physics")"},
    {"repeat", isOfRepeat, R"(inside "repeat")"},
    {"world", isInTable<WorldSettings, Locks>, R"(inside "world")"},
    {"camera", isInTable<Camera>, R"(inside "camera")"},
    {"spring", isInTable<Spring>, R"(inside "spring")"},
    {"limit", isInTable<Limit>, R"(inside "limit")"},
    {"motor", isInTable<Motor>, R"(inside "motor")"},
});

bool isKnown(std::string_view key, Words known) { return std::ranges::find(known, key) != known.end(); }

const Home* findHome(std::string_view key, Words known) {
    for (const Home& home : homes)
        if (isKnown(home.from, known) && home.holds(key)) return &home;
    return nullptr;
}

}  // namespace

// A real word comes before a likeness of letters: "mass" is one letter from "mask", and "height" from "weight".
std::string hintForKey(std::string_view key, Words known) {
    for (const auto& [theirs, ours] : synonyms)
        if (key == theirs && isKnown(ours, known)) return "; it is called " + quoted(ours);
    if (const Home* home = findHome(key, known)) return std::string("; it belongs ") + home->where;
    for (const auto& [theirs, ours] : synonyms) {
        if (const Home* home = key == theirs ? findHome(ours, known) : nullptr)
            return "; it is called " + quoted(ours) + ", and belongs " + home->where;
    }
    NearestWord nearest(key);
    for (const char* word : known) nearest.consider(word);
    return nearest.suggestion();
}

}  // namespace hazumi::format
