// What the released files mean, stated in the API's terms.
#include <gtest/gtest.h>

#include <fstream>
#include <hazumi/scene.hpp>
#include <sstream>

namespace hazumi {
namespace {

std::string releasedFile(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream("tests/release/" + name, std::ios::binary).rdbuf();
    return bytes.str();
}

const std::vector<Vec3> tetrahedron{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
const Shape spike = Hull{tetrahedron, {0, 0.1f, 0}};

BodyDef statedBall() {
    return {.shape = Sphere{0.3f, {0.1f, 0, 0}},
            .position = {0.1, 2, 0.001},
            .rotation = rotationFromEuler(0.1, 0.2, 0.3),
            .scale = {2, 2, 2},
            .velocity = {1, 2, 0},
            .angularVelocity = {0, 1, 2},
            .mass = 3,
            .centerOfMass = Vec3{0, 0.1f, 0},
            .inertia = Vec3{1, 2, infinity},
            .inertiaRotation = rotationFromEuler(0, 0.5, 0),
            .material = {0.3f, 0.7f, 0.5f, 0.01f, Combine::Minimum, Combine::Multiply},
            .filter = {0x8000000000000001, 3},
            .locks = Locks{},
            .gravityScale = 2,
            .linearDamping = 0.1f,
            .angularDamping = 0.2f,
            .maxSpeed = 30,
            .maxAngularSpeed = 40,
            .canSleep = false,
            .userData = UINT64_MAX};
}

std::vector<SceneObject> statedObjects() {
    const Compound toy{{{.shape = Capsule{0.2f, 0.5f, 0.1f}, .position = {1, 0, 0}, .rotation = {0, 0, 0.6f, 0.8f}},
                        {.shape = Cylinder{0.2f, 0.5f, 0.3f}, .rotation = rotationFromEuler(1, 0, 0)},
                        {.shape = Cone{0.2f, 0.4f}, .material = Material{.restitution = 0.9f}},
                        {.shape = Prism{5, 0.3f, 0.2f}, .filter = Filter{.layers = 4}},
                        {.shape = spike, .scale = {0.5f, 0.4f, 0.3f}, .sensor = true}},
                       {0, 0.1f, 0}};
    const Mesh roof{{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {2, 1, 0}},
                    {0, 1, 2, 3, 3, 2, 4},
                    {4, 3},
                    {{}, {0, 0.1f, 0.1f}},
                    {1, 0}};
    const Mesh baked{.vertices = tetrahedron,
                     .indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
                     .tolerance = 0.1f,
                     .pieces = {{tetrahedron}}};
    const BodyDef belt{.shape = Box{{4, 0.2f, 4}},
                       .motion = Motion::Kinematic,
                       .position = {5, 0, 0},
                       .rotation = {0, 0.6f, 0, 0.8f},
                       .sensor = true,
                       .fields = {{Vec3{0, 1, 0}, 3}, {{}, -2, FieldUnit::Acceleration, Falloff::InverseSquare}},
                       .solid = true,
                       .oneWay = Vec3{0, 1, 0},
                       .surfaceVelocity = {1, 0, 0}};
    return {{"ground", {Plane{{0, -1, 0}}, Motion::Fixed}},
            {"ball", statedBall(), true, "red", 0.5f, spike},
            {"belt", belt},
            {"toy", {.shape = toy, .position = {5, 3, 0}, .density = 500, .inertiaRotation = {0.6f, 0, 0, 0.8f}}},
            {"hills", {HeightField{3, 2, {0, 1, 0, 0, 0.5f, 0}, 2}, Motion::Fixed, {-8, 0, 0}}},
            {"roof", {roof, Motion::Fixed, {-15, 0, 0}}},
            {"baked", {.shape = baked, .position = {15, 1, 0}}},
            {"ghost", {.solid = false, .enabled = false}},
            {.name = "sign", .body = {.position = {0, 9, 0}}, .simulated = false, .look = Cone{}},
            {"wheel", {.shape = Sphere{}, .position = {5, 3, 2}, .scale = {0.3f, 0.3f, 0.3f}}}};
}

std::vector<SceneJoint> statedJoints() {
    const JointDef axle{.type = JointType::Wheel,
                        .anchor = {5, 3, 2},
                        .axis = {0, 0, 1},
                        .up = Vec3{0, 1, 0},
                        .limit = Limit{-0.1f, 0.2f},
                        .spring = Spring{100, 10},
                        .motor = Motor{.velocity = 2, .maxForce = 5},
                        .steering = Motor{.position = 0.1f},
                        .breakForce = 1e6f,
                        .breakTorque = 2e6f,
                        .collide = true,
                        .userData = 7};
    const Quat turn = rotationFromEuler(0, 0, 1);
    const JointDef sixAxis{.type = JointType::SixAxis,
                           .frames = JointFrames{{{0, 0.5, 0}, turn}, {{5, 3.5, 0}, turn}},
                           .limits = {{true, {false, true, true}, {.max = 0.5f, .spring = Spring{50}}}},
                           .motors = {{true, 2, {.position = 0.2f, .spring = Spring{9}, .scaleByMass = true}}}};
    return {{"axle", 9, 3, axle, {{"Go", {"KeyW"}, Motor{.velocity = 9}, Motor{.position = 1}}}},
            {"", 6, {}, {.type = JointType::Rope, .anchor = {15, 1, 0}, .anchorB = Position{15, 3, 0}, .length = 2.5f}},
            {"", 1, {}, {.anchor = {0, 4, 0}, .axis = {0, -1, 0}, .cone = 1}},
            {"", 3, {}, sixAxis}};
}

Scene statedScene() {
    const CharacterDef walker{{0, -1, 5}, 0.4f, 1.6f, 0.2f, 0.6f, 50, 100, {9, 1}, 9};
    return {.title = "Every key",
            .description = "Version 1 of the format, with no value at its default.",
            .category = "Tests",
            .camera = Camera{{1, 2, 3}, {0, 1, 0}, 0.6f, "walker"},
            .world = {{0, -5, 0.1f}, 0.01, 3, false, {{.z = true}, {.x = true}}, 0.2f, 4},
            .objects = statedObjects(),
            .joints = statedJoints(),
            .ignoredPairs = {{1, 2}},
            .characters = {{"walker", walker, "blue", {1, 0, 0}, true, 3, 4}}};
}

TEST(SceneVersion1, EveryKeyKeepsItsMeaning) {
    const Result<Scene> scene = parseScene(releasedFile("every-key.json"), "every-key.json");
    ASSERT_TRUE(scene) << scene.error().message();
    EXPECT_TRUE(scene->warnings.empty());
    EXPECT_EQ(writeScene(*scene), writeScene(statedScene()));
}

TEST(SceneVersion1, CopiesKeepTheirNamesAndPlaces) {
    const Result<Scene> scene = parseScene(releasedFile("copies.json"), "copies.json");
    ASSERT_TRUE(scene) << scene.error().message();
    EXPECT_TRUE(scene->warnings.empty());
    std::ostringstream copies;
    copies.precision(4);
    for (const SceneObject& object : scene->objects) {
        const BodyDef& body = object.body;
        copies << object.name << ' ' << object.color << " at " << body.position.x << ' ' << body.position.y << ' '
               << body.position.z << ", turn " << body.rotation.y << ", size " << body.scale.x << ", speed "
               << body.velocity.x << '\n';
    }
    // What a seed gives is part of the format.
    EXPECT_EQ(copies.str(), R"(floor  at 0 0 0, turn 0, size 1, speed 0
crate.0 red at -0.5 0.5 0, turn 0, size 1, speed 0
crate.1 red at 0.5 0.5 0, turn 0, size 1, speed 0
crate.2 teal at 0 1.5 0, turn 0, size 1, speed 0
ball.0  at 4.048 0.5 0, turn 0.4238, size 1, speed 0.4355
ball.1  at 3.966 1.5 0, turn 0.7976, size 0.9, speed -0.197
chain.0.link.0  at -4 0.2 0, turn 0.4794, size 1, speed 0
chain.0.link.1  at -3.73 0.2 -0.4207, turn 0.4794, size 1, speed 0
chain.0.link.2  at -3.46 0.2 -0.8415, turn 0.4794, size 1, speed 0
)");
    EXPECT_EQ(scene->joints.size(), 3U);
    EXPECT_EQ(scene->ignoredPairs.size(), 1U);
}

// world.state was saved under the scene id 77, after this history:
//  1. Without gravity, a ball at 3 m/s (body 1) touched a wall (body 0), inside a sensor (body 2). A rope on a second
//     ball (body 3) broke. That took one step of 0.01 s.
//  2. Those four bodies were removed, last first, and the stated scene was added.
//  3. A prism was added at (30, 0, 0), with a force of (100, 0, 0) N.

World releasedWorld() {
    const std::string bytes = releasedFile("world.state");
    World world;
    const Result<LoadReport> report = world.loadState(std::as_bytes(std::span(bytes)), 77);
    EXPECT_TRUE(report && !report->exact) << (report ? "" : report.error().message());
    return world;
}

const BodyDef latePrism{.shape = Prism{7, 0.5f, 2}, .position = {30, 0, 0}, .mass = 2, .gravityScale = 0};

TEST(StateVersion1, HoldsEveryBodyJointAndCharacter) {
    World stated;
    ASSERT_TRUE(addScene(stated, statedScene()));
    ASSERT_TRUE(stated.addBody(latePrism));
    EXPECT_EQ(writeScene(captureScene(releasedWorld())), writeScene(captureScene(stated)));
}

TEST(StateVersion1, HoldsTheTimeTheIdsAndTheEvents) {
    const World world = releasedWorld();
    EXPECT_EQ(world.stepCount(), 1U);
    EXPECT_EQ(world.time(), 0.01);
    EXPECT_FALSE(world.contains(BodyId{1, 1}));
    EXPECT_TRUE(world.contains(BodyId{1, 3}));
    ASSERT_EQ(world.hits().size(), 1U);
    EXPECT_NEAR(world.hits()[0].speed, 3, 1e-3);
    ASSERT_EQ(world.sensorEnters().size(), 1U);
    EXPECT_EQ(world.sensorEnters()[0], (SensorEvent{{2, 1}, 0, {1, 1}}));
    ASSERT_EQ(world.jointBreaks().size(), 1U);
    EXPECT_EQ(world.jointBreaks()[0].userData, 5U);
}

TEST(StateVersion1, GoesOnWithItsForcesAndItsWalk) {
    World world = releasedWorld();
    ASSERT_EQ(world.characters().size(), 1U);
    for (int step = 0; step < 50; ++step) world.step();
    EXPECT_NEAR(world.state(world.bodies().back())->velocity.x, 100 * 0.01 / 2, 1e-4);  // F dt / m
    EXPECT_NEAR(world.state(world.characters()[0])->velocity.x, 1, 0.01);
}

}  // namespace
}  // namespace hazumi
