// A blow that breaks one of its bodies, or both.
//
// A body gives way once it has borne the impulse of the slowest blow that would break it. So no more than that passes:
// a window must not stop a bullet first and break after. What is left of the blow falls on the pieces, as ordinary
// impacts later in the same step.
#pragma once

#include "fracture/breakup.hpp"
#include "impacts/time_of_impact.hpp"

namespace hazumi::fracture {

struct BreakingBlow {
    /// It must be read before any contact is removed.
    BreakingBlow(const State& state, const TimeOfImpact& due);

    /// Appends the pieces that it makes.
    void resolve(State& state, const Flights& flights, Workers& workers, Array<Index>& pieces) const;

    Hit hit;
    float time;  // s into the step
};

}  // namespace hazumi::fracture
