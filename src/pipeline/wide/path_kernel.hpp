// Bodies on their paths, one in each lane, and the boxes around those paths.
#pragma once

#include "pipeline/wide/item_lanes.hpp"
#include "pipeline/wide/step_kernels.hpp"

namespace hazumi {

template <class Real>
struct Traveller {
    Sizes<Real> sizes;
    Outline<Real> outline;  // of its geometry
    BodyPose<Real> pose;
    Velocity<Real> velocity;
};

/// Gathers a body for each lane.
template <class Real>
Traveller<Real> travellersOf(const BodyArrays& bodies, const Outlined (&its)[laneCount<Real>]) {
    return {gather<Sizes, Real>([&](int lane) -> const Sizes<float>* { return &bodies.forms[its[lane].body]; }),
            gather<Outline, Real>([&](int lane) { return its[lane].outline; }),
            gather<BodyPose, Real>([&](int lane) { return &bodies.poses[its[lane].body]; }),
            gather<Velocity, Real>([&](int lane) { return &bodies.movements[its[lane].body].velocity; })};
}

template <class Real, class Item>
HAZUMI_INLINE Traveller<Real> travellersOf(const BodyArrays& bodies, const ItemLanes<Real, Item>& batch,
                                           Outlined Item::* member) {
    Outlined its[laneCount<Real>];
    for (int lane = 0; lane < laneCount<Real>; ++lane) its[lane] = batch[lane].*member;
    return travellersOf<Real>(bodies, its);
}

template <class Real>
void findBoxes(const BodyArrays& bodies, float duration, Boxing* items, Index count) {
    for (Index first = 0; first < count; first += laneCount<Real>) {
        const ItemLanes<Real, Boxing> batch(items, first, count);
        const auto [sizes, outline, pose, velocity] = travellersOf(bodies, batch, &Boxing::it);
        scatter(boxAroundPath(sizes, outline, pose, velocity, Real(duration), batch.load(&Boxing::margin)),
                [&](int lane) { return &batch[lane].box; });
    }
}

}  // namespace hazumi
