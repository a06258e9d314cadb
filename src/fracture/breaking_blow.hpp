// A blow that breaks one of its bodies, or both.
//
// A body gives way once it has borne the impulse of the slowest blow that would break it. So no more than that passes:
// a window must not stop a bullet first and break after. What is left of the blow falls on the pieces, as ordinary
// impacts later in the same step.
#pragma once

#include "fracture/breakup.hpp"
#include "impacts/time_of_impact.hpp"

namespace hazumi::fracture {

/// What blows leave to be swept.
struct Aftermath {
    Memory memory;
    Array<Index> bodies{memory};
    /// For each body, the whole that it came from if it moves only as all its siblings do, and else `none`. They swell
    /// about one centre, so such pieces cannot meet each other until something else disturbs them.
    Array<Index> calmWith{memory};
};

struct BreakingBlow {
    /// It must be read before any contact is removed.
    BreakingBlow(const State& state, const TimeOfImpact& due);

    /// Adds the pieces that it makes.
    void resolve(State& state, const Flights& flights, Workers& workers, Aftermath& aftermath) const;

    Hit hit;
    float time;  // s into the step
};

}  // namespace hazumi::fracture
