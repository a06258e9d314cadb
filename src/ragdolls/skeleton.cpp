#include "ragdolls/skeleton.hpp"

#include <algorithm>

#include "hazumi/limits.hpp"
#include "math/vector.hpp"
#include "ragdolls/bone_names.hpp"

namespace hazumi {
namespace {

constexpr float leastHeight = 0.01f, mostHeight = 1000;  // m
constexpr float shortestLimb = 0.04f;                    // of the figure's extent; a shorter bone only rides

/// Where a joint of a standing human is, as a share of the height (after Drillis and Contini, 1966). 0 for the others.
float standingLevel(BoneRole role) {
    switch (role) {
        case BoneRole::Head: return 0.89f;
        case BoneRole::UpperArm: return 0.82f;
        case BoneRole::Thigh: return 0.53f;
        case BoneRole::Shin: return 0.285f;
        case BoneRole::Foot: return 0.045f;
        default: return 0;
    }
}

float extentOf(const std::vector<Vec3>& points) {
    float extent = 0;
    for (const Vec3& a : points)
        for (const Vec3& b : points) extent = max(extent, lengthSquared(a - b));
    return sqrt(extent);
}

void findCarriers(Skeleton& skeleton) {
    skeleton.root = none;
    skeleton.carriers.assign(skeleton.count(), none);
    for (Index bone = 0; bone < skeleton.count(); ++bone) {
        if (skeleton.root == none && skeleton.beginsPart(bone)) skeleton.root = bone;
        if (const Index parent = skeleton.parents[bone]; parent != none)
            skeleton.carriers[bone] = skeleton.beginsPart(parent) ? parent : skeleton.carriers[parent];
    }
    for (Index bone = 0; bone < skeleton.count(); ++bone)
        if (skeleton.carriers[bone] == none && bone != skeleton.root) skeleton.carriers[bone] = skeleton.root;
}

// A fox has bones of the same names, but its legs do not go on from its spine.
bool standsUpright(const Skeleton& skeleton) {
    const Vec3 hips = skeleton.middleOf(BoneRole::Thigh, skeleton.points[skeleton.root]);
    const Vec3 trunk =
        normalized(skeleton.middleOf(BoneRole::UpperArm, skeleton.middleOf(BoneRole::Head, hips)) - hips, {});
    const Vec3 legs = normalized(hips - skeleton.middleOf(BoneRole::Shin, hips), {});
    return dot(trunk, legs) > 0.7f;  // within 45 degrees
}

void giveLimbs(const RagdollDef& def, Skeleton& skeleton) {
    std::vector<float> reaches(skeleton.count());
    for (Index bone = 0; bone < skeleton.count(); ++bone)
        if (const Index parent = skeleton.parents[bone]; parent != none)
            reaches[parent] = max(reaches[parent], length(skeleton.points[bone] - skeleton.points[parent]));
    for (Index bone = 0; bone < skeleton.count(); ++bone) {
        const bool isLimb = reaches[bone] > shortestLimb * skeleton.height && !isHelperBone(def.bones[bone].name);
        const BoneRole given = def.bones[bone].role;
        skeleton.roles[bone] = given != BoneRole::Auto ? given : (isLimb ? BoneRole::Limb : BoneRole::None);
    }
    if (std::ranges::count(skeleton.roles, BoneRole::None) == std::ssize(def.bones)) skeleton.roles[0] = BoneRole::Limb;
}

// By the highest and the lowest joint that it has.
void measureHumanoid(Skeleton& skeleton) {
    BoneRole top = BoneRole::None, bottom = BoneRole::None;
    for (const BoneRole role : skeleton.roles) {
        if (standingLevel(role) == 0) continue;
        if (standingLevel(role) > standingLevel(top)) top = role;
        if (bottom == BoneRole::None || standingLevel(role) < standingLevel(bottom)) bottom = role;
    }
    const float share = standingLevel(top) - standingLevel(bottom);
    if (share < 0.25f) return;  // too little of it to go by
    const Vec3 rise = skeleton.middleOf(top, {}) - skeleton.middleOf(bottom, {});
    skeleton.up = normalized(rise);
    skeleton.height = max(length(rise) / share, leastHeight);
}

Vec3 forwardOf(const RagdollDef& def, const Skeleton& skeleton) {
    Vec3 left;
    for (Index bone = 0; bone < skeleton.count(); ++bone)
        if (skeleton.beginsPart(bone))
            left += (skeleton.points[bone] - skeleton.points[skeleton.root]) * sideOf(def.bones[bone].name);
    const Vec3 forward = def.forward.value_or(normalized(cross(left, skeleton.up), {0, 0, 1}));
    return normalized(across(normalized(forward), skeleton.up), perpendicular(skeleton.up));
}

}  // namespace

Checks checkRagdoll(const RagdollDef& def) {
    Checks checks;
    checks.within("bones (their number)", static_cast<double>(def.bones.size()), 0, limits::bones)
        .require(!def.bones.empty(), "bones", "expected at least one")
        .within("mass", def.mass.value_or(1), 1e-3, 1e9)
        .direction("forward", def.forward.value_or(Vec3{0, 0, 1}))
        .material(def.material);
    for (std::size_t i = 0; i < def.bones.size() && !checks.failed(); ++i) {
        const Bone& bone = def.bones[i];
        Checks own;
        own.require(!bone.parent || *bone.parent < i, "parent", "expected the index of an earlier bone")
            .position("pose.position", bone.pose.position)
            .within("pose.position (its distance from the first bone)",
                    length(bone.pose.position - def.bones[0].pose.position), 0, mostHeight)
            .rotation("pose.rotation", bone.pose.rotation)
            .require(bone.role <= BoneRole::Limb, "role", "no such role")
            .within("radius", bone.radius.value_or(1), 1e-4, mostHeight);
        if (own.failed())
            checks.require(false, "bones[" + std::to_string(i) + "] (\"" + bone.name + "\")", own.error().message(),
                           own.error().code());
    }
    return checks;
}

Skeleton::Skeleton(const RagdollDef& def) : roles(humanoidRoles(def.bones)), up{0, 1, 0} {
    for (const Bone& bone : def.bones) {
        points.push_back(toFloat(bone.pose.position - def.bones[0].pose.position));
        parents.push_back(bone.parent.value_or(none));
    }
    height = max(extentOf(points), leastHeight);
    findCarriers(*this);
    if (root == none || !standsUpright(*this)) {
        giveLimbs(def, *this);
        findCarriers(*this);
    }
    measureHumanoid(*this);
    forward = forwardOf(def, *this);
}

Index Skeleton::childWith(Index part, BoneRole role) const {
    for (Index bone = part + 1; bone < count(); ++bone)
        if (carriers[bone] == part && roles[bone] == role) return bone;
    return none;
}

Vec3 Skeleton::middleOf(BoneRole role, Vec3 fallback) const {
    Vec3 sum;
    float found = 0;
    for (Index bone = 0; bone < count(); ++bone) {
        if (roles[bone] != role) continue;
        sum += points[bone];
        ++found;
    }
    return found > 0 ? sum / found : fallback;
}

}  // namespace hazumi
