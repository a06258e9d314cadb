// A character never leaves the level, and never sticks where it fits.
#include "characters/bot.hpp"
#include "characters/yard.hpp"

namespace hazumi {
namespace {

/// Adds a box to a mesh, as artists do: pushed into its neighbours, with no faces removed.
void addBlock(Mesh& mesh, Vec3 center, Vec3 size, Quat rotation = {}) {
    const Surface box = *triangulate(Box{.size = size});
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3& vertex : box.vertices) mesh.vertices.push_back(center + rotate(rotation, vertex));
    for (const std::uint32_t index : box.indices) mesh.indices.push_back(first + index);
}

/// A wall whose face is z = 0, with a skirting at 45 degrees and bricks that stand out by up to 8 cm.
Mesh brickWall(float width, Dice& dice) {
    Mesh wall;
    addBlock(wall, {0, 2, -0.2f}, {width, 4, 0.4f});
    addBlock(wall, {}, {width, 0.6f, 0.6f}, rotationAbout({1, 0, 0}, 45 * degree));
    for (int i = 0; i < 4 * static_cast<int>(width); ++i) {
        const Vec3 center{dice.between(-width, width) / 2, dice.between(0.4f, 3), 0};
        addBlock(wall, center, {0.5f, 0.25f, dice.between(0.04f, 0.16f)});
    }
    return wall;
}

TEST(CharacterInALevel, ALiftOrADoorDoesNotPushItThroughAnything) {
    for (const float speed : {0.2f, 1.0f, 8.0f, 40.0f}) {
        for (const Vec3 way : {Vec3{0, -1, 0}, Vec3{0, 0, -1}, normalized(Vec3{0, -1, -1})}) {
            Yard yard;
            yard.world.removeBody(yard.floor);
            Mesh room;
            addBlock(room, {0, -0.05f, 0}, {40, 0.1f, 40});
            addBlock(room, {0, 5, -1.05f}, {40, 10, 0.1f});
            yard.world.addBody({.shape = room, .motion = Motion::Fixed});
            const Vec3 size = Vec3{6, 6, 6} - abs(way) * 5.5f;
            const BodyId press = yard.block(toDouble(Vec3{0, 1, 0} - way * 3.0f), size, Motion::Kinematic);
            yard.world.setVelocity(press, way * speed);
            for (int step = 0; step < static_cast<int>(360 / speed); ++step) {
                yard.world.step();
                ASSERT_GT(yard.now().position.y, -1e-3) << speed << " m/s";
                ASSERT_GT(yard.now().position.z, -0.7 - 1e-3) << speed << " m/s";
            }
        }
    }
}

TEST(CharacterInALevel, AMovingWallShovesARowOfThem) {
    Yard yard;
    const CharacterId next = *yard.world.addCharacter({.position = {1, 0, 0}});
    yard.world.setVelocity(yard.block({-2, 1, 0}, {1, 2, 9}, Motion::Kinematic), {2, 0, 0});
    yard.go({}, 3);
    EXPECT_NEAR(yard.now().position.x, 4.8, 0.01);
    EXPECT_NEAR(yard.world.state(next)->position.x, 5.4, 0.05);
}

TEST(CharacterInALevel, PassengersKeepTheirPlaces) {
    for (const float speed : {30.0f, -30.0f}) {
        World world;
        const BodyId train = *world.addBody(
            {.shape = Box{.size = {20, 0.2f, 4}}, .motion = Motion::Kinematic, .position = {0, -0.1, 0}});
        for (int i = 0; i < 4; ++i) world.addCharacter({.position = {0.65 * i, 0, 0}});
        world.step();
        world.setVelocity(train, {speed, 0, 0});
        lab::runFor(world, 1);
        for (const CharacterId passenger : world.characters()) world.jump(passenger, 3);
        lab::runFor(world, 1);
        for (const CharacterId passenger : world.characters())
            EXPECT_NEAR(world.state(passenger)->position.x, 2 * speed + 0.65 * passenger.index, 2e-3);
    }
}

TEST(CharacterInALevel, ItTakesASillUnderALowLintelIfItFits) {
    for (const float sill : {0.05f, 0.2f, 0.28f})
        for (const float headroom : {-0.05f, 0.02f, 0.1f})
            for (const Vec3 velocity : {Vec3{1, 0, 0}, Vec3{4, 0, 0}, Vec3{3, 0, 2}})
                for (const float radius : {0.15f, 0.3f}) {
                    Yard yard({.radius = radius});
                    yard.block({2, sill / 2, 0}, {1, sill, 40});
                    yard.block({2, sill + 1.8 + headroom + 1, 0}, {1, 2, 40});
                    yard.go(velocity, 4 / velocity.x);
                    EXPECT_EQ(yard.now().position.x > 3, headroom > 0)
                        << sill << " m sill, " << headroom << " m spare, " << velocity.x << " m/s, radius " << radius;
                }
}

TEST(CharacterInALevel, ItKeepsToTiltedStairs) {
    for (const Vec3 axis : {Vec3{0, 0, 1}, Vec3{0, 0, -1}, Vec3{1, 0, 0}, Vec3{1, 0, 1}})
        for (const double tilt : {3, 8, 15})
            for (const float speed : {0.5f, 2.0f, 5.0f}) {
                SCOPED_TRACE(testing::Message() << axis.x << ' ' << axis.z << ", " << tilt << " deg, " << speed);
                Mesh stairs;
                for (int step = -1; step < 8; ++step)
                    addBlock(stairs,
                             {0.35f * static_cast<float>(step) + (step < 0 ? -5.0f : 5.0f),
                              0.1f + 0.2f * static_cast<float>(step), 0},
                             {step < 0 ? 20.0f : 10.0f, 0.2f, 8});
                Yard yard;
                yard.world.addBody({.shape = stairs,
                                    .motion = Motion::Fixed,
                                    .position = {0, 10, 0},
                                    .rotation = rotationAbout(axis, tilt * degree)});
                yard.teleport({4, 13, 0});
                yard.go({}, 1.5);
                EXPECT_EQ(yard.go({-speed, 0, 0}, 6 / speed), 0);
                EXPECT_NEAR(yard.now().position.x, -2, 0.05);
                EXPECT_EQ(yard.go({speed, 0, 0}, 7 / speed), 0);
                EXPECT_GT(yard.now().position.x, 3.5);
            }
}

TEST(CharacterInALevel, ItSlidesAlongBricksAndASkirting) {
    Dice dice(3);
    for (const double angle : {10, 20, 30}) {
        Yard yard;
        yard.world.addBody({.shape = brickWall(40, dice), .motion = Motion::Fixed, .position = {15, 0, -0.8}});
        const Vec3 wish = rotate(rotationAbout({0, 1, 0}, angle * degree), Vec3{4, 0, 0});
        yard.go(wish, 5);
        EXPECT_GT(yard.now().position.x, 0.8 * 5 * wish.x) << angle;
    }
}

/// A walled court of 10 m, with rubble, fallen beams and a low roof.
void addRuin(World& world, Dice& dice) {
    world.addBody({.shape = Plane{}, .motion = Motion::Fixed});
    for (int side = 0; side < 4; ++side) {
        const Quat turn = rotationAbout({0, 1, 0}, side * 90 * degree);
        world.addBody({.shape = brickWall(10, dice),
                       .motion = Motion::Fixed,
                       .position = toDouble(rotate(turn, Vec3{0, 0, -5})),
                       .rotation = turn});
    }
    Mesh rubble;
    for (int i = 0; i < 46; ++i) {
        const bool beam = i >= 40;
        const Vec3 center{dice.between(-5, 5), beam ? 1.0f : 0.0f, dice.between(-5, 5)};
        const Vec3 size = beam ? Vec3{4, 0.2f, 0.6f} : abs(dice.inCube(0.8f)) + splat(0.1f);
        addBlock(rubble, center, size, dice.rotation());
    }
    addBlock(rubble, {0, 3.5f, 0}, {14, 0.1f, 14}, rotationAbout({1, 0, 1}, 5 * degree));
    world.addBody({.shape = rubble, .motion = Motion::Fixed});
}

TEST(CharacterInALevel, ABotNeitherLeavesARuinNorSticksInIt) {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        Dice dice(seed);
        World world;
        addRuin(world, dice);
        CharacterDef def{.radius = dice.between(0.2f, 0.45f), .height = dice.between(1, 1.9f)};
        do {
            def.position = {dice.between(-3, 3), 0.5, dice.between(-3, 3)};
        } while (!world.overlaps(Box{.size = {1, 2, 1}, .offset = {0, 1, 0}}, {def.position})->empty());
        lab::Bot bot(world, def, 8, seed);
        for (int step = 0; step < 3000; ++step) ASSERT_EQ(bot.play(), "") << "seed " << seed << ", step " << step;
        EXPECT_GT(bot.travelled, 40);
    }
}

TEST(CastFromInside, AShapeReportsTheFaceOfAMeshAndNotTheEdgeOfATriangle) {
    Mesh wall;
    addBlock(wall, {0, 0, -0.05f}, {40, 5, 0.1f});
    World world;
    world.addBody({.shape = wall, .motion = Motion::Fixed});
    Dice dice(1);
    for (const Shape& shape : {Shape(Sphere{0.3f}), Shape(Capsule{0.3f, 1.2f}), Shape(Box{{0.6f, 1.8f, 0.6f}})})
        for (int i = 0; i < 300; ++i) {
            const QueryHit hit =
                *world.castShape(shape, {}, {{dice.between(-10, 10), dice.between(-1, 1), 0.29}, {1, 0, 0}, 1});
            ASSERT_EQ(hit.distance, 0);
            ASSERT_GT(hit.normal.z, 0.9999f);
        }
}

}  // namespace
}  // namespace hazumi
