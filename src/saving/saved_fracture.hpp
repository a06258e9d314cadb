// What a saved state holds of debris and of structures, beyond the bodies' own definitions.
#pragma once

#include "fracture/analysis.hpp"
#include "saving/saved_defs.hpp"
#include "world/state.hpp"

namespace hazumi {

void transfer(Archive& archive, Breakable& spec);
void transfer(Archive& archive, Fracture& event);

struct SavedFracture {
    struct Kin {
        Family family{};
        std::uint32_t shape = 0;
        Vec3 stretch{};
    };
    struct Record {
        Index body = none;
        Brittle brittle{};
        std::optional<std::vector<fracture::Bond>> bonds{};
        std::optional<fracture::Analysis> analysis{};
    };

    void capture(const State& state, ShapeTable& shapes);
    /// For a state that has its bodies. Returns whether all made sense.
    bool restore(State& state, const ShapeTable& shapes) const;

    std::vector<Kin> families;
    std::vector<Record> records;  // in order of body
};

void transfer(Archive& archive, SavedFracture& saved);

}  // namespace hazumi
