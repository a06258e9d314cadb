// The fluids of a world, and how wet its bodies are.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>

#include "base/array.hpp"
#include "hazumi/fluid.hpp"

namespace hazumi {

struct CarriedFluid {
    Index body;
    std::shared_ptr<const Fluid> fluid;  // it never changes, so snapshots share it
};

/// Of the densest fluid that a body was in at its last step.
struct Wetness {
    float density = 0;  // kg/m^3
    float share = 0;    // of the body's volume
};

struct Fluids {
    Memory memory;
    Array<CarriedFluid> carried{memory};  // in order of body, so that their sum does not depend on the caller's order
    Array<Wetness> wetness{memory};       // by body. It may be shorter than the list of bodies

    /// Null if the body carries none.
    [[nodiscard]] const Fluid* of(Index body) const {
        const auto found = std::ranges::lower_bound(carried, body, {}, &CarriedFluid::body);
        return found != carried.end() && found->body == body ? found->fluid.get() : nullptr;
    }

    void set(Index body, const std::optional<Fluid>& fluid) {
        auto place = std::ranges::lower_bound(carried, body, {}, &CarriedFluid::body);
        if (place != carried.end() && place->body == body) place = carried.erase(place);
        if (fluid) carried.insert(place, {body, std::make_shared<const Fluid>(*fluid)});
    }

    /// For a body that is removed.
    void forget(Index body) {
        set(body, {});
        if (body < wetness.count()) wetness[body] = {};
    }
};

}  // namespace hazumi
