#include "soft/samples.hpp"

namespace hazumi::lab {
namespace {

TEST(Rope, HangsAsACatenaryAndSleeps) {
    for (const double a : {0.1, 1.0, 6.0}) {
        // y = a cosh(x / a), from x = -a to a. It starts as a V of the same length.
        const double half = a * std::sinh(1), sag = a * (std::cosh(1) - 1), dip = std::sqrt(half * half - a * a);
        World world = makeWorld({});
        SoftBodyDef def = ropeAlong(30, [&](double t) { return Vec3d{2 * a * t, dip * (std::abs(2 * t - 1) - 1), 0}; });
        def.pinned = {0, 30};
        const SoftBodyId rope = addSoft(world, def);
        runFor(world, 20);
        EXPECT_NEAR(-lowestOf(world, rope), sag, 0.01 * sag);
        EXPECT_TRUE(world.state(rope)->asleep);
    }
}

TEST(Rope, CarriesAThousandTimesItsMass) {
    for (const double angle : {0.0, 1.4}) {
        World world = makeWorld({});
        const Vec3d end{2 * std::sin(angle), -2 * std::cos(angle), 0};
        const BodyId load = add(world, {.shape = Sphere{.radius = 0.1f}, .position = end * 1.05, .mass = 100});
        SoftBodyDef def = ropeBetween({}, end, 40);
        def.mass = 0.1f;
        def.pinned = {0};
        def.ties = {{40, load}};
        const SoftBodyId rope = addSoft(world, def);
        const double energy = energyOf(world);
        for (int step = 0; step < 150; ++step) {
            world.step();
            ASSERT_LT(stretchOf(world, rope), 0.01);
            ASSERT_LT(length(positionOf(world, load)), 2.1 * 1.01);
            ASSERT_LT(energyOf(world), energy + 1);
        }
        if (angle > 0) continue;
        EXPECT_NEAR(world.state(rope)->tension, 100.1 * g, 5);
        EXPECT_TRUE(asleep(world, load) && world.state(rope)->asleep);
        ASSERT_TRUE(world.releasePoint(rope, 40));
        runFor(world, 0.5);
        EXPECT_NEAR(velocityOf(world, load).y, -0.5 * g, 0.05);
    }
}

TEST(Rope, StopsAFallingLoadWithoutStretching) {
    for (const float speed : {0.0f, 15.0f}) {
        World world = makeWorld();
        SoftBodyDef def = ropeAlong(12, [](double t) { return Vec3d{0.6 * t, 0.95 * (std::abs(2 * t - 1) - 1), 0}; });
        const BodyId load =
            add(world,
                {.shape = Sphere{.radius = 0.05f}, .position = {0.6, 0, 0}, .velocity = {0, -speed, 0}, .mass = 100});
        def.mass = 0.1f;
        def.pinned = {0};
        def.ties = {{12, load}};
        const SoftBodyId rope = addSoft(world, def);
        for (int step = 0; step < 50; ++step) {
            world.step();
            ASSERT_LT(stretchOf(world, rope), 0.01) << speed;
        }
    }
}

TEST(Rope, SwingsAtTheFirstZeroOfBesselsFunction) {
    for (const double span : {0.3, 5.0}) {
        World world = makeWorld();
        SoftBodyDef def = ropeBetween({}, Vec3d{std::sin(0.05), -std::cos(0.05), 0} * span, 24);
        def.pinned = {0};
        const SoftBodyId rope = addSoft(world, def);
        std::vector<double> crossings;
        for (double before = 1; crossings.size() < 9 && world.time() < 30;) {
            world.step();
            double side = 0;
            for (const Position& point : pointsOf(world, rope)) side += point.x;
            if (side * before < 0) crossings.push_back(world.time() - side / (side - before) / 60);
            before = side;
        }
        ASSERT_EQ(crossings.size(), 9U);
        EXPECT_NEAR(8 * pi / (crossings[8] - crossings[0]) / std::sqrt(g / span), 1.2024, 0.024);
    }
}

TEST(Rope, HoldsOnAPostUpToTheCapstansRatio) {
    constexpr double bend = 0.21, wrap = pi * bend;
    for (const double share : {0.9, 1.1}) {
        World world = makeWorld();
        add(world,
            {.shape = Cylinder{.radius = 0.2f}, .motion = Motion::Fixed, .rotation = rotationAbout({1, 0, 0}, pi / 2)});
        SoftBodyDef def = ropeAlong(44, [&](double t) {
            const double way = t * (2 + wrap) - 1, angle = std::clamp(way, 0.0, wrap) / bend;
            return Vec3d{-bend * std::cos(angle), bend * std::sin(angle) + std::min({way, wrap - way, 0.0}), 0};
        });
        const auto weight = [&](double x, double mass) {
            return add(world,
                       {.shape = Sphere{.radius = 0.05f}, .position = {x, -1, 0}, .mass = static_cast<float>(mass)});
        };
        def.mass = 0.1f;
        def.ties = {{0, weight(-bend, 10)}, {44, weight(bend, 10 * share * std::exp(0.5 * pi))}};
        const SoftBodyId rope = addSoft(world, def);
        runFor(world, 0.8);
        EXPECT_EQ(world.softPoint(rope, 0)->velocity.y > 0.02f, share > 1);
    }
}

TEST(Rope, KeepsAKnotThatIsPulledTight) {
    World world = makeWorld();
    const auto trefoil = [](double t) {
        return Vec3d{(2 + std::cos(3 * t)) * std::cos(2 * t), (2 + std::cos(3 * t)) * std::sin(2 * t),
                     std::sin(3 * t)} *
               0.03;
    };
    SoftBodyDef def = ropeAlong(44, [&](double t) { return trefoil(0.1 + (2 * pi - 0.2) * t); });
    for (int link = 0; link < 6; ++link) {
        def.points.insert(def.points.begin(), def.points.front() + Vec3{0.02f, 0.004f, 0.004f});
        def.points.push_back(def.points.back() + Vec3{0.012f, -0.016f, -0.004f});
    }
    def.radius = 0.008f;
    def.mass = 0.1f;
    def.pinned = {0};
    def.ties = {{56, add(world, {.position = toDouble(def.points[56]), .mass = 2, .inertia = Vec3{1, 1, 1}})}};
    const SoftBodyId rope = addSoft(world, def);
    runFor(world, 0.8);
    // A trefoil crosses itself three times from any side, and a taut rope with no knot never does.
    EXPECT_GT(world.state(rope)->tension, 10);
    EXPECT_NEAR(std::abs(writheOf(pointsOf(world, rope))), 3.3, 0.6);
}

TEST(Rope, IsWoundInAndBreaksUnderTooMuch) {
    World world = makeWorld();
    const BodyId load = add(world, {.shape = Box{}, .position = {0, -3.5, 0}, .mass = 50});
    SoftBodyDef def = ropeBetween({}, {0, -3, 0}, 12);
    def.pinned = {0};
    def.ties = {{12, load}};
    def.strength = 5000;
    const SoftBodyId rope = addSoft(world, def);
    for (int step = 1; step <= 120; ++step) {
        ASSERT_TRUE(world.setRopeLength(rope, static_cast<float>(2.5 + 0.5 * std::cos(pi * step / 120))));
        world.step();
    }
    runFor(world, 0.5);
    EXPECT_NEAR(positionOf(world, load).y, -2.5, 0.01);
    EXPECT_EQ(world.state(rope)->tears, 0U);
    ASSERT_TRUE(world.set(load, &BodyDef::mass, 600.0f));
    runFor(world, 1);
    EXPECT_EQ(world.tears(rope)->size(), 1U);
    EXPECT_LT(positionOf(world, load).y, -5);
}

TEST(Rope, IsLighterUnderWaterAndFloatsIfItCan) {
    World world = makeWorld();
    add(world, {.shape = Box{.size = {9, 8, 9}}, .motion = Motion::Fixed, .position = {0, -4, 0}, .fluid = Fluid{}});
    const double displaced = 1000 * pi * 0.01 * 0.01 * 2;  // kg
    SoftBodyDef def = ropeBetween({0, -1, 0}, {0, -3, 0}, 20);
    def.pinned = {0};
    const SoftBodyId heavy = addSoft(world, def);
    def = ropeBetween({1, -0.5, 0}, {3, -0.5, 0}, 20);
    def.mass = 0.1f;
    const SoftBodyId light = addSoft(world, def);
    runFor(world, 4);
    EXPECT_NEAR(world.state(heavy)->tension, (1 - displaced) * g * 19.5 / 20, 0.04);  // the pin bears half a link
    EXPECT_NEAR(lowestOf(world, light), 0, 0.025);
    EXPECT_NEAR(highestOf(world, light), 0, 0.025);
}

TEST(Rod, BendsAsACantilever) {
    for (const std::uint32_t links : {8U, 32U}) {
        for (const double rate : {60.0, 240.0}) {
            World world = makeWorld({.deltaTime = 1 / rate});
            SoftBodyDef def = ropeBetween({-1.0 / links, 0, 0}, {1, 0, 0}, links + 1);
            def.mass = 1e-3f;
            def.bending = 50;
            def.pinned = {0, 1};
            def.ties = {{links + 1, add(world, {.position = {1, 0, 0}, .mass = 0.5f, .inertia = Vec3{1, 1, 1}})}};
            const SoftBodyId rod = addSoft(world, def);
            runFor(world, 6);
            EXPECT_NEAR(-pointAt(world, rod, links + 1).y / (0.5 * g / (3 * 50)), 1, 0.05);
        }
    }
}

/// A rod of 1 m along x, from a clamp to a wheel of 0.01 kg m^2 that only turns.
BodyId wheelOnRod(World& world, float spin, SoftBodyId& rod) {
    const BodyId wheel =
        add(world,
            {.position = {1, 0, 0}, .angularVelocity = {spin, 0, 0}, .mass = 1, .inertia = Vec3{0.01f, 0.01f, 0.01f}});
    SoftBodyDef def = ropeBetween({-0.1, 0, 0}, {1, 0, 0}, 11);
    def.pinned = {0, 1};
    def.ties = {{11, wheel}};
    def.bending = 1;
    def.twisting = 0.5f;
    rod = addSoft(world, def);
    return wheel;
}

TEST(Rod, SwingsAWheelAsATorsionSpring) {
    World world = emptySpace(), loaded;
    SoftBodyId rod;
    const BodyId wheel = wheelOnRod(world, 2, rod);
    std::vector<double> crossings;
    for (double before = 2; crossings.size() < 5 && world.time() < 5;) {
        world.step();
        const double spin = world.state(wheel)->angularVelocity.x;
        if (spin * before < 0) crossings.push_back(world.time() - spin / (spin - before) / 60);
        before = spin;
    }
    ASSERT_EQ(crossings.size(), 5U);
    EXPECT_NEAR(4 * pi / (crossings[4] - crossings[0]) / std::sqrt(0.5 / 0.01), 1, 0.02);  // w^2 = GJ / (L I)
    ASSERT_TRUE(loaded.loadState(world.saveState()));
    for (World* each : {&world, &loaded}) runFor(*each, 0.2);
    EXPECT_EQ(loaded.hash(), world.hash());
}

// Greenhill: between clamps it buckles under a torque of 2.86 pi EI / L.
TEST(Rod, WrithesWhenTwistedPastGreenhillsTorque) {
    for (const double share : {0.8, 1.2}) {
        World world = makeWorld({.gravity = {0, -0.01f, 0}, .sleep = false});
        const auto spin = static_cast<float>(share * 2.86 * pi / 2);  // for 2 s, with GJ = EI
        const BodyId crank = add(world, {.motion = Motion::Kinematic, .angularVelocity = {spin, 0, 0}});
        const BodyId slide = add(world, {.position = {1, 0, 0},
                                         .mass = 0.1f,
                                         .inertia = Vec3{1, 1, 1},
                                         .locks = Locks{{false, true, true}, {true, true, true}}});
        SoftBodyDef def = ropeBetween({-0.05, 0, 0}, {1.05, 0, 0}, 22);
        def.ties = {{0, crank}, {1, crank}, {21, slide}, {22, slide}};
        def.bending = def.twisting = 1;
        const SoftBodyId rod = addSoft(world, def);
        runFor(world, 2);
        ASSERT_TRUE(world.setAngularVelocity(crank, {}));
        runFor(world, 4);
        EXPECT_EQ(positionOf(world, slide).x < 0.95, share > 1) << positionOf(world, slide).x;
        EXPECT_LT(stretchOf(world, rod), 0.01);
    }
}

}  // namespace
}  // namespace hazumi::lab
