// What needs more than the plain step: tall, small, heavy and fast-turning things.

#include "props.hpp"

namespace hazumi::lab {
namespace {

double farthestMove(World& world, double seconds) {
    std::vector<Position> starts;
    const std::vector<BodyId> bodies = world.bodies();
    starts.reserve(bodies.size());
    for (const BodyId body : bodies) starts.push_back(positionOf(world, body));
    runFor(world, seconds);
    double farthest = 0;
    for (std::size_t i = 0; i < bodies.size(); ++i)
        farthest = max(farthest, length(positionOf(world, bodies[i]) - starts[i]));
    return farthest;
}

TEST(Effort, TowersOfAnySizeStand) {
    Dice dice(1);
    for (const auto& [edge, count] : {std::pair(1.0f, 50), {0.016f, 15}, {0.003f, 6}}) {
        World world = makeWorld();
        addFloor(world);
        for (int i = 0; i < count; ++i)
            add(world, {.shape = Box{.size = splat(edge)},
                        .position = Position{dice.between(-0.02f, 0.02f), i + 0.5, 0} * double{edge},
                        .density = 1000});
        EXPECT_LT(farthestMove(world, 4), 0.05 * edge) << edge;
    }
}

TEST(Effort, BrickWallStands) {
    World world = makeWorld();
    addFloor(world);
    Dice dice(2);
    for (int level = 0; level < 14; ++level)
        for (int i = 0; i < 5 - level % 2; ++i) {
            const double shift = level % 2 == 0 ? (i == 0 ? 0.06 : (i == 4 ? -0.06 : 0)) : 0.115;
            const bool half = level % 2 == 0 && (i == 0 || i == 4);
            add(world, {.shape = Box{.size = {half ? 0.1f : 0.215f, 0.065f, 0.1f}},
                        .position = {0.23 * i + shift, 0.065 * (level + 0.5), dice.between(-0.002f, 0.002f)},
                        .density = 1800});
        }
    EXPECT_LT(farthestMove(world, 8), 0.01);
}

TEST(Effort, WheelRollsOnWithoutHopping) {
    for (const float speed : {10.0f, 100.0f}) {
        World world = makeWorld();
        add(world, {.shape = Box{.size = {2000, 2, 20}, .offset = {0, -1, 0}}, .motion = Motion::Fixed});
        const BodyId wheel = add(world, {.shape = Cylinder{.radius = 0.3f, .height = 0.25f},
                                         .position = {0, 0.3, 0},
                                         .rotation = rotationAbout({1, 0, 0}, std::acos(0.0)),
                                         .velocity = {speed, 0, 0},
                                         .angularVelocity = {0, 0, -speed / 0.3f}});
        watchEachStep(world, 3, [&] { ASSERT_NEAR(positionOf(world, wheel).y, 0.3, 0.002) << speed; });
        EXPECT_NEAR(velocityOf(world, wheel).x, speed, 0.01 * speed);
    }
}

TEST(Effort, CrateKeepsItsPlaceOnATurntable) {
    World world = makeWorld();
    add(world, {.shape = Cylinder{.radius = 5, .height = 0.4f},
                .motion = Motion::Kinematic,
                .position = {0, -0.2, 0},
                .angularVelocity = {0, 1, 0}});
    const BodyId box = add(world, {.shape = Box{.size = splat(0.5f)},
                                   .position = {3, 0.25, 0},
                                   .velocity = {0, 0, -3},
                                   .angularVelocity = {0, 1, 0}});
    runFor(world, 20);
    EXPECT_NEAR(std::hypot(positionOf(world, box).x, positionOf(world, box).z), 3, 0.01);
}

// Jointed, heavy, thin and bouncing things within 3 m of the origin.
std::vector<BodyId> addBusyCorner(World& world, std::uint32_t seed, const Position& origin) {
    Dice dice(seed);
    std::vector<BodyId> bodies;
    for (int i = 0; i < 14; ++i) {
        BodyDef def =
            i % 4 == 0 ? anyThinThing(dice) : BodyDef{.shape = anyShape(dice, 0.4f), .mass = i == 9 ? 500.0f : 2.0f};
        def.position = origin + Position{dice.between(-0.3f, 0.3f), 1.2 + 0.5 * i, dice.between(-0.3f, 0.3f)};
        def.rotation = dice.rotation();
        def.angularVelocity = dice.inCube(10);
        def.material.restitution = dice.between(0, 0.5f);
        bodies.push_back(add(world, def));
        if (i % 4 == 2)
            world.addJoint({.type = i == 2 ? JointType::Fixed : JointType::Ball,
                            .a = bodies.back(),
                            .b = bodies[bodies.size() - 2],
                            .anchor = def.position});
    }
    return bodies;
}

TEST(Locality, SensorsAndFarBodiesChangeNoBit) {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        World alone, among;
        addFloor(alone);
        addFloor(among);
        addBusyCorner(among, seed + 100, {-70, 0, 0});
        const std::vector<BodyId> own = addBusyCorner(alone, seed, {}), twins = addBusyCorner(among, seed, {});
        addBusyCorner(among, seed + 200, {70, 0, 0});
        for (int i = 0; i < 40; ++i)
            add(among, {.shape = Box{.size = splat(3.0f)}, .motion = Motion::Fixed, .sensor = true});
        runFor(alone, 3);
        runFor(among, 3);
        for (std::size_t i = 0; i < own.size(); ++i) {
            ASSERT_EQ(positionOf(alone, own[i]), positionOf(among, twins[i])) << seed << " " << i;
            ASSERT_EQ(spinOf(alone, own[i]), spinOf(among, twins[i])) << seed << " " << i;
        }
    }
}

TEST(Rest, HeapOfCoinsSleeps) {
    Dice dice(3);
    World world;
    addFloor(world);
    for (int i = 0; i < 20; ++i) {
        BodyDef def = coin();
        def.position = {dice.between(-0.01f, 0.01f), 0.01 + 0.01 * i, dice.between(-0.01f, 0.01f)};
        def.rotation = rotationBy(dice.inCube(0.2f));
        add(world, def);
    }
    runFor(world, 6);
    for (const BodyId body : world.bodies()) {
        const bool rolledAway = length(positionOf(world, body)) > 0.5;  // on its edge, with nothing to stop it
        EXPECT_TRUE(rolledAway || world.describe(body)->motion == Motion::Fixed || asleep(world, body)) << body.index;
    }
}

// Its centre is x off the hinge, so it turns by m g x t^2 / 2I.
TEST(Rest, SeesawThatStartsSlowlyDoesNotSleep) {
    for (const double offset : {0.0003, 0.003}) {
        World world;
        const BodyId beam = add(world, {.shape = Box{.size = {4, 0.1f, 0.3f}}, .position = {offset, 0, 0}, .mass = 20});
        const JointId hinge = *world.addJoint({.type = JointType::Hinge, .a = beam, .axis = {0, 0, 1}});
        runFor(world, 4);
        const double turn = g * offset * 16 / (2 * (16 + 0.01) / 12);
        EXPECT_NEAR(world.state(hinge)->position, -turn, 0.02 * turn);
    }
}

TEST(Rest, SlowBeltKeepsCarrying) {
    World world;
    add(world, {.shape = Box{.size = {10, 1, 10}},
                .motion = Motion::Fixed,
                .position = {0, -0.5, 0},
                .surfaceVelocity = {0.002f, 0, 0}});
    const BodyId box = add(world, {.shape = Box{}, .position = {0, 0.5, 0}});
    runFor(world, 10);
    EXPECT_NEAR(positionOf(world, box).x, 0.02, 0.001);
}

}  // namespace
}  // namespace hazumi::lab
