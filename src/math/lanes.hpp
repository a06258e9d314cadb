// Moving records between memory, where each is whole, and lanes, where each field is one wide float.
//
// A record is a struct template of nothing but Reals, in groups of four. Record<float> is its form in memory.
#pragma once

#include "math/wide.hpp"

namespace hazumi {

/// Lane i gets the record at `address(i)`.
template <template <class> class Record, class Real, class Address>
HAZUMI_INLINE Record<Real> gather(const Address& address) {
    static_assert(sizeof(Record<float>) % 16 == 0);
    if constexpr (laneCount<Real> == 1) {
        return *address(0);
    } else {
        Record<Real> record;
        Real* fields = reinterpret_cast<Real*>(&record);
        HAZUMI_UNROLL
        for (unsigned first = 0; first < sizeof(Record<float>) / sizeof(float); first += 4) {
            HAZUMI_UNROLL
            for (int row = 0; row < 4; ++row)
                loadGroups(fields[first + row],
                           [&](int group) { return reinterpret_cast<const float*>(address(4 * group + row)) + first; });
            transpose(fields[first], fields[first + 1], fields[first + 2], fields[first + 3]);
        }
        return record;
    }
}

/// Lane i goes to the record at `address(i)`.
template <template <class> class Record, class Real, class Address>
HAZUMI_INLINE void scatter(Record<Real> record, const Address& address) {
    if constexpr (laneCount<Real> == 1) {
        *address(0) = record;
    } else {
        Real* fields = reinterpret_cast<Real*>(&record);
        HAZUMI_UNROLL
        for (unsigned first = 0; first < sizeof(Record<float>) / sizeof(float); first += 4) {
            transpose(fields[first], fields[first + 1], fields[first + 2], fields[first + 3]);
            HAZUMI_UNROLL
            for (int row = 0; row < 4; ++row)
                storeGroups(fields[first + row],
                            [&](int group) { return reinterpret_cast<float*>(address(4 * group + row)) + first; });
        }
    }
}

template <class Real>
HAZUMI_INLINE Real loadLanes(const float* values) {
    if constexpr (laneCount<Real> == 1) {
        return *values;
    } else {
        return Real::load(values);
    }
}

template <class Real>
HAZUMI_INLINE void storeLanes(const Real& wide, float* values) {
    if constexpr (laneCount<Real> == 1) {
        *values = wide;
    } else {
        wide.store(values);
    }
}

template <class Real>
HAZUMI_INLINE float laneOf(const Real& wide, int lane) {
    float values[laneCount<Real>];
    storeLanes(wide, values);
    return values[lane];
}

}  // namespace hazumi
