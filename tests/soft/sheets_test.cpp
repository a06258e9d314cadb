#include "soft/samples.hpp"

namespace hazumi::lab {
namespace {

TEST(Cloth, HangsFromTwoCornersWithoutStretching) {
    World world = makeWorld({});
    SoftBodyDef def = sheet({0, 2, 0}, {1, 0, 0}, {0, -1, 0}, 64, 64);
    def.pinned = {0, 63};
    const SoftBodyId cloth = addSoft(world, def);
    runFor(world, 1);
    EXPECT_LT(stretchOf(world, cloth), 0.01);
}

TEST(Cloth, CatchesAFastBallAndKeepsItsMomentum) {
    for (const float radius : {0.03f, 0.15f}) {  // the first would fit between the points
        World world = emptySpace();
        const SoftBodyId cloth = addSoft(world, sheet({-0.5f, -0.5f, 0}, {1, 0, 0}, {0, 1, 0}, 12, 12));
        const BodyId ball = add(
            world,
            {.shape = Sphere{.radius = radius}, .position = {0.01, 0.02, -0.8}, .velocity = {0, 0, 30}, .mass = 0.5f});
        runFor(world, 0.2);
        EXPECT_NEAR(world.totals().momentum.z, 15, 0.015);
        EXPECT_LT(energyOf(world), 0.5 * 0.5 * 30 * 30);
        EXPECT_LT(velocityOf(world, ball).z, 25);  // together they go at 21.4 m/s
        EXPECT_GT(std::ranges::max(pointsOf(world, cloth), {}, &Position::z).z, positionOf(world, ball).z);
    }
}

TEST(Cloth, FallsInFoldsThatDoNotCrossAndSleeps) {
    World world = makeWorld({});
    addFloor(world);
    const SoftBodyId cloth = addSoft(world, sheet({0, 0.1f, 0}, {0.3f, 0.03f, 0}, {0, 1, 0.1f}, 8, 24));
    for (int look = 0; look < 20 && !world.state(cloth)->asleep; ++look) {
        runFor(world, 0.5);
        ASSERT_EQ(piercingsOf(world, cloth), 0);
    }
    EXPECT_TRUE(world.state(cloth)->asleep);
    EXPECT_GT(lowestOf(world, cloth), 0);
    EXPECT_LT(highestOf(world, cloth), 0.25);
}

TEST(Cloth, SticksOnASlopeUpToItsFriction) {
    for (const double slope : {0.42, 0.6}) {  // the limit is atan(0.5) = 0.46
        World world = makeWorld();
        addFloor(world, {}, slope);
        const Vec3 down = toFloat({std::cos(slope), -std::sin(slope), 0});
        SoftBodyDef def = sheet(Vec3{-down.y, down.x, 0} * 0.005f, down, {0, 0, 1}, 6, 6);
        def.damping = 0;
        const SoftBodyId cloth = addSoft(world, def);
        runFor(world, 1);
        const double speed = std::max(g * (std::sin(slope) - 0.5 * std::cos(slope)), 0.0);
        EXPECT_NEAR(dot(world.softPoint(cloth, 14)->velocity, down), speed, 0.02 * speed + 1e-3);
    }
}

TEST(Cloth, DoesNotPassThroughASheetOfTheLevel) {
    World world = makeWorld();
    add(world,
        {.shape = Mesh{.vertices = {{-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {5, 0, -5}}, .indices = {0, 1, 2, 0, 2, 3}},
         .motion = Motion::Fixed});
    SoftBodyDef def = sheet({-0.5f, 1, -0.5f}, {1, 0.2f, 0}, {0, 0, 1}, 8, 8);
    def.velocity = {0, -200, 0};
    const SoftBodyId cloth = addSoft(world, def);
    for (int step = 0; step < 10; ++step) {
        world.step();
        ASSERT_GT(lowestOf(world, cloth), 0);
    }
}

TEST(Cloth, BearsABodyAndIsWokenByIt) {
    World world = makeWorld({});
    SoftBodyDef def = sheet({-1, 0, -1}, {2, 0, 0}, {0, 0, 2}, 8, 8);
    def.pinned = {0, 7, 56, 63};
    def.damping = 1;
    const SoftBodyId cloth = addSoft(world, def);
    runFor(world, 4);
    EXPECT_TRUE(world.state(cloth)->asleep);
    const BodyId crate = add(world, {.shape = Box{.size = {0.5f, 0.2f, 0.5f}}, .position = {0, 0.4, 0}, .mass = 5});
    runFor(world, 6);
    EXPECT_GT(positionOf(world, crate).y, -0.3);
    const std::vector<SoftTouch> touches = *world.softTouches(cloth);
    ASSERT_EQ(touches.size(), 1U);
    EXPECT_NEAR(touches[0].force.y, 5 * g, 0.1 * 5 * g);
    ASSERT_TRUE(world.removeSoftBody(cloth));
    runFor(world, 1);
    EXPECT_LT(positionOf(world, crate).y, -4);
}

TEST(Cloth, StretchesByItsStiffnessAndTearsPastItsStrength) {
    for (const float strength : {infinity, 1.0f}) {
        World world = makeWorld();
        SoftBodyDef def = sheet({}, {1, 0, 0}, {0, -1, 0}, 5, 9);
        def.pinned = {0, 1, 2, 3, 4};
        def.stiffness = 50;
        def.poissonRatio = 0;
        def.strength = strength;
        const SoftBodyId cloth = addSoft(world, def);
        runFor(world, 3);
        if (strength < infinity) {  // its top bears 1.96 N/m
            EXPECT_LT(lowestOf(world, cloth), -5);
        } else {  // a hanging strip of weight W grows by W L / (2 K width)
            EXPECT_NEAR((-pointAt(world, cloth, 42).y - 1) / (0.2 * g / (2 * 50)), 1, 0.05);
        }
    }
}

TEST(Cloth, ResistsBendingAsAPlateDoes) {
    World world = makeWorld();
    SoftBodyDef def = sheet({-0.025f, 0, 0}, {0, 0, 0.15f}, {0.525f, 0, 0}, 4, 11);
    def.pinned = {0, 1, 2, 3, 4, 5, 6, 7};
    def.bending = 0.5f;
    def.stiffness = 2000;
    def.damping = 0.5f;
    const SoftBodyId cloth = addSoft(world, def);
    runFor(world, 1);
    // q L^4 / (8 D), clamped between its first two rows. Triangles fold along their diagonals too, and so give more.
    const double share = -pointAt(world, cloth, 41).y / (0.2 * g * std::pow(0.5, 4) / (8 * 0.5));
    EXPECT_GT(share, 0.9);
    EXPECT_LT(share, 1.5);
}

// It hangs from its top, and weighs q by area. At y above its hem, a side load of a times that shears it by
// a q y / (G + q y), since the tension of its threads resists too.
TEST(Cloth, ShearsAsAWeave) {
    constexpr double aside = 0.1, load = 0.2 * g * 0.5 / 1;  // a, and q L / G
    for (const std::uint32_t side : {5U, 9U}) {
        for (const std::optional<float> stiffness : {std::optional<float>{}, {2000.0f}}) {
            World world = makeWorld({.gravity = toFloat({aside * g, -g, 0}), .sleep = false});
            SoftBodyDef def = sheet({}, {0.5f, 0, 0}, {0, -0.5f, 0}, side, side);
            for (std::uint32_t point = 0; point < side; ++point) def.pinned.push_back(point);
            def.stiffness = stiffness;
            def.shear = 1;
            const SoftBodyId cloth = addSoft(world, def);
            runFor(world, 2);
            const double swayed = pointAt(world, cloth, side * side - 1 - side / 2).x - 0.25;
            EXPECT_NEAR(swayed / (aside * 0.5 * (1 - std::log(1 + load) / load)), 1, 0.05);
        }
    }
}

TEST(Cloth, FallsFlatAtItsTerminalSpeed) {
    World world = makeWorld();
    SoftBodyDef def = sheet({}, {1, 0, 0}, {0, 0, 1}, 4, 4);
    def.wind = Vec3{};
    const SoftBodyId cloth = addSoft(world, def);
    runFor(world, 1);
    const double terminal = std::sqrt(2 * 0.2 * g / (1.2 * 1.2));  // m g = rho Cd A v^2 / 2
    EXPECT_NEAR(-world.softPoint(cloth, 5)->velocity.y, terminal, 0.08 * terminal);
}

TEST(Cloth, HoldsAGas) {
    for (const float pressure : {0.0f, 200.0f}) {
        World world = makeWorld();
        addFloor(world);
        SoftBodyDef def = block({0, 0.01, 0}, {0.4f, 0.4f, 0.4f});
        def.type = SoftType::Cloth;
        def.mass = 0.5f;
        def.stiffness = 100;
        def.pressure = pressure;
        const SoftBodyId bag = addSoft(world, def);
        runFor(world, 2);
        EXPECT_EQ(highestOf(world, bag) > 0.45, pressure > 0);
    }
}

TEST(Solid, IsSqueezedByHookesLaw) {
    for (const int resolution : {2, 4}) {
        for (const double rate : {60.0, 120.0}) {
            World world = makeWorld({.deltaTime = 1 / rate});
            addFloor(world, ice);
            SoftBodyDef def = block({0, 0.001, 0}, {0.2f, 0.4f, 0.2f});
            def.mass = 1;
            def.stiffness = 1e5f;
            def.resolution = resolution;
            def.radius = 0.001f;
            def.material = ice;
            addSoft(world, def);
            const BodyId load = add(world, {.shape = Box{.size = {0.4f, 0.1f, 0.4f}},
                                            .position = {0, 0.452, 0},
                                            .mass = 8,
                                            .material = ice,
                                            .locks = Locks{{true, false, true}, {true, true, true}}});
            runFor(world, 3);
            EXPECT_NEAR((0.452 - positionOf(world, load).y) / (8.5 * g * 0.4 / (1e5 * 0.04)), 1, 0.05);
        }
    }
}

TEST(Solid, FloatsAtTheDraughtOfArchimedesAndDriftsWithTheCurrent) {
    for (const float density : {300.0f, 700.0f}) {
        World world = makeWorld();
        add(world, {.shape = Box{.size = {40, 4, 40}},
                    .motion = Motion::Fixed,
                    .position = {0, -2, 0},
                    .fluid = Fluid{.current = {0.5f, 0, 0}}});
        SoftBodyDef def = block({0, 0.1, 0}, {1, 0.4f, 1});
        def.mass = density * 0.4f;
        def.resolution = 5;
        const SoftBodyId raft = addSoft(world, def);
        runFor(world, 8);
        EXPECT_NEAR(-lowestOf(world, raft), 0.4 * density / 1000, 0.01);
        EXPECT_NEAR(world.softPoint(raft, 0)->velocity.x, 0.5, 0.05);
    }
}

TEST(Solid, LeavesOthersThatItWasMadeInside) {
    World world = emptySpace();
    std::vector<SoftBodyId> blocks;
    for (int i = 0; i < 2; ++i) blocks.push_back(addSoft(world, block({0.02 * i, 0, 0}, {0.4f, 0.4f, 0.4f})));
    runFor(world, 1);
    EXPECT_GT(length(pointAt(world, blocks[1], 0) - pointAt(world, blocks[0], 0)), 0.2);
    EXPECT_LT(length(world.totals().momentum), 0.01);  // kg m/s, of the 50 that each is given
}

TEST(Solid, StandsOnAnotherAndKeepsADent) {
    World world = makeWorld();
    addFloor(world);
    SoftBodyDef def = block({0, 0.005, 0}, {0.3f, 0.15f, 0.3f});
    def.stiffness = 1e5f;
    const SoftBodyId lower = addSoft(world, def);
    def.position = {0.02, 0.2, 0.03};
    const SoftBodyId upper = addSoft(world, def);
    def.position = {2, 2, 0};
    def.yieldStrain = 0.02f;
    const SoftBodyId clay = addSoft(world, def);
    runFor(world, 2);
    EXPECT_NEAR(highestOf(world, lower), 0.15, 0.01);
    EXPECT_NEAR(highestOf(world, upper), 0.3, 0.015);
    EXPECT_LT(highestOf(world, clay), 0.135);
}

}  // namespace
}  // namespace hazumi::lab
