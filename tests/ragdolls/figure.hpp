// A skeleton for ragdolls, named as Mixamo names them, and a way of walking for it.
#pragma once

#include <cmath>
#include <hazumi/hazumi.hpp>
#include <string>

#include "math/rotation.hpp"

namespace hazumi::figure {

inline std::uint32_t boneNamed(const RagdollDef& def, const std::string& name) {
    std::uint32_t index = 0;
    while (def.bones.at(index).name != "mixamorig:" + name) ++index;
    return index;
}

/// It stands in a T at the origin, facing +z. Its bones are turned every which way, as a rigger's are.
inline RagdollDef human(float height = 1.75f) {
    RagdollDef def;
    const auto add = [&](const std::string& name, const std::string& parent, Vec3 point) {
        const Quat rotation = rotationAbout({1, 2, 3}, static_cast<double>(def.bones.size()));
        def.bones.push_back({.name = "mixamorig:" + name,
                             .parent = parent.empty() ? std::nullopt : std::optional(boneNamed(def, parent)),
                             .pose = {toDouble(point * (height / 1.75f)), rotation}});
    };
    add("Root", "", {0, 0, 0});
    add("Hips", "Root", {0, 0.98f, 0});
    add("Spine", "Hips", {0, 1.08f, 0});
    add("Spine1", "Spine", {0, 1.19f, 0});
    add("Spine2", "Spine1", {0, 1.3f, 0});
    add("Neck", "Spine2", {0, 1.48f, 0});
    add("Head", "Neck", {0, 1.56f, 0});
    add("HeadTop_End", "Head", {0, 1.75f, 0});
    for (const float x : {1.0f, -1.0f}) {
        const std::string side = x > 0 ? "Left" : "Right";
        add(side + "Shoulder", "Spine2", {0.06f * x, 1.43f, 0});
        add(side + "Arm", side + "Shoulder", {0.2f * x, 1.43f, 0});
        add(side + "ForeArm", side + "Arm", {0.48f * x, 1.43f, 0});
        add(side + "Hand", side + "ForeArm", {0.74f * x, 1.43f, 0});
        add(side + "HandIndex1", side + "Hand", {0.84f * x, 1.43f, 0});
        add(side + "UpLeg", "Hips", {0.095f * x, 0.92f, 0});
        add(side + "Leg", side + "UpLeg", {0.095f * x, 0.5f, 0});
        add(side + "Foot", side + "Leg", {0.095f * x, 0.08f, 0});
        add(side + "ToeBase", side + "Foot", {0.095f * x, 0.02f, 0.13f});
    }
    return def;
}

/// The bones in the world, when each has turned about its own point by `turns`, in the axes of the figure at rest.
inline std::vector<Pose> posed(const RagdollDef& def, const Pose& place, const std::vector<Quat>& turns = {}) {
    std::vector<Pose> poses;
    std::vector<Quat> turned;
    for (std::size_t i = 0; i < def.bones.size(); ++i) {
        const Bone& bone = def.bones[i];
        const Quat above = bone.parent ? turned[*bone.parent] : place.rotation;
        const Position from = bone.parent ? poses[*bone.parent].position : place.position;
        const Position arm = bone.pose.position - (bone.parent ? def.bones[*bone.parent].pose.position : Position{});
        turned.push_back(turns.empty() ? above : above * turns[i]);
        poses.push_back({from + toDouble(rotate(above, toFloat(arm))), turned.back() * bone.pose.rotation});
    }
    return poses;
}

/// A brisk walk on the spot, of a stride a second. Its knees turn at up to 3.5 rad/s.
inline std::vector<Quat> walking(const RagdollDef& def, double time) {
    std::vector<Quat> turns(def.bones.size());
    const double phase = 2 * pi * time;
    turns[boneNamed(def, "Hips")] = rotationAbout({0, 1, 0}, 0.1 * std::sin(phase));
    turns[boneNamed(def, "Spine2")] = rotationAbout({0, 1, 0}, -0.2 * std::sin(phase));
    turns[boneNamed(def, "Head")] = rotationAbout({1, 1, 0}, 0.2 * std::sin(phase));
    for (const double x : {1.0, -1.0}) {
        const std::string side = x > 0 ? "Left" : "Right";
        const double swing = x * std::sin(phase);
        turns[boneNamed(def, side + "Arm")] =
            rotationAbout({1, 0, 0}, 0.5 * swing) * rotationAbout({0, 0, 1}, -1.2 * x);
        turns[boneNamed(def, side + "ForeArm")] = rotationAbout({0, 1, 0}, -x * (0.6 - 0.4 * swing));
        turns[boneNamed(def, side + "UpLeg")] = rotationAbout({1, 0, 0}, -0.15 - 0.5 * swing);
        turns[boneNamed(def, side + "Leg")] = rotationAbout({1, 0, 0}, 0.6 + 0.55 * x * std::cos(phase));
        turns[boneNamed(def, side + "Foot")] = rotationAbout({1, 0, 0}, 0.2 * swing);
    }
    return turns;
}

}  // namespace hazumi::figure
