// Finds the few pairs that have moved enough to need the narrow phase, without reading the pairs themselves.
#pragma once

#include "pipeline/wide/item_lanes.hpp"
#include "pipeline/wide/step_kernels.hpp"

namespace hazumi {

/// A pair that rests far apart raises no alarm, so now and then each is asked whether its boxes still meet. The last
/// digits of its slack spread that over the steps, as nothing far away has a say in them.
HAZUMI_INLINE bool isDue(const Watch& watch, Index step) {
    constexpr Index stepsBetween = 16;
    const Index digits = __builtin_bit_cast(Index, watch.slack) / 64;
    return (digits + step) % stepsBetween == 0 && watch.calm == infinity;
}

template <class Real>
Index checkWatches(const Travel<float>* travels, Watch* watches, Index begin, Index end, Index step, Alarm* alarms) {
    constexpr Index lanes = laneCount<Real>;
    Index count = 0;
    for (Index first = begin; first < end; first += lanes) {
        const ItemLanes<Real, Watch> batch(watches, first, end);
        const Travel<float>*ofA[lanes], *ofB[lanes];
        for (Index lane = 0; lane < lanes; ++lane) {
            const Watch& watch = batch[static_cast<int>(lane)];
            ofA[lane] = &travels[watch.a];
            ofB[lane] = &travels[watch.b];
        }
        const auto a = gather<Travel, Real>([&](int lane) { return ofA[lane]; });
        const auto b = gather<Travel, Real>([&](int lane) { return ofB[lane]; });
        float moved[lanes], willMove[lanes];
        storeLanes(length(b.moved - a.moved) + (a.turned + b.turned), moved);
        storeLanes(length(b.willMove - a.willMove) + (a.willTurn + b.willTurn), willMove);
        for (Index lane = 0; lane < static_cast<Index>(batch.count); ++lane) {
            Watch& watch = watches[first + lane];
            watch.slack -= max(moved[lane], watch.toll);
            const bool stale = willMove[lane] >= watch.slack;
            const bool lively = willMove[lane] > watch.calm;
            alarms[count] = {first + lane, stale, lively};
            count += static_cast<Index>(stale) | static_cast<Index>(lively) | static_cast<Index>(isDue(watch, step));
        }
    }
    return count;
}

}  // namespace hazumi
