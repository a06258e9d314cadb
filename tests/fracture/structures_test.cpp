// Parts that bonds hold together, against beam theory.
#include <hazumi/scene.hpp>

#include "fracture/workshop.hpp"

namespace hazumi::lab {
namespace {

constexpr float stone = 2400;  // kg/m^3

BodyId addStructure(World& world, const Shape& shape, const Bonds& bonds, Motion motion = Motion::Fixed) {
    return add(world, {.shape = shape, .motion = motion, .density = stone, .breakable = Breakable{.bonds = bonds}});
}

/// Along +x from the plane x = 0, cut into blocks `along` and `through` its depth.
Compound beam(float span, float depth, int along, int through) {
    Compound all;
    const Vec3 size{span / float(along), depth / float(through), 0.3f};
    for (int i = 0; i < along; ++i)
        for (int k = 0; k < through; ++k)
            all.parts.push_back(brick(size, {size.x * (float(i) + 0.5f), size.y * (float(k) + 0.5f), 0}));
    return all;
}

// At the wall M = density g A L^2 / 2, and the stress is M (h / 2) / I = 3 density g L^2 / h.
TEST(Structure, ACantileverBreaksAtTheWallOnceTheBendingStressPassesItsStrength) {
    for (const auto& [along, through] : {std::pair(3, 1), std::pair(60, 1), std::pair(16, 4)}) {
        for (const float share : {0.96f, 1.04f}) {
            SCOPED_TRACE(testing::Message() << along << " by " << through << " at " << share);
            World world = makeWorld();
            add(world, {.shape = Box{.size = {1, 4, 4}}, .motion = Motion::Fixed, .position = {-0.5, 0, 0}});
            addStructure(world, beam(4, 0.4f, along, through), {.tension = 3 * stone * g * 16 / 0.4f / share});
            ASSERT_EQ(runUntilBreak(world, 0.5), share > 1);
            if (share > 1) {
                EXPECT_LT(world.fractures()[0].point.x, through == 1 ? 0.01 : 1);
            }
        }
    }
}

TEST(Structure, AHangingColumnPartsAtTheTopAtItsBreakingLength) {
    constexpr float strength = 2e5f, breakingLength = strength / (stone * g);
    for (const float share : {0.98f, 1.02f}) {
        World world = makeWorld();
        add(world, {.shape = Box{.size = {4, 1, 4}}, .motion = Motion::Fixed, .position = {0, 0.5, 0}});
        Compound column;
        const float height = share * breakingLength / 25;
        for (int i = 0; i < 25; ++i)
            column.parts.push_back({Cylinder{0.2f, height}, {0, -height * (float(i) + 0.5f), 0}});
        addStructure(world, column, {.tension = strength});
        ASSERT_EQ(runUntilBreak(world, 0.5), share > 1);
        if (share < 1) continue;
        EXPECT_NEAR(world.fractures()[0].point.y, 0, 1e-3);
        EXPECT_EQ(world.debris().size(), 1U);
        EXPECT_FALSE(runUntilBreak(world, 0.5));  // in free fall it bears nothing
    }
}

TEST(Structure, AWeldedCantileverThatIsDynamicBreaksUnderTheSameStress) {
    for (const float share : {0.9f, 1.15f}) {
        World world = makeWorld();
        // The weld holds the first block, so the first bond has 39/40 of the length beyond it.
        const float stress = 3 * stone * g * square(3.9f) / 0.4f;
        const BodyId body = addStructure(world, beam(4, 0.4f, 40, 1), {.tension = stress / share}, Motion::Dynamic);
        ASSERT_TRUE(world.addJoint({.type = JointType::Fixed, .a = body, .anchor = {0, 0.2, 0}}));
        EXPECT_EQ(runUntilBreak(world, 1), share > 1);
    }
}

// A load P in the middle of a span L that is built in at both ends bends it by P L / 8.
TEST(Structure, ABridgeBearsALoadUpToItsStrength) {
    for (const float share : {0.7f, 1.3f}) {
        World world = makeWorld();
        for (const double x : {-0.5, 6.5}) add(world, {.shape = Box{}, .motion = Motion::Fixed, .position = {x, 0, 0}});
        const float bearable = 2e6f * 0.3f * 0.09f / 6, ofItself = stone * g * 0.09f * 36 / 12;  // N m
        addStructure(world, beam(6, 0.3f, 21, 1), {.tension = 2e6f});
        const float load = share * 8 * (bearable - ofItself) / 6;
        const BodyId crate = add(world, {.shape = Box{.size = splat(0.2f)}, .position = {3, 0.4, 0}, .mass = 10});
        for (int step = 0; step < 90 && world.debris().empty(); ++step) {
            ASSERT_TRUE(world.applyForce(crate, {0, -load * min(static_cast<float>(step) / 60, 1.0f), 0}));
            world.step();
        }
        EXPECT_EQ(world.debris().empty(), share < 1);
    }
}

TEST(Structure, ASoundHouseStandsForTenMinutesWithoutSleep) {
    for (const Motion motion : {Motion::Fixed, Motion::Dynamic}) {
        World world = makeWorld();
        addFloor(world);
        addStructure(world, pavilion(), {}, motion);
        EXPECT_FALSE(runUntilBreak(world, 600));
    }
}

TEST(Structure, WithoutItsPillarsTheRoofComesDownWholeAndBreaksAsItLands) {
    World world = makeWorld({});
    add(world, {.shape = Plane{}, .motion = Motion::Fixed});
    BodyId house = addStructure(world, pavilion(), {});
    for (const double x : {-1.75, 1.75}) {
        for (const double z : {-1.75, 1.75}) {
            for (const BodyId piece : *world.breakBody(house, {x, 0.9, z}, 0.9f)) {
                if (world.massProperties(piece)->mass > 5000) {
                    house = piece;
                } else {
                    ASSERT_TRUE(world.removeBody(piece));
                }
            }
        }
    }
    EXPECT_NEAR(world.massProperties(house)->mass, stone * 4, 1);
    runFor(world, 0.5);
    EXPECT_TRUE(world.contains(house));
    runFor(world, 2);
    EXPECT_GT(world.debris().size(), 3U);
    EXPECT_NEAR(amountsOfDebris(world).mass, stone * 4, 1);
    for (const Debris& piece : world.debris()) EXPECT_LT(positionOf(world, piece.body).y, 0.6);
}

TEST(Structure, AWreckingBallKnocksAHoleAndTheRestStands) {
    World world = makeWorld({});
    addFloor(world);
    addStructure(world, brickWall(), {});
    const BodyId ball =
        add(world, {.shape = Sphere{0.25f}, .position = {-1, 2, 0}, .velocity = {10, 0, 0}, .mass = 500});
    const double energy = energyOf(world) + stone * 4.8 * g * 1.5;  // with the wall's, which counts once it is loose
    for (int step = 0; step < 60; ++step) {
        world.step();
        EXPECT_LT(energyOf(world), energy);
        for (const BodyId body : world.bodies()) EXPECT_LT(length(velocityOf(world, body)), 20);
    }
    EXPECT_GT(positionOf(world, ball).x, 0.5);
    double standing = 0;
    for (const Debris& piece : world.debris())
        if (world.describe(piece.body)->motion == Motion::Fixed) standing += world.massProperties(piece.body)->mass;
    EXPECT_NEAR(amountsOfDebris(world).mass, stone * 4.8, 1);
    EXPECT_GT(standing, 0.5 * stone * 4.8);
    EXPECT_LT(standing, 0.98 * stone * 4.8);
}

// The crack leaves half of the depth at the wall, and so four times the stress.
TEST(Structure, CracksThatAreGivenWeakenIt) {
    for (const bool cracked : {false, true}) {
        World world = makeWorld();
        add(world, {.shape = Box{.size = {1, 4, 4}}, .motion = Motion::Fixed, .position = {-0.5, 0, 0}});
        Bonds bonds{.tension = 2 * 3 * stone * g * 16 / 0.4f};
        if (cracked) bonds.cracks = {1, 1};
        addStructure(world, beam(4, 0.4f, 8, 2), bonds);
        EXPECT_EQ(runUntilBreak(world, 0.5), cracked);
    }
}

// A beam of span L that is built in at both ends has the stress density g L^2 / 2h there. One end is cracked from the
// start, so it is a cantilever, with six times that.
TEST(Structure, ACapturedSceneKeepsItsCracks) {
    World world = makeWorld();
    for (const double x : {-0.5, 4.5}) add(world, {.shape = Box{}, .motion = Motion::Fixed, .position = {x, 0, 0}});
    Compound shape = beam(4, 0.4f, 8, 1);
    shape.parts.insert(shape.parts.begin(), brick(splat(0.1f), {2.25f, 0.45f, 0}));
    const Bonds bonds{.tension = 2 * 3 * stone * g * 16 / 0.4f, .cracks = {8, 8}};
    const BodyId rest = world.breakBody(addStructure(world, shape, bonds), {2.25, 0.5, 0})->front();
    ASSERT_TRUE(world.removeBody(world.debris().back().body));
    EXPECT_EQ(world.describe(rest)->breakable->bonds->cracks, (std::vector<std::uint32_t>{7, 7}));

    for (const bool mended : {false, true}) {
        Scene scene = *parseScene(writeScene(captureScene(world)), "captured");
        for (SceneObject& object : scene.objects) {
            if (!object.body.breakable) continue;
            object.body.breakable->bonds->tension /= 4;
            if (mended) object.body.breakable->bonds->cracks.clear();
        }
        World copy = makeWorld();
        ASSERT_TRUE(addScene(copy, scene));
        EXPECT_EQ(runUntilBreak(copy, 0.5), !mended);
    }
}

// A shelf hangs by two long, wide straps, and by a thin post of the ceiling between them. All three stretch alike, so
// the post's short bond has by far the most stress. The straps alone bear 61 kPa.
TEST(Structure, ABondThatFailsAndLetsNothingFallIsListed) {
    World world = makeWorld();
    add(world, {.shape = Box{.size = {8, 1, 8}}, .motion = Motion::Fixed, .position = {0, 0.5, 0}});
    add(world, {.shape = Box{.size = {0.1f, 2, 0.1f}}, .motion = Motion::Fixed, .position = {0, -1, 0}});
    const Compound shelf{
        {brick({0.5f, 2, 1}, {-1, -1, 0}), brick({0.5f, 2, 1}, {1, -1, 0}), brick({3, 0.2f, 1}, {0, -2.1f, 0})}};
    const BodyId body = addStructure(world, shelf, {.tension = 2e5f});
    ASSERT_FALSE(runUntilBreak(world, 0.5));
    const auto cracks = [&] { return world.describe(body)->breakable->bonds->cracks; };
    EXPECT_EQ(cracks(), (std::vector<std::uint32_t>{2, 2}));
    change(world, body, [](BodyDef& def) { def.userData = 1; });
    EXPECT_EQ(cracks().size(), 2U);
    ASSERT_TRUE(world.removePart(body, 0));
    EXPECT_TRUE(cracks().empty());
}

}  // namespace
}  // namespace hazumi::lab
