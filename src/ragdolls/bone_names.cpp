#include "ragdolls/bone_names.hpp"

#include <algorithm>
#include <string>

#include "base/array.hpp"

namespace hazumi {
namespace {

/// The words of a name in lower case, each between spaces: "LeftUpLeg.001" is " left up leg ".
class BoneName {
public:
    explicit BoneName(std::string_view name) {
        const auto isUpper = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
        const auto isLower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
        for (std::size_t i = name.rfind(':') + 1; i < name.size(); ++i) {
            if (isUpper(i) && (isLower(i - 1) || isLower(i + 1))) words_ += ' ';
            words_ += isLower(i) ? name[i] : (isUpper(i) ? static_cast<char>(name[i] - 'A' + 'a') : ' ');
        }
        words_ += ' ';
    }

    /// A space in one of `texts` stands for the start or the end of a word.
    [[nodiscard]] bool has(std::initializer_list<std::string_view> texts) const {
        return std::ranges::any_of(texts,
                                   [&](std::string_view text) { return words_.find(text) != std::string::npos; });
    }

private:
    std::string words_ = " ";
};

// A name alone does not tell: "arm" is the upper arm in one rig, and all three of its bones in another. So it is read
// by the part that the bone hangs from.
BoneRole roleBelow(BoneRole above, const BoneName& name) {
    using enum BoneRole;
    const bool arm = name.has({"arm "}), trunk = name.has({"spine", "chest", "torso", "abdomen", "waist"});
    switch (above) {
        case None: return trunk || name.has({" hip", "pelvis"}) ? Pelvis : None;
        case Pelvis:
        case Spine:
            if (name.has({"head"})) return Head;
            if (arm) return UpperArm;
            if (name.has({"leg ", "thigh"})) return Thigh;
            return trunk ? Spine : None;
        case UpperArm: return (arm && !name.has({" up"})) || name.has({"elbow"}) ? Forearm : None;
        case Forearm: return (arm && !name.has({"fore", " low"})) || name.has({"hand", "wrist"}) ? Hand : None;
        case Thigh:
            return (name.has({"leg "}) && !name.has({" up"})) || name.has({"shin", "calf", "knee"}) ? Shin : None;
        case Shin: return (name.has({"leg "}) && !name.has({" low"})) || name.has({"foot", "ankle"}) ? Foot : None;
        default: return None;
    }
}

// Two parts bend enough for a back, and more would be so light that their joints give.
void thinOutSpine(const std::vector<Bone>& bones, std::vector<BoneRole>& roles) {
    std::vector<std::size_t> spine;
    for (std::size_t bone = 0; bone < bones.size(); ++bone)
        if (roles[bone] == BoneRole::Spine && bones[bone].role == BoneRole::Auto) spine.push_back(bone);
    for (std::size_t i = 0; i < spine.size(); ++i)
        if (i != (spine.size() - 1) / 3 && i != 2 * spine.size() / 3) roles[spine[i]] = BoneRole::None;
}

}  // namespace

std::vector<BoneRole> humanoidRoles(const std::vector<Bone>& bones) {
    using enum BoneRole;
    std::vector<BoneRole> roles(bones.size(), None);
    std::vector<Index> parts(bones.size(), none);  // that each bone begins or rides on
    std::vector<bool> continued(bones.size());     // a part of a limb has only one after it
    Index neck = none;
    for (Index bone = 0; bone < bones.size(); ++bone) {
        const Bone& given = bones[bone];
        const Index above = given.parent ? parts[*given.parent] : none;
        const BoneName name(given.name);
        BoneRole role = isHelperBone(given.name) ? None : roleBelow(above == none ? None : roles[above], name);
        const bool isTaken = role == Pelvis || role == Head ? std::ranges::count(roles, role) > 0
                                                            : above != none && roles[above] > Head && continued[above];
        if (isTaken) role = None;
        roles[bone] = given.role == Auto ? role : given.role;
        parts[bone] = roles[bone] == None ? above : bone;
        if (above == none) continue;
        if (roles[bone] != None) continued[above] = true;
        if (given.role == Auto && name.has({"neck"})) neck = bone;
    }
    if (neck != none && std::ranges::count(roles, Head) == 0) roles[neck] = Head;
    thinOutSpine(bones, roles);
    return roles;
}

bool isHelperBone(std::string_view name) {
    return BoneName(name).has({"twist", " roll ", " ik ", " pole ", "target", " root ", "armature", " end ", " nub "});
}

float sideOf(std::string_view name) {
    const BoneName words(name);
    return (words.has({"left", " l "}) ? 1.0f : 0.0f) - (words.has({"right", " r "}) ? 1.0f : 0.0f);
}

}  // namespace hazumi
