#include "small_files.hpp"

namespace hazumi {
namespace {

constexpr float quarterTurn = 0.70710678f;  // the sine and cosine of its half

/// In `nodes`, <...> stands for a node's physics extension. shapes[0] is a unit cube, and shapes[1] a sphere.
std::string levelText(const std::string& nodes, const std::string& definitions = "", const std::string& shapes = "") {
    const std::string opened = replaced(nodes, "<", R"("extensions": {"KHR_physics_rigid_bodies": {)");
    return R"({"asset": {"version": "2.0"}, "nodes": [)" + replaced(opened, ">", "}}") + "]," + cornerJson +
           R"(, "extensions": {"KHR_implicit_shapes": {"shapes": [{"type": "box"}, {"type": "sphere"})" + shapes +
           R"(]}, "KHR_physics_rigid_bodies": {)" + definitions + "}}}";
}

Result<Scene> importText(const std::string& text, const ImportOptions& options = {}) {
    return importScene("a.gltf", readerOf({{"a.gltf", text}, {"corner.bin", cornerBytes()}}), options);
}

Scene level(const std::string& nodes, const std::string& definitions = "", const std::string& shapes = "") {
    const Result<Scene> scene = importText(levelText(nodes, definitions, shapes));
    EXPECT_TRUE(scene) << scene.error().message();
    return scene ? *scene : Scene{};
}

const std::string cube = R"("collider": {"geometry": {"shape": 0}})";
const std::string ball = R"("collider": {"geometry": {"shape": 1}})";

const std::vector<Part>& partsOf(const SceneObject& object) {
    return std::get<Compound>(object.body.shape.kind()).parts;
}

/// The state of the last object after some seconds.
BodyState outcome(const Scene& scene, double seconds) {
    World world;
    const Result<SceneIds> ids = addScene(world, scene);
    EXPECT_TRUE(ids) << ids.error().message();
    if (!ids || ids->bodies.empty()) return {};
    while (world.time() < seconds - 1e-6) world.step();
    return *world.state(ids->bodies.back());
}

TEST(GltfBodies, CollidersBelongToTheNearestMotion) {
    const Scene scene = level(R"(
        {"name": "cart", "translation": [0, 1, 0], "scale": [2, 2, 2], "children": [1, 2, 3], <"motion": {}>},
        {"translation": [1, 0, 0], <"collider": {"geometry": {"shape": 0}, "physicsMaterial": 0}>},
        {"mesh": 0, "scale": [0, 0, 0], <)" +
                                  ball + R"(>},
        {"name": "cart", "translation": [0, 0, 1], <"motion": {"mass": 3}, )" +
                                  ball + R"(>},
        {"mesh": 0}, {<)" + cube + ">}",
                              R"("physicsMaterials": [{"restitution": 0.5, "frictionCombine": "multiply"}])");
    ASSERT_EQ(scene.objects.size(), 3U);
    const SceneObject &cart = scene.objects[0], &rider = scene.objects[1], &wall = scene.objects[2];
    ASSERT_EQ(partsOf(cart).size(), 1U);
    EXPECT_EQ(partsOf(cart)[0].position, (Vec3{2, 0, 0}));
    EXPECT_EQ(partsOf(cart)[0].scale, (Vec3{2, 2, 2}));
    EXPECT_EQ(partsOf(cart)[0].material, (Material{0.5f, 0.6f, 0.6f, 0, Combine::Multiply, Combine::Unset}));
    EXPECT_EQ(cart.body.density, 1000);
    EXPECT_EQ(rider.body.position, (Position{0, 1, 2}));
    EXPECT_EQ(rider.body.mass, 3);
    EXPECT_EQ(wall.body.motion, Motion::Fixed);
    EXPECT_EQ(cart.name + " " + rider.name + " " + wall.name, "cart cart#3 node5");
    EXPECT_EQ(rider.origin.index, 3U);
}

TEST(GltfBodies, VelocitiesTurnTheCentreOfMassScalesAndZeroIsInfinite) {
    const Scene scene = level(R"({"rotation": [0, 0.70710678, 0, 0.70710678], "scale": [2, 2, 2], "children": [1]},
        {<"motion": {"mass": 0, "inertiaDiagonal": [0, 4, 0], "centerOfMass": [0, 0.25, 0],
                     "linearVelocity": [0, 0, 1], "angularVelocity": [0, 0, 3]}, )" +
                              cube + ">}");
    World world;
    const BodyId body = addScene(world, scene)->bodies.at(0);
    EXPECT_TRUE(isNear(world.state(body)->velocity, {1, 0, 0}));
    EXPECT_TRUE(isNear(world.massProperties(body)->centerOfMass, {0, 0.5f, 0}));
    EXPECT_TRUE(isNear(scene.objects[0].body.angularVelocity, {3, 0, 0}));
    EXPECT_EQ(scene.objects[0].body.mass, infinity);
    EXPECT_EQ(scene.objects[0].body.inertia, (Vec3{infinity, 4, infinity}));
    EXPECT_TRUE(isNear(outcome(scene, 1).velocity, {1, 0, 0}));
}

TEST(GltfBodies, AnInfiniteMassStaysInPlaceAndSpins) {
    const Scene scene = level(R"({<"motion": {"mass": 0}, )" + cube + ">}");
    World world;
    const BodyId body = addScene(world, scene)->bodies.at(0);
    world.applyImpulse(body, {0, 0, -100}, {0.5, 0, 0});
    world.step();
    EXPECT_EQ(world.state(body)->position, Position{});
    EXPECT_TRUE(isNear(world.state(body)->angularVelocity, {0, 50 / (1000.0f / 6), 0}));  // J r / (m a^2 / 6)
}

TEST(GltfGeometry, MirrorsTurnMeshesOverAndLeaveImplicitShapesAlone) {
    const Scene scene = level(R"({"scale": [-1, 2, 3], <)" + cube + R"(>},
        {"matrix": [0, 2, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1], <"collider": {"geometry": {"mesh": 0}}>},
        {"scale": [-1, 1, 1], "children": [3]},
        {"rotation": [0, 0, 0.3826834, 0.9238795], <"collider": {"geometry": {"mesh": 0}}>})");
    const auto vertexInWorld = [](const BodyDef& body, std::size_t index) {
        return rotate(body.rotation, scaled(std::get<Mesh>(body.shape.kind()).vertices[index], body.scale));
    };
    ASSERT_EQ(scene.objects.size(), 3U);
    EXPECT_EQ(scene.objects[0].body.scale, (Vec3{1, 2, 3}));
    EXPECT_NEAR(volumeOf(std::get<Mesh>(scene.objects[1].body.shape.kind())), 1, 1e-6);
    // Turned over, the mesh's second vertex is the one at x = 1.
    EXPECT_TRUE(isNear(vertexInWorld(scene.objects[1].body, 1), {0, 2, 0}));
    EXPECT_TRUE(isNear(vertexInWorld(scene.objects[2].body, 1), {-quarterTurn, quarterTurn, 0}));
}

TEST(GltfGeometry, AShearedBoxIsAHullOfTheRightVolume) {
    const Scene scene = level(R"({"scale": [3, 1, 1], "children": [1]},
                                 {"rotation": [0, 0, 0.3826834, 0.9238795], <"motion": {}, )" +
                              cube + ">}");
    World world;
    EXPECT_NEAR(world.massProperties(addScene(world, scene)->bodies.at(0))->mass, 3000, 0.1);
    EXPECT_TRUE(std::holds_alternative<Hull>(scene.objects[0].body.shape.kind()));
}

TEST(GltfGeometry, ANamedNodeBringsItsOwnTransformUnlessItIsTheColliders) {
    const Scene scene = level(R"({<"collider": {"geometry": {"node": 1}}>},
        {"scale": [2, 1, 1], "children": [2]}, {"mesh": 0, "scale": [1, 3, 1]},
        {"mesh": 0, "scale": [5, 5, 5], <"collider": {"geometry": {"node": 3}}>})");
    EXPECT_NEAR(volumeOf(std::get<Mesh>(scene.objects.at(0).body.shape.kind())), 6, 1e-6);
    EXPECT_NEAR(volumeOf(std::get<Mesh>(scene.objects.at(1).body.shape.kind())), 1, 1e-6);
    EXPECT_EQ(scene.objects[1].body.scale, (Vec3{5, 5, 5}));
}

TEST(GltfGeometry, ABallRestsOnAPlaneAndMissesASmallOne) {
    const std::string nodes = R"({<"collider": {"geometry": {"shape": 2}}>},
                                 {"translation": [2, 1, 0], <"motion": {}, )" +
                              ball + ">}";
    EXPECT_NEAR(outcome(level(nodes, "", R"(, {"type": "plane"})"), 2).position.y, 0.5, 0.005);
    EXPECT_NEAR(outcome(level(nodes, "", R"(, {"type": "plane", "plane": {"sizeX": 5}})"), 2).position.y, 0.5, 0.005);
    EXPECT_LT(outcome(level(nodes, "", R"(, {"type": "plane", "plane": {"sizeX": 2}})"), 2).position.y, -10);
}

TEST(GltfGeometry, OnlyADoubleSidedSheetStopsABallFromBelow) {
    const std::string nodes = R"({<"collider": {"geometry": {"shape": 2}}>},
        {"translation": [1, -1, 0], <"motion": {"linearVelocity": [0, 8, 0]}, )" +
                              ball + ">}";
    const std::string sheet = R"(, {"type": "plane", "plane": {"sizeX": 5, "sizeZ": 5, "doubleSided": false}})";
    EXPECT_NEAR(outcome(level(nodes, "", sheet), 3).position.y, 0.5, 0.005);
    EXPECT_LT(outcome(level(nodes, "", replaced(sheet, "false", "true")), 3).position.y, -10);
}

std::string warningsOf(const Scene& scene) {
    std::string all;
    for (const Diagnostic& warning : scene.warnings) all += warning.message + "\n";
    return all;
}

TEST(GltfGeometry, AFlatShapeIsAMillimetreThickWhateverItsSizeAndScale) {
    const std::string dropped = R"(, {"translation": [3, 1, 3], <"motion": {}, )" + ball + ">}";
    const std::string shapes = R"(, {"type": "box", "box": {"size": [2, 0, 2]}},
                                    {"type": "cylinder", "cylinder": {"height": 0}})";
    const std::vector<std::string> grounds{
        R"({"scale": [50, 50, 50], <"collider": {"geometry": {"shape": 2}}>})",
        R"({"scale": [50, 50, 50], <"collider": {"geometry": {"shape": 3}}>})",
        R"({"scale": [50, 0, 50], <"collider": {"geometry": {"shape": 0}}>})",
        R"({"scale": [50, 0, 50], <"collider": {"geometry": {"mesh": 0, "convexHull": true}}>})",
        R"({"scale": [50, 50, 50], <"collider": {"geometry": {"node": 1, "convexHull": true}}>},
           {"mesh": 0, "scale": [1, 0, 1]})"};
    for (const std::string& ground : grounds)
        EXPECT_NEAR(outcome(level(ground + dropped, "", shapes), 2).position.y, 0.5, 0.005) << ground;
}

TEST(GltfGeometry, AMeshColliderHasItsNodesInstances) {
    // The corner's own vertices serve as the places of four copies.
    const std::string ground = R"({"mesh": 0, "scale": [9, 1, 9], "extensions": {
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}},
        "KHR_physics_rigid_bodies": {"collider": {"geometry": GEOMETRY}}}})";
    for (const char* geometry : {R"({"mesh": 0})", R"({"node": 0})"}) {
        const Scene scene = level(replaced(ground, "GEOMETRY", geometry));
        EXPECT_NEAR(volumeOf(std::get<Mesh>(scene.objects.at(0).body.shape.kind())), 4, 1e-5);
        EXPECT_EQ(warningsOf(scene), "");
    }
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "stays single",
                        warningsOf(level(replaced(ground, "GEOMETRY", R"({"shape": 0})"))));
}

TEST(GltfGeometry, AnUnknownShapeIsAnErrorOnlyWhereItIsUsed) {
    const std::string torus = R"(, {"type": "torus", "torus": {}})";
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "torus", warningsOf(level("{<" + cube + ">}", "", torus)));
    EXPECT_TRUE(refused(importText(levelText(R"({<"trigger": {"geometry": {"shape": 2}}>})", "", torus)), "torus"));
}

TEST(GltfGeometry, TheShapesOfGltf21HaveTheirOwnDefaults) {
    const Result<Scene> scene = importText(R"({"asset": {"version": "2.1"}, "shapes": [{"type": "cylinder"}],
        "nodes": [{"extensions": {"KHR_physics_rigid_bodies": {)" +
                                           cube + "}}}]}");
    ASSERT_TRUE(scene) << scene.error().message();
    EXPECT_EQ(scene->objects.at(0).body.shape, Shape(Cylinder{.radius = 0.5f, .height = 2}));
}

TEST(GltfAnimations, EachThatWouldChangePhysicsGetsAWarning) {
    const auto animated = [](const std::string& target) {
        const std::string nodes = R"({"children": [1]}, {"children": [2], <"motion": {}>}, {<)" + cube + ">}, {}";
        const std::string animation = R"("animations": [{"channels": [{"target": )" + target + "}]}], \"nodes\"";
        return importText(replaced(levelText(nodes), "\"nodes\"", animation));
    };
    const auto pointer = [](const std::string& to) {
        return R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" + to + "\"}}}";
    };
    const std::vector<std::tuple<std::string, std::size_t, Motion>> cases{
        {R"({"node": 1, "path": "rotation"})", 1, Motion::Kinematic},
        {pointer("/nodes/1/translation"), 1, Motion::Kinematic},
        {R"({"node": 0, "path": "translation"})", 1, Motion::Dynamic},
        {R"({"node": 2, "path": "scale"})", 1, Motion::Dynamic},
        {pointer("/nodes/1/extensions/KHR_physics_rigid_bodies/motion/mass"), 1, Motion::Dynamic},
        {pointer("/extensions/KHR_implicit_shapes/shapes/0/box/size"), 1, Motion::Dynamic},
        {pointer("/nodes/3/translation"), 0, Motion::Dynamic},
        {pointer("/materials/0/emissiveFactor"), 0, Motion::Dynamic},
    };
    for (const auto& [target, warnings, motion] : cases) {
        const Result<Scene> scene = animated(target);
        ASSERT_TRUE(scene) << scene.error().message();
        EXPECT_EQ(scene->warnings.size(), warnings) << target;
        EXPECT_EQ(scene->objects.at(0).body.motion, motion) << target;
    }
    EXPECT_TRUE(refused(animated(pointer("/nodes/4/scale")), "does not have"));
}

TEST(GltfFilters, EachSideMustAcceptOneSystemOfTheOther) {
    std::string nodes = "{<" + cube + ">}";
    for (int i = 0; i < 4; ++i)
        nodes += R"(, {<"collider": {"geometry": {"shape": 0}, "collisionFilter": )" + std::to_string(i) + "}>}";
    const Scene scene = level(nodes, R"("collisionFilters": [
        {"collisionSystems": ["a", "b"]}, {"collisionSystems": ["a"]},
        {"collisionSystems": ["c"], "collideWithSystems": ["b"]}, {"notCollideWithSystems": ["a"]}])");
    const auto meet = [&](std::size_t a, std::size_t b) {
        const Filter &first = scene.objects.at(a).body.filter, &second = scene.objects.at(b).body.filter;
        return (first.layers & second.mask) != 0 && (second.layers & first.mask) != 0;
    };
    for (std::size_t other = 0; other < 5; ++other) EXPECT_TRUE(meet(0, other));
    EXPECT_TRUE(meet(1, 3) && meet(1, 4) && meet(3, 4));
    EXPECT_FALSE(meet(2, 3) || meet(2, 4) || meet(3, 3));
}

TEST(GltfFilters, MoreSystemsThanLayersStillKeepBodiesApart) {
    constexpr int count = 70;
    std::string nodes = "{<" + cube + ">}", filters;
    for (int i = 0; i < count; ++i) {
        const std::string number = std::to_string(i);
        nodes += replaced(R"(, {<"motion": {}, "collider": {"geometry": {"shape": 0}, "collisionFilter": N}>})", "N",
                          number);
        filters += replaced(R"({"collisionSystems": ["N"], "collideWithSystems": ["N"]},)", "N", number);
    }
    const Scene scene = level(nodes, R"("collisionFilters": [)" + filters + "{}]");
    EXPECT_EQ(scene.ignoredPairs.size(), std::size_t{count * (count - 1) / 2});
    for (const ObjectPair& pair : scene.ignoredPairs) EXPECT_NE(pair.a, 0U);
}

TEST(GltfTriggers, OneRidesOnItsBodyAndACompoundIsOneObject) {
    const std::string trigger = R"("trigger": {"geometry": {"shape": 0}})";
    const Scene scene = level(R"({"children": [1], <"motion": {}, )" + ball + ">}, {<" + trigger + R"(>},
        {"name": "gate", "children": [3, 4], <"trigger": {"nodes": [3, 4]}>}, {<)" +
                              trigger + ">}, {<" + trigger + ">}");
    ASSERT_EQ(scene.objects.size(), 2U);
    EXPECT_TRUE(!partsOf(scene.objects[0])[0].sensor && partsOf(scene.objects[0])[1].sensor);
    EXPECT_TRUE(scene.objects[1].body.sensor);
    EXPECT_EQ(partsOf(scene.objects[1]).size(), 2U);
}

TEST(GltfTriggers, NestedCompoundsAreOneObject) {
    const Scene scene = level(R"({"name": "outer", "children": [1, 3], <"trigger": {"nodes": [1, 3]}>},
        {"children": [2], <"trigger": {"nodes": [2]}>}, {<"trigger": {"geometry": {"shape": 0}}>},
        {<"trigger": {"geometry": {"shape": 1}}>})");
    ASSERT_EQ(scene.objects.size(), 1U);
    EXPECT_EQ(scene.objects[0].name, "outer");
    EXPECT_EQ(partsOf(scene.objects[0]).size(), 2U);
}

const std::string sliderAlongY = R"("physicsJoints": [{"limits": [{"linearAxes": [2, 0], "min": 0, "max": 0},
                                                       {"angularAxes": [0, 2, 1], "min": 0, "max": 0})";

TEST(GltfJoints, LimitsMeasureTheConnectedNodeFromTheJointsOwn) {
    const std::string joints = sliderAlongY + R"(, {"linearAxes": [1], "min": -1, "max": 2}]}])";
    const std::string body = R"({<"motion": {"mass": 1}, )" + cube;
    const Scene fromWorld = level(R"({<"joint": {"connectedNode": 1, "joint": 0}>}, )" + body + ">}", joints);
    EXPECT_NEAR(outcome(fromWorld, 3).position.y, -1, 0.01);

    Scene toWorld = level(body + R"(, "joint": {"connectedNode": 1, "joint": 0}>}, {})", joints);
    ASSERT_EQ(toWorld.objects.size(), 2U);
    World world;
    const BodyId falling = addScene(world, toWorld)->bodies.at(0);
    while (world.time() < 3) world.step();
    EXPECT_NEAR(world.state(falling)->position.y, -2, 0.01);
}

TEST(GltfJoints, ABodyPassesThroughTheFixedCompoundThatItIsJoinedTo) {
    const std::string joints = sliderAlongY + "]}]";
    const std::string nodes = R"({"children": [1, 2], <>}, {<)" + cube + R"(>},
        {<"joint": {"connectedNode": 4, "joint": 0}>}, {"translation": [0, -3, 0], <)" +
                              cube + R"(>},
        {"translation": [0, 2, 0], <"motion": {}, )" +
                              cube + ">}";
    const auto restsAt = [&](const std::string& text) { return outcome(level(text, joints), 3).position.y; };
    EXPECT_NEAR(restsAt(nodes), -2, 0.01);  // on the other cube
    EXPECT_NEAR(restsAt(replaced(nodes, R"("joint": 0)", R"("joint": 0, "enableCollision": true)")), 1, 0.01);
    EXPECT_NEAR(restsAt(replaced(nodes, ", <>", "")), 1, 0.01);  // a plain parent may hold a whole level
}

TEST(GltfJoints, ADriveSagsByTheWeightOverItsStiffness) {
    const std::string nodes =
        R"({<"joint": {"connectedNode": 1, "joint": 0}>}, {<"motion": {"mass": 4}, )" + cube + ">}";
    const std::string joints = sliderAlongY + R"(], "drives": [{"type": "linear", "mode": "force", "axis": 1,
                                                  "positionTarget": 1, "stiffness": 100, "damping": 20}]}])";
    EXPECT_NEAR(outcome(level(nodes, joints), 4).position.y, 1 - 4 * 9.81 / 100, 0.005);
    EXPECT_NEAR(outcome(level(nodes, replaced(joints, "force", "acceleration")), 4).position.y, 1 - 9.81 / 100, 0.005);
}

TEST(GltfPhysics, BadValuesAndDanglingIndicesAreRefusedByTheirPath) {
    const std::vector<std::array<const char*, 4>> cases{
        {R"({<"motion": {"mass": -1}>})", "", "", "nodes[0].extensions.KHR_physics_rigid_bodies.motion.mass"},
        {R"({<"motion": {"linearVelocity": [1, 2]}>})", "", "", "motion.linearVelocity"},
        {R"({<"motion": {"inertiaOrientation": [1, 1, 0, 0]}>})", "", "", "motion.inertiaOrientation"},
        {R"({"mesh": 1})", "", "", "nodes[0].mesh"},
        {R"({<"collider": {}>})", "", "", "collider: the key \"geometry\""},
        {R"({<"collider": {"geometry": {"shape": 2}}>})", "", "", "geometry.shape: there is no shapes[2]"},
        {R"({<"collider": {"geometry": {"shape": 0, "mesh": 0}}>})", "", "", "exactly one"},
        {R"({<"collider": {"geometry": {"node": 0}}>})", "", "", "no triangles"},
        {R"({<"collider": {"shape": 0, "collisionFilter": 0}>})", "", "", "collider.collisionFilter"},
        {R"({<"trigger": {"nodes": [0]}>})", "", "", "trigger.nodes[0]"},
        {R"({<"joint": {"connectedNode": 1, "joint": 0}>})", R"("physicsJoints": [{}])", "", "joint.connectedNode"},
        {"", R"("physicsJoints": [{"limits": [{"linearAxes": [3]}]}])", "", "limits[0].linearAxes[0]"},
        {"", R"("physicsJoints": [{"limits": [{"linearAxes": [0], "min": 1, "max": 0}]}])", "", "limits[0]"},
        {"", R"("physicsMaterials": [{"restitution": "high"}])", "", "physicsMaterials[0].restitution"},
        {"", "", R"(, {"type": "cylinder", "cylinder": {"radiusTop": -1}})", "shapes[2].cylinder.radiusTop"},
        {R"({"extensions": {"MSFT_rigid_bodies": {}}})", "", "", "\"MSFT_rigid_bodies\" is an older draft"},
    };
    for (const auto& [nodes, definitions, shapes, words] : cases)
        EXPECT_TRUE(refused(importText(levelText(nodes, definitions, shapes)), words));
}

TEST(GltfPhysics, ALongChainOfNodesNeedsNoDeepStack) {
    constexpr int depth = 100'000;
    std::string nodes;
    for (int i = 1; i <= depth; ++i) nodes += R"({"translation": [1, 0, 0], "children": [)" + std::to_string(i) + "]},";
    EXPECT_EQ(level(nodes + "{<" + cube + ">}").objects.at(0).body.position.x, depth);
}

TEST(GltfPhysics, LooksRideOnTheirBodiesAndChangeNothingThatIsSimulated) {
    const std::string text = levelText(R"({"scale": [2, 2, 2], "children": [1], <"motion": {}, )" + cube + R"(>},
                                          {"mesh": 0, "scale": [1, 3, 1]}, {"mesh": 0})");
    const Scene scene = *importText(text, {.looks = true});
    ASSERT_EQ(scene.objects.size(), 2U);
    EXPECT_NEAR(volumeOf(std::get<Mesh>(scene.objects[0].look.kind())), 3, 1e-6);
    EXPECT_FALSE(scene.objects[1].simulated);
    EXPECT_EQ(sceneId(scene), sceneId(*importText(text)));
}

TEST(Converting, AWrittenOrBakedSceneRunsToTheSameBits) {
    const Scene scene = level(R"({"scale": [9, 1, 9], <)" + cube + R"(>},
        {"translation": [0, 4, 0], "rotation": [0.1, 0.2, 0.3, 0.9273618], "scale": [1, -0.5, 0.7],
         <"motion": {"mass": 2}, "collider": {"geometry": {"mesh": 0}}>})");
    Scene baked = scene;
    ASSERT_TRUE(bakeDecompositions(baked));
    const Result<Scene> written = parseScene(writeScene(baked), "a.json");
    ASSERT_TRUE(written) << written.error().message();
    EXPECT_EQ(std::get<Mesh>(written->objects.at(1).body.shape.kind()).pieces.size(), 1U);
    EXPECT_EQ(outcome(*written, 2).position, outcome(scene, 2).position);
}

}  // namespace
}  // namespace hazumi
