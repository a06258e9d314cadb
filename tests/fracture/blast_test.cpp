// Blasts that break things.
#include "fracture/workshop.hpp"

namespace hazumi::lab {
namespace {

BodyId addWindow(World& world, double x, Motion motion = Motion::Fixed) {
    return add(world, {.shape = Box{.size = {0.006f, 1, 1}},
                       .motion = motion,
                       .position = {x, 0, 0},
                       .density = 2500,
                       .breakable = Breakable{}});
}

// The pane weighs 15 kg/m^2, so 60 N s/m^2 bring it to its breaking speed. Halfway out a blast has half its strength.
TEST(Blast, PressureBreaksAPaneThatItWouldBringPastItsBreakingSpeed) {
    for (const Motion motion : {Motion::Fixed, Motion::Dynamic, Motion::Kinematic}) {
        for (const float share : {0.95f, 1.05f, -1.05f}) {
            World world = emptySpace();
            const BodyId pane = addWindow(world, 5, motion);
            ASSERT_TRUE(world.applyPressureBlast({.radius = 10, .impulsePerArea = 120 * share}));
            ASSERT_EQ(world.contains(pane), abs(share) < 1);
            if (world.contains(pane)) continue;
            EXPECT_NEAR(world.totals().momentum.x, 60 * share, 6);
            world.step();
            ASSERT_EQ(world.fractures().size(), 1U);
            EXPECT_LT(length(world.fractures()[0].point - Position{4.997, 0, 0}), 1e-3);
        }
    }
}

TEST(Blast, AWallOrTheMaskSavesAPaneButACasingThatBurstsDoesNot) {
    World world = emptySpace();
    const BodyId open = addWindow(world, 3), sheltered = addWindow(world, -3), masked = addWindow(world, 0);
    add(world, {.shape = Box{.size = {0.2f, 3, 3}}, .motion = Motion::Fixed, .position = {-2, 0, 0}});
    change(world, masked, [](BodyDef& def) { def.position.z = 3, def.filter.layers = 2; });
    const BodyId barrel = add(world, {.shape = Box{.size = splat(0.3f)}, .mass = 1, .breakable = Breakable{}});
    ASSERT_TRUE(world.applyPressureBlast({.radius = 10, .mask = 1}));
    EXPECT_FALSE(world.contains(barrel));
    EXPECT_FALSE(world.contains(open));
    EXPECT_TRUE(world.contains(sheltered));
    EXPECT_TRUE(world.contains(masked));
    for (const Debris& piece : world.debris()) EXPECT_GT(length(velocityOf(world, piece.body)), 1);
}

// The wall weighs 480 kg/m^2 and bears 1,920 N s/m^2, which this blast has up to 1.04 m from its centre.
TEST(Blast, PressureBlowsAHoleInAWallAsFarAsItIsTooStrong) {
    World world = makeWorld({});
    addFloor(world);
    add(world,
        {.shape = brickWall(), .motion = Motion::Fixed, .density = 2400, .breakable = Breakable{.bonds = Bonds{}}});
    const Position center{-0.8, 1.35, 0};
    ASSERT_TRUE(world.applyPressureBlast({.center = center, .radius = 2, .impulsePerArea = 4000}));
    runFor(world, 1);
    const auto isOpen = [&](double z) { return !world.anyHit({center + Position{0, 0, z}, {1, 0, 0}, 1}); };
    EXPECT_TRUE(isOpen(0));
    EXPECT_TRUE(isOpen(0.4));
    EXPECT_FALSE(isOpen(1.2));
    EXPECT_NEAR(amountsOfDebris(world).mass, 2400 * 4.8, 1);
}

// A cube of 2 kg bears 8 N s. Its pieces share the impulse, which from afar is all one way.
TEST(Blast, AnImpulseBreaksWhatItWouldBringPastItsBreakingSpeed) {
    for (const float share : {0.95f, 1.05f}) {
        World world = emptySpace();
        const BodyId pot = add(
            world, {.shape = Box{.size = splat(0.2f)}, .position = {5.1, 0, 0}, .mass = 2, .breakable = Breakable{}});
        ASSERT_TRUE(world.applyBlast({.radius = 10, .impulse = 16 * share}));
        EXPECT_EQ(world.contains(pot), share < 1);
        EXPECT_NEAR(world.totals().momentum.x, 8 * share, 0.008);
    }
}

}  // namespace
}  // namespace hazumi::lab
