// Uses the C++ names and scene keys that the second release added for characters, ragdolls, queries, hooks and edits.
#include <gtest/gtest.h>

#include <array>
#include <fstream>
#include <hazumi/scene.hpp>
#include <sstream>

namespace hazumi::action_games {
namespace {

static_assert(limits::bones >= 1'024);

TEST(ActionGames, Characters) {
    World world;
    const BodyId floor =
        *world.addBody({.shape = Plane{}, .motion = Motion::Fixed, .material = {.id = 3, .userData = 4}});
    const CharacterId hero = *world.addCharacter(
        {.up = Vec3{0, 1, 0}, .gravity = 20, .heading = 0, .turnsWithGround = false, .pushable = false});
    const StepHooks hooks{.before = [&] { world.set(hero, &CharacterDef::heading, 1.0f); }, .after = [] {}};
    EXPECT_EQ(*world.advance(1.0 / 60, hooks), 1);
    const CharacterTouch touch = world.touches(hero)->at(0);
    EXPECT_TRUE(touch.kind == TouchKind::Ground && touch.kind != TouchKind::Wall && touch.kind != TouchKind::Ceiling);
    EXPECT_TRUE(touch.other.body == floor && !touch.character && touch.point.y < 1 && touch.normal.y > 0 &&
                touch.material.id == 3);
    EXPECT_EQ(world.touchBegins().size() - world.touchEnds().size(), 1U);
    EXPECT_TRUE(world.launch(hero, {0, 3, 0}) && world.state(hero)->drift.y == 3 && !world.state(hero)->crushed);
    EXPECT_TRUE(world.setHeight(hero, 1));
    world.addBody({.shape = Box{}, .motion = Motion::Fixed, .position = {0, 1.8, 0}});
    EXPECT_EQ(world.setHeight(hero, 2).error().code(), ErrorCode::NoRoom);
}

TEST(ActionGames, Queries) {
    World world;
    const std::array balls{*world.addBody({.shape = Sphere{}})};
    const Ray down{.origin = {0, 9, 0}};
    const BodyTest all{.passes = [](void* /*context*/, BodyId /*body*/) { return true; }, .context = nullptr};
    const FirstHit first = world.firstHit(down, {.accept = all, .mayLeave = true});
    const AnyHit any = world.anyHit(down, {.ignoreAll = balls});
    EXPECT_TRUE(first && !first.error && !any && !any.found && !any.error && world.allHits(down)->size() == 1);
    EXPECT_TRUE(world.prepareShape(Box{}) && world.firstHit(Box{}, {}, down) && world.anyHit(Box{}, {}, down));
    EXPECT_EQ(world.allHits(Box{}, {}, down)->size(), 1U);
    world.forgetShape(Box{});
    EXPECT_EQ(world.bodiesInBox({}, {1, 1, 1})->size(), 1U);
    std::array<Pose, 1> poses;
    EXPECT_TRUE(world.interpolatedPoses(balls, poses) && world.set(balls[0], &BodyDef::gravityScale, 0.0f));
}

TEST(ActionGames, Ragdolls) {
    using enum BoneRole;
    static_assert(std::array{Auto, None, Pelvis, Spine, Head, UpperArm, Forearm, Hand, Thigh, Shin, Foot, Limb}[11] ==
                  BoneRole{11});
    World world;
    const Bone root{.name = "tail", .parent = std::nullopt, .pose = {}, .role = Limb, .radius = 0.1f};
    const RagdollDef def{
        .bones = {root}, .mass = 1, .forward = Vec3{0, 0, 1}, .material = {}, .filter = {}, .userData = 0};
    const Ragdoll doll = *world.addRagdoll(def);
    const RagdollBone& bone = doll.bones.at(0);
    EXPECT_TRUE(bone.body && bone.joint && bone.offset == Pose{} && bone.maxTorque > 0);
    const std::vector<Pose> poses = *world.ragdollPoses(doll);
    EXPECT_TRUE(world.driveRagdoll(doll, poses) && world.driveRagdoll(doll, poses, 0.5f) &&
                world.driveRagdoll(doll, poses, std::array{1.0f}));
    EXPECT_TRUE(world.setRagdollPoses(doll, poses) && world.setRagdollPoses(doll, poses, poses));
    EXPECT_TRUE(world.addJoint({.a = bone.body, .motor = Motor{.rotation = Quat{}}, .friction = 1}));
    world.relaxRagdoll(doll);
    world.removeRagdoll(doll);
}

TEST(ActionGames, HooksAndEdits) {
    World world;
    const PendingContact blank{.a = {},
                               .b = {},
                               .point = {},
                               .normal = {},
                               .separation = 0,
                               .speed = 0,
                               .enabled = true,
                               .staticFriction = 0,
                               .dynamicFriction = 0,
                               .restitution = 0,
                               .surfaceVelocity = {}};
    world.setContactHooks(ContactHooks{.layers = 1,
                                       .filterPair = [](BodyId /*a*/, BodyId /*b*/) { return true; },
                                       .changeContact = [&](PendingContact& contact) { contact = blank; }});
    const Terrain field{.columns = 2,
                        .rows = 2,
                        .heights = {0, 0, 0, 0},
                        .spacing = 1,
                        .materials = {},
                        .cellMaterials = {},
                        .holes = {},
                        .offset = {}};
    const BodyId land = *world.addBody({.shape = field, .motion = Motion::Fixed});
    EXPECT_TRUE(world.editTerrain(land, TerrainEdit{.column = 0,
                                                    .row = 0,
                                                    .columns = 1,
                                                    .heights = {1},
                                                    .holes = {},
                                                    .filled = {},
                                                    .painted = {0},
                                                    .material = {.id = 2}}));
    EXPECT_EQ(world.materialOf({land, 0, 0})->id, 2U);
    const MaterialTag plain{.id = 0, .userData = 0};
    for (const MaterialTag& tag :
         {Hit{}.materialA, Hit{}.materialB, Contact{}.selfMaterial, Contact{}.otherMaterial, QueryHit{}.material})
        EXPECT_EQ(tag, plain);
    EXPECT_TRUE(*world.addPart(land, {.shape = Box{}, .dry = true}) == 1 && world.movePart(land, 1, {}) &&
                world.removePart(land, 1));
    const PressureBlast usual, blast{.center = {},
                                     .radius = 5,
                                     .impulsePerArea = 1000,
                                     .maxSpeed = 30,
                                     .mask = usual.mask,
                                     .shelter = usual.shelter};
    EXPECT_TRUE(usual.radius == blast.radius && usual.impulsePerArea == blast.impulsePerArea &&
                usual.maxSpeed == blast.maxSpeed);
    EXPECT_TRUE(world.applyPressureBlast(blast));
}

TEST(ActionGames, SceneKeys) {
    std::stringstream text;
    text << std::ifstream("tests/release/action_games.json").rdbuf();
    const Result<Scene> read = parseScene(text.str(), "action_games.json");
    ASSERT_TRUE(read) << read.error().message();
    for (const Scene& scene : {*read, *parseScene(writeScene(*read), "again.json")}) {
        EXPECT_TRUE(scene.warnings.empty());
        const Terrain land{3, 2, {0, 0, 0, 0, 0, 0}, 4, {{.id = 1}, {.id = 2, .userData = 3}}, {0, 1}, {0}, {0, -1, 0}};
        EXPECT_EQ(scene.objects[0].body.shape, Shape(land));
        EXPECT_EQ(scene.objects[1].body.material.id, 4U);
        EXPECT_TRUE(std::get<Compound>(scene.objects[2].body.shape.kind()).parts[1].dry);
        EXPECT_EQ(scene.joints[0].joint.friction, 2);
        EXPECT_EQ(scene.joints[0].joint.motor, (Motor{.rotation = Quat{0, 1, 0, 0}}));
        EXPECT_EQ(scene.joints[1].joint.motor, (Motor{.maxForce = 1, .rotation = Quat{}}));
        const CharacterDef& hero = scene.characters[0].character;
        EXPECT_TRUE(hero.up == (Vec3{0, 2, 0}) && hero.gravity == 20 && hero.heading == 1 && hero.turnsWithGround &&
                    hero.pushable);
        World world;
        EXPECT_TRUE(addScene(world, scene));
    }
}

}  // namespace
}  // namespace hazumi::action_games
