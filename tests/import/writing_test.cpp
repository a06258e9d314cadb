// A scene that is written as glTF physics and read again moves as it did.
#include <algorithm>

#include "import/colors.hpp"
#include "import/writing/physics_file.hpp"
#include "small_files.hpp"

namespace hazumi {
namespace {

Scene throughGltf(const Scene& scene, import::Warnings& warnings, import::GltfForm form = import::GltfForm::Binary) {
    const Result<std::string> bytes = import::writePhysicsFile(scene, form, warnings);
    const Result<Scene> read = bytes ? importScene("a.gltf", readerOf({{"a.gltf", *bytes}})) : bytes.error();
    EXPECT_TRUE(read) << read.error().message();
    if (read) {
        EXPECT_TRUE(read->warnings.empty()) << read->warnings[0].text;
    }
    return read ? *read : Scene{};
}

/// Of each moving body, by name.
std::map<std::string, BodyState> statesAfter(const Scene& scene, double seconds) {
    World world;
    const Result<SceneIds> ids = addScene(world, scene);
    EXPECT_TRUE(ids) << ids.error().message();
    while (world.time() < seconds - 1e-6) world.step();
    std::map<std::string, BodyState> states;
    for (std::size_t i = 0; ids && i < scene.objects.size(); ++i)
        if (scene.objects[i].simulated && scene.objects[i].body.motion != Motion::Fixed)
            states[scene.objects[i].name] = *world.state(ids->bodies[i]);
    return states;
}

/// The file holds the same numbers but for rounding, which a second of calm motion leaves far below a millimetre.
void expectSameMotion(const Scene& scene, double tolerance = 1e-3) {
    const std::map<std::string, BodyState> expected = statesAfter(scene, 1);
    ASSERT_FALSE(expected.empty());
    for (const import::GltfForm form : {import::GltfForm::Binary, import::GltfForm::Text}) {
        import::Warnings warnings;
        std::map<std::string, BodyState> found = statesAfter(throughGltf(scene, warnings, form), 1);
        EXPECT_TRUE(warnings.empty()) << warnings[0].text;
        EXPECT_EQ(found.size(), expected.size());
        for (const auto& [name, state] : expected) {
            EXPECT_TRUE(isNear(found[name].position, state.position, tolerance)) << name;
            for (const Vec3& axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}})
                EXPECT_TRUE(isNear(rotate(found[name].rotation, axis), rotate(state.rotation, axis), tolerance))
                    << name;
        }
    }
}

const Quat askew = normalized(Quat{0.1f, 0.2f, 0.3f, 0.9f});
const SceneObject groundPlane{.name = "ground", .body = {.shape = Plane{}, .motion = Motion::Fixed}};
const Mesh cornerMesh{.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}},
                      .indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};

TEST(WritingGltf, EachShapeKeepsItsPlaceItsMassAndItsSpin) {
    const Vec3 offset{0.2f, 0.3f, -0.1f};
    const Compound inner{.parts = {{.shape = Box{.offset = offset}, .position = {0, 1, 0}, .rotation = askew}},
                         .offset = offset};
    const std::vector<Shape> shapes{
        Sphere{.radius = 0.4f, .offset = offset},
        Box{.size = {1, 2, 3}},
        Capsule{.radius = 0.5f, .topRadius = 0.2f},
        Capsule{.height = 0},
        Cylinder{.height = 3, .offset = offset},
        Cone{.height = 2},
        Prism{.sides = 5, .offset = offset},
        Hull{.vertices = cornerMesh.vertices, .offset = offset},
        cornerMesh,
        Compound{.parts = {{.shape = Sphere{}, .position = {2, 0, 0}}, {.shape = inner, .scale = {2, 2, 2}}}}};
    Scene scene;
    scene.world.gravity = {0, -1.6f, 0};
    for (const Shape& shape : shapes) {
        const auto count = static_cast<double>(scene.objects.size());
        scene.objects.push_back({.name = "shape " + std::to_string(scene.objects.size()),
                                 .body = {.shape = shape,
                                          .position = {30 * count, 0, 0},
                                          .rotation = askew,
                                          .scale = {1.5f, 1.5f, 1.5f},
                                          .velocity = {1, 2, 3},
                                          .angularVelocity = {2, -1, 1},
                                          .density = 30.0f}});
    }
    scene.objects[1].body.centerOfMass = offset;
    scene.objects[1].body.inertia = Vec3{50, 70, 90};
    scene.objects[1].body.inertiaRotation = askew;
    scene.objects[2].body.motion = Motion::Kinematic;
    expectSameMotion(scene);
    for (SceneObject& object : scene.objects) object.body.scale.y *= -1;
    expectSameMotion(scene);
}

TEST(WritingGltf, MaterialsFiltersSensorsAndIgnoredPairsDecideTheSameContacts) {
    Scene scene{.objects = {groundPlane}};
    const auto add = [&](const char* name, double z, BodyDef body) {
        if (body.shape == Shape()) body.shape = Sphere{.radius = 0.5f};
        body.position = {0, body.motion == Motion::Fixed ? 1.0 : 3.0, z};
        scene.objects.push_back({.name = name, .body = std::move(body)});
    };
    const Box shelf{.size = {2, 0.1f, 12}, .offset = {0, 0.1f, 0}};
    add("shelf", 0, {.shape = shelf, .motion = Motion::Fixed, .filter = {.layers = 2}});
    add("ignored", -4, {});
    add("stopped", -2, {});
    add("denies", 0, {.filter = {.mask = ~std::uint64_t{2}}});
    add("allows", 2, {.filter = {.layers = 4, .mask = 1}});
    add("in no layer", 4, {.filter = {.layers = 0}});
    add("sensor", 20, {.shape = shelf, .motion = Motion::Fixed, .sensor = true});
    add("bounces", 20, {.material = {.restitution = 0.8f, .restitutionCombine = Combine::Maximum}});
    add("skids", 40,
        {.velocity = {9, -9, 0},
         .material = {.staticFriction = 0.1f, .dynamicFriction = 0.05f, .frictionCombine = Combine::Minimum}});
    scene.ignoredPairs = {{1, 2}};
    expectSameMotion(scene);

    import::Warnings warnings;
    EXPECT_EQ(
        std::ranges::count_if(throughGltf(scene, warnings).objects,
                              [](const SceneObject& object) { return object.name == "sensor" && object.body.sensor; }),
        1);
}

Scene jointed(const std::vector<JointDef>& joints) {
    Scene scene;
    for (JointDef joint : joints) {
        const auto first = static_cast<std::uint32_t>(scene.objects.size());
        const double z = 10.0 * first;
        const BodyDef arm{.shape = Box{},
                          .position = {1, 0, z},
                          .rotation = askew,
                          .scale = {1, first % 3 == 0 ? -0.5f : 0.5f, 0.7f},
                          .angularVelocity = {1, 0, 0}};
        scene.objects.push_back({.name = "arm " + std::to_string(first), .body = arm});
        scene.objects.push_back({.name = "post " + std::to_string(first),
                                 .body = {.shape = Box{},
                                          .motion = Motion::Fixed,
                                          .position = {0, 0, z},
                                          .rotation = askew,
                                          .scale = {2, 3, 1}}});
        joint.anchor = {0.5, 0.2, z};
        joint.axis = {0.3f, 0.4f, 1};
        if (joint.anchorB) joint.anchorB = Position{0, 1, z};
        scene.joints.push_back(
            {.a = first, .b = first % 4 == 0 ? std::optional(first + 1) : std::nullopt, .joint = joint});
        scene.ignoredPairs.push_back({first, first + 1});
    }
    return scene;
}

TEST(WritingGltf, EachTypeOfJointHoldsAsItDid) {
    const Spring spring{30, 2};
    const Motor drive{.position = 0.4f, .spring = spring};
    expectSameMotion(jointed({{.type = JointType::Ball, .limit = Limit{-0.2f, 0.3f}, .cone = 0.5f},
                              {.type = JointType::Hinge, .limit = Limit{-0.3f, 0.9f}},
                              {.type = JointType::Hinge, .motor = drive},
                              {.type = JointType::Slider, .limit = Limit{-0.2f, 1}},
                              {.type = JointType::Slider, .spring = spring},
                              {.type = JointType::Fixed},
                              {.type = JointType::Distance, .anchorB = Position{}},
                              {.type = JointType::Rope, .anchorB = Position{}, .length = 1.2f},
                              {.type = JointType::Spring, .anchorB = Position{}, .spring = spring},
                              {.type = JointType::Wheel, .spring = spring, .motor = drive},
                              {.type = JointType::SixAxis,
                               .limits = {{false, {.y = true}, {.min = -1}}},
                               .motors = {{true, 1, drive}}}}),
                     5e-3);
}

TEST(WritingGltf, ARigidMotorBecomesAStiffDrive) {
    // The drives yield by g / 10,000 in position, and g / 1,000 in speed for the second that they run.
    expectSameMotion(jointed({{.type = JointType::Slider, .motor = Motor{.velocity = 1}},
                              {.type = JointType::Slider, .motor = Motor{.position = 0.3f}}}),
                     0.01);
}

TEST(WritingGltf, LocksBecomeAJointToTheWorld) {
    const BodyDef body{.shape = Box{.size = {1, 2, 3}, .offset = {1, 0, 0}},
                       .rotation = askew,
                       .velocity = {1, 2, 0},
                       .angularVelocity = {0, 0, 2}};
    Scene scene{.objects = {{.name = "flat", .body = body}}};
    scene.world.gravity = {};
    scene.world.locks = {.position = {.z = true}, .rotation = {.x = true, .y = true}};
    expectSameMotion(scene, 5e-3);
}

TEST(WritingGltf, EachKindOfLossIsNamedOnce) {
    Scene scene = jointed({{.type = JointType::Wheel, .steering = Motor{}, .breakForce = 100}});
    scene.world.gravity = {1, -9, 0};
    for (SceneObject& object : scene.objects) object.body.linearDamping = 0.1f;
    scene.objects[1].body.fields = {{.strength = 1}};
    import::Warnings warnings;
    throughGltf(scene, warnings);
    const std::vector<std::string> losses{"gravity", "damping, as of \"arm 0\"", "force field", "steering", "breaking"};
    ASSERT_EQ(warnings.size(), losses.size());
    for (std::size_t i = 0; i < losses.size(); ++i)
        EXPECT_PRED_FORMAT2(testing::IsSubstring, losses[i], warnings[i].message);
}

TEST(WrittenColors, AreThoseOfCssInEachOfItsForms) {
    const auto hexOf = [](std::string_view css) {
        const std::optional<Vec3d> light = import::fromCss(css);
        return light ? import::toCss(*light) : "none";
    };
    for (const char* purple : {"RebeccaPurple", "#639", "#639f", "#66339980", "rgb(102 51 153 / 0.5)",
                               "rgba(40%, 20%, 60%, 1)", "hsl(270 50% 40%)", "hsla(-90deg, 50%, 40.0%, .5)"})
        EXPECT_EQ(hexOf(purple), "#663399") << purple;
    EXPECT_EQ(hexOf("yellowgreen"), "#9acd32");
    EXPECT_EQ(hexOf("hsl(80 60.8% 50%)"), "#99cd32");  // 0.5 + 0.304 (1/3, 1, -1)
    EXPECT_EQ(hexOf("rgb(300 -4 0)"), "#ff0000");
    for (const char* slip : {"", "#", "gren", "#12345", "rgb(1 2)", "rgb)", "hsl(1 2 x)"})
        EXPECT_EQ(hexOf(slip), "none");
}

}  // namespace
}  // namespace hazumi
