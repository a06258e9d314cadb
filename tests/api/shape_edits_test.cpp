// Editing parts and terrain, their materials, and the blast by pressure.
#include "lab.hpp"

namespace hazumi::lab {
namespace {

FirstHit below(const World& world, double x, double z) { return world.firstHit({.origin = {x, 9, z}}); }

/// 16 by 16 cells of 1 m. The one at (x, z) is number 16 floor(z + 8) + floor(x + 8).
BodyId addMeadow(World& world) {
    return add(
        world,
        {.shape = HeightField{17, 17, std::vector<float>(17UL * 17)}, .motion = Motion::Fixed, .material = {.id = 1}});
}

TEST(Parts, AddingMovingAndRemovingChangeWhatIsHitAndWhatItWeighs) {
    World world = emptySpace();
    const BodyId raft = add(world, {.shape = Box{}, .angularVelocity = {0, 1, 0}, .density = 100});
    const Compound pair{
        {{.shape = Box{}}, {.shape = Box{}, .position = {2, 0, 0}, .material = Material{.id = 5, .userData = 77}}}};
    EXPECT_EQ(*world.addPart(raft, {.shape = pair, .position = {2, 0, 0}}), 1U);
    EXPECT_NEAR(world.massProperties(raft)->mass, 300, 0.01);
    EXPECT_NEAR(velocityOf(world, raft).z, -2, 1e-5);  // it still turns about the first part
    EXPECT_EQ(below(world, 4, 0).feature.part, 2U);

    ASSERT_TRUE(world.movePart(raft, 2, {{0, 0, 3}, {}}));
    EXPECT_FALSE(below(world, 4, 0));
    ASSERT_TRUE(world.removePart(raft, 1));
    const Feature moved = below(world, 2, 3).feature;
    EXPECT_EQ(moved.part, 1U);
    EXPECT_EQ(world.materialOf(moved)->userData, 77U);
    EXPECT_EQ(world.materialOf({raft, 0})->id, 0U);

    EXPECT_FALSE(world.removePart(raft, 2));
    EXPECT_FALSE(world.materialOf({raft, 2}));
    EXPECT_FALSE(world.addPart(raft, {.shape = Sphere{-1}}));
    EXPECT_TRUE(world.removePart(raft, 1) && world.removePart(raft, 0));
    EXPECT_EQ(world.describe(raft)->shape, Shape{});
    EXPECT_EQ(*world.addPart(raft, {.shape = Box{}}), 0U);
}

TEST(TerrainEdits, AHoleAndACraterWakeOnlyWhatLiesInThem) {
    World world;
    const BodyId land = addMeadow(world);
    const BodyId overHole = add(world, {.shape = Sphere{0.3f}, .position = {-5.5, 0.3, -5.5}});
    const BodyId inCrater = add(world, {.shape = Box{.size = {0.4f, 0.4f, 0.4f}}, .position = {0.5, 0.2, 0.5}});
    const BodyId afar = add(world, {.shape = Box{}, .position = {6, 0.5, 6}});
    runFor(world, 1.5);
    Snapshot before;
    world.save(before);
    ASSERT_TRUE(world.editTerrain(land, {.holes = {2 * 16 + 2}}));
    ASSERT_TRUE(world.editTerrain(land, {.column = 8, .row = 8, .columns = 2, .heights = {-1, -1, -1, -1}}));
    World loaded;
    ASSERT_TRUE(loaded.loadState(world.saveState()));
    for (World* one : {&world, &loaded}) {
        runFor(*one, 0.3);
        EXPECT_TRUE(asleep(*one, afar));
        one->wake(afar);
        runFor(*one, 1);
    }
    EXPECT_EQ(world.hash(), loaded.hash());
    EXPECT_LT(positionOf(world, overHole).y, -5);
    EXPECT_NEAR(positionOf(world, inCrater).y, -0.8, 0.005);
    EXPECT_NEAR(positionOf(world, afar).y, 0.5, 0.005);

    ASSERT_TRUE(world.editTerrain(land, {.filled = {2 * 16 + 2}}));
    EXPECT_NEAR(below(world, -5.5, -5.5).distance, 9, 1e-5);
    world.restore(before);
    EXPECT_NEAR(below(world, 0.1, 0.1).distance, 9, 1e-5);
}

TEST(TerrainEdits, CellsHaveMaterialsInQueriesTouchesAndFriction) {
    World world;
    const BodyId land = addMeadow(world);
    const Material frozen{.staticFriction = 0, .dynamicFriction = 0, .frictionCombine = Combine::Minimum, .id = 9};
    ASSERT_TRUE(world.editTerrain(land, {.holes = {0}, .painted = {136, 137, 138, 40}, .material = frozen}));
    EXPECT_EQ(*world.materialOf(below(world, 1.5, 0.5).feature), frozen);
    EXPECT_EQ(below(world, 1.5, 0.5).feature.triangle / 2, 137U);
    EXPECT_EQ(world.materialOf(below(world, 1.5, 1.5).feature)->id, 1U);
    const BodyId puck =
        add(world, {.shape = Box{.size = {0.2f, 0.2f, 0.2f}}, .position = {0.5, 0.1, 0.5}, .velocity = {2, 0, 0}});
    const CharacterId skater = *world.addCharacter({.position = {0.5, 0, -5.5}});
    runFor(world, 1);
    EXPECT_NEAR(velocityOf(world, puck).x, 2, 0.01);
    EXPECT_EQ(world.touches(skater)->at(0).material.id, 9U);
}

TEST(TerrainEdits, ManyInARowGiveWhatBuildingTheResultDoesAndLeaveSnapshotsAlone) {
    Dice dice(3);
    World world;
    const BodyId land = addMeadow(world);
    for (int i = 0; i < 25; ++i) add(world, {.shape = Box{}, .position = toDouble(dice.inCube(6)) + Position{0, 7, 0}});
    const auto depthsOf = [](const World& one) {
        std::vector<float> depths;
        for (int cell = 0; cell < 256; ++cell) {
            const int column = cell % 16, row = cell / 16;
            depths.push_back(one.firstHit({.origin = {column - 7.7, 9, row - 7.6}}, {.moving = false}).distance);
        }
        return depths;
    };
    Snapshot kept;
    std::vector<float> keptDepths;
    for (int edit = 0; edit < 40; ++edit) {
        ASSERT_TRUE(world.editTerrain(land, {.column = dice.below(16),
                                             .row = dice.below(17),
                                             .columns = 2,
                                             .heights = {dice.between(-1, 0), dice.between(-1, 0)}}));
        ASSERT_TRUE(world.editTerrain(land, {.holes = {dice.below(64) + 96}}));
        ASSERT_TRUE(world.editTerrain(land, {.filled = {dice.below(64) + 96}}));
        World built;
        ASSERT_TRUE(built.loadState(world.saveState()));
        EXPECT_EQ(depthsOf(world), depthsOf(built));
        for (World* one : {&world, &built}) runFor(*one, 0.1);
        ASSERT_EQ(world.hash(), built.hash()) << edit;
        if (edit != 20) continue;
        world.save(kept);
        keptDepths = depthsOf(world);
    }
    world.restore(kept);
    EXPECT_EQ(depthsOf(world), keptDepths);
}

TEST(TerrainEdits, OneThatWouldLeaveNoCellIsRefusedAndLeavesTheLast) {
    World world;
    const BodyId land = add(world, {.shape = HeightField{3, 2, std::vector<float>(6)}, .motion = Motion::Fixed});
    ASSERT_TRUE(world.editTerrain(land, {.holes = {0}}));
    EXPECT_FALSE(world.editTerrain(land, {.holes = {1}}));
    EXPECT_FALSE(below(world, -0.5, 0.1));
    EXPECT_NEAR(below(world, 0.5, 0.1).distance, 9, 1e-5);
}

TEST(MaterialTags, HitsContactsAndQueriesHaveThoseOfTheCellAndThePart) {
    constexpr MaterialTag gravel{9, 90}, steel{5, 50};
    for (const float restitution : {0.0f, 0.5f}) {  // a bounce is resolved apart from other hits
        World world;
        const BodyId land = addMeadow(world);
        ASSERT_TRUE(world.editTerrain(land, {.painted = {136}, .material = {.id = 9, .userData = 90}}));
        EXPECT_EQ(below(world, 0.5, 0.4).material, gravel);
        EXPECT_EQ(below(world, 1.5, 0.4).material.id, 1U);
        EXPECT_EQ(world.closestPoint({0.5, 1, 0.4})->material, gravel);

        const Part tip{.shape = Sphere{0.1f},
                       .material = Material{.restitution = restitution, .id = 5, .userData = 50}};
        const BodyId ball = add(world, {.shape = Compound{{tip}}, .position = {0.5, 1, 0.3}});
        while (world.hits().empty() && world.time() < 1) world.step();
        ASSERT_FALSE(world.hits().empty());
        const Hit hit = world.hits()[0];
        EXPECT_EQ(hit.materialA, hit.a.body == ball ? steel : gravel);
        EXPECT_EQ(hit.materialB, hit.b.body == ball ? steel : gravel);
        World loaded;
        ASSERT_TRUE(loaded.loadState(world.saveState()));
        EXPECT_EQ(loaded.hits()[0].materialA, hit.materialA);

        runFor(world, 2);
        for (const BodyId self : {ball, land}) {
            const Contact contact = world.contacts(self)->at(0);
            EXPECT_EQ(contact.selfMaterial, self == ball ? steel : gravel);
            EXPECT_EQ(contact.otherMaterial, self == ball ? gravel : steel);
        }
    }
}

TEST(TerrainEdits, BadOnesAreRefusedAndChangeNothing) {
    World world;
    const BodyId land = addMeadow(world);
    const std::vector<std::byte> before = world.saveState();
    EXPECT_FALSE(world.editTerrain(land, {.column = 16, .columns = 2, .heights = {1, 1}}));
    EXPECT_FALSE(world.editTerrain(land, {.row = 16, .heights = {1, 1}}));
    EXPECT_FALSE(world.editTerrain(land, {.columns = 0}));
    EXPECT_FALSE(world.editTerrain(land, {.heights = {infinity}}));
    EXPECT_FALSE(world.editTerrain(land, {.holes = {256}}));
    EXPECT_EQ(world.saveState(), before);
    EXPECT_FALSE(world.editTerrain(add(world, {.shape = Box{}}), {}));
    EXPECT_FALSE(world.addBody(
        {.shape = Terrain{.columns = 2, .rows = 2, .heights = {0, 0, 0, 0}, .holes = {0}}, .motion = Motion::Fixed}));
    EXPECT_FALSE(
        world.addBody({.shape = Terrain{.columns = 2, .rows = 2, .heights = {0, 0, 0, 0}, .cellMaterials = {0}},
                       .motion = Motion::Fixed}));
}

TEST(PressureBlasts, TheImpulseGoesByTheAreaThatABodyShows) {
    const auto impulseOn = [](const Shape& shape, Quat rotation = {}) {
        World world = emptySpace();
        const BodyId body = add(world, {.shape = shape, .position = {50, 0, 0}, .rotation = rotation, .mass = 100});
        EXPECT_TRUE(world.applyPressureBlast({.radius = 100, .impulsePerArea = 200}));
        return 100 * velocityOf(world, body).x / (200 * 0.5);  // m^2
    };
    EXPECT_NEAR(impulseOn(Box{.size = {0.1f, 2, 1}}), 2, 0.01);
    EXPECT_NEAR(impulseOn(Box{.size = {0.01f, 2, 1}}, rotationAbout({0, 1, 0}, pi / 3)), 2 * 0.5, 0.03);
    EXPECT_NEAR(impulseOn(Sphere{0.5f}, rotationAbout({1, 2, 3}, 1)), pi * 0.25, 0.04);
    EXPECT_NEAR(impulseOn(Cylinder{.radius = 0.01f, .height = 4}), 0.08, 0.002);
}

TEST(PressureBlasts, AWallSheltersAndACanIsCapped) {
    World world = makeWorld();
    addFloor(world);
    add(world, {.shape = Box{.size = {0.2f, 1, 4}}, .motion = Motion::Fixed, .position = {-1, 0.5, 0}});
    const BodyId open = add(world, {.shape = Box{}, .position = {2.5, 0.5, 0}, .mass = 100});
    const BodyId hidden = add(world, {.shape = Box{}, .position = {-2.5, 0.5, 0}, .mass = 100});
    const BodyId can =
        add(world, {.shape = Cylinder{.radius = 0.033f, .height = 0.12f}, .position = {0, 0.06, 1}, .mass = 0.015f});
    add(world, {.shape = Sphere{0.05f}, .position = {0, 0.04, 0}});  // the grenade itself
    ASSERT_TRUE(world.applyPressureBlast({}));
    EXPECT_NEAR(velocityOf(world, open).x, 1000 * (1 - 2.1 / 5) / 100, 0.1);  // its face is 2.1 m away on average
    EXPECT_EQ(velocityOf(world, hidden), Vec3{});
    EXPECT_NEAR(length(velocityOf(world, can)), 30, 1e-3);
    world.applyPressureBlast({.shelter = 0});
    EXPECT_LT(velocityOf(world, hidden).x, -5);
    EXPECT_FALSE(world.applyPressureBlast({.radius = 0}));
}

}  // namespace
}  // namespace hazumi::lab
