// The fluids of a world, as the nodes of soft bodies meet them.
#pragma once

#include "fluids/basin.hpp"

namespace hazumi::soft {

/// Made anew in each step, and shared by all groups.
class Baths {
public:
    void beginStep(const State& state);

    std::vector<Basin> basins;
    Profile ball;  // of radius 1. A basin tells only how a solid lies in it, so this is the probe
};

/// A node in a fluid, or near enough to enter it in this step.
struct Bather {
    Index node = 0;
    float share = 0;    // of its volume that is under at its place; past 0 or 1 if it is clear of the surface
    Vec3 slope;         // 1/m; how that grows with its shift
    Vec3 lift;          // m/s^2, when all of it is under
    Vec3 flow;          // m/s
    float drag = 0;     // 1/m; it slows by this times its squared speed
    float bobbing = 0;  // 1/s; and at the surface by this times its speed
};

}  // namespace hazumi::soft
