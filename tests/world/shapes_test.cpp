// Round, concave and meshed shapes in whole simulations.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "lab.hpp"

namespace hazumi {
namespace {

using namespace lab;

constexpr double quarterTurn = std::numbers::pi / 2;

/// 40 m square, in cells of 1 m.
HeightField terrain(float hilliness) {
    HeightField field{.columns = 41, .rows = 41};
    for (int row = 0; row < 41; ++row)
        for (int column = 0; column < 41; ++column)
            field.heights.push_back(hilliness * std::sin(0.7f * static_cast<float>(row)) *
                                    std::cos(0.9f * static_cast<float>(column)));
    return field;
}

Compound tiles() {
    Compound floor;
    for (int x = -20; x < 20; ++x)
        for (int z = -4; z < 4; ++z)
            floor.parts.push_back({.shape = Box{}, .position = {static_cast<float>(x), -0.5f, static_cast<float>(z)}});
    return floor;
}

/// The ways to make level ground at y = 0.
std::vector<Shape> floors() {
    return {Box{.size = {40, 1, 40}, .offset = {0, -0.5f, 0}}, Plane{}, terrain(0), tiles()};
}

/// A closed outline in x and y, spun about the y axis.
Mesh lathe(const std::vector<Vec3>& outline, std::uint32_t sectors) {
    Mesh mesh;
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t sector = 0; sector < sectors; ++sector) {
        const Quat turn = rotationAbout({0, 1, 0}, 4 * quarterTurn * sector / sectors);
        const std::uint32_t here = sector * count, next = (sector + 1) % sectors * count;
        for (std::uint32_t i = 0; i < count; ++i) {
            mesh.vertices.push_back(rotate(turn, outline[i]));
            const std::uint32_t k = (i + 1) % count;
            mesh.indices.insert(mesh.indices.end(), {here + i, next + i, next + k, here + i, next + k, here + k});
        }
    }
    return mesh;
}

Mesh ring(float radius, float thickness) {
    std::vector<Vec3> outline;
    outline.reserve(8);
    for (int i = 0; i < 8; ++i)
        outline.push_back(Vec3{radius, 0, 0} +
                          rotate(rotationAbout({0, 0, 1}, i * quarterTurn / 2), Vec3{thickness, 0, 0}));
    return lathe(outline, 20);
}

/// Half a hollow ball about the origin, of radii 0.9 and 1 m, with a flat foot.
Mesh bowl(int rings, std::uint32_t sectors) {
    const auto onCircle = [&](int i, float radius) {
        return rotate(rotationAbout({0, 0, 1}, quarterTurn * i / rings), Vec3{0, -radius, 0});
    };
    std::vector<Vec3> outline = {{0, -1, 0}, {0.6f, -1, 0}, {1, -0.4f, 0}, {1, 0, 0}};
    for (int i = rings; i >= 0; --i) outline.push_back(onCircle(i, 0.9f));
    return lathe(outline, sectors);
}

void expectStill(const World& world, BodyId body) {
    EXPECT_LT(length(world.state(body)->velocity), 2e-3f);
    EXPECT_LT(length(world.state(body)->angularVelocity), 1e-2f);
}

TEST(RoundShapes, ACylinderRollsDownhillAtTwoThirdsOfGravityOnEveryFloor) {
    const Quat slope = rotationAbout({0, 0, 1}, -0.2);
    for (const Shape& floor : floors()) {
        SCOPED_TRACE(floor.kind().index());
        World world;
        add(world, {.shape = floor, .motion = Motion::Fixed, .rotation = slope});
        const BodyId drum = add(world, {.shape = Cylinder{.radius = 0.3f, .height = 0.8f},
                                        .position = toDouble(rotate(slope, Vec3{0, 0.3f, 0.3f})),
                                        .rotation = rotationAbout({1, 0, 0}, quarterTurn)});
        runFor(world, 3);
        const Vec3 velocity = unrotate(slope, world.state(drum)->velocity);
        EXPECT_NEAR(velocity.x, 3 * g * std::sin(0.2) * 2 / 3, 0.04);
        EXPECT_LT(std::hypot(velocity.y, velocity.z), 0.01);
    }
}

TEST(RoundShapes, AConeRollsAroundItsTip) {
    for (const Shape& floor : floors()) {
        SCOPED_TRACE(floor.kind().index());
        World world;
        add(world, {.shape = floor, .motion = Motion::Fixed});
        // It lies along x with its tip at the origin, and turns about the line that it lies on.
        const double halfAngle = std::atan(0.3);
        const Quat lying = rotationAbout({0, 0, 1}, quarterTurn + halfAngle);
        const Vec3 spin{3, 0, 0};
        const BodyId cone = add(world, {.shape = Cone{.radius = 0.3f, .height = 1, .offset = {0, -0.5f, 0}},
                                        .rotation = lying,
                                        .velocity = cross(spin, rotate(lying, Vec3{0, -0.75f, 0})),
                                        .angularVelocity = spin});
        runFor(world, 4);
        EXPECT_LT(length(world.state(cone)->position), 0.05);
        EXPECT_NEAR(length(world.state(cone)->angularVelocity), 3, 0.15);
    }
}

TEST(RoundShapes, CylindersStandInAStackAndLogsLieInOne) {
    World world = makeWorld();
    add(world, {.shape = Plane{}, .motion = Motion::Fixed});
    std::vector<std::pair<BodyId, Position>> bodies;
    const auto place = [&](Position position, Quat rotation, Motion motion) {
        const Shape drum = Cylinder{.radius = 0.5f, .height = 1};
        bodies.emplace_back(add(world, {.shape = drum, .motion = motion, .position = position, .rotation = rotation}),
                            position);
    };
    for (int i = 0; i < 6; ++i) place({0.02 * (i % 2), 0.5 + i, 0}, rotationAbout({0, 1, 0}, i), Motion::Dynamic);
    const Quat lying = rotationAbout({1, 0, 0}, quarterTurn);
    for (int row = 0; row < 3; ++row)
        for (int i = 0; i < 3 - row; ++i)
            place({5 + i + 0.5 * row, 0.5 + row * std::sqrt(0.75), 0.1 * row}, lying,
                  row == 0 && i != 1 ? Motion::Fixed : Motion::Dynamic);

    runFor(world, 6);
    for (const auto& [body, start] : bodies) {
        EXPECT_LT(length(world.state(body)->position - start), 0.02);
        expectStill(world, body);
    }
}

TEST(RoundShapes, ATiltedCylinderFallsBackOntoItsCap) {
    for (const Shape& floor : floors()) {
        SCOPED_TRACE(floor.kind().index());
        World world = makeWorld();
        add(world, {.shape = floor, .motion = Motion::Fixed});
        const BodyId can = add(world, {.shape = Cylinder{.radius = 0.4f, .height = 0.5f},
                                       .position = {0.4, 0.6, 0.3},
                                       .rotation = rotationAbout({1, 0, 2}, 0.4)});
        runFor(world, 4);
        EXPECT_NEAR(world.state(can)->position.y, 0.25, 1e-3);
        expectStill(world, can);
    }
}

/// Each reaches 0.3 m under its origin.
std::vector<Shape> props() {
    return {Box{.size = {0.8f, 0.6f, 0.7f}},
            Prism{.sides = 6, .radius = 0.5f, .height = 0.6f},
            Cylinder{.radius = 0.5f, .height = 0.6f},
            Cone{.radius = 0.5f, .height = 0.6f},
            Sphere{.radius = 0.3f},
            Compound{.parts = {{.shape = Capsule{.radius = 0.3f, .height = 0.6f},
                                .rotation = rotationAbout({1, 0, 0}, quarterTurn)}}}};
}

TEST(Seams, EveryShapeGlidesOverThem) {
    for (const Shape& floor : {Shape(terrain(0)), Shape(tiles())}) {
        for (const Shape& shape : props()) {
            for (const float speed : {2.0f, 60.0f}) {
                SCOPED_TRACE(testing::Message() << floor.kind().index() << " " << shape.kind().index() << " " << speed);
                World world;
                add(world, {.shape = floor, .motion = Motion::Fixed, .material = ice});
                const Vec3 velocity{speed, 0, 0.07f * speed};
                const BodyId body =
                    add(world, {.shape = shape, .position = {-18, 0.3, -1}, .velocity = velocity, .material = ice});
                for (int i = 0; i < (speed < 10 ? 120 : 32); ++i) {
                    world.step();
                    ASSERT_NEAR(world.state(body)->position.y, 0.3, 1e-3) << "step " << i;
                }
                EXPECT_LT(length(world.state(body)->velocity - velocity), 0.002f * speed);
            }
        }
    }
}

TEST(Meshes, BodiesComeToRestQuietlyOnHills) {
    World world = makeWorld();
    add(world, {.shape = terrain(0.4f), .motion = Motion::Fixed});
    Dice dice(1);
    std::vector<BodyId> bodies;
    for (const Shape& shape : props()) {
        for (int i = 0; i < 8; ++i) {
            const Position position{4.0 * i - 14, 2, 0.5 * static_cast<double>(bodies.size() - i) - 12};
            bodies.push_back(add(world, {.shape = shape,
                                         .position = position,
                                         .rotation = dice.rotation(),
                                         .material = {.rollingResistance = 0.02f},
                                         .angularDamping = 2}));
        }
    }
    runFor(world, 25);

    for (const BodyId body : bodies) {
        SCOPED_TRACE(body.index);
        expectStill(world, body);
        const std::vector<Contact> contacts = *world.contacts(body);
        ASSERT_FALSE(contacts.empty());
        for (const Contact& contact : contacts) EXPECT_GT(contact.separation, -1e-3f);
    }
}

TEST(RoundShapes, ARolyPolyRocksWithoutGainingEnergy) {
    World world = makeWorld();
    addFloor(world);
    const BodyId toy = add(world, {.shape = Sphere{.radius = 0.5f},
                                   .position = {0, 0.5, 0},
                                   .rotation = rotationAbout({0, 0, 1}, 1),
                                   .centerOfMass = Vec3{0, -0.3f, 0}});
    const double start = energyOf(world), upright = g * 0.2;
    for (int step = 0; step < 300; ++step) {
        world.step();
        ASSERT_LT(energyOf(world), start + 0.03 * (start - upright));
        ASSERT_NEAR(positionOf(world, toy).y, 0.5, 1e-3);
    }
    EXPECT_GT(energyOf(world), (start + upright) / 2);
}

TEST(Compounds, AFrameSwingsOnAPegWithoutGainingEnergy) {
    const Shape rail = Box{.size = {1, 0.2f, 0.2f}}, post = Box{.size = {0.2f, 1, 0.2f}};
    const Compound frame{.parts = {{.shape = rail, .position = {0, 0.5f, 0}},
                                   {.shape = rail, .position = {0, -0.5f, 0}},
                                   {.shape = post, .position = {0.5f, 0, 0}},
                                   {.shape = post, .position = {-0.5f, 0, 0}}}};
    for (const Shape& peg :
         {Shape(Capsule{.radius = 0.05f, .height = 4}), Shape(Prism{.sides = 4, .radius = 0.05f, .height = 4})}) {
        World world = makeWorld();
        add(world, {.shape = peg, .motion = Motion::Fixed, .rotation = rotationAbout({1, 0, 0}, quarterTurn)});
        add(world,
            {.shape = frame, .position = {0, -0.35, 0}, .velocity = {0.3f, 0, 0}, .angularVelocity = {0, 0, 0.75f}});
        const double start = energyOf(world), swing = world.totals().kineticEnergy;
        for (int step = 0; step < 1200; ++step) {
            world.step();
            ASSERT_LT(energyOf(world), start + 0.05 * swing);
        }
        EXPECT_GT(energyOf(world), start - swing / 2);
    }
}

TEST(Meshes, NothingFallsThroughAtAnySpeed) {
    Dice dice(2);
    World world;
    add(world, {.shape = terrain(0.4f), .motion = Motion::Fixed});
    for (const Shape& shape : props()) {
        for (int i = 0; i < 200; ++i) {
            const BodyId body = add(world, {.shape = shape,
                                            .position = toDouble(dice.inCube(3) + Vec3{0, 6, 0}),
                                            .rotation = dice.rotation(),
                                            .scale = splat(dice.between(0.1f, 1)),
                                            .velocity = dice.inCube(10) - Vec3{0, dice.between(40, 300), 0},
                                            .angularVelocity = dice.inCube(30)});

            runFor(world, 0.3);
            const Position end = world.state(body)->position;
            EXPECT_TRUE(end.y > -0.4 || max(abs(end.x), abs(end.z)) > 20) << shape.kind().index() << " " << i;
            EXPECT_TRUE(world.removeBody(body));
        }
    }
}

TEST(Meshes, AMarbleSwingsInAFineBowlWithoutGainingEnergy) {
    World world;
    add(world, {.shape = bowl(32, 96), .motion = Motion::Fixed});
    const BodyId marble = add(world, {.shape = Sphere{.radius = 0.1f}, .position = {0.4, -0.69, 0}});
    runFor(world, 1.5);
    double highest = -1;
    for (int i = 0; i < 150; ++i) {
        world.step();
        highest = max(highest, world.state(marble)->position.y);
        ASSERT_NEAR(length(world.state(marble)->position), 0.8, 2e-3);
    }
    EXPECT_LT(highest, -0.69);
    EXPECT_GT(highest, -0.73);
}

TEST(ConcaveProps, ABowlHoldsABall) {
    World world;
    add(world, {.shape = Plane{}, .motion = Motion::Fixed});
    const BodyId dish = add(world, {.shape = bowl(8, 24), .position = {0, 1, 0}, .mass = 5.0f});
    const BodyId ball = add(world, {.shape = Sphere{.radius = 0.2f}, .position = {0.3, 2, 0.1}, .angularDamping = 2});
    runFor(world, 10);
    EXPECT_NEAR(world.state(dish)->position.y, 1, 2e-3);
    EXPECT_NEAR(world.state(ball)->position.y, 0.3, 0.05);
    EXPECT_TRUE(world.state(ball)->asleep);
}

TEST(ConcaveProps, ARingFallsOverAPeg) {
    World world = makeWorld();
    add(world, {.shape = terrain(0), .motion = Motion::Fixed});
    add(world, {.shape = Cylinder{.radius = 0.1f, .height = 2}, .motion = Motion::Fixed, .position = {0, 1, 0}});
    const BodyId hoop = add(world, {.shape = ring(0.5f, 0.1f),
                                    .position = {0.15, 3, 0},
                                    .rotation = rotationAbout({1, 0, 1}, 0.3),
                                    .velocity = {0, 0, 0.2f}});
    runFor(world, 5);
    const Position end = world.state(hoop)->position;
    EXPECT_NEAR(end.y, 0.1, 5e-3);
    EXPECT_LT(std::hypot(end.x, end.z), 0.31);
    expectStill(world, hoop);
}

TEST(ConcaveProps, ChainLinksHangFromEachOther) {
    World world;
    const Shape link = ring(0.5f, 0.1f);
    BodyId last;
    for (int i = 0; i < 5; ++i) {
        const Quat upright = rotationAbout(i % 2 == 0 ? Vec3{1, 0, 0} : Vec3{0, 0, 1}, quarterTurn);
        last = add(world, {.shape = link,
                           .motion = i == 0 ? Motion::Fixed : Motion::Dynamic,
                           .position = {0, -0.7 * i, 0},
                           .rotation = upright,
                           .velocity = {i == 4 ? 2.0f : 0, 0, 0},
                           .linearDamping = 0.5f});
    }
    runFor(world, 8);
    EXPECT_NEAR(world.state(last)->position.y, -4 * 0.8, 0.15);  // each hangs 2 (radius - thickness) under the last
}

TEST(FlatHull, AsAFloorLiftsNothingWhateverItsSizeScaleOrSide) {
    for (const float half : {1.0f, 50.0f, 2000.0f})
        for (const float scale : {1.0f, 50.0f, -3.0f})
            for (const Shape& shape : {Shape(Sphere{.radius = 0.5f}), Shape(Box{})}) {
                World world;
                const Hull floor{
                    .vertices = {{-half, 0, -half}, {half, 0, -half}, {0, 0, 0}, {half, 0, half}, {-half, 0, half}}};
                add(world, {.shape = floor, .motion = Motion::Fixed, .scale = splat(scale)});
                const BodyId body = add(world, {.shape = shape, .position = {0.1, 3, 0}, .velocity = {0, -40, 0}});
                runFor(world, 2);
                EXPECT_NEAR(world.state(body)->position.y, 0.5, 0.002) << half << " scaled by " << scale;
            }
}

TEST(FlatHull, AsAFloorKeepsItsWholeOutline) {
    World world;
    Hull disc;
    for (int i = 0; i < 1000; ++i)
        disc.vertices.push_back(rotate(rotationAbout({0, 1, 0}, 4 * quarterTurn * i / 1000), Vec3{10, 0, 0}));
    add(world, {.shape = disc, .motion = Motion::Fixed});
    for (int i = 0; i < 500; ++i) {
        const Position above{9.9 * i / 499 * std::cos(i), 1, 9.9 * i / 499 * std::sin(i)};
        EXPECT_NEAR(world.castRay({.origin = above})->distance, 1, 1e-5) << i;
    }
}

}  // namespace
}  // namespace hazumi
