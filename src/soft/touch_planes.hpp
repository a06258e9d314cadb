// Where nodes stand, as a rigid obstacle sees them.
#pragma once

#include "soft/group.hpp"

namespace hazumi::soft {

/// Sets a touch's plane for its nodes at `shifts`, as the obstacle sees them.
void measureTouch(const Group& group, Touch<1>& touch, const std::array<Vec3, 1>& shifts);
void measureTouch(const Group& group, Touch<3>& touch, const std::array<Vec3, 3>& shifts);

/// From a partner's centre to a node, now.
HAZUMI_INLINE Vec3 armTo(const Group& group, const Partner& partner, Index node) {
    return (group.places[node].v - partner.center) + (group.shifts[node].v - partner.shift.linear);
}

/// A node's shift, as a partner sees it that has not moved since the start of the step.
HAZUMI_INLINE Vec3 shiftSeenBy(const Group& group, const Partner& partner, Index node) {
    if (!partner.moves) return group.shifts[node].v;
    const Vec3 arm = armTo(group, partner, node), nudged = partner.nudge.linear + cross(partner.nudge.angular, arm);
    const Vec3 t = cross(arm + arm, vectorPart(partner.turn));
    return (group.shifts[node].v - partner.shift.linear) + (t * partner.turn.w + cross(t, vectorPart(partner.turn))) -
           unrotate(partner.turn, nudged);
}

/// Likewise, how far it has gone in this substep. Before the first it is nothing.
inline Vec3 strideSeenBy(const Group& group, const Partner& partner, Index node) {
    if (!partner.moves) return group.strideOf(node);
    return unrotate(partner.turn, group.strideOf(node) - partner.strideAt(armTo(group, partner, node)));
}

}  // namespace hazumi::soft
