// Waking sleeping bodies. They fell asleep an island at a time (pipeline/islands/sleep.cpp), and wake so too.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// Calls `visit(other)` for each body that `body` has a contact or a joint with, or a wheel on or under.
template <class Visit>
void forEachNeighbour(const State& state, Index body, const Visit& visit) {
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        if (state.pairs[pair].firstContact != none) visit(state.pairs[pair].other(body));
    });
    state.joints.forEachOf(body, [&](Index joint) {
        if (const Index other = state.joints[joint].other(body); other != none) visit(other);
    });
    state.vehicles.forEachTouching(body, visit);
}

/// Wakes a sleeping body and its island. Does nothing to any other body.
void wakeIsland(State& state, Index body);
/// For a body that the caller moves or changes: wakes it and all that it touches, and has its pairs collided again.
void disturb(State& state, Index body);
/// Wakes the bodies that a field or the fluid of `carrier` may reach, and the soft bodies that it touches or holds.
void wakeFieldRange(State& state, Index carrier);

}  // namespace hazumi
