// Cars, against the textbook.
#include "vehicles/garage.hpp"

namespace hazumi::lab {
namespace {

TEST(Car, StandsWhereItIsPutWithItsWeightSharedByTheLeverRule) {
    World world = makeWorld({});
    addRoad(world);
    const BodyId car = addCar(world);
    world.set(car, &BodyDef::centerOfMass, Vec3{0, 0, 0.26f});
    runFor(world, 3);
    EXPECT_TRUE(asleep(world, car));
    EXPECT_NEAR(positionOf(world, car).y, carHeight, 1e-3);
    const VehicleState state = *world.vehicleState(car);
    EXPECT_NEAR(state.wheels[0].load / (carMass * g), 0.3, 0.002);
    EXPECT_NEAR(state.wheels[3].load / (carMass * g), 0.2, 0.002);
    EXPECT_LT(length(state.wheels[0].pose.position - Position{0.8, 0.33, 1.3}), 2e-3);
}

TEST(Car, LockedWheelsStopItAsCoulombSaysAtAnyRate) {
    for (const double rate : {30, 60, 120})
        for (const float friction : {0.5f, 0.1f}) {
            World world = makeWorld({.deltaTime = 1 / rate});
            addRoad(world, {.staticFriction = friction, .dynamicFriction = friction});
            VehicleDef def = fourWheels();
            def.assists = false;
            def.input.brake = 1;
            const BodyId car = addCar(world, def, 25);
            runFor(world, 20);
            EXPECT_NEAR(positionOf(world, car).z / (25 * 25 / (2 * 0.8 * (friction / 0.5) * g)), 1, 0.03) << rate;
            EXPECT_NEAR(positionOf(world, car).x, 0, 0.3);
        }
}

TEST(Car, BrakingMovesLoadForward) {
    World world = makeWorld();
    addRoad(world);
    const BodyId car = addCar(world, fourWheels(), 40);
    world.drive(car, {.brake = 0.15f, .gear = 0});
    runFor(world, 3);
    const float before = velocityOf(world, car).z;
    runFor(world, 1);
    const VehicleState state = *world.vehicleState(car);
    const double moved = state.wheels[0].load + state.wheels[1].load - carMass * g / 2;
    EXPECT_NEAR(moved / (carMass * (before - velocityOf(world, car).z) * carHeight / wheelbase), 1, 0.03);
}

// The speed creeps up while a driver holds a circle, until the car runs wide.
double fastestOnCircle(double rate, double radius) {
    World world = makeWorld({.deltaTime = 1 / rate});
    addRoad(world);
    VehicleDef def = fourWheels();
    def.assists = false;
    const auto start = static_cast<float>(0.7 * std::sqrt(g * radius));
    const BodyId car = addCar(world, def, start, {}, 1, {radius, 0, 0});
    double fastest = 0, lock = 0;
    while (world.time() < 80) {
        const Position p = positionOf(world, car);
        const Vec3 v = velocityOf(world, car);
        const double wide = std::hypot(p.x, p.z) - radius, outward = (p.x * v.x + p.z * v.z) / radius;
        if (wide > 0.02 * radius && world.time() > 10) break;
        fastest = length(v);
        lock += 0.02 * wide / rate;
        const double throttle = 0.2 + start * (1 + 0.007 * world.time()) - fastest;
        world.drive(car, {static_cast<float>(clamp(throttle, 0.0, 1.0)),
                          static_cast<float>(clamp(4 / radius + lock + 0.06 * wide + 0.08 * outward, -1.0, 1.0))});
        world.step();
    }
    return fastest;
}

TEST(Car, TheFastestCircleIsThatOfItsGripAtAnyRate) {
    const double usual = fastestOnCircle(60, 40);
    EXPECT_NEAR(usual / std::sqrt(g * 40), 1, 0.05);
    for (const double rate : {30, 120}) EXPECT_NEAR(fastestOnCircle(rate, 40) / usual, 1, 0.03);
}

TEST(Car, AtACrawlItTurnsAboutAckermannsCentre) {
    World world = makeWorld();
    addRoad(world);
    const BodyId car = addCar(world, fourWheels(), 2);
    world.drive(car, {.steering = 1, .gear = 0});
    runFor(world, 3);
    EXPECT_NEAR(-world.vehicleState(car)->speed / spinOf(world, car).y / (wheelbase / std::tan(0.6)), 1, 0.02);
    const VehicleState state = *world.vehicleState(car);
    for (const WheelState& wheel : state.wheels) EXPECT_LT(std::abs(wheel.slipAngle), 0.01);
}

TEST(Car, ItsTopSpeedIsWherePowerMeetsDrag) {
    World world = makeWorld();
    addRoad(world);
    VehicleDef def = fourWheels();
    def.dragArea = 1.5f;
    def.drivetrain = {.torque = 200, .torqueCurve = {1}};
    def.input.throttle = 1;
    const BodyId car = addCar(world, def);
    runFor(world, 120);
    const VehicleState state = *world.vehicleState(car);
    const double power = 200 * state.rpm * pi / 30, speed = state.speed;
    EXPECT_NEAR((1.225 / 2 * 1.5 * square(speed) + 0.012 * carMass * g) * speed / power, 1, 0.03);
    EXPECT_GT(speed, 40);
}

TEST(Car, ItRidesAtTheFrequencyOfItsSprings) {
    World world = makeWorld();
    addRoad(world);
    VehicleDef def = fourWheels();
    for (WheelDef& wheel : def.wheels) wheel.suspension = {.stiffness = 20'000, .dampingRatio = 0};
    const BodyId car = addCar(world, def, 0, {}, 1, {0, 0.03, 0});
    int crossings = 0;
    for (bool above = true; crossings < 21 && world.time() < 20; world.step())
        if (std::exchange(above, positionOf(world, car).y > carHeight) != above) ++crossings;
    EXPECT_NEAR(world.time() / 10.25 / (2 * pi * std::sqrt(carMass / 80'000)), 1, 0.01);
}

TEST(Car, ParkedOnASlopeItStaysAndSleeps) {
    for (const bool sleep : {true, false})
        for (const double heading : {0.0, 1.0, pi / 2}) {
            World world = makeWorld({.sleep = sleep});
            const Quat slope = rotationAbout({1, 0, 0}, 20 * pi / 180);
            addRoad(world, {}, slope);
            VehicleDef def = fourWheels();
            def.input.handbrake = 1;
            const BodyId car = addCar(world, def, 0, slope * rotationAbout({0, 1, 0}, heading));
            runFor(world, 4);
            const Position parked = positionOf(world, car);
            runFor(world, 60);
            EXPECT_LT(length(positionOf(world, car) - parked), 1e-3) << heading;
            EXPECT_EQ(asleep(world, car), sleep);
        }
}

TEST(Car, KeepsItsLineAt300KilometresAnHourOnAHeightField) {
    HeightField field{.columns = 21, .rows = 401, .spacing = 2.5f};
    for (int row = 0; row < 401; ++row)
        field.heights.insert(field.heights.end(), 21, 0.3f * std::sin(static_cast<float>(row) * 0.08f));
    World world = makeWorld();
    add(world, {.shape = field, .motion = Motion::Fixed, .position = {0.3, 0, 500}});
    const BodyId car = addCar(world, fourWheels(), 83.3f, {}, 1, {0, 0.05, 3});
    world.drive(car, {.gear = 0});
    runFor(world, 10);
    EXPECT_NEAR(positionOf(world, car).x, 0, 0.1);
    EXPECT_GT(velocityOf(world, car).z, 81);
}

TEST(Car, TakesAKerbAtSpeedFromAnyAngle) {
    for (const double angle : {0.0, 0.6, 1.3}) {
        World world = makeWorld();
        addRoad(world);
        add(world, {.shape = Box{{400, 0.24f, 200}}, .motion = Motion::Fixed, .position = {0, 0, 104}});
        const BodyId car = addCar(world, fourWheels(), 13.9f, rotationAbout({0, 1, 0}, angle));
        float least = 1;
        for (; world.time() < 4; world.step()) least = std::min(least, uprightness(world, car));
        EXPECT_GT(least, 0.98) << angle;
        EXPECT_NEAR(positionOf(world, car).y, carHeight + 0.12, 0.01);
        EXPECT_GT(world.vehicleState(car)->speed, 10);
    }
}

TEST(Car, ItsWheelsPushBackOnWhatTheyStandOn) {
    World world = makeWorld();
    addRoad(world, ice);
    const BodyId deck = add(world, {.shape = Box{{6, 0.2f, 60}},
                                    .position = {0, 0.1, 0},
                                    .mass = 600,
                                    .material = {.frictionCombine = Combine::Minimum}});
    const BodyId car = addCar(world, fourWheels(), 0, {}, 1, {0, 0.2, 0});
    world.drive(car, {.throttle = 0.3f});
    runFor(world, 2);
    EXPECT_GT(velocityOf(world, car).z, 1);
    EXPECT_NEAR(velocityOf(world, deck).z / velocityOf(world, car).z, -2, 0.01);
    EXPECT_NEAR(world.contacts(deck)->at(0).normalForce / (1800 * g), 1, 0.01);
}

TEST(Car, WakesWhenItsGroundGoes) {
    World world = makeWorld({});
    const BodyId road = addRoad(world), car = addCar(world);
    runFor(world, 2);
    ASSERT_TRUE(asleep(world, car));
    world.removeBody(road);
    runFor(world, 1);
    EXPECT_NEAR(velocityOf(world, car).y, -g, 0.01);
}

TEST(Car, ALimitedSlipDifferentialGetsOffIce) {
    const auto speedWith = [](float limitedSlip) {
        World world = makeWorld();
        add(world, {.shape = Box{{10, 1, 200}}, .motion = Motion::Fixed, .position = {5, -0.5, 0}, .material = ice});
        add(world, {.shape = Box{{10, 1, 200}}, .motion = Motion::Fixed, .position = {-5, -0.5, 0}});
        VehicleDef def = fourWheels();
        def.assists = false;
        def.drivetrain.limitedSlip = limitedSlip;
        def.input.throttle = 0.3f;
        const BodyId car = addCar(world, def);
        runFor(world, 3);
        return velocityOf(world, car).z;
    };
    EXPECT_GT(speedWith(2), 3 * speedWith(0));
}

// Full lock and full throttle or brake are all that a keyboard has.
TEST(Car, AtAnySizeNoKeysSpinItOrRollIt) {
    for (const float size : {0.1f, 1.0f, 3.0f}) {
        World world = makeWorld();
        addRoad(world);
        const BodyId car = addCar(world, fourWheels(size), 0, {}, size);
        Dice dice(3);
        world.drive(car, {.throttle = 1});
        runFor(world, 8);
        EXPECT_GT(world.vehicleState(car)->speed, size < 1 ? 5 : 28);
        float widest = 0, least = 1;
        for (int turn = 0; turn < 40; ++turn) {
            const bool brakes = dice.below(4) == 0;
            world.drive(car, {brakes ? 0.0f : 1.0f, static_cast<float>(dice.below(3)) - 1, brakes ? 1.0f : 0.0f});
            for (int i = 0; i < 50; ++i) {
                world.step();
                const Vec3 velocity = unrotate(world.state(car)->rotation, velocityOf(world, car));
                widest = std::max(widest, std::abs(velocity.x) / std::max(velocity.z, 10 * size));
                least = std::min(least, uprightness(world, car));
            }
        }
        EXPECT_LT(widest, 0.4) << size;
        EXPECT_GT(least, 0.98) << size;
    }
}

TEST(Car, AnAutomaticBrakesAndThenReverses) {
    World world = makeWorld();
    addRoad(world);
    const BodyId car = addCar(world, fourWheels(), 20);
    world.drive(car, {.throttle = -1});
    runFor(world, 5);
    EXPECT_EQ(world.vehicleState(car)->gear, -1);
    EXPECT_LT(world.vehicleState(car)->speed, -5);
}

TEST(Car, ImpossibleSettingsAreRefusedByName) {
    World world;
    const BodyId road = addRoad(world), car = addCar(world);
    VehicleDef def = fourWheels();
    def.wheels[2].suspension.dampingRatio = -1;
    EXPECT_TRUE(
        std::string(world.setVehicle(car, def).error().message()).starts_with("wheels[2].suspension.dampingRatio:"));
    EXPECT_TRUE(std::string(world.drive(car, {.gear = 6}).error().message()).starts_with("gear:"));
    EXPECT_FALSE(world.setVehicle(road, fourWheels()));
    EXPECT_FALSE(world.setVehicle(car, {}));
    EXPECT_FALSE(world.drive(road, {}));
    EXPECT_EQ(*world.describeVehicle(car), fourWheels());
    world.removeBody(car);
    EXPECT_TRUE(world.vehicles().empty());
}

}  // namespace
}  // namespace hazumi::lab
