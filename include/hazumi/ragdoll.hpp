// Ragdolls: bodies and joints that are made from a skeleton, and that can follow its animation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hazumi/material.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

/// The part of a figure that begins at a bone. It decides the part's shape, mass, limits and strength.
enum class BoneRole : std::uint8_t {
    Auto,  ///< told from its name and its place in the skeleton
    None,  ///< it gets no body, and rides on its parent's
    Pelvis,
    Spine,
    Head,
    UpperArm,
    Forearm,
    Hand,
    Thigh,
    Shin,
    Foot,
    Limb,  ///< any other, such as a tail: a capsule that bends alike in all directions
};

struct Bone {
    std::string name{};
    std::optional<std::uint32_t> parent{};  ///< the index of an earlier bone
    Pose pose{};                            ///< in the world; a humanoid stands at rest, as in a T or an A
    BoneRole role = BoneRole::Auto;
    std::optional<float> radius{};  ///< m; by default from its role and the figure's size
};

struct RagdollDef {
    std::vector<Bone> bones{};
    std::optional<float> mass{};    ///< kg in all; by default from its size, which gives a human of 1.75 m about 70
    std::optional<Vec3> forward{};  ///< the way that it faces; by default from bones named left and right, or else +z
    Material material{};
    Filter filter{};
    std::uint64_t userData = 0;  ///< of each of its bodies and joints
};

struct RagdollBone {
    BodyId body{};  ///< its own, whose origin and axes are the bone's; or the one that it rides on
    /// Null if it only rides. It joins the body to its parent's, or the root's to the animation.
    JointId joint{};
    Pose offset{};        ///< of the bone in `body`
    float maxTorque = 0;  ///< N m of its joint's drive, at a strength of 1
};

/// What a skeleton became in a world, index for index. It is a plain value: all state is in its bodies and joints.
struct Ragdoll {
    std::vector<RagdollBone> bones{};
};

}  // namespace hazumi
