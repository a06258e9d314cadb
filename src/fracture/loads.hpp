// What presses and pulls on a body, as the last step left its contacts and joints. All is in the body's axes.
#pragma once

#include "fracture/analysis.hpp"
#include "world/state.hpp"

namespace hazumi::fracture {

struct Load {
    Vec3d point;    // m from the body's origin
    Wrench wrench;  // N, and N m about that point
    Index part;     // of its geometry; `none` for a joint
};

void gatherLoads(const State& state, Index body, std::vector<Load>& loads);

/// The heaviest load, if all of them together are more than the body's strength.
const Load* crushingLoad(const State& state, Index body, const Breakable& spec, std::span<const Load> loads);

LoadSummary summarize(const State& state, Index body, std::span<const Load> loads);

/// For each block, about its centre. A fixed structure also bears its weight, and a dynamic one its inertia.
std::vector<Wrench> loadsOnBlocks(const State& state, Index body, const Framework& framework,
                                  std::span<const Load> loads);

}  // namespace hazumi::fracture
