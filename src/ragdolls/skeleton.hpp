// Reads a skeleton: which of its bones begin a part of the figure, and how the figure stands.
#pragma once

#include <vector>

#include "base/array.hpp"
#include "base/checks.hpp"
#include "hazumi/ragdoll.hpp"

namespace hazumi {

Checks checkRagdoll(const RagdollDef& def);

/// The lists are by bone.
struct Skeleton {
    /// `def` must have passed its checks.
    explicit Skeleton(const RagdollDef& def);

    [[nodiscard]] Index count() const { return static_cast<Index>(roles.size()); }
    [[nodiscard]] bool beginsPart(Index bone) const { return roles[bone] != BoneRole::None; }
    /// The first part that hangs from this one and has the role, or `none`.
    [[nodiscard]] Index childWith(Index part, BoneRole role) const;
    /// The mean of the points of the bones with a role, or `fallback` if there are none.
    [[nodiscard]] Vec3 middleOf(BoneRole role, Vec3 fallback) const;

    std::vector<Vec3> points;     // m, from the first bone
    std::vector<Index> parents;   // or `none`
    std::vector<BoneRole> roles;  // none is Auto, and at least one is not None
    std::vector<Index> carriers;  // the nearest bone above that begins a part, or else the root; `none` for the root
    Index root = none;            // the first bone that begins a part

    Vec3 up, forward;  // of unit length, and at right angles
    float height = 0;  // m: a humanoid's when it stands, or any other's extent
};

}  // namespace hazumi
