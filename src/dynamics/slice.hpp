// A slice: a part of a step. Islands in which something turns fast take the step as several short ones.
#pragma once

#include "dynamics/bodies.hpp"

namespace hazumi {

struct Slice {
    int count = 1;             // into how many its bodies cut the step
    float start = 0, end = 0;  // s into the step

    static Slice of(float step, int count, int index) {
        const float length = step / static_cast<float>(count);  // exact, as counts are powers of two
        return {count, length * static_cast<float>(index), length * static_cast<float>(index + 1)};
    }

    [[nodiscard]] float duration() const { return end - start; }

    /// Whether a pair is this slice's business. The whole step comes last, and takes all that is left.
    [[nodiscard]] bool covers(const Bodies& bodies, Index a, Index b) const {
        return count == 1 || bodies.efforts[a].slices == count || bodies.efforts[b].slices == count;
    }
};

}  // namespace hazumi
