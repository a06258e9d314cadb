// The ways that bodies really took in a step. One that bounced, or that took the step in slices, went round corners.
#pragma once

#include "world/state.hpp"

namespace hazumi {

class Trails {
public:
    /// A straight stretch of a body's way, and when that ended.
    struct Leg {
        Collider collider;
        float end;  // s into the step
    };

    explicit Trails(Memory memory) : corners_(memory) {}

    /// Notes where these bodies stand at their clocks.
    void noteCorners(const State& state, std::span<const Index> bodies);
    /// Comes after the last corner of a step, and before the first leg.
    void sort();
    void clear() { corners_.clear(); }

    /// The leg that a body was on at some time, from a point of the world.
    [[nodiscard]] Leg legOf(const State& state, Index body, float time, const Position& origin) const;

private:
    struct Corner {
        Index body;
        float time;  // s
        Position center;
        Quat rotation;
        Index order = 0;  // among those of the step
    };

    [[nodiscard]] Corner cornerOf(const State& state, Index body, float time, bool after) const;

    Array<Corner> corners_;
};

}  // namespace hazumi
