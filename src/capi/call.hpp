// The course of every C function: read the arguments, call C++, and hand back the result or the error.
#pragma once

#include <functional>
#include <memory>
#include <tuple>

#include "capi/convert.hpp"

namespace hazumi::capi {
class Allocator;
}

struct HazumiWorld {
    std::shared_ptr<hazumi::capi::Allocator> allocator;  // null for the system's; snapshots share it
    hazumi::World world;
};

namespace hazumi::capi {

/// Keeps the message for `hazumiErrorMessage`.
HazumiStatus fail(const Error& error);

// Where a result goes.

struct Nowhere {};

template <class C>
struct Into {
    C* result;
};

template <class C>
struct IntoArena {
    HazumiArena* arena;
    C* result;
};

template <class C>
Into<C> into(C* result) {
    return {result};
}

template <class C>
IntoArena<C> into(HazumiArena* arena, C* result) {
    return {arena, result};
}

template <class Target, class Value>
HazumiStatus deliver(Target target, const Value& value) {
    if constexpr (requires { value.error(); }) {
        if (!value) return fail(value.error());
        if constexpr (requires { *value; }) deliver(target, *value);
    } else if (target.result != nullptr) {
        *target.result = {};
        if constexpr (requires { target.arena; }) {
            ToC(target.arena).copy(value, *target.result);
        } else {
            ToC().copy(value, *target.result);
        }
    }
    return HAZUMI_OK;
}

/// Calls `function` with the C++ forms of the arguments.
template <class Target, class Function, class... Arguments>
// NOLINTNEXTLINE(performance-unnecessary-value-param): reading any argument changes the reader
HazumiStatus call(FromC reader, Target target, const Function& function, const Arguments&... arguments) {
    if constexpr (requires { target.arena; }) reader.present(target.arena, "the arena");
    const std::tuple<decltype(reader.argument(arguments))...> values{reader.argument(arguments)...};
    if (const std::optional<Error>& fault = reader.fault()) return fail(*fault);
    return deliver(target, std::apply(function, values));
}

/// The same, with the world as the first argument.
template <class Handle, class Target, class Function, class... Arguments>
HazumiStatus onWorld(Handle* world, Target target, const Function& function, const Arguments&... arguments) {
    if (world == nullptr) return fail({ErrorCode::InvalidValue, "the world is NULL"});
    const auto bound = [&](const auto&... values) { return std::invoke(function, world->world, values...); };
    return call(FromC(&world->world), target, bound, arguments...);
}

}  // namespace hazumi::capi
