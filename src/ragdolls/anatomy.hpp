// The shapes, masses, limits and strengths of a figure's parts.
#pragma once

#include "hazumi/joint.hpp"
#include "ragdolls/skeleton.hpp"

namespace hazumi {

/// A part of a ragdoll, before it is in a world.
struct PartPlan {
    Index bone = none;
    BodyDef body;
    JointDef joint;       // to its carrier, without its bodies; the root's is left as it is
    float maxTorque = 0;  // N m
    std::vector<Index>
        neighbours;  // the bones of earlier parts that it lies against at rest, and must not collide with
};

/// In order of bone.
std::vector<PartPlan> planParts(const RagdollDef& def, const Skeleton& skeleton);

/// What a ragdoll's strength and friction are measured by, whatever the world's gravity. In m/s^2.
inline constexpr float earthGravity = 9.81f;

}  // namespace hazumi
