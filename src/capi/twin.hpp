// Each C struct has a C++ twin with the same field names. twins.hpp lists them, for copying either way.
#pragma once

#include <vector>

#include "hazumi/c/soft.h"
#include "hazumi/c/world.h"
#include "hazumi/world.hpp"

namespace hazumi::capi {

/// `Cpp` is the twin of the C type. `fields(value, use)` calls `use` with the fields of either.
template <class C>
struct Twin;

#define HAZUMI_TWIN(Name, ...)                                             \
    template <>                                                            \
    struct Twin<Hazumi##Name> {                                            \
        using Cpp = Name;                                                  \
        static void fields(auto& v, const auto& use) { use(__VA_ARGS__); } \
    }

// These have no fields in common with their twins, and are copied by hand.

template <>
struct Twin<HazumiShape> {
    using Cpp = Shape;
};

template <>
struct Twin<HazumiRayList> {
    using Cpp = std::vector<Ray>;
};

template <>
struct Twin<HazumiPoseList> {
    using Cpp = std::vector<Pose>;
};

template <>
struct Twin<HazumiFloatList> {
    using Cpp = std::vector<float>;
};

/// The constants of a C enumeration have the values of the C++ one.
struct Enumeration {
    const char* name;
    std::uint32_t count;
};

template <class Cpp>
inline constexpr Enumeration enumerationOf{"an enumeration that has no C twin", 0};

}  // namespace hazumi::capi
