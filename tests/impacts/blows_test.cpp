// Blows that pass through several bodies, and what they must keep.

#include "props.hpp"

namespace hazumi::lab {
namespace {

TEST(Blows, HeavyBoxStopsDeadOnALightOne) {
    for (const float ratio : {3.0f, 100.0f, 10'000.0f}) {
        World world = makeWorld();
        addFloor(world);
        add(world, {.shape = Box{}, .position = {0, 0.5, 0}, .mass = 1});
        const BodyId heavy = add(world, {.shape = Box{}, .position = {0.05, 1.8, 0}, .mass = ratio});
        watchEachStep(world, 1, [&] {
            ASSERT_GT(positionOf(world, heavy).y, 1.49) << ratio;
            ASSERT_LT(velocityOf(world, heavy).y, 0.1) << ratio;
        });
    }
}

// With no restitution all go on together, at M v / (M + n m).
TEST(Blows, ShoveKeepsItsMomentumAtAnyMassRatio) {
    Dice dice(1);
    for (const float ratio : {1.0f, 30.0f, 10'000.0f}) {
        World world = makeWorld();
        addFloor(world, ice);
        const float speed = dice.between(0.5f, 4);
        add(world,
            {.shape = Box{}, .position = {0, 0.5, 0}, .velocity = {speed, 0, 0}, .mass = ratio, .material = ice});
        BodyId front;
        for (int i = 0; i < 6; ++i)
            front = add(world, {.shape = Box{}, .position = {1.1 + 1.01 * i, 0.5, 0}, .mass = 1, .material = ice});
        runFor(world, 2);
        EXPECT_NEAR(world.totals().momentum.x / (ratio * speed), 1, 1e-4) << ratio;
        EXPECT_NEAR(velocityOf(world, front).x / (ratio * speed / (ratio + 6)), 1, 0.02) << ratio;
    }
}

TEST(Blows, GlancingBoxesKeepTheirAngularMomentum) {
    Dice dice(2);
    for (int trial = 0; trial < 20; ++trial) {
        World world = emptySpace();
        const float mass = trial % 2 == 0 ? 3 : 3000;
        for (const float side : {-1.0f, 1.0f})
            add(world, {.shape = Box{.size = {1.2f, dice.between(0.6f, 1.8f), 0.5f}},
                        .position = {2 * side, dice.between(-0.4f, 0.4f), 0},
                        .rotation = dice.rotation(),
                        .velocity = {-4 * side, 0, 0},
                        .mass = side < 0 ? 2 : mass,
                        .material = {.restitution = 0.4f}});
        const Totals before = world.totals();
        runFor(world, 1);
        EXPECT_LT(length(world.totals().angularMomentum - before.angularMomentum), 0.002 * mass * 4) << trial;
        EXPECT_LT(length(world.totals().momentum - before.momentum), 1e-5 * mass * 4) << trial;
        EXPECT_LE(world.totals().kineticEnergy, before.kineticEnergy * 1.00001) << trial;
    }
}

TEST(Blows, BallStaysInAThinBoxAtAKilometreASecond) {
    Dice dice(3);
    for (int trial = 0; trial < 10; ++trial) {
        World world = emptySpace();
        addRoom(world, 1, 0.02f, bouncy(1));
        const BodyId ball = add(
            world, {.shape = Sphere{.radius = 0.05f}, .velocity = dice.direction() * 1000.0f, .material = bouncy(1)});
        watchEachStep(world, 2, [&] { ASSERT_LT(maxComponent(abs(positionOf(world, ball))), 1) << trial; });
        EXPECT_NEAR(length(velocityOf(world, ball)), 1000, 1) << trial;
    }
}

// The impact is timed by one formula and the solver closes the gap by another. No blow may fall between the two.
TEST(Blows, BounceIsWholeAtTheVeryEndOfAStep) {
    for (int hairs = -40; hairs <= 40; ++hairs) {
        World world = emptySpace();
        add(world, {.shape = Sphere{.radius = 0.3f}, .velocity = {3, 0, 0}, .material = bouncy(1)});
        const BodyId struck = add(
            world, {.shape = Sphere{.radius = 0.3f}, .position = {0.65 + 1e-8 * hairs, 0, 0}, .material = bouncy(1)});
        runFor(world, 0.1);
        EXPECT_NEAR(velocityOf(world, struck).x, 3, 0.01) << hairs;
    }
}

// In the step in which it breaks, a joint can pass on its rating times the step.
TEST(Blows, JointPassesOnNoMoreThanItsRating) {
    Dice dice(4);
    for (int trial = 0; trial < 12; ++trial) {
        World world = emptySpace();
        const float speed = dice.between(0.2f, 30), rating = dice.between(50, 500);
        add(world, {.shape = Box{},
                    .position = {0, 0, -1},
                    .velocity = {0, 0, speed},
                    .mass = 1300,
                    .material = bouncy(trial % 2 == 0 ? 0 : 0.5f)});
        const BodyId post = add(world, {.shape = Box{.size = {0.1f, 2, 0.1f}}, .mass = 100, .material = ice});
        const JointId weld = *world.addJoint(
            {.type = trial % 3 == 0 ? JointType::Ball : JointType::Fixed, .a = post, .breakForce = rating});
        runFor(world, 3);
        EXPECT_FALSE(world.contains(weld)) << trial;
        EXPECT_NEAR(world.totals().momentum.z, 1300 * speed, rating / 60 * 1.01 + 1e-5 * 1300 * speed) << trial;
    }
}

}  // namespace
}  // namespace hazumi::lab
