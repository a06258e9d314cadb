// Sleep. When all bodies of an island have been at rest for a while, it leaves every list that a step walks, and costs
// nothing until something wakes it.
//
// Speed alone cannot tell rest: a hand may tremble in place for ever, and a seesaw starts slower than any threshold. So
// we watch how far a body gets in a window of time. It is at rest if that is little, and no more than in the window
// before.
#pragma once

#include "world/state.hpp"

namespace hazumi {

/// Keeps a body's `stillTime`, given how far its centre has moved in this step in m, and how far it has turned in rad.
void watchStillness(State& state, Index body, const Vec3& moved, const Vec3& turned);

class Sleep {
public:
    explicit Sleep(Memory memory) : seeds_(memory), island_(memory), marks_(memory) {}

    void restQuietIslands(State& state, std::uint64_t hookedLayers);

private:
    bool gatherIsland(const State& state, Index seed, std::uint64_t firstSearch, std::uint64_t hookedLayers);

    Array<Index> seeds_, island_;
    Array<std::uint64_t> marks_;  // for each body: the latest search that reached it
    std::uint64_t searches_ = 0;
};

}  // namespace hazumi
