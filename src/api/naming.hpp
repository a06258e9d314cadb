// An error about an object ends with its name, as in "mass: expected ... (body 12:1, with userData 77)". The two
// numbers are its id's index and generation. Messages begin with the field, and programs may rely on that.
#pragma once

#include "base/checks.hpp"
#include "world/state.hpp"

namespace hazumi {

Error named(const Error& error, const State& state, BodyId body);
Error named(const Error& error, const State& state, JointId joint);
Error named(const Error& error, const State& state, CharacterId character);

/// For an object that was refused, and so has no id. Only its user data can tell which it was.
Error namedNew(const Error& error, std::string_view kind, std::uint64_t userData);

template <class IdType>
Result<> named(const Checks& checks, const State& state, IdType id) {
    return checks.failed() ? named(checks.error(), state, id) : Result<>();
}

}  // namespace hazumi
