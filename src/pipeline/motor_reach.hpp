// Contacts are found along the paths that bodies have before the solver. A strong motor can take a flipper from rest
// right through a ball within the step, so what it may reach is looked at too.
#pragma once

#include "world/state.hpp"

namespace hazumi {

class MotorReach {
public:
    explicit MotorReach(Memory memory) : surging_(memory) {}

    /// Widens the margins of the bodies that these joints may move unforeseen.
    void widen(State& state, std::span<const Index> drivenJoints);
    /// Takes that back.
    void narrow(State& state);

private:
    Array<Index> surging_;
};

}  // namespace hazumi
