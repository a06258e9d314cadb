// Vehicles, fluids and machines, in a scene and in C. Later releases must compile and run this as it is.
#include <gtest/gtest.h>
#include <hazumi/hazumi.h>

#include <fstream>
#include <hazumi/scene.hpp>
#include <sstream>

namespace {

TEST(ReleasedVehicles, EveryKeyIsReadWrittenAndCaptured) {
    std::stringstream text;
    text << std::ifstream("tests/release/vehicles.json").rdbuf();
    const hazumi::Result<hazumi::Scene> scene = hazumi::parseScene(text.str(), "vehicles.json");
    ASSERT_TRUE(scene) << scene.error().message();
    EXPECT_TRUE(scene->warnings.empty());

    hazumi::World world, rewritten, captured;
    const hazumi::Result<hazumi::SceneIds> ids = hazumi::addScene(world, *scene);
    ASSERT_TRUE(ids) << ids.error().message();
    ASSERT_TRUE(hazumi::addScene(rewritten, *hazumi::parseScene(hazumi::writeScene(*scene), "")));
    ASSERT_TRUE(hazumi::addScene(captured, *hazumi::parseScene(hazumi::writeScene(hazumi::captureScene(world)), "")));
    for (int step = 0; step < 60; ++step)
        for (hazumi::World* each : {&world, &rewritten, &captured}) each->step();
    EXPECT_EQ(rewritten.hash(), world.hash());
    EXPECT_EQ(captured.hash(), world.hash());
    EXPECT_GT(world.state(ids->bodies[1])->velocity.x, 0.5);
    EXPECT_EQ(world.describe(ids->bodies[2])->fluid, (hazumi::Fluid{900, 2, {0.5f, 0, 0}, {{{0, 0, 1}, 0.2f, 5, 1}}}));
    EXPECT_NEAR(world.state(ids->bodies[4])->position.y, 10, 1e-3);
}

TEST(ReleasedVehicles, TheCallsOfC) {
    HazumiWorld* world = nullptr;
    ASSERT_EQ(hazumiCreateWorld(nullptr, &world), HAZUMI_OK);
    HazumiArena* arena = hazumiCreateArena();
    const HazumiWave wave = hazumiDefaultWave();
    HazumiFluid air = hazumiDefaultFluid();
    air.density = 1;
    air.waves = {&wave, 1};
    HazumiBodyDef def = hazumiDefaultBodyDef(), sky = def;
    sky.motion = HAZUMI_MOTION_FIXED;
    sky.fluid.pointer = &air;
    def.shape = hazumiDefaultShape(HAZUMI_SHAPE_BOX);
    HazumiBodyId body{}, carrier{};
    EXPECT_EQ(hazumiAddBody(world, &sky, &carrier), HAZUMI_OK);
    EXPECT_EQ(hazumiAddBody(world, &def, &body), HAZUMI_OK);

    const HazumiWheelDef wheel = hazumiDefaultWheelDef();
    HazumiVehicleDef vehicle = hazumiDefaultVehicleDef();
    vehicle.wheels = {&wheel, 1};
    HazumiVehicleInput input = hazumiDefaultVehicleInput();
    input.gear = {true, -1};
    EXPECT_EQ(hazumiSetVehicle(world, body, &vehicle), HAZUMI_OK);
    EXPECT_EQ(hazumiDrive(world, body, &input), HAZUMI_OK);
    hazumiStep(world);

    HazumiVehicleState state{};
    HazumiBodyIdList all{};
    HazumiSplashList splashes{};
    float share = 0;
    hazumiVehicleState(world, body, arena, &state);
    hazumiDescribeVehicle(world, body, arena, &vehicle);
    hazumiDescribeBody(world, carrier, arena, &sky);
    hazumiVehicles(world, arena, &all);
    hazumiSplashes(world, arena, &splashes);
    hazumiImmersion(world, body, &share);
    EXPECT_TRUE(state.gear == -1 && state.wheels.count == 1 && vehicle.input.gear.present && all.count == 1);
    EXPECT_TRUE(splashes.count == 0 && share == 1 && sky.fluid.pointer->density == 1 && hazumiDefaultLinkage().turns);
    EXPECT_EQ(hazumiRemoveVehicle(world, body), HAZUMI_OK);
    EXPECT_TRUE(HAZUMI_JOINT_GEAR == 9 && HAZUMI_JOINT_PATH == 12 && HAZUMI_VEHICLE_KIND_TRAILER == 3);
    hazumiDestroyArena(arena);
    hazumiDestroyWorld(world);
}

}  // namespace
