// Changing one property, reading many poses, and errors that name their object.
#include "lab.hpp"

namespace hazumi::lab {
namespace {

TEST(Edits, SettingOneFieldLeavesTheMotionAlone) {
    World world = emptySpace();
    const BodyId body =
        add(world, {.shape = Box{}, .velocity = {1, 2, 3}, .angularVelocity = {0, 1, 0}, .density = 500});
    runFor(world, 1);
    const std::uint64_t before = world.hash();
    ASSERT_TRUE(world.set(body, &BodyDef::material, {.restitution = 0.5f}));
    ASSERT_TRUE(world.set(body, &BodyDef::mass, 4));
    EXPECT_EQ(world.massProperties(body)->mass, 4);
    ASSERT_TRUE(world.set(body, &BodyDef::density, 20));
    EXPECT_FLOAT_EQ(world.massProperties(body)->mass, 20);
    EXPECT_FALSE(world.set(body, &BodyDef::linearDamping, -1));
    EXPECT_EQ(world.describe(body)->material.restitution, 0.5f);
    EXPECT_EQ(world.hash(), before);
}

TEST(Edits, ManyPosesAreReadAtOnceOrNotAtAll) {
    World world = emptySpace();
    for (int i = 0; i < 3; ++i) add(world, {.velocity = {6.0f * static_cast<float>(i), 0, 0}});
    world.advance(2.5 / 60);
    const std::vector<BodyId> bodies = world.bodies();
    std::vector<Pose> poses(3);
    ASSERT_TRUE(world.interpolatedPoses(bodies, poses));
    for (std::size_t i = 0; i < 3; ++i) EXPECT_NEAR(poses[i].position.x, 0.15 * static_cast<double>(i), 1e-6);

    EXPECT_FALSE(world.interpolatedPoses(bodies, std::span(poses).first(2)));
    world.removeBody(bodies[2]);
    std::vector<Pose> untouched(3);
    EXPECT_TRUE(std::string(world.interpolatedPoses(bodies, untouched).error().message()).starts_with("bodies[2]: "));
    EXPECT_EQ(untouched[1], Pose{});
}

TEST(Edits, AnErrorNamesItsFieldFirstAndItsObjectLast) {
    World world;
    add(world, {});
    const BodyId crate = add(world, {.userData = 77});
    const JointId joint = *world.addJoint({.a = crate, .userData = 5});
    const CharacterId hero = *world.addCharacter({});
    const auto expect = [](const auto& result, const char* start, const char* end) {
        const std::string message = result ? "" : result.error().message();
        EXPECT_TRUE(message.starts_with(start) && message.ends_with(end)) << message;
    };
    expect(world.set(crate, &BodyDef::mass, -1), "mass: ", "found -1 (body 1:1, with userData 77)");
    expect(world.applyForce(crate, {NAN, 0, 0}), "force: ", "(body 1:1, with userData 77)");
    expect(world.moveTo(crate, {}), "body: ", "(body 1:1, with userData 77)");
    expect(world.addBody({.mass = -1, .userData = 8}), "mass: ", "(a new body, with userData 8)");
    expect(world.changeJoint(joint, {.a = crate, .axis = {}}), "axis: ", "(joint 0:1, with userData 5)");
    expect(world.jump(hero, -1), "speed: ", "(character 0:1)");
    world.removeBody(crate);
    expect(world.state(crate), "body: ", "(body 1:1)");
}

}  // namespace
}  // namespace hazumi::lab
