// Characters of real mass, their headings, and what they hold.
#include "lab.hpp"

namespace hazumi::lab {
namespace {

struct Street {
    explicit Street(const CharacterDef& def = {.pushable = true}) : hero(*world.addCharacter(def)) {
        addFloor(world, ice);
        runFor(world, 0.2);
    }
    [[nodiscard]] CharacterState now() const { return *world.state(hero); }

    World world;
    CharacterId hero;
};

void addFlight(World& world) {
    for (int step = 0; step < 8; ++step)
        add(world, {.shape = Box{.size = {8 - 0.6f * static_cast<float>(step), 0.2f, 3}},
                    .motion = Motion::Fixed,
                    .position = {6, 0.1 + 0.2 * step, 0}});
}

TEST(PushableCharacters, ACarSharesItsMomentumWithOne) {
    for (const float speed : {3.0f, 15.0f, 40.0f}) {
        Street street;
        const BodyId car = add(street.world, {.shape = Box{.size = {4, 1.4f, 2}},
                                              .position = {-3, 0.7, 0},
                                              .velocity = {speed, 0, 0},
                                              .mass = 1500,
                                              .material = ice});
        runFor(street.world, 0.7 / speed + 0.1);
        // A dead blow, and then a tenth of a second of dragging its feet.
        const double shared = (1500 * speed - 70 * g * 0.1) / 1570;
        EXPECT_NEAR(velocityOf(street.world, car).x, shared, 0.03) << speed;
        EXPECT_NEAR(street.now().velocity.x, shared, 0.1) << speed;
        EXPECT_TRUE(street.now().onGround);
    }
}

TEST(PushableCharacters, AShoveSlidesItAsFarAsItsShoesAllowAndAnUpwardOneThrowsIt) {
    Street street;
    ASSERT_TRUE(street.world.applyImpulse(street.now().body, {70 * 4, 0, 0}));
    runFor(street.world, 2);
    EXPECT_NEAR(street.now().position.x, 4 * 4 / (2 * g), 0.04);
    EXPECT_TRUE(asleep(street.world, street.now().body));
    street.world.applyImpulse(street.now().body, {0, 70 * 5, 0});
    runFor(street.world, 0.5);
    EXPECT_NEAR(street.now().position.y, 5 * 0.5 - g * 0.5 * 0.5 / 2, 0.01);
}

TEST(PushableCharacters, AWindMovesItOnlyByWhatExceedsItsGrip) {
    for (const float wind : {400.0f, 1000.0f}) {
        Street street;
        add(street.world, {.shape = Box{.size = {99, 9, 9}},
                           .motion = Motion::Fixed,
                           .fields = {{.direction = Vec3{1, 0, 0}, .strength = wind}}});
        runFor(street.world, 2);
        const double expected = max(wind / 70 - g, 0.0f) * 2 * 2 / 2;
        EXPECT_NEAR(street.now().position.x, expected, 0.005 + 0.03 * expected) << wind;
    }
}

TEST(PushableCharacters, ARopeStopsItAndItSwingsOnOne) {
    Street street;
    ASSERT_TRUE(
        street.world.addJoint({.type = JointType::Rope, .a = street.now().body, .anchor = {0, 1, 0}, .length = 3}));
    street.world.walk(street.hero, {4, 0, 0});
    runFor(street.world, 2);
    EXPECT_NEAR(street.now().position.x, 3, 0.01);
    street.world.walk(street.hero, {});
    runFor(street.world, 1);
    EXPECT_NEAR(street.now().position.x, 3, 0.03);

    World cliff;
    const CharacterId climber = *cliff.addCharacter({.position = {3, -4, 0}, .pushable = true});
    cliff.addJoint(
        {.type = JointType::Rope, .a = cliff.state(climber)->body, .anchor = {3, -4, 0}, .anchorB = Position{}});
    runFor(cliff, pi * std::sqrt(5 / g) * 1.0266);  // half a period, at 37 degrees
    EXPECT_NEAR(cliff.state(climber)->position.x, -3, 0.1);
    EXPECT_NEAR(cliff.state(climber)->position.y, -4, 0.08);
}

TEST(PushableCharacters, AWallHoldsItAgainstACarAndTheFloorAgainstACrate) {
    Street street;
    add(street.world, {.shape = Box{.size = {0.1f, 9, 9}}, .motion = Motion::Fixed, .position = {2, 0, 0}});
    const BodyId car = add(street.world, {.shape = Box{.size = {4, 3, 2}},
                                          .position = {-3, 1.5, 0},
                                          .velocity = {10, 0, 0},
                                          .mass = 1500,
                                          .material = ice});
    for (int step = 0; step < 60; ++step) {
        street.world.step();
        EXPECT_LT(street.now().position.x, 1.95 - 0.3 + 0.03);
    }
    EXPECT_LT(positionOf(street.world, car).x, 1.95 - 0.6 - 2 + 0.03);

    Street yard;
    const BodyId crate =
        add(yard.world,
            {.shape = Box{}, .position = {0, 3, 0}, .mass = 200, .locks = Locks{.rotation = {true, true, true}}});
    runFor(yard.world, 2);
    EXPECT_NEAR(yard.now().position.y, 0, 0.005);
    EXPECT_NEAR(positionOf(yard.world, crate).y, 2.3, 0.01);
}

TEST(PushableCharacters, LeftAloneItWalksAsAnyOtherDoes) {
    Street pushable, plain(CharacterDef{});
    for (Street* street : {&pushable, &plain}) {
        addFlight(street->world);
        street->world.walk(street->hero, {4, 0, 0.2f});
    }
    for (int step = 0; step < 200; ++step) {
        for (Street* street : {&pushable, &plain}) {
            if (step == 90) street->world.jump(street->hero, 4);
            street->world.step();
        }
        ASSERT_LT(length(pushable.now().position - plain.now().position), 0.01) << step;
    }
}

TEST(PushableCharacters, ASavedStateCarriesItsSlip) {
    Street street;
    street.world.applyImpulse(street.now().body, {300, 100, 0});
    runFor(street.world, 0.1);
    street.world.applyImpulse(street.now().body, {0, 0, 100});
    street.world.set(street.hero, &CharacterDef::heading, 1.0f);
    World loaded;
    ASSERT_TRUE(loaded.loadState(street.world.saveState()));
    runFor(street.world, 1);
    runFor(loaded, 1);
    EXPECT_EQ(loaded.hash(), street.world.hash());
}

TEST(CharacterBodies, WhatItCannotHonourIsRefused) {
    Street street(CharacterDef{});
    const BodyId body = street.now().body;
    EXPECT_FALSE(street.world.applyImpulse(body, {1, 0, 0}));
    EXPECT_FALSE(street.world.applyForce(body, {1, 0, 0}));
    EXPECT_FALSE(street.world.addJoint({.type = JointType::Rope, .a = body, .length = 1}));
    ASSERT_TRUE(street.world.set(street.hero, &CharacterDef::pushable, true));
    EXPECT_TRUE(street.world.applyImpulse(body, {1, 0, 0}, {0, 1, 0}));
    EXPECT_FALSE(street.world.applyTorque(body, {0, 1, 0}));
}

TEST(CharacterBodies, ItTurnsWithItsPlatformOnlyIfAsked) {
    for (const bool turns : {false, true}) {
        World world;
        add(world, {.shape = Cylinder{.radius = 5, .offset = {0, -0.5f, 0}},
                    .motion = Motion::Kinematic,
                    .angularVelocity = {0, 1, 0}});
        const CharacterId rider =
            *world.addCharacter({.position = {2, 0, 0}, .heading = 0.5f, .turnsWithGround = turns});
        world.step();
        runFor(world, 4);
        const double heading = turns ? 4.5 - 2 * pi : 0.5;
        EXPECT_NEAR(world.describe(rider)->heading, heading, 1e-3);
        EXPECT_NEAR(turnOf(world.state(world.state(rider)->body)->rotation).y, heading, 1e-3);
        EXPECT_NEAR(world.state(rider)->position.x, 2 * std::cos(4.0), 0.01);
    }
}

TEST(CharacterBodies, ItCarriesAPropThatOverlapsItOverStairsAndTurnsItRound) {
    for (const bool pushable : {false, true}) {
        Street street({.pushable = pushable});
        addFlight(street.world);
        const BodyId prop =
            add(street.world, {.shape = Box{.size = {0.4f, 0.4f, 0.4f}}, .position = {0.3, 1.2, 0}, .mass = 10});
        street.world.addJoint({.type = JointType::Fixed, .a = prop, .b = street.now().body, .anchor = {0.3, 1.2, 0}});
        runFor(street.world, 1);
        EXPECT_LT(length(street.now().position), 0.005);
        street.world.walk(street.hero, {3, 0, 0});
        int airborne = 0;
        for (int step = 0; step < 240; ++step) {
            street.world.step();
            airborne += street.now().onGround ? 0 : 1;
        }
        EXPECT_EQ(airborne, 0);
        EXPECT_NEAR(street.now().position.x, 12, 0.3);
        street.world.walk(street.hero, {});
        for (int step = 1; step <= 60; ++step) {
            street.world.set(street.hero, &CharacterDef::heading,
                             static_cast<float>(pi) * min(static_cast<float>(step) / 30, 1.0f));
            street.world.step();
        }
        EXPECT_LT(length(positionOf(street.world, prop) - street.now().position - Position{-0.3, 1.2, 0}), 0.01);
    }
}

}  // namespace
}  // namespace hazumi::lab
