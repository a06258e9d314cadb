// Every name of things that break, in C++ and in C.
#include <gtest/gtest.h>
#include <hazumi/hazumi.h>

#include <hazumi/scene.hpp>

TEST(ReleasedFracture, InCpp) {
    using namespace hazumi;
    World world;
    ASSERT_TRUE(world.setSettings({.maxDebris = 100}));
    const Breakable breakable{.pieces = 4,
                              .speed = 3,
                              .strength = 1e6f,
                              .pattern = FracturePattern::Splinters,
                              .grain = Vec3{0, 1, 0},
                              .depth = 2,
                              .minSize = 0.01f,
                              .lifetime = 5,
                              .bonds = std::nullopt};
    const BodyId log = *world.addBody({.shape = Box{}, .userData = 3, .breakable = breakable});
    const BodyId piece = world.breakBody(log, {}, 0)->front();
    const auto [corners, normal, hull, fresh] = world.debrisFaces(piece)->front();
    EXPECT_GE(corners.size(), 3U);
    EXPECT_EQ(world.cutBody(piece, world.state(piece)->position, {0, 1, 0})->size(), 2U);
    world.step();
    const Fracture& event = world.fractures()[0];
    EXPECT_TRUE(event.body == log && event.pieces.size() == 4 && !event.other && event.point == Position{} &&
                event.impulse == Vec3{} && event.userData == 3);
    const Debris debris = world.debris().front();
    EXPECT_TRUE(debris.body && debris.origin == log && debris.number == 1 && debris.offset != Vec3{} &&
                debris.shapeHash != 0);
}

TEST(ReleasedFracture, InC) {
    static_assert(HAZUMI_FRACTURE_PATTERN_CHUNKS == 0 && HAZUMI_FRACTURE_PATTERN_SHARDS == 1 &&
                  HAZUMI_FRACTURE_PATTERN_SPLINTERS == 2 && HAZUMI_FRACTURE_PATTERN_PARTS == 3);
    HazumiWorld* world = nullptr;
    ASSERT_EQ(hazumiCreateWorld(nullptr, &world), HAZUMI_OK);
    HazumiArena* arena = hazumiCreateArena();
    HazumiBreakable breakable = hazumiDefaultBreakable();
    breakable.pieces = 4;
    breakable.bonds.value = hazumiDefaultBonds();
    HazumiBodyDef def = hazumiDefaultBodyDef();
    def.shape = hazumiDefaultShape(HAZUMI_SHAPE_BOX);
    def.breakable.pointer = &breakable;
    HazumiBodyId body{};
    HazumiBodyIdList pieces{}, halves{};
    HazumiDebrisFaceList faces{};
    HazumiFractureList events{};
    HazumiDebrisList debris{};
    EXPECT_EQ(hazumiAddBody(world, &def, &body), HAZUMI_OK);
    ASSERT_EQ(hazumiBreakBody(world, body, {0, 0, 0}, 0, arena, &pieces), HAZUMI_OK);
    EXPECT_EQ(hazumiDebrisFaces(world, pieces.items[0], arena, &faces), HAZUMI_OK);
    EXPECT_EQ(hazumiCutBody(world, pieces.items[0], {0, 9, 0}, {0, 1, 0}, arena, &halves), HAZUMI_OK);
    hazumiStep(world);
    EXPECT_EQ(hazumiFractures(world, arena, &events), HAZUMI_OK);
    EXPECT_EQ(hazumiDebris(world, arena, &debris), HAZUMI_OK);
    EXPECT_TRUE(pieces.count == 4 && halves.count == 0 && faces.count >= 4 && events.count == 1 && debris.count == 4);
    hazumiDestroyArena(arena);
    hazumiDestroyWorld(world);
}

TEST(ReleasedFracture, InAScene) {
    const auto scene = hazumi::parseScene(R"({"world": {"maxDebris": 9}, "objects": [{"physics": {
        "shape": {"type": "compound", "meta": {"shapes": [{"type": "box"}]}},
        "breakable": {"pieces": 3, "speed": 2, "strength": 5, "pattern": "parts", "grain": [1, 0, 0], "depth": 4,
                      "minSize": 0.5, "lifetime": 6,
                      "bonds": {"tension": 7, "compression": 8, "shear": 9, "cracks": [0, 1]}}}}]})",
                                          "fracture.json");
    ASSERT_TRUE(scene);
    const hazumi::Breakable expected{3,
                                     2,
                                     5.0f,
                                     hazumi::FracturePattern::Parts,
                                     hazumi::Vec3{1, 0, 0},
                                     4,
                                     0.5f,
                                     6,
                                     hazumi::Bonds{.tension = 7, .compression = 8, .shear = 9, .cracks = {0, 1}}};
    EXPECT_EQ(scene->objects[0].body.breakable, expected);
    EXPECT_EQ(scene->world.maxDebris, 9U);
}
