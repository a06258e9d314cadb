// Finds the few pairs that have moved enough to need the narrow phase, without reading the pairs themselves.
#pragma once

#include "math/lanes.hpp"
#include "solver/kernels.hpp"

namespace hazumi {

template <class Real>
Index checkWatches(const Travel<float>* travels, Watch* watches, Index begin, Index end, Alarm* alarms) {
    constexpr Index lanes = laneCount<Real>;
    Index count = 0;
    Index first = begin;
    for (; first + lanes <= end; first += lanes) {
        Watch* batch = watches + first;
        const auto a = gather<Travel, Real>([&](int lane) { return &travels[batch[lane].a]; });
        const auto b = gather<Travel, Real>([&](int lane) { return &travels[batch[lane].b]; });
        float moved[lanes], willMove[lanes];
        storeLanes(length(b.moved - a.moved) + (a.turned + b.turned), moved);
        storeLanes(length(b.willMove - a.willMove) + (a.willTurn + b.willTurn), willMove);
        for (Index lane = 0; lane < lanes; ++lane) {
            batch[lane].slack -= moved[lane];
            const bool stale = willMove[lane] >= batch[lane].slack;
            alarms[count] = {first + lane, stale};
            count += static_cast<Index>(stale) | static_cast<Index>(willMove[lane] > batch[lane].calm);
        }
    }
    if constexpr (lanes > 1) count += checkWatches<float>(travels, watches, first, end, alarms + count);
    return count;
}

// The scalar form finishes for every width, so it must be the one that is compiled for any processor.
extern template Index checkWatches<float>(const Travel<float>*, Watch*, Index, Index, Alarm*);

}  // namespace hazumi
