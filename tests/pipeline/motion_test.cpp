// No tunnelling and no ghost bumps.

#include "lab.hpp"

namespace hazumi::lab {
namespace {

TEST(Tunnelling, BulletReboundsFromAThinWall) {
    World world = emptySpace();
    add(world, {.shape = Box{.size = {0.01f, 10, 10}}, .motion = Motion::Fixed, .material = bouncy(0.5f)});
    const BodyId bullet = add(
        world,
        {.shape = Sphere{.radius = 0.01f}, .position = {-9, 0, 0}, .velocity = {800, 0, 0}, .material = bouncy(0.5f)});
    runFor(world, 0.1);
    EXPECT_NEAR(velocityOf(world, bullet).x, -400, 0.1);
    EXPECT_NEAR(positionOf(world, bullet).x, -0.015 - 400 * (0.1 - 8.985 / 800), 0.01);
}

TEST(Tunnelling, TwoBulletsMeetInMidAir) {
    World world = emptySpace();
    const BodyId a =
        add(world,
            {.shape = Sphere{.radius = 0.02f}, .position = {-7, 0, 0}, .velocity = {300, 0, 0}, .material = bouncy(1)});
    add(world,
        {.shape = Box{.size = splat(0.04f)}, .position = {7, 0, 0}, .velocity = {-300, 0, 0}, .material = bouncy(1)});
    runFor(world, 0.1);
    EXPECT_NEAR(velocityOf(world, a).x, -300, 0.5);
}

TEST(Tunnelling, PlateThatIsShotDoesNotPassTheWallBehindIt) {
    World world = emptySpace();
    add(world, {.shape = Box{.size = {0.01f, 10, 10}}, .motion = Motion::Fixed, .position = {0.5, 0, 0}});
    const BodyId plate = add(world, {.shape = Box{.size = {0.02f, 1, 1}}});
    const BodyId bullet =
        add(world, {.shape = Sphere{.radius = 0.05f}, .position = {-1, 0, 0}, .velocity = {300, 0, 0}});
    runFor(world, 0.5);
    EXPECT_LT(positionOf(world, plate).x, 0.5);
    EXPECT_LT(positionOf(world, bullet).x, positionOf(world, plate).x);
}

TEST(Tunnelling, BallRicochetsManyTimesInAStepAndKeepsItsSpeed) {
    World world = emptySpace();
    addRoom(world, 0.25f, 0.01f, bouncy(1));
    const Vec3 velocity{200, 130, -70};
    const BodyId ball = add(world, {.shape = Sphere{.radius = 0.03f}, .velocity = velocity, .material = bouncy(1)});
    for (int step = 0; step < 120; ++step) {
        world.step();
        ASSERT_LT(maxComponent(abs(positionOf(world, ball))), 0.25) << step;
        ASSERT_GT(world.hits().size(), 10U);
    }
    EXPECT_NEAR(length(velocityOf(world, ball)), length(velocity), 0.01 * length(velocity));
}

TEST(Tunnelling, SpinningFlipperStrikesTheBall) {
    for (const float spin : {20.0f, 50.0f, 100.0f})
        for (const double gap : {0.0, 0.05, 0.2})
            for (const float restitution : {0.0f, 0.6f}) {
                World world = emptySpace();
                add(world, {.shape = Box{.size = {1, 0.02f, 0.2f}, .offset = {0.5f, 0, 0}},
                            .motion = Motion::Kinematic,
                            .angularVelocity = {0, 0, spin},
                            .centerOfMass = Vec3{},
                            .material = bouncy(restitution)});
                const BodyId ball = add(world, {.shape = Sphere{.radius = 0.02f},
                                                .position = {0.4, 0.03 + gap, 0},
                                                .material = bouncy(restitution)});
                runFor(world, 0.25);
                // A dead ball slides out along the blade and leaves the tip at over its speed; a live one leaves
                // sooner.
                const double least = restitution > 0 ? 0.95 * (1 + restitution) * 0.4 * spin : 0.9 * spin;
                EXPECT_GT(length(velocityOf(world, ball)), least) << spin << " " << gap << " " << restitution;
            }
}

TEST(Tunnelling, HugeForceDoesNotDriveABodyThroughAWall) {
    World world = emptySpace();
    add(world, {.shape = Box{.size = {0.01f, 10, 10}}, .motion = Motion::Fixed, .position = {1, 0, 0}});
    const BodyId ball = add(world, {.shape = Sphere{.radius = 0.05f}});
    world.applyForce(ball, {50'000, 0, 0});
    runFor(world, 0.5);
    EXPECT_LT(positionOf(world, ball).x, 1);
}

TEST(Tunnelling, NearMissStaysAMiss) {
    World world = emptySpace();
    add(world, {.shape = Box{}, .motion = Motion::Fixed, .rotation = rotationAbout({0, 0, 1}, pi / 4)});
    const BodyId ball =
        add(world,
            {.shape = Sphere{.radius = 0.25f}, .position = {-5.3, std::sqrt(0.5) + 0.255, 0}, .velocity = {45, 0, 0}});
    runFor(world, 0.5);
    EXPECT_EQ(velocityOf(world, ball), (Vec3{45, 0, 0}));
}

void layTiles(World& world, const Quat& tilt, double stepHeight) {
    for (int x = 0; x < 28; ++x)
        for (int z = 0; z < 4; ++z)
            add(world, {.shape = Box{},
                        .motion = Motion::Fixed,
                        .position = toDouble(
                            rotate(tilt, toFloat(Position{1.0 * x, x > 5 ? stepHeight - 0.5 : -0.5, 1.0 * z}))),
                        .rotation = tilt,
                        .material = ice});
}

TEST(Seams, NothingBumpsOnFlushTilesFlatOrSloped) {
    const Shape shapes[] = {Box{.size = splat(0.8f)}, Sphere{.radius = 0.4f}, Cylinder{.radius = 0.5f, .height = 0.8f}};
    Dice dice(5);
    for (const double slope : {0.0, 0.15})
        for (int i = 0; i < 12; ++i) {
            World world = makeWorld();
            const Quat tilt = rotationAbout({0, 0, 1}, -slope);
            layTiles(world, tilt, 0);
            const Vec3 start{dice.between(0.5f, 6), 0, dice.between(0.1f, 0.4f)};
            const BodyId body = add(world, {.shape = shapes[i % 3],
                                            .position = toDouble(rotate(tilt, Vec3{1, 0.4f, 1})),
                                            .rotation = tilt,
                                            .velocity = rotate(tilt, start),
                                            .material = ice});
            runFor(world, 3);
            const Vec3 expected = start + Vec3{3 * g * static_cast<float>(std::sin(slope)), 0, 0};
            EXPECT_LT(length(unrotate(tilt, velocityOf(world, body)) - expected), 0.005 * length(expected))
                << slope << " " << i;
        }
}

TEST(Seams, RealStepOfOneCentimetreBlocks) {
    World world = makeWorld();
    layTiles(world, {}, 0.01);
    const BodyId box = add(
        world,
        {.shape = Box{.size = {0.8f, 0.2f, 0.8f}}, .position = {4, 0.1, 1}, .velocity = {0.5f, 0, 0}, .material = ice});
    runFor(world, 4);
    EXPECT_LT(positionOf(world, box).x, 5.11);
}

TEST(OneWay, PlatformLetsABallUpAndThenHoldsIt) {
    World world = makeWorld();
    add(world, {.shape = Box{.size = {4, 0.2f, 4}}, .motion = Motion::Fixed, .oneWay = Vec3{0, 1, 0}});
    const BodyId ball = add(world, {.shape = Sphere{.radius = 0.3f}, .position = {0, -1, 0}, .velocity = {0, 7, 0}});
    runFor(world, 0.5);
    EXPECT_NEAR(velocityOf(world, ball).y, 7 - g / 2, 1e-3);
    runFor(world, 2);
    EXPECT_NEAR(positionOf(world, ball).y, 0.4, 0.002);
}

TEST(Kinematic, LiftReachesEachTargetAndCarriesItsLoad) {
    World world;
    const BodyId lift = add(world, {.shape = Box{.size = {4, 1, 4}}, .motion = Motion::Kinematic});
    const BodyId crate = add(world, {.shape = Box{}, .position = {0, 1, 0}});
    runFor(world, 2);
    ASSERT_TRUE(asleep(world, crate));
    for (int step = 1; step <= 120; ++step) {
        ASSERT_TRUE(world.moveTo(lift, {.position = {0, step / 120.0, 0}}));
        world.step();
    }
    runFor(world, 1);
    EXPECT_EQ(positionOf(world, lift).y, 1);
    EXPECT_NEAR(positionOf(world, crate).y, 2, 0.002);
}

}  // namespace
}  // namespace hazumi::lab
