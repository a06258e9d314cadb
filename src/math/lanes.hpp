// Moving records between memory, where each is whole, and lanes, where each field is one wide float.
//
// A record is a struct template of nothing but Reals, in groups of four. Record<float> is its form in memory.
#pragma once

#include "math/wide.hpp"

namespace hazumi {

/// Eight floats at each address: four for each wide float. AVX-512 has quicker forms of these two.
template <class Real, class Address>
HAZUMI_INLINE void loadGroupPairs(Real& low, Real& high, const Address& address) {
    loadGroups(low, address);
    loadGroups(high, [&](int group) { return address(group) + 4; });
}

template <class Real, class Address>
HAZUMI_INLINE void storeGroupPairs(Real low, Real high, const Address& address) {
    storeGroups(low, address);
    storeGroups(high, [&](int group) { return address(group) + 4; });
}

template <class Real>
HAZUMI_INLINE void transposeFour(Real* fields) {
    transpose(fields[0], fields[1], fields[2], fields[3]);
}

/// Lane i gets the record at `address(i)`.
template <template <class> class Record, class Real, class Address>
HAZUMI_INLINE Record<Real> gather(const Address& address) {
    static_assert(sizeof(Record<float>) % 16 == 0);
    if constexpr (laneCount<Real> == 1) {
        return *address(0);
    } else {
        Record<Real> record;
        Real* fields = reinterpret_cast<Real*>(&record);
        constexpr unsigned count = sizeof(Record<float>) / sizeof(float);
        HAZUMI_UNROLL
        for (unsigned first = 0; first < count; first += 8) {
            HAZUMI_UNROLL
            for (int row = 0; row < 4; ++row) {
                const auto at = [&](int group) {
                    return reinterpret_cast<const float*>(address(4 * group + row)) + first;
                };
                if (first + 4 == count)
                    loadGroups(fields[first + row], at);
                else
                    loadGroupPairs(fields[first + row], fields[first + 4 + row], at);
            }
            transposeFour(fields + first);
            if (first + 4 < count) transposeFour(fields + first + 4);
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
        constexpr unsigned count = sizeof(Record<float>) / sizeof(float);
        HAZUMI_UNROLL
        for (unsigned first = 0; first < count; first += 8) {
            transposeFour(fields + first);
            if (first + 4 < count) transposeFour(fields + first + 4);
            HAZUMI_UNROLL
            for (int row = 0; row < 4; ++row) {
                const auto at = [&](int group) { return reinterpret_cast<float*>(address(4 * group + row)) + first; };
                if (first + 4 == count)
                    storeGroups(fields[first + row], at);
                else
                    storeGroupPairs(fields[first + row], fields[first + 4 + row], at);
            }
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
