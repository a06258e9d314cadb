// Flight, impacts, friction, fields, locks and stacks, against closed forms.

#include "lab.hpp"

namespace hazumi::lab {
namespace {

TEST(Flight, ProjectileFollowsItsParabola) {
    World world = makeWorld();
    const BodyId ball = add(world, {.shape = Sphere{}, .velocity = {3, 5, 0}});
    runFor(world, 2);
    EXPECT_NEAR(positionOf(world, ball).x, 6, 1e-4);
    EXPECT_NEAR(positionOf(world, ball).y, 10 - 2 * g, 0.005 * 2 * g);
    EXPECT_NEAR(velocityOf(world, ball).y, 5 - 2 * g, 1e-3);
}

TEST(Flight, TumblingBoxKeepsItsMomentumAndEnergy) {
    for (const float spin : {0.5f, 5.0f, 100.0f}) {
        World world = emptySpace();
        add(world, {.shape = Box{.size = {0.4f, 1, 1.8f}}, .angularVelocity = Vec3{0.02f, 1, 0.02f} * spin});
        const Totals before = world.totals();
        runFor(world, 20);
        EXPECT_LT(length(world.totals().angularMomentum - before.angularMomentum),
                  0.01 * length(before.angularMomentum))
            << spin;
        EXPECT_NEAR(world.totals().kineticEnergy / before.kineticEnergy, 1, 0.01) << spin;
    }
}

TEST(Flight, DampingIsExponential) {
    World world = emptySpace();
    const BodyId ball = add(world, {.shape = Sphere{},
                                    .velocity = {4, 0, 0},
                                    .angularVelocity = {0, 6, 0},
                                    .linearDamping = 0.5f,
                                    .angularDamping = 2});
    runFor(world, 2);
    EXPECT_NEAR(velocityOf(world, ball).x, 4 * std::exp(-1.0), 1e-3);
    EXPECT_NEAR(spinOf(world, ball).y, 6 * std::exp(-4.0), 1e-3);
}

TEST(Flight, ForcesLastOneStepAndImpulsesActAtOnce) {
    World world = emptySpace();
    const BodyId ball = add(world, {.shape = Sphere{}, .mass = 5});  // its moment is 2/5 m r^2 = 2
    world.applyForce(ball, {60, 0, 0}, {0, 1, 0});
    runFor(world, 0.1);
    EXPECT_NEAR(velocityOf(world, ball).x, 0.2, 1e-5);
    EXPECT_NEAR(spinOf(world, ball).z, -0.5, 1e-5);
    world.applyImpulse(ball, {0, 10, 0});
    world.applyAngularImpulse(ball, {4, 0, 0});
    EXPECT_NEAR(velocityOf(world, ball).y, 2, 1e-5);
    EXPECT_NEAR(spinOf(world, ball).x, 2, 1e-5);
}

TEST(Flight, GravityScaleAndSpeedCapHold) {
    World world = makeWorld();
    const BodyId balloon = add(world, {.gravityScale = -0.5f});
    const BodyId capped = add(world, {.maxSpeed = 3});
    runFor(world, 1);
    EXPECT_NEAR(velocityOf(world, balloon).y, g / 2, 1e-3);
    EXPECT_NEAR(velocityOf(world, capped).y, -3, 1e-5);
}

TEST(Mass, ComesFromDensityAndEveryScale) {
    World world;
    const MassProperties box =
        *world.massProperties(add(world, {.shape = Box{.offset = {1, 0, 0}}, .scale = {1, 2, 3}, .density = 2}));
    EXPECT_NEAR(box.mass, 12, 1e-4);
    EXPECT_NEAR(box.centerOfMass.x, 1, 1e-6);
    EXPECT_NEAR(box.inertia.x + box.inertia.y + box.inertia.z, 2 * (1 + 4 + 9), 1e-3);
    const MassProperties ball =
        *world.massProperties(add(world, {.shape = Sphere{}, .scale = {2, 2, 2}, .density = 3}));
    EXPECT_NEAR(ball.mass, 32 * pi, 1e-3);
    EXPECT_NEAR(ball.inertia.x, 0.4 * 32 * pi * 4, 1e-2);
}

TEST(Impact, HeadOnBallsExchangeNewtonsImpulse) {
    World world = emptySpace();
    const BodyId a =
        add(world, {.shape = Sphere{}, .position = {-3, 0, 0}, .velocity = {5, 0, 0}, .material = bouncy(0.7f)});
    const BodyId b = add(world, {.shape = Sphere{}, .velocity = {-1, 0, 0}, .mass = 3, .material = bouncy(0.7f)});
    runFor(world, 1);
    const double impulse = 1.7 * 6 / (1 + 1.0 / 3);
    EXPECT_NEAR(velocityOf(world, a).x, 5 - impulse, 1e-3);
    EXPECT_NEAR(velocityOf(world, b).x, -1 + impulse / 3, 1e-3);
}

double reboundHeight(const Material& ball, const Material& floor) {
    World world = makeWorld();
    addFloor(world, floor);
    const BodyId body = add(world, {.shape = Sphere{}, .position = {0, 3, 0}, .material = ball});
    runFor(world, std::sqrt(4 / g) + 0.05);
    const double speed = std::max(velocityOf(world, body).y, 0.0f);
    return positionOf(world, body).y - 1 + speed * speed / (2 * g);
}

TEST(Impact, ReboundIsRestitutionSquaredByEveryCombineMode) {
    const auto with = [](float restitution, Combine mode) {
        return Material{.restitution = restitution, .restitutionCombine = mode};
    };
    EXPECT_NEAR(reboundHeight(with(0.9f, Combine::Unset), with(0.5f, Combine::Unset)), 2 * 0.49, 0.02);
    EXPECT_NEAR(reboundHeight(with(0.9f, Combine::Maximum), with(0.5f, Combine::Unset)), 2 * 0.81, 0.02);
    EXPECT_NEAR(reboundHeight(with(0.9f, Combine::Maximum), with(0.5f, Combine::Minimum)), 2 * 0.25, 0.02);
    EXPECT_NEAR(reboundHeight(with(0.9f, Combine::Unset), with(0.5f, Combine::Multiply)), 2 * 0.2025, 0.02);
    EXPECT_NEAR(reboundHeight(with(0.9f, Combine::Average), with(0.5f, Combine::Minimum)), 2 * 0.49, 0.02);
}

TEST(Impact, PassesAlongNewtonsCradleEvenAsleep) {
    World world = makeWorld({.gravity = {}});
    std::vector<BodyId> row;
    for (int i = 0; i < 6; ++i)
        row.push_back(add(world, {.shape = Sphere{}, .position = {2.0 * i, 0, 0}, .material = bouncy(1)}));
    runFor(world, 1);
    ASSERT_TRUE(asleep(world, row[0]));
    add(world, {.shape = Sphere{}, .position = {-3, 0, 0}, .velocity = {2, 0, 0}, .material = bouncy(1)});
    runFor(world, 1);
    for (const BodyId ball : row) EXPECT_NEAR(velocityOf(world, ball).x, ball == row.back() ? 2 : 0, 0.01);
}

TEST(Impact, OffCentreHitSpinsTheTarget) {
    World world = emptySpace();
    add(world,
        {.shape = Sphere{.radius = 0.1f}, .position = {0.7, 0, -1}, .velocity = {0, 0, 3}, .material = bouncy(0.5f)});
    const BodyId box = add(
        world, {.shape = Box{.size = {2, 1, 0.5f}}, .mass = 3, .inertia = Vec3{4, 6, 4.5f}, .material = bouncy(0.5f)});
    runFor(world, 0.3);
    const double impulse = 1.5 * 3 / (1 + 1.0 / 3 + 0.49 / 6);
    EXPECT_NEAR(velocityOf(world, box).z, impulse / 3, 0.005);
    EXPECT_NEAR(spinOf(world, box).y, -impulse * 0.7 / 6, 0.005);
}

TEST(Impact, ElasticGasKeepsItsEnergy) {
    World world = emptySpace();
    addRoom(world, 4, 1, bouncy(1));
    Dice dice(1);
    for (int i = 0; i < 64; ++i) {
        const int x = i % 4, y = i / 4 % 4, z = i / 16;
        add(world, {.shape = Sphere{.radius = 0.3f},
                    .position = {2.0 * x - 3, 2.0 * y - 3, 2.0 * z - 3},
                    .velocity = dice.inCube(4),
                    .material = bouncy(1)});
    }
    const double before = world.totals().kineticEnergy;
    runFor(world, 20);
    EXPECT_NEAR(world.totals().kineticEnergy / before, 1, 0.005);
}

TEST(Impact, WhatLandsFlatStaysWhereItLands) {
    for (const Shape& shape : {Shape(Box{.size = {2, 1, 1}}), Shape(Cone{.radius = 0.5f})}) {
        World world = makeWorld();
        addFloor(world);
        const BodyId body = add(world, {.shape = shape, .position = {0, 1.5, 0}});
        runFor(world, 2);
        EXPECT_LT(length(positionOf(world, body) - Position{0, 0.5, 0}), 0.002);
    }
}

BodyId addCrateOnSlope(World& world, const Material& material, double slope, float speed = 0) {
    addFloor(world, material, slope);
    const Quat tilt = rotationAbout({0, 0, 1}, -slope);
    return add(world, {.shape = Box{.size = {1, 0.5f, 1}, .offset = {0, 0.25f, 0}},
                       .rotation = tilt,
                       .velocity = rotate(tilt, Vec3{speed, 0, 0}),
                       .material = material});
}

TEST(Friction, StaticHoldsWhatDynamicWouldLetSlide) {
    const Material material{.staticFriction = 0.6f, .dynamicFriction = 0.3f};
    const double slope = std::atan(0.55);
    World resting = makeWorld(), pushed = makeWorld();
    const BodyId held = addCrateOnSlope(resting, material, slope),
                 sliding = addCrateOnSlope(pushed, material, slope, 0.3f);
    runFor(resting, 5);
    runFor(pushed, 2);
    EXPECT_LT(length(positionOf(resting, held)), 0.005);
    EXPECT_NEAR(length(velocityOf(pushed, sliding)), 0.3 + 2 * g * (std::sin(slope) - 0.3 * std::cos(slope)), 0.05);
    EXPECT_TRUE(pushed.contacts(sliding)->at(0).sliding);
}

TEST(Friction, SlabOnASlopeReportsItsForces) {
    World world = makeWorld({});
    const BodyId slab = addCrateOnSlope(world, {}, 20 * pi / 180);
    runFor(world, 2);
    const std::vector<Contact> contacts = *world.contacts(slab);
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_NEAR(contacts[0].normalForce, 9.218, 0.09);
    EXPECT_NEAR(length(contacts[0].frictionForce), 3.355, 0.03);
    EXPECT_LT(contacts[0].frictionForce.x, 0);
    EXPECT_GT(contacts[0].normal.y, 0.9);
    EXPECT_FALSE(contacts[0].sliding);
}

TEST(Friction, SkiddingBallEndsUpRollingAtFiveSeventhsOfItsSpeed) {
    World world = makeWorld();
    addFloor(world);
    const BodyId ball = add(world, {.shape = Sphere{.radius = 0.5f}, .position = {0, 0.5, 0}, .velocity = {3, 0, 0}});
    runFor(world, 2);
    EXPECT_NEAR(velocityOf(world, ball).x, 3.0 * 5 / 7, 0.005);
}

TEST(Friction, RollingResistanceSlowsABallEvenly) {
    const Material material{.rollingResistance = 0.02f};
    World world = makeWorld();
    addFloor(world, material);
    const BodyId ball = add(world, {.shape = Sphere{.radius = 0.5f},
                                    .position = {0, 0.5, 0},
                                    .velocity = {2, 0, 0},
                                    .angularVelocity = {0, 0, -4},
                                    .material = material});
    runFor(world, 2);
    // A torque of b m g against the moment 7/5 m r^2 about the contact.
    EXPECT_NEAR(velocityOf(world, ball).x, 2 - 2 * (5.0 / 7) * 0.02 * g / 0.5, 0.01);
}

TEST(Friction, ConveyorCarriesACrateAtItsSurfaceSpeed) {
    World world = makeWorld({});
    const BodyId belt = addFloor(world);
    const BodyId crate = add(world, {.shape = Box{}, .position = {0, 0.5, 0}});
    runFor(world, 1);
    change(world, belt, [](BodyDef& def) { def.surfaceVelocity = {0, 0, 1.5f}; });
    runFor(world, 1);
    EXPECT_NEAR(velocityOf(world, crate).z, 1.5, 0.001);
}

TEST(Fields, OrbitKeepsItsRadiusAroundAMovingSun) {
    World world = emptySpace();
    const Field pull{.strength = 100, .unit = FieldUnit::Acceleration, .falloff = Falloff::InverseSquare};
    const BodyId sun = add(
        world, {.shape = Sphere{.radius = 20}, .motion = Motion::Kinematic, .velocity = {0, 2, 0}, .fields = {pull}});
    const BodyId moon =
        add(world, {.shape = Sphere{.radius = 0.2f}, .position = {4, 0, 0}, .velocity = {0, 2, 5}, .mass = 7});
    for (int second = 0; second < 30; ++second) {
        runFor(world, 1);
        ASSERT_NEAR(length(positionOf(world, moon) - positionOf(world, sun)), 4, 0.04);
    }
}

TEST(Fields, WindDoesWorkOnlyInsideItsShape) {
    World world = emptySpace();
    add(world, {.shape = Box{.size = {4, 10, 4}},
                .motion = Motion::Fixed,
                .rotation = rotationAbout({0, 0, 1}, -pi / 2),
                .fields = {{.direction = Vec3{0, 2, 0}, .strength = 6}}});
    const BodyId inside = add(world, {.shape = Sphere{}, .position = {-7, 0, 0}, .velocity = {2, 0, 0}, .mass = 2});
    const BodyId outside = add(world, {.shape = Sphere{}, .position = {-7, 2.2, 0}, .velocity = {2, 0, 0}});
    runFor(world, 6);
    EXPECT_NEAR(velocityOf(world, inside).x, 8, 0.1);  // m v^2 / 2 = 4 J + 6 N * 10 m
    EXPECT_EQ(velocityOf(world, outside).x, 2);
}

TEST(Locks, WireTakesTheRestOfAGlancingBlow) {
    World world = emptySpace();
    add(world, {.shape = Sphere{.radius = 0.5f},
                .position = {-1.6, 0, -1.2},
                .velocity = {2.4f, 0, 1.8f},
                .material = bouncy(0.5f)});
    const BodyId bead = add(world, {.shape = Sphere{.radius = 0.5f},
                                    .mass = 2,
                                    .material = bouncy(0.5f),
                                    .locks = Locks{.position = {false, true, true}}});
    runFor(world, 1);
    EXPECT_NEAR(velocityOf(world, bead).x, 1.5 * 3 / (1 + 0.64 / 2) * 0.8 / 2, 0.005);
    EXPECT_EQ(positionOf(world, bead).z, 0);
}

TEST(Locks, WorldsDefaultHoldsExactlyUntilItIsLifted) {
    World world = makeWorld({.locks = {.position = {.z = true}, .rotation = {true, true, false}}});
    addFloor(world);
    Dice dice(2);
    std::vector<BodyId> pieces;
    for (int i = 0; i < 12; ++i)
        pieces.push_back(
            add(world, {.shape = anyShape(dice, 1), .position = {dice.between(-1, 1), 1 + 1.5 * i, 0.25 * (i % 2)}}));
    runFor(world, 4);
    for (const BodyId piece : pieces) {
        EXPECT_EQ(world.state(piece)->centerOfMass.z, 0.25 * ((piece.index + 1) % 2));
        EXPECT_EQ(world.state(piece)->rotation.x, 0);
    }
    world.setSettings({});
    world.applyImpulse(pieces[0], {0, 0, 1});
    EXPECT_EQ(velocityOf(world, pieces[0]).z, 1);
}

TEST(Stacks, TonneOnAKilogramMovesUnderFiveCentimetres) {
    World world = makeWorld();
    addFloor(world);
    add(world, {.shape = Box{}, .position = {0, 0.5, 0}});
    const BodyId heavy = add(world, {.shape = Box{}, .position = {0.05, 1.5, 0}, .mass = 1000});
    for (int step = 0; step < 600; ++step) {
        world.step();
        ASSERT_LT(length(positionOf(world, heavy) - Position{0.05, 1.5, 0}), 0.05) << step;
    }
    EXPECT_LT(length(velocityOf(world, heavy)), 0.01);
}

TEST(Stacks, HeavyBallThatSettlesOnALightOneGainsNoEnergy) {
    for (const float mass : {16.0f, 64.0f, 256.0f, 1000.0f}) {
        World world = makeWorld();
        addFloor(world);
        const double start = 1.503;  // 3 mm above the light ball
        add(world, {.shape = Sphere{.radius = 0.25f}, .position = {0, 0.25, 0}, .mass = 1});
        const BodyId heavy = add(world, {.shape = Sphere{.radius = 1}, .position = {0, start, 0}, .mass = mass});
        for (int step = 0; step < 180; ++step) {
            world.step();
            ASSERT_LT(positionOf(world, heavy).y, start) << mass << " kg, step " << step;
        }
        EXPECT_LT(length(velocityOf(world, heavy)), 0.001) << mass;
    }
}

TEST(Stacks, TowerOfTwentyStands) {
    World world = makeWorld();
    addFloor(world);
    Dice dice(3);
    BodyId top;
    for (int i = 0; i < 20; ++i)
        top = add(world,
                  {.shape = Box{}, .position = {dice.between(-0.02f, 0.02f), i + 0.5, dice.between(-0.02f, 0.02f)}});
    runFor(world, 20);
    EXPECT_LT(length(positionOf(world, top) - Position{0, 19.5, 0}), 0.1);
    EXPECT_LT(deepestOverlap(world), 0.002);
}

TEST(Stacks, HeapOfThinBarsSleepsWithinFiveSeconds) {
    for (std::uint32_t seed = 0; seed < 5; ++seed) {
        World world;
        addFloor(world);
        Dice dice(seed);
        for (int i = 0; i < 20; ++i)
            add(world, {.shape = Box{.size = {0.12f, 0.01f, 0.05f}},
                        .position = {dice.between(-0.03f, 0.03f), 0.1 + 0.14 * i, dice.between(-0.03f, 0.03f)},
                        .rotation = dice.rotation()});
        runFor(world, 5);
        EXPECT_EQ(world.statistics().awakeBodies, 0U) << seed;
        EXPECT_LT(deepestOverlap(world), 0.001) << seed;
    }
}

TEST(Stacks, CentimetreDiceRestOnAHundredMetreSlab) {
    World world;
    addFloor(world);
    add(world, {.shape = Box{.size = {100, 1, 100}}, .position = {0, 0.5, 0}, .density = 2000});
    Dice dice(4);
    const BodyId die = add(
        world,
        {.shape = Box{.size = splat(0.01f)}, .position = {45, 1.3, -40}, .rotation = dice.rotation(), .density = 1200});
    runFor(world, 4);
    EXPECT_TRUE(asleep(world, die));
    EXPECT_NEAR(positionOf(world, die).y, 1.005, 0.0005);
}

TEST(Stacks, SwellingBallShovesItsNeighbourWithoutLaunchingIt) {
    World world = emptySpace();
    const BodyId swelling = add(world, {.shape = Sphere{}, .material = bouncy(0.6f)});
    const BodyId neighbour = add(world, {.shape = Sphere{}, .position = {2, 0, 0}, .material = bouncy(0.6f)});
    world.step();
    world.setScale(swelling, splat(1.5f));
    runFor(world, 1);
    EXPECT_NEAR(positionOf(world, neighbour).x - positionOf(world, swelling).x, 2.5, 0.02);
    EXPECT_LT(length(velocityOf(world, neighbour)), 0.02);
}

TEST(FarAway, CrateStopsAtTheSameDistanceAsAtTheOrigin) {
    const auto slide = [](double x) {
        World world = makeWorld();
        add(world, {.shape = Box{.size = {100, 2, 100}}, .motion = Motion::Fixed, .position = {x, -1, -x}});
        const BodyId crate =
            add(world, {.shape = Box{.size = {1, 0.4f, 1}}, .position = {x, 0.2, -x}, .velocity = {6, 0, 0}});
        runFor(world, 3);
        return positionOf(world, crate).x - x;
    };
    EXPECT_NEAR(slide(0), 36 / g, 0.04);
    EXPECT_NEAR(slide(500'000), 36 / g, 0.04);
}

}  // namespace
}  // namespace hazumi::lab
