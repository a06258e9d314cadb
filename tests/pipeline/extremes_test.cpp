// Numbers that are each within their limit, and together more than floats can bear. The fuzzers found these.

#include "lab.hpp"

namespace hazumi::lab {
namespace {

void expectRestorable(World& world) {
    World twin;
    const Result<LoadReport> loaded = twin.loadState(world.saveState());
    ASSERT_TRUE(loaded) << loaded.error().message();
    world.step();
    twin.step();
    EXPECT_EQ(world.hash(), twin.hash());
}

TEST(Extremes, WhatOverflowsStopsAndTheRestGoesOn) {
    Dice dice(1);
    const auto anyOf = [&](std::initializer_list<float> values) { return values.begin()[dice.below(3)]; };
    for (int trial = 0; trial < 100; ++trial) {
        World world = makeWorld();
        addFloor(world);
        const BodyId bystander = add(world, {.position = {0, 0, 0}});
        BodyId last{};
        for (int i = 0; i < 3; ++i) {
            const BodyId body = add(world, {.shape = Box{.size = {1, 0.2f, anyOf({1e-5f, 1, 1e6f})}},
                                            .position = toDouble(dice.inCube(1)),
                                            .rotation = dice.rotation(),
                                            .angularVelocity = dice.inCube(anyOf({0, 3, 1e6f})),
                                            .mass = anyOf({1e-9f, 1, 1e15f}),
                                            .material = {.restitution = anyOf({0, 1, 100})}});
            world.addJoint({.type = JointType::Hinge, .a = body, .b = last, .anchor = {anyOf({0, 1, 1e8f}), 0, 0}});
            last = body;
        }
        runFor(world, 0.1);
        ASSERT_TRUE(allFinite(world)) << trial;
        EXPECT_NEAR(velocityOf(world, bystander).y, -g * 0.1, 1e-4);
        expectRestorable(world);
    }
}

TEST(Extremes, AJointThatIsAcceptedCanBeLoaded) {
    World world = makeWorld();
    const BodyId body = add(world, {.shape = Sphere{}, .position = {-6e8, 0, 0}});
    EXPECT_EQ(world.addJoint({.a = body, .anchor = {6e8, 0, 0}}).error().code(), ErrorCode::LimitExceeded);
    EXPECT_TRUE(
        world.addJoint({.type = JointType::Rope, .a = body, .anchor = {-6e8, 0, 0}, .anchorB = Position{6e8, 0, 0}}));
    expectRestorable(world);
}

}  // namespace
}  // namespace hazumi::lab
