// The twist of a rod between its first and its last held node. A twist spreads along a rod far faster than a bend does,
// so it is the same all along, and one angle a stands for it (Bergou and others, "Discrete Elastic Rods", 2008). With
// the links' directions t, and the turns r of what holds the two ends,
//
//     da = r_last . t_last - r_first . t_first + the sum over bends of c . (dt_before + dt_after),
//     c = t_before x t_after / (1 + t_before . t_after).
//
// The sum is the twist that a rod gains by writhing. The torque is GJ a / L, and each part is pushed against its term.
#include "soft/group.hpp"

namespace hazumi::soft {
namespace {

/// What holds an end of the twisted stretch.
struct Clamp {
    Partner* partner = nullptr;  // null for a pin
    Vec3 axis;                   // a turn about this adds to the twist

    /// In rad, in this substep.
    [[nodiscard]] float turn() const {
        return partner != nullptr ? dot(axis, partner->velocity.angular * partner->substep + partner->nudge.angular)
                                  : 0;
    }
    /// In 1 / (kg m^2).
    [[nodiscard]] float mobility() const {
        return partner != nullptr ? dot(axis, partner->inverseMass.angular * axis) : 0;
    }
};

class Twist {
public:
    /// Leaves the gradient of the twist by each node, in rad/m, in the group's `forces`.
    Twist(Group& group, const Member& member) : group_(group) {
        const SoftBody& body = *member.body;
        first_ = member.first + body.holds.front().node;
        last_ = member.first + body.holds.back().node;
        std::fill(&group.forces[member.first], &group.forces[member.end], Vec4{});
        Vec3 before, bendBefore;
        for (Index node = first_; node < last_; ++node) {
            const Vec3 span = spanAfter(node), along = normalized(span);
            const Vec3 next = node + 1 < last_ ? normalized(spanAfter(node + 1)) : along;
            const Vec3 bend = cross(along, next) / max(1 + dot(along, next), 0.1f);
            const Vec3 gradient = (bendBefore + bend) * inverseOrZero(length(span));
            group.forces[node].v -= gradient;
            group.forces[node + 1].v += gradient;
            if (node == first_) clamps[0] = {partnerOf(body.holds.front()), -along};
            // A link that is held at both ends is part of a clamp.
            if (group.places[node].w == 0 || group.places[node + 1].w == 0) freeLength += length(span);
            before = along;
            bendBefore = bend;
        }
        clamps[1] = {partnerOf(body.holds.back()), before};
    }

    /// In rad, in this substep so far.
    [[nodiscard]] float gain() const {
        float sum = clamps[0].turn() + clamps[1].turn();
        for (Index node = first_; node <= last_; ++node)
            sum += dot(group_.forces[node].v, group_.strideOf(node) - group_.strideOf(first_));
        return sum;
    }

    std::array<Clamp, 2> clamps;
    float freeLength = 0;  // m

private:
    /// Halfway through the substep, or the twist would drift.
    [[nodiscard]] Vec3 spanAfter(Index node) const {
        return group_.between(node, node + 1) - (group_.strideOf(node + 1) - group_.strideOf(node)) * 0.5f;
    }

    [[nodiscard]] Partner* partnerOf(const SoftHold& hold) const {
        return hold.body ? &group_.partners[group_.partnerOf[hold.body.index]] : nullptr;
    }

    Group& group_;
    Index first_ = 0, last_ = 0;
};

}  // namespace

bool canTwist(const SoftBody& body) {
    return body.model->def.twisting > 0 && body.holds.size() >= 2 && std::ranges::count(body.torn, 1) == 0;
}

// It is implicit in the turning of the ends, so a stiff rod can hold a light body.
void applyTwist(Group& group, Member& member) {
    const Twist twist(group, member);
    const SoftBodyDef& def = member.model->def;
    const float stiffness = def.twisting * inverseOrZero(twist.freeLength);  // N m/rad
    const float mobility = twist.clamps[0].mobility() + twist.clamps[1].mobility(), h = group.substep;
    // As the rod's other damping: 2 ratio / w s, here in substeps. The implicit step gives one of those by itself.
    const float lead = max(2 * def.damping * inverseOrZero(sqrt(stiffness * mobility) * h), 1.0f);
    const float turned = twist.clamps[0].turn() + twist.clamps[1].turn();
    const float angle = member.body->twist + twist.gain() * 0.5f + turned * (lead - 0.5f);
    member.torque = stiffness * angle / (1 + stiffness * lead * h * h * mobility);
    for (const Clamp& clamp : twist.clamps)
        if (clamp.partner != nullptr && clamp.partner->yields)
            clamp.partner->takeTurn(clamp.axis * (-member.torque * h * h));
}

void followTwist(Group& group, const Member& member) { member.body->twist += Twist(group, member).gain(); }

}  // namespace hazumi::soft
