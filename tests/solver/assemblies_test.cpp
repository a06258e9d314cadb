// Joints in numbers, under load, and at the angles where their measures are singular.

#include "props.hpp"

namespace hazumi::lab {
namespace {

TEST(Assemblies, ChandelierGainsNoEnergy) {
    Dice dice(1);
    for (const int side : {5, 10}) {
        World world = makeWorld();
        const float half = 0.25f * static_cast<float>(side);
        const BodyId frame =
            add(world, {.shape = Box{.size = {2 * half, 0.05f, 2 * half}}, .position = {0, 1, 0}, .mass = 4});
        world.addJoint({.a = frame, .anchor = {0, 1 + half, 0}});
        for (int x = 0; x < side; ++x)
            for (int z = 0; z < side; ++z) {
                const Position hook{0.5 * x + 0.25 - half, 1, 0.5 * z + 0.25 - half};
                const BodyId lamp = add(world, {.shape = Sphere{.radius = 0.08f},
                                                .position = hook - Position{0, 0.4, 0},
                                                .velocity = dice.inCube(0.5f),
                                                .mass = 3});
                world.addJoint({.a = lamp, .b = frame, .anchor = hook});
            }
        const double energy = energyOf(world), kinetic = world.totals().kineticEnergy;
        watchEachStep(world, 1.5, [&] { ASSERT_LT(energyOf(world), energy + 0.05 * kinetic) << side; });
    }
}

// A beam of welded cubes is one rigid body, however many of its welds are redundant.
TEST(Assemblies, WeldedBeamDoesNotDroop) {
    World world = makeWorld();
    std::vector<BodyId> cubes;
    constexpr std::size_t length = 24;
    for (std::size_t i = 0; i < length * 9; ++i) {
        const std::size_t along = i / 9, up = i / 3 % 3, across = i % 3;
        const Position place =
            Position{static_cast<double>(along), static_cast<double>(up), static_cast<double>(across)} * 0.5;
        cubes.push_back(add(world, {.shape = Box{.size = splat(0.49f)}, .position = place}));
        const auto weld = [&](BodyId other) {
            world.addJoint({.type = JointType::Fixed, .a = cubes[i], .b = other, .anchor = place});
        };
        weld(along > 0 ? cubes[i - 9] : BodyId{});
        if (up > 0) weld(cubes[i - 3]);
        if (across > 0) weld(cubes[i - 1]);
    }
    runFor(world, 1);
    EXPECT_NEAR(positionOf(world, cubes.back()).y, 1, 0.02);
}

TEST(Assemblies, TwistGainsNoEnergyWhereItHasNoMeaning) {
    Dice dice(2);
    for (int trial = 0; trial < 20; ++trial) {
        World world = emptySpace();
        const float range = trial % 2 == 0 ? 0 : 0.4f;
        const BodyId cube =
            add(world, {.shape = Box{}, .angularVelocity = {dice.between(1.5f, 6), 0, dice.between(-0.3f, 0.3f)}});
        JointDef def{.type = JointType::SixAxis, .a = cube};
        def.limits = {{.axes = {true, true, true}, .limit = {0, 0}},
                      {.angular = true, .axes = {.y = true}, .limit = {-range, range}}};
        ASSERT_TRUE(world.addJoint(def));
        world.applyAngularImpulse(cube, dice.inCube(0.002f));
        const double energy = energyOf(world);
        watchEachStep(world, 6, [&] { ASSERT_LT(energyOf(world), 1.02 * energy) << trial; });
    }
}

TEST(Assemblies, HeadThatLollsOnItsConeComesToRest) {
    World world;
    const BodyId head = add(
        world,
        {.shape = Sphere{.radius = 0.1f}, .position = {0.13, 0, 0}, .velocity = {0, 0, 0.5f}, .angularDamping = 0.5f});
    world.addJoint({.type = JointType::Ball, .a = head, .axis = {1, 0, 0}, .limit = Limit{0, 0}, .cone = 0.6f});
    runFor(world, 4);
    EXPECT_TRUE(asleep(world, head));
}

}  // namespace
}  // namespace hazumi::lab
