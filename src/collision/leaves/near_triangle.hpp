// What the search of a mesh knows of a triangle that a convex piece may touch.
#pragma once

#include <cstdint>

#include "base/array.hpp"

namespace hazumi {

struct NearTriangle {
    Index index = 0;
    float height = 0;               // m; of the piece's centre over its plane at the start, negative behind it
    std::uint8_t edgesInReach = 0;  // bit k: the piece may come near edge k, or pass over it
    bool settled = false;           // it needs no test of its own
};

}  // namespace hazumi
