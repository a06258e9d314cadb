// What riggers mean by the names of bones, such as "mixamorig:LeftUpLeg", "thigh_l" or "Bip01 L Thigh".
#pragma once

#include <string_view>
#include <vector>

#include "hazumi/ragdoll.hpp"

namespace hazumi {

/// For each bone its own role, or if that is Auto, the one that it would have in a humanoid.
std::vector<BoneRole> humanoidRoles(const std::vector<Bone>& bones);

/// Whether it serves the rig, as a twist bone or the target of inverse kinematics does, and stands for no flesh.
bool isHelperBone(std::string_view name);

/// 1 for left, -1 for right, or else 0.
float sideOf(std::string_view name);

}  // namespace hazumi
