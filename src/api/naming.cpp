#include "api/naming.hpp"

namespace hazumi {
namespace {

Error endingWith(const Error& error, std::string name, std::uint64_t userData) {
    if (userData != 0) name += ", with userData " + std::to_string(userData);
    return {error.code(), error.message() + (" (" + name + ")")};
}

template <class Tag>
Error endingWith(const Error& error, const char* kind, Id<Tag> id, std::uint64_t userData) {
    if (!id) return error;
    return endingWith(error, kind + (' ' + std::to_string(id.index) + ':' + std::to_string(id.generation)), userData);
}

}  // namespace

Error named(const Error& error, const State& state, BodyId body) {
    return endingWith(error, "body", body,
                      state.bodies.slots.contains(body) ? state.bodies.specs[body.index].userData : 0);
}

Error named(const Error& error, const State& state, JointId joint) {
    return endingWith(error, "joint", joint,
                      state.joints.slots.contains(joint) ? state.joints.specs[joint.index].userData : 0);
}

Error named(const Error& error, const State& state, CharacterId character) {
    const Characters& all = state.characters;
    return endingWith(error, "character", character,
                      all.slots.contains(character) ? all.records[character.index].def.userData : 0);
}

Error namedNew(const Error& error, std::string_view kind, std::uint64_t userData) {
    return userData == 0 ? error : endingWith(error, "a new " + std::string(kind), userData);
}

}  // namespace hazumi
