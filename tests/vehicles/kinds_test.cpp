// Motorcycles, tracks and trailers, and all of them rolled back.
#include "vehicles/garage.hpp"

namespace hazumi::lab {
namespace {

BodyId addMotorcycle(World& world, const Position& at = {}) {
    const BodyId bike = add(world, {.shape = Box{{0.4f, 0.6f, 1.6f}},
                                    .position = at + Position{0, 0.7, 0},
                                    .rotation = rotationAbout({0, 0, 1}, 0.2),
                                    .mass = 260});
    EXPECT_TRUE(world.setVehicle(bike, {VehicleKind::Motorcycle, {{{0, -0.37f, 0.75f}}, {{0, -0.37f, -0.75f}}}}));
    return bike;
}

BodyId addTank(World& world, const Position& at = {}) {
    const BodyId tank = add(world, {.shape = Box{{3, 1, 6}}, .position = at + Position{0, 1, 0}, .mass = 20'000});
    VehicleDef def{.kind = VehicleKind::Tracked};
    for (const float z : {-2.0f, -1.0f, 0.0f, 1.0f, 2.0f})
        for (const float x : {-1.4f, 1.4f}) def.wheels.push_back({{x, -0.6f, z}, 0.4f});
    EXPECT_TRUE(world.setVehicle(tank, def));
    return tank;
}

BodyId hitchTrailer(World& world, BodyId car) {
    const BodyId trailer = add(world, {.shape = Box{{1.6f, 0.4f, 2.5f}}, .position = {0, 0.6, -4.5}, .mass = 600});
    EXPECT_TRUE(world.setVehicle(trailer, {VehicleKind::Trailer, {{{0.8f, -0.27f, -0.2f}}, {{-0.8f, -0.27f, -0.2f}}}}));
    EXPECT_TRUE(world.addJoint({.a = trailer, .b = car, .anchor = {0, 0.5, -2.2}}));
    return trailer;
}

TEST(Motorcycle, StandsUpAndLeansByItsTurn) {
    World world = makeWorld({});
    addRoad(world);
    const BodyId bike = addMotorcycle(world);
    runFor(world, 5);
    EXPECT_GT(uprightness(world, bike), 0.9999);
    EXPECT_TRUE(asleep(world, bike));
    world.drive(bike, {.throttle = 1});
    runFor(world, 5);
    world.drive(bike, {.throttle = 0.15f, .steering = 0.8f});
    runFor(world, 6);
    const double inward = -length(velocityOf(world, bike)) * spinOf(world, bike).y;
    EXPECT_GT(inward, 4);
    EXPECT_NEAR(std::acos(uprightness(world, bike)), std::atan(inward / g), 0.06);
}

TEST(Tracks, TurnOnTheSpotAndRunStraight) {
    World world = makeWorld({});
    addRoad(world);
    const BodyId tank = addTank(world);
    world.drive(tank, {.steering = 1});
    runFor(world, 3);
    EXPECT_LT(spinOf(world, tank).y, -0.4);
    EXPECT_LT(length(positionOf(world, tank) - Position{0, 1, 0}), 0.2);
    world.drive(tank, {.throttle = 1});
    runFor(world, 8);
    EXPECT_GT(world.vehicleState(tank)->speed, 8);
    EXPECT_NEAR(spinOf(world, tank).y, 0, 1e-3);
    world.drive(tank, {.brake = 1});
    runFor(world, 8);
    EXPECT_TRUE(asleep(world, tank));
}

TEST(Trailer, FollowsInsideTheTurnOfItsHitch) {
    World world = makeWorld();
    addRoad(world);
    const BodyId car = addCar(world), trailer = hitchTrailer(world, car);
    for (; world.time() < 20; world.step())
        world.drive(car, {.throttle = world.vehicleState(car)->speed < 2 ? 0.2f : 0, .steering = 0.5f});
    const auto radiusOf = [&](BodyId body) { return -world.vehicleState(body)->speed / spinOf(world, body).y; };
    // The hitch is 0.9 m behind the car's rear axle, and 2.5 m ahead of the trailer's.
    EXPECT_NEAR(radiusOf(trailer) / std::sqrt(square(radiusOf(car)) + 0.81 - 6.25), 1, 0.02);
}

World busyYard(const Host& host) {
    World world = makeWorld({}, host);
    addRoad(world);
    hitchTrailer(world, addCar(world));
    add(world, {.shape = Box{{3, 0.06f, 3}}, .position = {0, 0.03, 6}, .mass = 40});
    addMotorcycle(world, {-10, 0, 0});
    addTank(world, {-20, 0, 0});
    for (int i = 0; i < 40; ++i) addCar(world, fourWheels(), 0, {}, 1, {10.0 + 3 * i, 0, 0});
    for (const BodyId vehicle : world.vehicles()) world.drive(vehicle, {0.7f, vehicle.index % 2 == 0 ? 0.4f : -0.2f});

    add(world,
        {.shape = Box{{20, 6, 20}}, .motion = Motion::Fixed, .position = {0, 3, -50}, .fluid = Fluid{.waves = {{}}}});
    Dice dice(5);
    for (int i = 0; i < 80; ++i)
        add(world, {.shape = anyShape(dice, dice.between(0.05f, 1)),
                    .position = {i % 9 - 4.0, 7 + i * 0.1, std::floor(i / 9.0) - 54},
                    .density = 400});

    const BodyId a = add(world, {.position = {0, 50, 0}, .angularVelocity = {3, 0, 0}}),
                 b = add(world, {.position = {0, 52, 0}});
    world.addJoint({.type = JointType::Gear, .a = a, .b = b, .ratio = 0.3f});
    world.addJoint({.type = JointType::Path,
                    .a = a,
                    .anchor = {0, 50, 0},
                    .linkage = Linkage{.points = {{0, 50, 0}, {4, 47, 1}, {9, 49, 0}}, .turns = false}});
    world.addJoint({.type = JointType::Pulley,
                    .a = a,
                    .b = b,
                    .anchor = {0, 50, 0},
                    .linkage = Linkage{.points = {{0, 60, 0}, {1, 60, 0}}}});
    return world;
}

TEST(Rollback, VehiclesFluidsAndMachinesGoOnBitForBit) {
    World world = busyYard({}), threaded = busyYard({.threads = 3, .instructionSet = InstructionSet::Scalar}), loaded;
    runFor(world, 1.5);
    Snapshot snapshot;
    world.save(snapshot);
    const Result<LoadReport> report = loaded.loadState(world.saveState());
    ASSERT_TRUE(report) << report.error().message();
    runFor(world, 1.5);
    runFor(loaded, 1.5);
    runFor(threaded, 3);
    const std::uint64_t hash = world.hash();
    world.restore(snapshot);
    runFor(world, 1.5);
    EXPECT_TRUE(allFinite(world));
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(loaded.hash(), hash);
    EXPECT_EQ(threaded.hash(), hash);
    EXPECT_EQ(loaded.saveState(), world.saveState());
}

}  // namespace
}  // namespace hazumi::lab
