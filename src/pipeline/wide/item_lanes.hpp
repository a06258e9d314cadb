// Walking a list a batch at a time, with one item in each lane.
#pragma once

#include "base/array.hpp"
#include "math/lanes.hpp"

namespace hazumi {

/// The batch that begins at an item. Lanes past the end of the list repeat its last item, and so repeat its results.
template <class Real, class Item>
struct ItemLanes {
    static constexpr int lanes = laneCount<Real>;

    HAZUMI_INLINE ItemLanes(Item* items, Index first, Index end)
        : count(end - first < lanes ? static_cast<int>(end - first) : lanes), first_(items + first) {}

    HAZUMI_INLINE Item& operator[](int lane) const { return first_[lane < count ? lane : count - 1]; }

    /// One number of each item.
    template <class Member>
    [[nodiscard]] HAZUMI_INLINE Real load(Member member) const {
        float values[lanes];
        for (int lane = 0; lane < lanes; ++lane) values[lane] = (*this)[lane].*member;
        return Real::load(values);
    }

    int count;

private:
    Item* first_;
};

}  // namespace hazumi
