// What characters touch, and the events when that changes.
#pragma once

#include "characters/walker.hpp"
#include "world/state.hpp"

namespace hazumi {

/// Notes what a character ran into on its stride, and what it touches at the end. Characters come in order of index.
void recordTouches(State& state, Index character, const Stride& stride, std::span<const Obstacle> obstacles);

struct TouchEvents {
    /// Puts the last step's touches aside.
    void begin(State& state);
    /// Reports the bodies that each has begun or ceased to touch.
    void end(State& state);

    Memory memory;
    Array<BodyPair> before{memory}, after{memory};
};

}  // namespace hazumi
