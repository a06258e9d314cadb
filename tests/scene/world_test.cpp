// Scenes in worlds, and that the samples in scenes/ do what their descriptions say.
#include <algorithm>
#include <filesystem>

#include "math/rotation.hpp"
#include "scene/helpers.hpp"

namespace hazumi {
namespace {

struct Running {
    Scene scene;
    World world;
    SceneIds ids;

    explicit Running(Scene given) : scene(std::move(given)) {
        Result<SceneIds> added = addScene(world, scene);
        if (!added) throw std::runtime_error(added.error().message());
        ids = *std::move(added);
    }
    explicit Running(const std::string& sample) : Running(parsed(fileText("scenes/" + sample + ".json"))) {}

    [[nodiscard]] BodyState operator[](std::string_view name) const {
        const auto object = std::ranges::find(scene.objects, name, &SceneObject::name);
        return *world.state(ids.bodies.at(static_cast<std::size_t>(object - scene.objects.begin())));
    }
};

TEST(AddScene, AnErrorLeavesTheWorldAsItWas) {
    const Scene first = parsed(R"({"arg": "sphere", "physics": {}})");
    Running spoiled(first), untouched(first);
    Diagnostic fault;
    EXPECT_FALSE(addScene(spoiled.world, parsed(R"({"world": {"gravity": [1, 0, 0]}, "objects": [
        {"arg": "box", "physics": {}},
        {"name": "lake", "physics": {"shape": {"type": "plane"}}}]})"),
                          &fault));
    EXPECT_TRUE(mentions(fault.text, "test.json:3:9: error: \"lake\" (objects[1])"));
    EXPECT_EQ(*spoiled.world.addBody({}), *untouched.world.addBody({}));
    takeSteps(spoiled.world, 10);
    takeSteps(untouched.world, 10);
    EXPECT_EQ(spoiled.world.hash(), untouched.world.hash());
}

TEST(CaptureScene, AWorldWrittenAtTheStartRunsToTheSameBits) {
    Running original(parsed(fileText("tests/release/every-key.json")));
    Running copy(parsed(writeScene(captureScene(original.world, original.scene, original.ids))));
    takeSteps(original.world, 100);
    takeSteps(copy.world, 100);
    EXPECT_EQ(copy.world.hash(), original.world.hash());
    EXPECT_EQ(copy["toy"].position, original["toy"].position);
}

TEST(CaptureScene, HoldsThePresentPosesAndBodiesAddedSince) {
    Running original("newtons-cradle");
    ASSERT_TRUE(original.world.addBody({.shape = Box{}, .position = {0, 9, 0}}));
    takeSteps(original.world, 20);
    const Running copy(parsed(writeScene(captureScene(original.world, original.scene, original.ids))));
    EXPECT_EQ(copy.world.hash(), original.world.hash());
    EXPECT_EQ(copy.world.joints().size(), 5U);
}

TEST(Samples, EachIsDressedForTheGalleryAndSurvivesWriting) {
    for (const auto& file : std::filesystem::directory_iterator("scenes")) {
        SCOPED_TRACE(file.path().string());
        Running sample(file.path().stem().string());
        const Scene& scene = sample.scene;
        EXPECT_TRUE(!scene.title.empty() && !scene.description.empty() && !scene.category.empty() && scene.camera);
        for (const SceneObject& object : scene.objects) EXPECT_TRUE(!object.color.empty() || object.opacity == 0);
        Running copy(parsed(writeScene(scene)));
        takeSteps(sample.world, 3);
        takeSteps(copy.world, 3);
        EXPECT_EQ(copy.world.hash(), sample.world.hash());
    }
}

TEST(Samples, SkiddingBallsKeepTheirAngularMomentumAboutTheFloor) {
    Running sample("skidding");
    takeSteps(sample.world, 186);  // the longest skid, of 21 m/s, lasts 2 u / (7 mu g) = 3.06 s
    for (const auto& [name, rim] : {std::pair{"no spin", 0.0}, {"topspin", 5.0}, {"backspin", -16.0}})
        EXPECT_NEAR(sample[name].velocity.x, (5 * 5 + 2 * rim) / 7, 0.03) << name;
}

TEST(Samples, OnlyTheNudgedTwinSlides) {
    Running sample("friction");
    const Position start = sample["hill.held"].position;
    takeSteps(sample.world, 120);
    EXPECT_LT(length(sample["hill.held"].position - start), 1e-3);
    EXPECT_NEAR(length(sample["hill.nudged"].velocity), 0.5 + 2 * 9.81 * (0.42262 - 0.35 * 0.90631), 0.03);
}

TEST(Samples, OnlyTheLastBallLeavesTheCradle) {
    Running sample("newtons-cradle");
    takeSteps(sample.world, 96);  // half a period
    EXPECT_NEAR(sample["row.3.ball"].position.y, 3.2 - 2.4 * std::cos(0.7), 0.03);
    for (const char* name : {"striker", "row.0.ball", "row.1.ball", "row.2.ball"})
        EXPECT_NEAR(sample[name].position.y, 0.8, 0.002) << name;
}

TEST(Samples, TheCarDrivesAndSteersByItsControls) {
    Running sample("car");
    for (std::size_t i = 0; i < sample.scene.joints.size(); ++i) {
        JointDef joint = *sample.world.describe(sample.ids.joints[i]);
        for (const Control& control : sample.scene.joints[i].controls) {
            if (control.label == "Accelerate") joint.motor = control.motor;
            if (control.label == "Steer left") joint.steering = control.steering;
        }
        ASSERT_TRUE(sample.world.changeJoint(sample.ids.joints[i], joint));
    }
    takeSteps(sample.world, 90);
    const BodyState car = sample["car.body"];
    EXPECT_GT(length(car.velocity), 6);
    EXPECT_GT(car.position.x, 3);  // it starts out toward +z
    EXPECT_GT(rotate(car.rotation, Vec3{0, 1, 0}).y, 0.9);
}

}  // namespace
}  // namespace hazumi
