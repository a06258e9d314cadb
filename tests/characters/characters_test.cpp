#include "characters/yard.hpp"

namespace hazumi {
namespace {

TEST(Characters, ItWalksAtItsSpeedOverSeamsAndStandsStill) {
    Yard yard;
    yard.world.removeBody(yard.floor);
    for (int tile = 0; tile < 12; ++tile) yard.block({tile * 1.0, -0.5, 0}, {1, 1, 20});
    EXPECT_EQ(yard.go({3, 9, 1}, 3), 0);
    EXPECT_NEAR(length(yard.now().position - Position{9, 0, 3}), 0, 2e-3);
    EXPECT_LT(yard.highest, 1e-3);
    yard.go({}, 1);
    EXPECT_TRUE(yard.world.state(yard.now().body)->asleep);
}

TEST(Characters, ItSlidesAlongAWallAndStopsInACorner) {
    Yard yard;
    yard.block({1.5, 1, 0}, {1, 2, 20});
    yard.block({0, 1, 5.5}, {20, 2, 1});
    yard.go({2, 0, 2}, 2);
    EXPECT_NEAR(length(yard.now().position - Position{0.7, 0, 4}), 0, 2e-3);
    yard.go({2, 0, 2}, 2);
    EXPECT_NEAR(length(yard.now().position - Position{0.7, 0, 4.7}), 0, 2e-3);
    EXPECT_EQ(yard.now().velocity, Vec3{});
}

TEST(Characters, ItClimbsStepsUpToItsLimitAtAnySpeedWidthAndAngle) {
    for (const float radius : {0.1f, 0.3f, 0.5f, 1.5f}) {
        for (const Vec3 velocity : {Vec3{0.3f, 0, 0}, Vec3{2, 0, 0}, Vec3{1, 0, 3}, Vec3{9, 0, 1}, Vec3{40, 0, 0}}) {
            for (const float height : {0.05f, 0.25f, 0.3f, 0.35f}) {
                SCOPED_TRACE(testing::Message() << radius << " m wide at " << velocity.x << " m/s, " << height << " m");
                Yard yard({.radius = radius, .height = 1 + 2 * radius});
                yard.block({52, height / 2, 0}, {100, height, 100});
                EXPECT_EQ(yard.go(velocity, 4 / velocity.x), 0);
                EXPECT_NEAR(yard.now().position.y, height <= 0.3f ? height : 0, 1e-3);
                EXPECT_EQ(yard.now().position.x > 3.7, height <= 0.3f) << yard.now().position.x;
            }
        }
    }
}

TEST(Characters, ItTakesStairsUpAndDownWithoutLeavingThem) {
    for (const float speed : {0.5f, 2.0f, 5.0f}) {
        Yard yard;
        for (int step = 0; step < 10; ++step) yard.block({6 + 0.25 * step, 0.1 + 0.2 * step, 0}, {10, 0.2f, 4});
        EXPECT_EQ(yard.go({speed, 0, 0}, 5 / speed), 0);
        EXPECT_NEAR(yard.now().position.y, 2, 1e-3);
        EXPECT_EQ(yard.go({-speed, 0, 0}, 5 / speed), 0);
        EXPECT_NEAR(yard.now().position.y, 0, 1e-3);
    }
}

TEST(Characters, ItClimbsFortyDegreesAndKeepsToThemDownhill) {
    for (const float speed : {0.5f, 3.0f, 12.0f}) {
        Yard yard;
        const BodyId ramp = yard.ramp(40 * degree);
        EXPECT_EQ(yard.go({speed, 0, 0}, 6 / speed), 0);
        // The lowest point of its sphere is r (1 / cos - 1) above the slope.
        const Position top{6, 5 * std::tan(40 * degree) + 0.3 * (1 / std::cos(40 * degree) - 1), 0};
        yard.go({}, 2);
        EXPECT_NEAR(length(yard.now().position - top), 0, 2e-3);
        EXPECT_EQ(yard.now().ground, ramp);
        EXPECT_NEAR(yard.now().groundNormal.y, std::cos(40 * degree), 1e-3);
        EXPECT_EQ(yard.go({-speed, 0, 0}, 6 / speed), 0);
        EXPECT_NEAR(length(yard.now().position), 0, 2e-3);
    }
}

TEST(Characters, ItNeitherClimbsNorStandsOnFiftyDegrees) {
    for (const Vec3 velocity : {Vec3{0.5f, 0, 0}, Vec3{3, 0, 2}, Vec3{20, 0, 0}}) {
        Yard yard;
        yard.ramp(50 * degree);
        EXPECT_EQ(yard.go(velocity, 3), 0);
        EXPECT_LT(yard.highest, 1e-3);
        yard.teleport({4, 4, 0});
        yard.go({velocity.x, 0, 0}, 3);
        EXPECT_NEAR(yard.now().position.y, 0, 1e-3);
    }
}

TEST(Characters, ItJumpsAsHighAsMechanicsSaysAndOnlyFromTheGround) {
    Yard yard;
    yard.world.jump(yard.walker, 5);
    int airborne = yard.go({}, 0.3);
    yard.world.jump(yard.walker, 5);
    airborne += yard.go({}, 2);
    EXPECT_NEAR(yard.highest, 25 / (2 * gravity), 2e-3);
    EXPECT_NEAR(airborne, 60 * 10 / gravity, 1);
    EXPECT_TRUE(yard.now().onGround);
}

TEST(Characters, ACeilingEndsAJumpAndBarsAStep) {
    Yard yard;
    yard.block({0, 2.5, 0}, {20, 1, 20});
    yard.block({3, 0.125, 0}, {2, 0.25f, 20});
    yard.world.jump(yard.walker, 8);
    EXPECT_LE(yard.go({}, 1), 16);  // 0.025 s up, and 0.2 s to fall 0.2 m
    yard.go({2, 0, 0}, 2);
    EXPECT_LT(yard.highest, 0.2);
    EXPECT_LT(yard.now().position.x, 2);
}

TEST(Characters, ItFallsOffACliffAndThroughNoFloor) {
    Yard yard;
    yard.world.removeBody(yard.floor);
    yard.block({0, -1, 0}, {2, 2, 2});
    yard.block({0, -2000, 0}, {200, 0.01f, 200});
    EXPECT_NEAR(yard.go({2, 0, 0}, 22), 60 * std::sqrt(2 * 2000 / gravity), 4);
    EXPECT_NEAR(yard.now().position.y, -1999.995, 1e-3);
}

TEST(Characters, ItStandsWedgedBetweenSteepSlopes) {
    Yard yard;
    for (const double angle : {60 * degree, -60 * degree})
        yard.world.addBody({.shape = Plane{},
                            .motion = Motion::Fixed,
                            .position = {0, 1, 0},
                            .rotation = rotationAbout({0, 0, 1}, angle)});
    yard.teleport({0.5, 4, 0});
    yard.go({}, 2);
    EXPECT_NEAR(yard.now().position.y, 1 + 0.3 / std::cos(60 * degree) - 0.3, 2e-3);
    EXPECT_EQ(yard.go({0, 0, 1}, 1), 0);
    EXPECT_NEAR(yard.now().position.z, 1, 2e-3);
}

TEST(Characters, ItKeepsToRollingTerrainFarFromTheOrigin) {
    Dice dice(1);
    HeightField field{.columns = 40, .rows = 40};
    for (int i = 0; i < 1600; ++i) field.heights.push_back(dice.between(0, 0.5f));
    Yard yard;
    yard.world.addBody({.shape = field, .motion = Motion::Fixed, .position = {1e6, 0, 1e6}});
    yard.teleport({1e6 - 15, 1, 1e6 - 9});
    yard.go({}, 1);
    EXPECT_EQ(yard.go({3, 0, 2}, 10), 0);
    EXPECT_NEAR(yard.now().position.x, 1e6 + 15, 0.05);
    EXPECT_NEAR(yard.now().position.z, 1e6 + 11, 0.05);
}

TEST(Characters, ItPushesLightBodiesButNotHeavyOnes) {
    // Friction holds a crate with mu m g, which passes 300 N at 61 kg.
    for (const float mass : {0.5f, 20.0f, 50.0f, 75.0f, 1000.0f}) {
        Yard yard;
        const BodyId crate = yard.block({1.5, 0.5, 0}, {1, 1, 1}, Motion::Dynamic, mass);
        yard.go({}, 1);
        yard.go({1, 0, 0}, 4);
        const BodyState state = *yard.world.state(crate);
        EXPECT_NEAR(state.position.x, mass < 61 ? 4.8 : 1.5, mass < 61 ? 0.8 : 2e-3) << mass;
        EXPECT_NEAR(state.position.x - yard.now().position.x, 0.8, 0.03) << mass;
    }
}

TEST(Characters, ItDoesNotCrushACrateIntoAWall) {
    Yard yard;
    const BodyId crate = yard.block({1.5, 0.5, 0}, {1, 1, 1}, Motion::Dynamic, 1);
    yard.block({4, 1, 0}, {1, 2, 9});
    yard.go({5, 0, 0}, 3);
    EXPECT_NEAR(yard.world.state(crate)->position.x, 3, 5e-3);
    EXPECT_NEAR(yard.now().position.x, 2.2, 5e-3);
}

TEST(Characters, ItsWeightPressesOnWhatItStandsOn) {
    for (const float mass : {0.2f, 2.0f, 500.0f}) {
        Yard yard;
        const BodyId plank = yard.block({0, 0.1, 0}, {2, 0.2f, 2}, Motion::Dynamic, mass);
        yard.teleport({0.2, 0.5, 0});
        yard.go({}, 10);
        EXPECT_EQ(yard.now().ground, plank);
        EXPECT_NEAR(yard.now().position.y, 0.2, 3e-3);
        float force = 0;
        const std::vector<Contact> contacts = *yard.world.contacts(plank);
        for (const Contact& contact : contacts) force += contact.normalForce;
        EXPECT_NEAR(force, (min(70.0f, 40 * mass) + mass) * gravity, 0.02f * min(70.0f, 40 * mass) * gravity);
        EXPECT_TRUE(yard.world.state(plank)->asleep);
    }
}

TEST(Characters, ADynamicPlatformLiftsThemBoth) {
    Yard yard;
    const BodyId lift = yard.block({0, 0.1, 0}, {2, 0.2f, 2}, Motion::Dynamic, 130);
    yard.teleport({0, 0.2, 0});
    yard.go({}, 1);
    for (int step = 0; step < 120; ++step) {
        yard.world.applyForce(lift, {0, 200 * (gravity + 2), 0});
        EXPECT_EQ(yard.go({}, 1.0 / 60), 0);
    }
    EXPECT_NEAR(yard.world.state(lift)->velocity.y, 4, 0.05);
    EXPECT_NEAR(yard.now().position.y - yard.world.state(lift)->position.y, 0.1, 0.01);
}

TEST(Characters, ItRidesALiftForAMinuteAtASteadyGap) {
    Yard yard;
    const BodyId lift = yard.block({0, 1, 0}, {3, 0.2f, 3}, Motion::Kinematic);
    yard.teleport({0.5, 1.1, 0});
    yard.world.step();
    for (int step = 0; step < 3600; ++step) {
        yard.world.setVelocity(lift, {0, step / 150 % 2 == 0 ? 2.0f : -2.0f, 0});
        ASSERT_EQ(yard.go({}, 1.0 / 60), 0);
        ASSERT_NEAR(length(yard.now().position - yard.world.state(lift)->position - Position{0.5, 0.1, 0}), 0, 1e-3);
    }
}

TEST(Characters, ItRidesTurntablesTrainsAndConveyors) {
    Yard yard;
    const BodyId deck = yard.block({0, 1, 0}, {8, 0.2f, 8}, Motion::Kinematic);
    yard.teleport({2, 1.1, 0});
    yard.world.step();
    yard.world.setAngularVelocity(deck, {0, static_cast<float>(pi / 2), 0});
    yard.go({}, 1);
    EXPECT_NEAR(length(yard.now().position - Position{0, 1.1, -2}), 0, 2e-3);

    yard.world.setAngularVelocity(deck, {});
    yard.world.setVelocity(deck, {30, 0, 0});
    yard.world.jump(yard.walker, 4);  // it comes down where it went up
    yard.go({}, 2);
    EXPECT_NEAR(length(yard.now().position - Position{60, 1.1, -2}), 0, 2e-3);

    yard.world.addBody({.shape = Box{.size = {9, 1, 9}},
                        .motion = Motion::Fixed,
                        .position = {0, 0.5, 0},
                        .surfaceVelocity = {0, 0, 2}});
    yard.teleport({0, 1, 0});
    yard.world.step();
    yard.go({1, 0, 0}, 1);
    EXPECT_NEAR(length(yard.now().position - Position{1, 1, 2}), 0, 2e-3);
}

TEST(Characters, AMovingWallShovesIt) {
    Yard yard;
    const BodyId wall = yard.block({-2, 1, 0}, {1, 2, 9}, Motion::Kinematic);
    yard.world.setVelocity(wall, {3, 0, 0});
    EXPECT_EQ(yard.go({}, 2), 0);
    EXPECT_NEAR(yard.now().position.x, 4.8, 2e-3);
}

TEST(Characters, ItJumpsUpThroughAOneWayPlatform) {
    Yard yard;
    yard.world.addBody(
        {.shape = Box{.size = {4, 0.2f, 4}}, .motion = Motion::Fixed, .position = {0, 2, 0}, .oneWay = Vec3{0, 1, 0}});
    yard.world.jump(yard.walker, 7);
    yard.go({}, 2);
    EXPECT_NEAR(yard.now().position.y, 2.1, 1e-3);
}

TEST(Characters, ItSetsOffSensorsAndPassesWhatItIgnores) {
    Yard yard({.filter = {.mask = 1}});
    const BodyId sensor =
        *yard.world.addBody({.shape = Box{}, .motion = Motion::Fixed, .position = {2, 0, 0}, .sensor = true});
    yard.world.addBody({.shape = Box{}, .motion = Motion::Fixed, .position = {3, 0.5, 0}, .filter = {.layers = 2}});
    yard.world.ignorePair(yard.now().body, yard.block({4, 0.5, 0}, {1, 1, 1}));
    std::vector<SensorEvent> events;
    for (int step = 0; step < 180; ++step) {
        yard.go({2, 0, 0}, 1.0 / 60);
        for (const auto& list : {yard.world.sensorEnters(), yard.world.sensorLeaves()})
            events.insert(events.end(), list.begin(), list.end());
    }
    EXPECT_EQ(events, std::vector(2, SensorEvent{sensor, 0, yard.now().body}));
    EXPECT_NEAR(yard.now().position.x, 6, 1e-3);
}

TEST(Characters, TwoOfThemBlockEachOtherAndABallBouncesOff) {
    Yard yard;
    const CharacterId other = *yard.world.addCharacter({.position = {3, 0, 0}});
    yard.world.walk(other, {-2, 0, 0});
    yard.go({2, 0, 0}, 2);
    const Position met = yard.now().position;
    EXPECT_NEAR(yard.world.state(other)->position.x - met.x, 0.6, 2e-3);

    const BodyId ball = *yard.world.addBody({.shape = Sphere{.radius = 0.1f},
                                             .position = {met.x, 1.2, -3},
                                             .velocity = {0, 0, 20},
                                             .material = {.restitution = 1}});
    yard.go({}, 0.25);
    EXPECT_NEAR(yard.world.state(ball)->velocity.z, -10, 0.2);
    EXPECT_NEAR(length(yard.now().position - met), 0, 1e-3);
}

TEST(Characters, ItNeverEndsInsideAJumbleOfShapes) {
    Dice dice(2);
    Yard yard;
    const std::vector<Shape> shapes{Box{}, Sphere{.radius = 0.6f}, Cone{}, Cylinder{.radius = 0.4f}, Prism{.sides = 3}};
    for (std::size_t i = 0; i < 120; ++i) {
        const Vec3 place = dice.inCube(8);
        yard.world.addBody({.shape = shapes[i % 5],
                            .motion = Motion::Fixed,
                            .position = {place.x, place.y / 12, place.z},
                            .rotation = dice.rotation()});
    }
    yard.teleport({0, 3, 0});
    const Shape core = Capsule{.radius = 0.295f, .height = 1.2f, .offset = {0, 0.9f, 0}};
    double travelled = 0;
    Vec3 velocity;
    for (int step = 0; step < 3000; ++step) {
        const Position before = yard.now().position;
        if (step % 30 == 0) velocity = dice.inCube(6) - toFloat(before) * 0.5f;
        if (step % 70 == 0) yard.world.jump(yard.walker, 5);
        yard.go(velocity, 1.0 / 60);
        travelled += length(yard.now().position - before);
        ASSERT_TRUE(yard.world.overlaps(core, {yard.now().position}, {.moving = false})->empty()) << step;
    }
    EXPECT_GT(travelled, 100);
}

TEST(Characters, ASnapshotCarriesThem) {
    Yard yard;
    yard.block({1.5, 0.5, 0.3}, {1, 1, 1}, Motion::Dynamic, 10);
    yard.world.jump(yard.walker, 3);
    yard.go({2, 0, 0}, 0.3);
    Snapshot snapshot;
    yard.world.save(snapshot);
    const auto goOn = [&] {
        for (int step = 0; step < 120; ++step) yard.world.step();
        return yard.world.hash();
    };
    const std::uint64_t unbroken = goOn();
    ASSERT_TRUE(yard.world.removeCharacter(yard.walker));
    ASSERT_TRUE(yard.world.restore(snapshot));
    EXPECT_EQ(goOn(), unbroken);
    EXPECT_GT(yard.now().position.x, 3);
}

TEST(Characters, BadCallsAreRefusedAndChangeNothing) {
    Yard yard;
    const std::uint64_t before = yard.world.hash();
    const auto complaint = [&](const CharacterDef& def) {
        return std::string(yard.world.addCharacter(def).error().message());
    };
    EXPECT_TRUE(complaint({.radius = 0}).starts_with("radius: "));
    EXPECT_TRUE(complaint({.height = 0.5f}).starts_with("height: "));
    EXPECT_TRUE(complaint({.stepHeight = -1}).starts_with("stepHeight: "));
    EXPECT_TRUE(complaint({.maxSlope = 45}).starts_with("maxSlope: "));
    EXPECT_TRUE(complaint({.mass = std::nanf("")}).starts_with("mass: "));
    EXPECT_FALSE(yard.world.walk(yard.walker, {infinity, 0, 0}));
    EXPECT_FALSE(yard.world.jump(yard.walker, -1));
    const BodyId body = yard.now().body;
    EXPECT_FALSE(yard.world.removeBody(body));
    EXPECT_FALSE(yard.world.setEnabled(body, false));
    EXPECT_FALSE(yard.world.setPose(body, {}));
    EXPECT_EQ(yard.world.hash(), before);

    ASSERT_TRUE(yard.world.removeCharacter(yard.walker));
    EXPECT_FALSE(yard.world.contains(body));
    EXPECT_TRUE(yard.world.addCharacter({.radius = 0.5f, .height = 1}));
    EXPECT_EQ(yard.world.state(yard.walker).error().code(), ErrorCode::StaleHandle);
}

}  // namespace
}  // namespace hazumi
