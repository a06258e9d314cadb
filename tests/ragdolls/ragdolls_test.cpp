// Ragdolls: what is made of a skeleton, how it falls, and how it follows an animation.
#include <algorithm>

#include "figure.hpp"
#include "lab.hpp"

namespace hazumi::figure {
namespace {

using namespace lab;

constexpr double degree = pi / 180;

float angleBetween(const Quat& a, const Quat& b) { return length(turnOf(a * inverse(b))); }

/// The names of the bones that get bodies.
std::string partsOf(const RagdollDef& def) {
    World world;
    const Ragdoll doll = *world.addRagdoll(def);
    std::string names;
    for (std::size_t i = 0; i < def.bones.size(); ++i)
        if (doll.bones[i].joint) names += def.bones[i].name.substr(def.bones[i].name.find(':') + 1) + ' ';
    return names;
}

/// The trunk and the left side of `human`, under other names.
RagdollDef renamed(const std::vector<std::string>& names) {
    RagdollDef def = human();
    def.bones.resize(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) def.bones[i].name = names[i];
    return def;
}

/// It walks along z at 1.5 m/s, clear of any floor.
struct Walk {
    explicit Walk(float height = 1.75f, const Host& host = {}) : world(makeWorld({}, host)), def(human(height)) {
        doll = *world.addRagdoll(def);
        EXPECT_TRUE(world.setRagdollPoses(doll, at(0), at(-1)));
    }

    [[nodiscard]] std::vector<Pose> at(int step) const {
        return posed(def, {{0, 0, 1.5 * step / 60}, {}}, walking(def, step / 60.0));
    }

    void step(std::span<const float> strengths = std::array{1.0f}) {
        EXPECT_TRUE(world.driveRagdoll(doll, at(static_cast<int>(world.stepCount()) + 1), strengths));
        world.step();
    }

    [[nodiscard]] float errorOf(std::size_t bone) const {
        return angleBetween(at(static_cast<int>(world.stepCount()))[bone].rotation,
                            world.state(doll.bones[bone].body)->rotation);
    }

    World world;
    RagdollDef def;
    Ragdoll doll;
};

TEST(Ragdolls, TheNamesOfCommonRigsAreUnderstood) {
    EXPECT_EQ(partsOf(human()),
              "Hips Spine Spine2 Head LeftArm LeftForeArm LeftHand LeftUpLeg LeftLeg LeftFoot "
              "RightArm RightForeArm RightHand RightUpLeg RightLeg RightFoot ");
    EXPECT_EQ(
        partsOf(renamed({"root", "pelvis", "spine_01", "spine_02", "spine_03", "neck_01", "head", "hat", "clavicle_l",
                         "upperarm_l", "lowerarm_l", "hand_l", "index_01_l", "thigh_l", "calf_l", "foot_l", "ball_l"})),
        "pelvis spine_01 spine_03 head upperarm_l lowerarm_l hand_l thigh_l calf_l foot_l ");
    EXPECT_EQ(partsOf(renamed({"Armature", "hips", "spine", "chest", "upperChest", "neck", "a", "b", "leftShoulder",
                               "leftUpperArm", "leftLowerArm", "leftHand", "leftThumb", "leftUpperLeg", "leftLowerLeg",
                               "leftFoot", "leftToes"})),
              "hips spine upperChest neck leftUpperArm leftLowerArm leftHand leftUpperLeg leftLowerLeg leftFoot ");
}

TEST(Ragdolls, ItWeighsWhatItsSizeSaysAndStartsAsItsSkeletonStands) {
    for (const float height : {0.3f, 1.75f, 6.0f}) {
        World world = emptySpace();
        const RagdollDef def = human(height);
        const Ragdoll doll = *world.addRagdoll(def);
        double mass = 0;
        for (const RagdollBone& bone : doll.bones) mass += bone.joint ? world.massProperties(bone.body)->mass : 0;
        EXPECT_NEAR(mass / std::pow(height / 1.75, 3), 70, 2);
        runFor(world, 0.5);  // no limit is broken and no parts overlap, so nothing moves
        const std::vector<Pose> poses = *world.ragdollPoses(doll);
        for (std::size_t i = 0; i < poses.size(); ++i) {
            EXPECT_LT(length(poses[i].position - def.bones[i].pose.position), 1e-4 * height) << def.bones[i].name;
            EXPECT_LT(angleBetween(poses[i].rotation, def.bones[i].pose.rotation), 1e-3) << def.bones[i].name;
        }
        world.removeRagdoll(doll);
        EXPECT_TRUE(world.bodies().empty() && world.joints().empty());
        EXPECT_EQ(world.driveRagdoll(doll, poses).error().code(), ErrorCode::StaleHandle);
    }
}

TEST(Ragdolls, KneesBendBackAndElbowsForwardWhicheverWayItFaces) {
    for (const double heading : {0.0, 2.0}) {
        World world = emptySpace();
        RagdollDef def = human();
        const Quat turn = rotationAbout({0, 1, 0}, heading);
        const std::vector<Pose> rest = posed(def, {{}, turn});
        for (std::size_t i = 0; i < rest.size(); ++i) def.bones[i].pose = rest[i];
        const Ragdoll doll = *world.addRagdoll(def);
        const auto body = [&](const char* name) { return doll.bones[boneNamed(def, name)].body; };
        for (const char* name : {"LeftUpLeg", "RightUpLeg", "LeftArm", "RightArm"})
            world.set(body(name), &BodyDef::motion, Motion::Fixed);
        const Vec3 forward = rotate(turn, Vec3{0, 0, 1});
        const auto ahead = [&](const char* name) { return dot(toFloat(positionOf(world, body(name))), forward); };
        world.setSettings({.gravity = forward * g});
        runFor(world, 2);
        EXPECT_LT(max(ahead("LeftFoot"), ahead("RightFoot")), 0.06);
        EXPECT_GT(min(ahead("LeftHand"), ahead("RightHand")), 0.2);
        world.setSettings({.gravity = forward * -g});
        runFor(world, 2);
        EXPECT_LT(max(ahead("LeftFoot"), ahead("RightFoot")), -0.35);
        EXPECT_GT(min(ahead("LeftHand"), ahead("RightHand")), -0.04);
    }
}

TEST(Ragdolls, ItSleepsWithinFourSecondsOfLanding) {
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
        Dice dice(seed);
        World world;
        addFloor(world);
        const RagdollDef def = human();
        const Ragdoll doll = *world.addRagdoll(def);
        const Pose place = seed % 2 == 0 ? Pose{{0, 0.02, 0}, {}} : Pose{{0, 2, 0}, dice.rotation()};
        const std::vector<Quat> turns = walking(def, dice.between(0, 1));
        world.setRagdollPoses(doll, posed(def, place, turns),
                              posed(def, {place.position - toDouble(dice.inCube(2) / 60), place.rotation}, turns));
        const BodyId hips = doll.bones[boneNamed(def, "Hips")].body;
        while (positionOf(world, hips).y > 0.5 && world.time() < 3) world.step();
        runFor(world, 4);
        EXPECT_TRUE(asleep(world, hips)) << seed;
    }
}

TEST(Ragdolls, EachLimitHoldsWithinTwoDegreesUnderTwentyNewtonMetres) {
    RagdollDef def = human();
    def.filter.mask = 0;
    for (std::uint32_t bone = boneNamed(def, "Spine"); bone <= boneNamed(def, "LeftFoot"); ++bone)
        for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, -1, 0}, Vec3{0, 0, 1}}) {
            World world = emptySpace();
            const JointId id = world.addRagdoll(def)->bones[bone].joint;
            if (!id) break;
            const JointDef joint = *world.describe(id);
            const auto frameOf = [&](BodyId body, const Pose& frame) {
                return world.state(body)->rotation * frame.rotation;
            };
            for (const BodyId body : world.bodies()) world.set(body, &BodyDef::angularDamping, 10.0f);
            for (int step = 0; step < 120; ++step) {
                // About x this does work on a limb that circles in its cone, and whirls a foot round like a motor.
                const Vec3 about = rotate(frameOf(joint.b, joint.frames->b), axis);
                const Vec3 torque = about * (20 * min(static_cast<float>(step) / 60, 1.0f));
                world.applyTorque(joint.a, torque);
                world.applyTorque(joint.b, -torque);
                world.step();
            }
            const Quat turn = inverse(frameOf(joint.b, joint.frames->b)) * frameOf(joint.a, joint.frames->a);
            const float swing = std::acos(min(rotate(turn, Vec3{1, 0, 0}).x, 1.0f)), twist = world.state(id)->position;
            EXPECT_LT(std::max({swing - *joint.cone, twist - joint.limit->max, joint.limit->min - twist}), 2 * degree)
                << def.bones[bone].name;
        }
}

TEST(PoweredRagdolls, EveryPartFollowsAWalkWithinThreeDegrees) {
    for (const float height : {0.5f, 1.75f, 4.0f}) {
        Walk walk(height);
        float worst = 0;
        for (int step = 0; step < 90; ++step) {
            walk.step();
            for (std::size_t bone = 0; bone < walk.doll.bones.size(); ++bone)
                if (walk.doll.bones[bone].joint) worst = max(worst, walk.errorOf(bone));
        }
        EXPECT_LT(worst, 3 * degree) << height;
    }
}

TEST(PoweredRagdolls, OneThatIsDrivenNoMoreHoldsItsLastPoseAndSleeps) {
    Walk walk;
    for (int step = 0; step < 20; ++step) walk.step();
    runFor(walk.world, 2);
    const std::vector<Pose> poses = *walk.world.ragdollPoses(walk.doll), last = walk.at(20);
    for (const char* name : {"Hips", "LeftHand", "RightFoot"}) {
        const std::uint32_t bone = boneNamed(walk.def, name);
        EXPECT_LT(angleBetween(poses[bone].rotation, last[bone].rotation), degree) << name;
        EXPECT_TRUE(asleep(walk.world, walk.doll.bones[bone].body));
    }
}

TEST(PoweredRagdolls, GoingLimpKeepsTheAnimationsVelocity) {
    Walk walk;
    for (int step = 0; step < 60; ++step) walk.step();
    walk.world.relaxRagdoll(walk.doll);
    const std::uint32_t thigh = boneNamed(walk.def, "LeftUpLeg");
    EXPECT_NEAR(spinOf(walk.world, walk.doll.bones[thigh].body).x, -0.5 * 2 * pi, 0.3);
    runFor(walk.world, 0.5);
    const Totals totals = walk.world.totals();
    EXPECT_NEAR(totals.momentum.z / 70, 1.5, 0.15);
    EXPECT_NEAR(totals.momentum.y / 70, -g * 0.5, 0.3);
}

TEST(PoweredRagdolls, AnArmHangsLimpWhileTheRestWalksOnAndRecoversFromABlow) {
    Walk walk;
    std::vector<float> strengths(walk.def.bones.size(), 1);
    for (const char* name : {"LeftArm", "LeftForeArm", "LeftHand"}) strengths[boneNamed(walk.def, name)] = 0;
    const std::uint32_t head = boneNamed(walk.def, "Head"), forearm = boneNamed(walk.def, "LeftForeArm");
    for (int step = 0; step < 45; ++step) walk.step(strengths);
    EXPECT_GT(walk.errorOf(forearm), 15 * degree);
    EXPECT_LT(walk.errorOf(head), 3 * degree);
    walk.world.applyImpulse(walk.doll.bones[head].body, {0, 0, -40});
    for (int step = 0; step < 4; ++step) walk.step();
    EXPECT_GT(walk.errorOf(head), 5 * degree);
    for (int step = 0; step < 60; ++step) walk.step();
    EXPECT_LT(max(walk.errorOf(head), walk.errorOf(forearm)), 3 * degree);
}

TEST(PoweredRagdolls, ItGoesOnBitForBitFromAStateSavedAfterADriveAndOnAnyHost) {
    Walk walk, other(1.75f, {.threads = 2, .instructionSet = InstructionSet::Scalar});
    for (int step = 0; step < 10; ++step) {
        walk.step();
        other.step();
    }
    EXPECT_EQ(walk.world.hash(), other.world.hash());
    walk.world.driveRagdoll(walk.doll, walk.at(11));
    ASSERT_TRUE(other.world.loadState(walk.world.saveState()));
    for (Walk* one : {&walk, &other}) {
        one->world.step();
        for (int step = 0; step < 10; ++step) one->step();
    }
    EXPECT_EQ(walk.world.hash(), other.world.hash());
}

TEST(Ragdolls, ASkeletonThatIsNoHumanoidGetsALimbForEachBone) {
    World world;
    addFloor(world);
    RagdollDef snake{.mass = 3};
    for (std::uint32_t i = 0; i < 8; ++i)
        snake.bones.push_back(
            {.parent = i > 0 ? std::optional(i - 1) : std::nullopt, .pose = {{0.2 * i, 1 + 0.1 * i, 0}, {}}});
    const Ragdoll doll = *world.addRagdoll(snake);
    EXPECT_EQ(std::ranges::count_if(doll.bones, [](const RagdollBone& bone) { return bool{bone.joint}; }), 7);
    runFor(world, 4);
    for (const Pose& pose : *world.ragdollPoses(doll)) EXPECT_NEAR(pose.position.y, 0.1, 0.15);
    EXPECT_TRUE(world.addRagdoll({.bones = {{}}}));
}

TEST(Ragdolls, BadInputIsRefusedByNameAndAddsNothing) {
    World world;
    RagdollDef def = human();
    def.bones[3].parent = 3;
    EXPECT_STREQ(world.addRagdoll(def).error().message(),
                 "bones[3] (\"mixamorig:Spine1\"): parent: expected the index of an earlier bone");
    EXPECT_FALSE(world.addRagdoll({}));
    EXPECT_EQ(world.addRagdoll({.bones = std::vector<Bone>(limits::bones + 1)}).error().code(),
              ErrorCode::LimitExceeded);
    EXPECT_TRUE(world.bodies().empty());

    const Ragdoll doll = *world.addRagdoll(human());
    std::vector<Pose> poses = posed(human(), {});
    EXPECT_FALSE(world.driveRagdoll(doll, std::span(poses).first(3)));
    EXPECT_FALSE(world.driveRagdoll(doll, poses, -1));
    poses[1].position.x = std::nan("");
    EXPECT_FALSE(world.driveRagdoll(doll, poses));
    EXPECT_FALSE(world.setRagdollPoses(doll, poses));
}

TEST(JointFriction, ItHoldsUpToItsTorqueAndTakesThatFromAnyMore) {
    for (const JointType type : {JointType::Ball, JointType::Hinge})
        for (const float torque : {2.9f, 5.0f}) {
            World world = emptySpace();
            const BodyId wheel = add(world, {.shape = Sphere{}, .inertia = Vec3{2, 2, 2}});
            ASSERT_TRUE(world.addJoint({.type = type, .a = wheel, .friction = 3}));
            for (int step = 0; step < 60; ++step) {
                world.applyTorque(wheel, {torque, 0, 0});
                world.step();
            }
            EXPECT_NEAR(spinOf(world, wheel).x, max(torque - 3, 0.0f) / 2, 0.005);
        }
}

// Its friction is twice m g r. A joint that can break is swept, and so is soft.
TEST(JointFriction, ItDoesNotCreepUnderALoadThatTheJointGivesTo) {
    World world = makeWorld();
    const BodyId arm = add(world, {.shape = Box{.size = {0.4f, 0.1f, 0.1f}}, .position = {0.2, 0, 0}, .mass = 2});
    ASSERT_TRUE(world.addJoint({.type = JointType::Ball, .a = arm, .breakForce = 1000, .friction = 8}));
    runFor(world, 1);
    const Quat settled = world.state(arm)->rotation;
    runFor(world, 3);
    EXPECT_LT(angleBetween(world.state(arm)->rotation, settled), 1e-3);
}

TEST(JointFriction, ASliderStopsInTheDistanceThatItsEnergyGives) {
    World world = emptySpace();
    const BodyId drawer = add(world, {.shape = Box{}, .velocity = {3, 0, 0}, .mass = 4});
    ASSERT_TRUE(world.addJoint({.type = JointType::Slider, .a = drawer, .friction = 12}));
    runFor(world, 2);
    EXPECT_NEAR(positionOf(world, drawer).x, 4.0 * 3 * 3 / 2 / 12, 0.015);
    EXPECT_FALSE(world.addJoint({.type = JointType::Fixed, .a = drawer, .friction = 1}));
    EXPECT_FALSE(world.addJoint({.a = drawer, .friction = -1}));
}

TEST(BallDrive, ItReachesAnyRotationAndItsSpringHasTheStiffnessGiven) {
    Dice dice(1);
    for (int trial = 0; trial < 12; ++trial) {
        World world = emptySpace();
        const BodyId box = add(world, {.shape = Box{.size = {1, 0.5f, 0.3f}}});
        const Quat target = trial < 2 ? Quat{0, 1, 0, 0} : dice.rotation();
        Motor motor{.maxForce = 20, .rotation = target};
        if (trial % 2 == 0) motor.spring = Spring{50, 5};
        const JointId joint = *world.addJoint({.a = box, .motor = motor});
        runFor(world, 2);
        EXPECT_LT(angleBetween(world.state(box)->rotation, target), 0.002) << trial;
        EXPECT_EQ(world.describe(joint)->motor, motor);
        if (!motor.spring) continue;
        for (int step = 0; step < 90; ++step) {
            world.applyTorque(box, {3, 0, 4});
            world.step();
        }
        EXPECT_NEAR(angleBetween(world.state(box)->rotation, target), 5.0 / 50, 0.002);
        EXPECT_FALSE(world.addJoint({.type = JointType::Hinge, .a = box, .motor = motor}));
    }
}

}  // namespace
}  // namespace hazumi::figure
