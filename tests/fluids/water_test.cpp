// Floating and sinking, against Archimedes.
#include "lab.hpp"

namespace hazumi::lab {
namespace {

BodyId addSea(World& world, const Fluid& fluid = {}) {
    return add(world,
               {.shape = Box{.size = {400, 100, 400}, .offset = {0, -50, 0}}, .motion = Motion::Fixed, .fluid = fluid});
}

// The angle in rad between the vertical and the nearest face of a square about z.
double heelOf(const World& world, BodyId log) {
    const Vec3 up = unrotate(world.state(log)->rotation, Vec3{0, 1, 0});
    return std::atan2(std::min(std::abs(up.x), std::abs(up.y)), std::max(std::abs(up.x), std::abs(up.y)));
}

// A channel along z, 2 wide and 1 high, with a slot 1 wide and 0.5 deep in its underside.
Mesh catamaran() {
    const float outline[8][2] = {{-1, 0}, {-0.5f, 0}, {-0.5f, 0.5f}, {0.5f, 0.5f}, {0.5f, 0}, {1, 0}, {1, 1}, {-1, 1}};
    Mesh mesh{.indices = {7, 6, 5, 4, 3, 2, 1, 0, 8, 9, 10, 11, 12, 13, 14, 15}, .faceSizes = {8, 8}};
    for (const float z : {-2.0f, 2.0f})
        for (const auto& [x, y] : outline) mesh.vertices.push_back({x, y, z});
    for (std::uint32_t k = 0; k < 8; ++k) {
        mesh.indices.insert(mesh.indices.end(), {k, (k + 1) % 8, (k + 1) % 8 + 8, k + 8});
        mesh.faceSizes.push_back(4);
    }
    return mesh;
}

TEST(Water, SlabsOfAnySizeSleepAtTheDraughtOfTheirDensity) {
    for (const float size : {0.02f, 0.2f, 2.0f, 20.0f})
        for (const float share : {0.02f, 0.3f, 0.6f, 0.95f}) {
            World world = makeWorld({});
            addSea(world);
            const float height = size / 4;
            const BodyId slab = add(world, {.shape = Box{.size = {size, height, size}},
                                            .position = {0, height, 0},
                                            .rotation = rotationAbout({1, 0, 1}, 0.1),
                                            .density = 1000 * share});
            runFor(world, 60);
            EXPECT_TRUE(asleep(world, slab)) << size << ' ' << share;
            EXPECT_NEAR(0.5 - positionOf(world, slab).y / height, share, 0.005 * share) << size;
        }
}

// Outside it is 2 by 4 m and 1 m high, with its origin on its keel. Its plates are 2 cm thick.
Compound barge(bool dry) {
    Compound hull{{{.shape = Box{{2, 0.02f, 4}, {0, 0.01f, 0}}}}};
    for (const float side : {-1.0f, 1.0f}) {
        hull.parts.push_back({.shape = Box{{0.02f, 0.98f, 4}, {0.99f * side, 0.51f, 0}}});
        hull.parts.push_back({.shape = Box{{1.96f, 0.98f, 0.02f}, {0, 0.51f, 1.99f * side}}});
    }
    hull.parts.push_back({.shape = Box{{1.96f, 0.98f, 3.96f}, {0, 0.51f, 0}}, .sensor = !dry, .dry = dry});
    return hull;
}

TEST(Water, ASteelBargeFloatsByItsDryHoldWhichKeepsItsCargoOutOfTheWater) {
    World world = makeWorld({});
    addSea(world);
    const BodyId boat = add(world, {.shape = barge(true), .mass = 3000});
    const BodyId wreck = add(world, {.shape = barge(false), .position = {9, 0, 0}, .mass = 3000});
    const BodyId cargo = add(world, {.shape = Box{.size = {1.5f, 0.3f, 3}}, .position = {0, 0.17, 0}, .mass = 600});
    runFor(world, 1);
    World loaded;
    ASSERT_TRUE(loaded.loadState(world.saveState()));
    for (World* one : {&world, &loaded}) runFor(*one, 15);
    EXPECT_EQ(world.hash(), loaded.hash());
    EXPECT_NEAR(positionOf(world, boat).y, -3.6 / 8, 0.003);  // 3.6 m^3 under a waterline of 8 m^2
    EXPECT_NEAR(*world.immersion(boat), 3.6 / 8, 0.003);
    EXPECT_EQ(*world.immersion(cargo), 0);
    EXPECT_TRUE(asleep(world, boat));
    EXPECT_LT(positionOf(world, wreck).y, -5);

    ASSERT_TRUE(world.removePart(boat, 5));  // it springs a leak
    runFor(world, 5);
    EXPECT_LT(positionOf(world, boat).y, -3);
    EXPECT_GT(positionOf(world, cargo).y, -0.5);
}

TEST(Water, BallsFloatAtTheCapThatWeighsAsMuchAsTheyDo) {
    for (const float radius : {0.02f, 0.3f, 3.0f})
        for (const float share : {0.002f, 0.08f, 0.5f, 0.9f}) {
            World world = makeWorld({});
            addSea(world);
            const BodyId ball =
                add(world, {.shape = Sphere{radius}, .position = {0, -2 * radius, 0}, .density = 1000 * share});
            runFor(world, 60);
            const double depth = 1 - positionOf(world, ball).y / radius;  // in radii
            EXPECT_NEAR(square(depth) * (3 - depth) / 4, share, 0.005 * share) << radius;
            EXPECT_TRUE(asleep(world, ball)) << radius << ' ' << share;
        }
}

// A random point in each cell of a grid tells independently what lies under the surface, and where its centre is.
TEST(Water, BuoyancyIsTheWeightOfWhatIsInsideAndActsAtItsCentre) {
    Dice dice(17);
    const Shape shapes[] = {Capsule{0.5f, 0.8f, 0.25f}, Cylinder{0.6f, 1.1f},       Cone{0.7f, 1.3f},
                            Prism{5, 0.7f, 0.8f},       Sphere{0.6f, {0.1f, 0, 0}}, Box{{1, 0.5f, 1.2f}}};
    for (const Shape& shape : shapes)
        for (const double x : {0.0, 200.1}) {  // the second is over the edge of the sea
            const Quat rotation = rotationFromEuler(dice.between(0, 6), dice.between(0, 6), dice.between(0, 6));
            const Position position{x, dice.between(-0.2f, 0.2f), 0};
            World world = makeWorld({.deltaTime = 1e-3, .sleep = false});
            const BodyId body = add(
                world,
                {.shape = shape, .position = position, .rotation = rotation, .mass = 1000, .inertia = splat(1000.0f)});
            const Position center = world.state(body)->centerOfMass;
            double volume = 0;
            Vec3d moment;
            constexpr double cell = 0.04;
            for (int i = 0; i < 56 * 32 * 56; ++i) {
                const int column = i % 56, row = i / 56 % 56, layer = i / (56 * 56);
                const Position inCell{dice.between(0, 1), dice.between(0, 1), dice.between(0, 1)};
                const Position point =
                    Position{std::floor(x), 0, 0} + (Position{column - 28.0, -layer - 1.0, row - 28.0} + inCell) * cell;
                if (point.x > 200 || !world.anyHit({point, {0, 1, 0}, 0})) continue;
                volume += cell * square(cell);
                moment += (point - center) * (cell * square(cell));
            }
            addSea(world, {.drag = 0});
            world.step();
            EXPECT_NEAR(velocityOf(world, body).y / (g * 1e-3) + 1, volume, 0.004) << shape.kind().index();
            EXPECT_NEAR(spinOf(world, body).z / (g * 1e-3), moment.x, 0.002) << shape.kind().index();
            EXPECT_NEAR(spinOf(world, body).x / (g * 1e-3), -moment.z, 0.002) << shape.kind().index();
        }
}

TEST(Water, AConcaveHullDisplacesOnlyItself) {
    World world = makeWorld({});
    addSea(world);
    const BodyId boat = add(world, {.shape = catamaran(), .mass = 1200});
    runFor(world, 30);
    EXPECT_NEAR(positionOf(world, boat).y, -0.3, 0.001);  // 1.2 m^3 under two floats of 2 m^2
    EXPECT_NEAR(*world.immersion(boat), 0.2, 0.001);
}

TEST(Water, ASquareLogFloatsFlatOnlyWhenLightOrHeavy) {
    for (const float share : {0.1f, 0.2f, 0.222f, 0.3f, 0.5f, 0.778f, 0.8f, 0.9f}) {
        World world = makeWorld({});
        addSea(world);
        const BodyId log = add(world, {.shape = Box{.size = {0.5f, 0.5f, 4}},
                                       .position = {0, 0.25 - share / 2, 0},
                                       .rotation = rotationAbout({0, 0, 1}, 0.01),
                                       .density = 1000 * share});
        runFor(world, 120);
        // While the surface cuts two opposite sides, tan^2 of the heel is 12 s (1 - s) - 2.
        const double squared = 12 * share * (1 - share) - 2;
        const double heel = squared > 0.3 ? pi / 4 : std::atan(std::sqrt(std::max(squared, 0.0)));
        EXPECT_NEAR(heelOf(world, log), heel, 0.02) << share;
    }
}

TEST(Water, BobbingHasThePeriodOfItsWaterlineAndKeepsItsHeightWithoutDrag) {
    for (const float radius : {0.03f, 0.2f, 2.0f}) {
        World world = makeWorld();
        addSea(world, {.drag = 0});
        const BodyId puck =
            add(world, {.shape = Cylinder{radius, radius}, .position = {0, 0.1 * radius, 0}, .density = 500});
        double first = 0, last = 0, before = 1, highest = 0;
        int periods = -1;
        while (periods < 10 && world.time() < 60) {
            world.step();
            const double y = positionOf(world, puck).y;
            if (before > 0 && y <= 0) (++periods == 0 ? first : last) = world.time() + y / (before - y) / 60;
            if (periods > 6) highest = std::max(highest, y);
            before = y;
        }
        EXPECT_NEAR((last - first) / 10 / (2 * pi * std::sqrt(0.5 * radius / g)), 1, 0.01);
        EXPECT_NEAR(highest / radius, 0.1, 0.02) << radius;
    }
}

TEST(Water, ALightRaftSinksByTheWeightOfItsCargo) {
    World world = makeWorld({});
    addSea(world);
    const BodyId raft = add(world, {.shape = Box{.size = {2, 0.2f, 2}}, .position = {0, 0.1, 0}, .mass = 8});
    add(world, {.shape = Box{.size = splat(0.5f)}, .position = {0, 0.45, 0}, .mass = 392});
    runFor(world, 20);
    EXPECT_NEAR(positionOf(world, raft).y, 0, 0.001);
    EXPECT_TRUE(asleep(world, raft));
}

TEST(Water, ABodyFloatsBetweenOilAndWater) {
    World world = makeWorld({});
    addSea(world);
    add(world,
        {.shape = Box{.size = {50, 2, 50}}, .motion = Motion::Fixed, .position = {0, 1, 0}, .fluid = Fluid{800}});
    const BodyId slab = add(world, {.shape = Box{.size = {2, 0.4f, 2}}, .position = {0, 1, 0}, .density = 950});
    runFor(world, 90);
    EXPECT_NEAR(positionOf(world, slab).y, -0.1, 0.003);
}

TEST(Water, AnyShapeMayHoldIt) {
    Mesh lake = catamaran();
    lake.offset = {0, -1, 0};
    const HeightField level{2, 2, {0, 0, 0, 0}, 10};
    for (const Shape& basin : {Shape(Plane{}), Shape(Cylinder{0.5f, 2, {}, {0, -1, 0}}),
                               Shape(Sphere{100, {0, -100, 0}}), Shape(lake), Shape(level)}) {
        World world = makeWorld({});
        add(world, {.shape = basin, .motion = Motion::Fixed, .fluid = Fluid{}});
        const BodyId slab = add(world, {.shape = Box{.size = {0.4f, 0.1f, 0.4f}}, .density = 700});
        runFor(world, 10);
        EXPECT_NEAR(positionOf(world, slab).y, -0.02, 0.0005) << basin.kind().index();
    }
}

TEST(Water, ACurrentCarriesAndATideLiftsWhatSlept) {
    World world = makeWorld({});
    const BodyId sea = add(world, {.shape = Plane{}, .motion = Motion::Kinematic, .fluid = Fluid{}});
    const BodyId slab = add(world, {.shape = Box{.size = {1, 0.3f, 1}}, .density = 500});
    runFor(world, 3);
    ASSERT_TRUE(asleep(world, slab));
    world.setVelocity(sea, {0, 0.1f, 0});
    runFor(world, 10);
    EXPECT_NEAR(positionOf(world, slab).y, 1, 0.002);
    world.setVelocity(sea, {});
    world.set(sea, &BodyDef::fluid, Fluid{.current = {0.01f, 0, 0}});
    runFor(world, 30);
    EXPECT_NEAR(velocityOf(world, slab).x, 0.01, 1e-4);
}

TEST(Water, ASmallFloatRidesTheWaves) {
    World world = makeWorld({});
    addSea(world, {.waves = {{.amplitude = 0.5f, .length = 40}}});
    const BodyId buoy = add(world, {.shape = Sphere{0.15f}, .density = 500});
    runFor(world, 10);
    for (int i = 0; i < 300; ++i) {
        world.step();
        const double k = 2 * pi / 40, x = positionOf(world, buoy).x;
        ASSERT_NEAR(positionOf(world, buoy).y, 0.5 * std::sin(k * x - std::sqrt(g * k) * world.time()), 0.02);
    }
}

TEST(Water, AStoneSplashesOnce) {
    World world = makeWorld({});
    const BodyId sea = addSea(world);
    const BodyId stone = add(world, {.shape = Sphere{0.1f}, .position = {3, 5.1, 0}, .density = 2500});
    std::vector<Splash> all;
    for (int i = 0; i < 180; ++i) {
        world.step();
        all.insert(all.end(), world.splashes().begin(), world.splashes().end());
    }
    ASSERT_EQ(all.size(), 1U);
    EXPECT_TRUE(all[0].body == stone && all[0].fluid == sea);
    EXPECT_NEAR(all[0].speed, std::sqrt(2 * g * 5), 0.3);
    EXPECT_LT(length(all[0].point - Position{3, 0, 0}), 0.01);
}

TEST(Water, ImpossibleFluidsAreRefusedByName) {
    World world;
    const auto complaint = [&](const Fluid& fluid) {
        const Result<BodyId> body = world.addBody({.motion = Motion::Fixed, .fluid = fluid});
        return body ? std::string() : body.error().message();
    };
    EXPECT_TRUE(complaint({.density = -1}).starts_with("fluid.density:"));
    EXPECT_TRUE(complaint({.waves = {{.amplitude = 9}}}).starts_with("fluid.waves.amplitude:"));
    EXPECT_FALSE(world.addBody({.fluid = Fluid{}}));
}

}  // namespace
}  // namespace hazumi::lab
