// The World's calls on ragdolls. A ragdoll is only bodies and joints. One of the bodies is its guide: it has no shape,
// goes where the animation has the root, and draws the root along by a joint. It is disabled while the root is limp.

#include <algorithm>
#include <array>

#include "api/naming.hpp"
#include "hazumi/world.hpp"
#include "math/float_mode.hpp"
#include "pipeline/simulation.hpp"
#include "ragdolls/anatomy.hpp"
#include "world/body_setup.hpp"
#include "world/joint_setup.hpp"
#include "world/joint_targets.hpp"

namespace hazumi {
namespace {

constexpr float muscleGive = 0.05f;  // rad of error at which a muscle pulls with all its strength
constexpr float muscleTime = 0.04f;  // s: its damping over its stiffness
constexpr float guideGive = 0.015f;  // m, likewise for the pull of the guide
constexpr float guidePull = 4;       // times the figure's weight

Motor muscleOf(float maxForce, float give) {
    return {.maxForce = maxForce, .spring = Spring{maxForce / give, maxForce / give * muscleTime}};
}

Pose poseWithin(const Pose& outer, const Pose& pose) {
    const Quat rotation = acceptRotation(outer.rotation);
    return {toDouble(unrotate(rotation, toFloat(pose.position - outer.position))),
            normalized(inverse(rotation) * pose.rotation)};
}

/// The guide at the other end of a root's joint, or `none` for any other bone.
Index guideOf(const State& state, const RagdollBone& bone) {
    if (!state.joints.slots.contains(bone.joint)) return none;
    const Index other = state.joints[bone.joint.index].body[1];
    const bool guides = state.joints.specs[bone.joint.index].type == JointType::SixAxis && other != none &&
                        state.bodies.forms[other].motion == Motion::Kinematic &&
                        state.characters.ownerOf(other) == none;
    return guides ? other : none;
}

/// Whether the bone's joint is there, and is one that a muscle can turn. A game may have broken or changed it.
bool hasMuscle(const State& state, const RagdollBone& bone) {
    return state.joints.slots.contains(bone.joint) &&
           (state.joints.specs[bone.joint.index].type == JointType::Ball || guideOf(state, bone) != none);
}

bool ownsBody(const State& state, const RagdollBone& bone) {
    return bone.joint && state.bodies.slots.contains(bone.body) && state.characters.ownerOf(bone.body.index) == none;
}

Result<> checkPoses(const char* name, const Ragdoll& ragdoll, std::span<const Pose> poses) {
    if (poses.size() != ragdoll.bones.size())
        return Error(ErrorCode::InvalidValue, std::string(name) + ": expected " + std::to_string(ragdoll.bones.size()) +
                                                  " (one for each bone), found " + std::to_string(poses.size()));
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (!ragdoll.bones[i].joint) continue;
        Checks checks;
        if (checks.position("position", poses[i].position).rotation("rotation", poses[i].rotation).failed())
            return Error(checks.error().code(), name + ('[' + std::to_string(i) + "].") + checks.error().message());
    }
    return {};
}

Result<> checkDrive(const State& state, const Ragdoll& ragdoll, std::span<const float> strengths) {
    Checks checks;
    checks.require(strengths.size() == 1 || strengths.size() == ragdoll.bones.size(), "strengths",
                   "expected one number, or one for each bone");
    for (const float strength : strengths) checks.within("strength", strength, 0, 100);
    for (const RagdollBone& bone : ragdoll.bones) checks.within("ragdoll.bones.maxTorque", bone.maxTorque, 0, infinity);
    const auto isLeft = [&](const RagdollBone& bone) { return ownsBody(state, bone); };
    if (!checks.failed() && std::ranges::none_of(ragdoll.bones, isLeft)) return staleHandle("ragdoll");
    return checks.result();
}

void relaxBone(World& world, State& state, const RagdollBone& bone) {
    if (!hasMuscle(state, bone)) return;
    if (const Index guide = guideOf(state, bone); guide != none && state.bodies.forms[guide].enabled)
        world.setEnabled(state.bodies.id(guide), false);
    if (!state.joints[bone.joint.index].driven()) return;
    JointDef def = describeJoint(state, bone.joint.index);
    def.motor.reset();
    def.motors.clear();
    configureJoint(state, bone.joint.index, def);
}

constexpr float mostEffort = 1e12f;  // N or N m; with this, a stiffness stays within what a joint accepts

/// Sends the guide to the root's place in the animation. `force` and `torque` are the most that the root is drawn with.
void leadRoot(World& world, State& state, const RagdollBone& root, const Pose& target, float force, float torque) {
    const Index guide = guideOf(state, root);
    const BodyId id = state.bodies.id(guide);
    if (!state.bodies.forms[guide].enabled) {  // it sets out at the root's own velocity
        const Velocity<float>& velocity = state.bodies.velocity(state.joints[root.joint.index].body[0]);
        const float back = -state.deltaTime();
        teleportBody(state, guide,
                     {target.position + toDouble(velocity.linear * back),
                      rotationBy(velocity.angular * back) * target.rotation});
        world.setEnabled(id, true);
    }
    if (!world.moveTo(id, target)) teleportBody(state, guide, target);

    JointDef def = describeJoint(state, root.joint.index);
    Motor pull = muscleOf(min(force, mostEffort), guideGive), turn = muscleOf(min(torque, mostEffort), muscleGive);
    pull.position = 0;
    turn.rotation = Quat{};
    if (def.motor == turn && !def.motors.empty() && def.motors[0].motor == pull) return;
    def.motor = turn;
    def.motors = {{false, 0, pull}, {false, 1, pull}, {false, 2, pull}};
    def.limits.clear();
    configureJoint(state, root.joint.index, def);
}

/// The rotation of a's frame in b's, were their bodies where the poses have them. Null if b is no part of the ragdoll.
std::optional<Quat> targetOf(const State& state, const Ragdoll& ragdoll, std::span<const Pose> poses,
                             std::size_t bone) {
    const Joint& joint = state.joints[ragdoll.bones[bone].joint.index];
    for (std::size_t other = bone; other-- > 0;) {
        if (!ragdoll.bones[other].joint || ragdoll.bones[other].body.index != joint.body[1]) continue;
        return normalized(inverse(acceptRotation(poses[other].rotation) * joint.mounts[1].rotation) *
                          (acceptRotation(poses[bone].rotation) * joint.mounts[0].rotation));
    }
    return std::nullopt;
}

float weightOf(const State& state, const Ragdoll& ragdoll) {
    float mass = 0;
    for (const RagdollBone& bone : ragdoll.bones)
        mass += ownsBody(state, bone) ? state.bodies[bone.body.index].mass : 0;
    return mass * earthGravity;
}

/// All that could be refused, so that a ragdoll is added whole or not at all.
Result<> checkParts(const State& state, const std::vector<PartPlan>& parts) {
    if (state.bodies.slots.count() + parts.size() >= limits::bodies ||
        state.joints.slots.count() + parts.size() > limits::joints)
        return Error(ErrorCode::LimitExceeded, "bones: the world has no room for so many more bodies and joints");
    for (const PartPlan& part : parts)
        if (const Result<CheckedBody> checked = checkBody(state, part.body); !checked)
            return Error(checked.error().code(),
                         "bones[" + std::to_string(part.bone) + "]: " + checked.error().message());
    return {};
}

}  // namespace

Result<Ragdoll> World::addRagdoll(const RagdollDef& def) {
    const StrictFloats strict;
    if (const Checks checks = checkRagdoll(def); checks.failed())
        return namedNew(checks.error(), "ragdoll", def.userData);
    const Skeleton skeleton(def);
    const std::vector<PartPlan> parts = planParts(def, skeleton);
    if (const Result<> checked = checkParts(*sim_, parts); !checked)
        return namedNew(checked.error(), "ragdoll", def.userData);

    std::vector<RagdollBone> bones(def.bones.size());
    for (const PartPlan& part : parts) {
        JointDef joint = part.joint;
        joint.a = *addBody(part.body);
        if (part.bone == skeleton.root) {
            const BodyDef guide{.motion = Motion::Kinematic,
                                .position = part.body.position,
                                .enabled = false,
                                .userData = def.userData};
            joint = {.type = JointType::SixAxis,
                     .a = joint.a,
                     .b = *addBody(guide),
                     .frames = JointFrames{},
                     .userData = def.userData};
        } else {
            joint.b = bones[skeleton.carriers[part.bone]].body;
        }
        joint.friction = min(joint.friction, mostEffort);
        bones[part.bone] = {.body = joint.a, .joint = *addJoint(joint), .maxTorque = part.maxTorque};
        for (const Index other : part.neighbours) ignorePair(joint.a, bones[other].body);
    }
    for (Index bone = 0; bone < skeleton.count(); ++bone) {
        if (skeleton.beginsPart(bone)) continue;
        const Index carrier = skeleton.carriers[bone];
        bones[bone] = {.body = bones[carrier].body,
                       .offset = poseWithin(def.bones[carrier].pose, def.bones[bone].pose)};
    }
    return Ragdoll{std::move(bones)};
}

void World::removeRagdoll(const Ragdoll& ragdoll) {
    for (const RagdollBone& bone : ragdoll.bones) {
        if (const Index guide = guideOf(*sim_, bone); guide != none) removeBody(sim_->bodies.id(guide));
        if (ownsBody(*sim_, bone)) removeBody(bone.body);
    }
}

Result<> World::driveRagdoll(const Ragdoll& ragdoll, std::span<const Pose> poses, float strength) {
    return driveRagdoll(ragdoll, poses, std::span(&strength, 1));
}

Result<> World::driveRagdoll(const Ragdoll& ragdoll, std::span<const Pose> poses, std::span<const float> strengths) {
    const StrictFloats strict;
    if (Result<> checked = checkPoses("poses", ragdoll, poses); !checked) return checked;
    if (Result<> checked = checkDrive(*sim_, ragdoll, strengths); !checked) return checked;
    for (std::size_t i = 0; i < ragdoll.bones.size(); ++i) {
        const RagdollBone& bone = ragdoll.bones[i];
        if (!hasMuscle(*sim_, bone)) continue;
        const float strength = strengths[strengths.size() == 1 ? 0 : i];
        const float torque = min(strength * bone.maxTorque, mostEffort);
        if (strength == 0) {
            relaxBone(*this, *sim_, bone);
        } else if (guideOf(*sim_, bone) != none) {
            leadRoot(*this, *sim_, bone, poses[i], strength * guidePull * weightOf(*sim_, ragdoll), torque);
        } else if (const std::optional<Quat> target = targetOf(*sim_, ragdoll, poses, i)) {
            Motor muscle = muscleOf(torque, muscleGive);
            muscle.rotation = target;
            followRotation(*sim_, bone.joint.index, muscle);
        }
    }
    return {};
}

void World::relaxRagdoll(const Ragdoll& ragdoll) {
    const StrictFloats strict;
    for (const RagdollBone& bone : ragdoll.bones) relaxBone(*this, *sim_, bone);
}

Result<> World::setRagdollPoses(const Ragdoll& ragdoll, std::span<const Pose> poses, std::span<const Pose> earlier) {
    const StrictFloats strict;
    if (earlier.empty()) earlier = poses;
    if (Result<> checked = checkPoses("poses", ragdoll, poses); !checked) return checked;
    if (Result<> checked = checkPoses("earlier", ragdoll, earlier); !checked) return checked;
    if (Result<> checked = checkDrive(*sim_, ragdoll, std::array{0.0f}); !checked) return checked;
    relaxRagdoll(ragdoll);
    for (std::size_t i = 0; i < poses.size(); ++i) {
        if (!ownsBody(*sim_, ragdoll.bones[i])) continue;
        const Index body = ragdoll.bones[i].body.index;
        const Quat now = acceptRotation(poses[i].rotation), before = acceptRotation(earlier[i].rotation);
        const Vec3 center = sim_->bodies.forms[body].localCenter;
        const Vec3 moved =
            toFloat(poses[i].position - earlier[i].position) + rotate(now, center) - rotate(before, center);
        const Vec3 turned = now == before ? Vec3{} : turnOf(now * inverse(before));
        teleportBody(*sim_, body, poses[i]);
        setBodyVelocity(*sim_, body, moved / sim_->deltaTime(), turned / sim_->deltaTime());
    }
    return {};
}

Result<std::vector<Pose>> World::ragdollPoses(const Ragdoll& ragdoll) const {
    const StrictFloats strict;
    std::vector<Pose> poses;
    poses.reserve(ragdoll.bones.size());
    for (const RagdollBone& bone : ragdoll.bones) {
        if (!contains(bone.body))
            return named(staleHandle("ragdoll.bones[" + std::to_string(poses.size()) + "].body"), *sim_, bone.body);
        const auto [position, rotation] = *interpolatedPose(bone.body);
        poses.push_back(
            {position + toDouble(rotate(rotation, toFloat(bone.offset.position))), rotation * bone.offset.rotation});
    }
    return poses;
}

}  // namespace hazumi
