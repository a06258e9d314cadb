// Uses every public name of the C++ API, as a game written for the first release would.
#include <gtest/gtest.h>

#include <hazumi/hazumi.hpp>
#include <hazumi/import.hpp>
#include <hazumi/scene.hpp>
#include <numbers>

namespace hazumi {
namespace {

// Limits may grow, and never shrink.
static_assert(limits::bodies >= 1'000'000 && limits::joints >= 1'000'000 && limits::hullVertices >= 1'000'000 &&
              limits::meshTriangles >= 4'000'000 && limits::parts >= 65'536 && limits::compoundDepth >= 32 &&
              limits::prismSides >= 1'024 && limits::substeps >= 256 && limits::threads >= 256);
static_assert(limits::position >= 1e9 && limits::minSize <= 1e-5f && limits::maxSize >= 1e6f &&
              limits::minMass <= 1e-9f && limits::maxMass >= 1e15f && limits::speed >= 1e6f &&
              limits::acceleration >= 1e9f && limits::minTimeStep <= 1e-6 && limits::maxTimeStep >= 1);
static_assert(limits::sceneBytes >= 256 << 20 && limits::sceneValues >= 1 << 25 && limits::sceneDepth >= 160 &&
              limits::groupDepth >= 8 && limits::nameBytes >= 255 && limits::actions >= 16 &&
              limits::characters >= 10'000 && limits::importBytes >= 512 << 20 && limits::importNumbers >= 1 << 26 &&
              limits::animationBytes >= 512 << 20);
static_assert(simulationVersion >= 1 && version[0] != '\0');

/// For what need only compile: the names, types and order of fields.
template <class... T>
constexpr bool compiles(const T&... /*values*/) {
    return true;
}

TEST(ApiVersion1, DefaultsStayAsTheyAre) {
    const Material material{.restitution = 0,
                            .staticFriction = 0.5f,
                            .dynamicFriction = 0.5f,
                            .rollingResistance = 0,
                            .frictionCombine = Combine::Unset,
                            .restitutionCombine = Combine::Unset};
    const Filter filter{.layers = 1, .mask = UINT64_MAX};
    const Locks locks{.position = Axes{.x = false, .y = false, .z = false}, .rotation = {}};
    const WorldSettings settings{.gravity = {0, -9.81f, 0},
                                 .deltaTime = 1.0 / 60,
                                 .substeps = 4,
                                 .sleep = true,
                                 .locks = locks,
                                 .minHitSpeed = 0.5f,
                                 .maxCatchUp = 8};
    const BodyDef body{.shape = Shape(),
                       .motion = Motion::Dynamic,
                       .position = Vector3<double>{.x = 0, .y = 0, .z = 0},
                       .rotation = Quaternion<float>{.x = 0, .y = 0, .z = 0, .w = 1},
                       .scale = {1, 1, 1},
                       .velocity = {},
                       .angularVelocity = {},
                       .mass = {},
                       .density = {},
                       .centerOfMass = {},
                       .inertia = {},
                       .inertiaRotation = {},
                       .material = material,
                       .filter = filter,
                       .sensor = false,
                       .fields = {},
                       .solid = {},
                       .oneWay = {},
                       .surfaceVelocity = {},
                       .locks = {},
                       .gravityScale = 1,
                       .linearDamping = 0,
                       .angularDamping = 0,
                       .maxSpeed = infinity,
                       .maxAngularSpeed = infinity,
                       .canSleep = true,
                       .enabled = true,
                       .userData = 0};
    const JointDef joint{.type = JointType::Ball,
                         .a = {},
                         .b = {},
                         .anchor = {},
                         .anchorB = {},
                         .axis = {1, 0, 0},
                         .up = {},
                         .frames = {},
                         .length = {},
                         .limit = {},
                         .cone = {},
                         .spring = {},
                         .motor = {},
                         .steering = {},
                         .limits = {},
                         .motors = {},
                         .breakForce = infinity,
                         .breakTorque = infinity,
                         .collide = false,
                         .userData = 0};
    const CharacterDef character{.position = {},
                                 .radius = 0.3f,
                                 .height = 1.8f,
                                 .stepHeight = 0.3f,
                                 .maxSlope = std::numbers::pi_v<float> / 4,
                                 .mass = 70,
                                 .pushForce = 300,
                                 .filter = filter,
                                 .userData = 0};
    const Scene spelled{
        .file = "",
        .title = "",
        .description = "",
        .category = "",
        .camera = Camera{.position = {8, 6, 12}, .target = {}, .fieldOfView = 0.7853982f, .follow = ""},
        .world = settings,
        .objects = {SceneObject{.name = "a",
                                .body = body,
                                .simulated = true,
                                .color = "",
                                .opacity = 1,
                                .look = {},
                                .model = "",
                                .origin = Origin{.line = 0, .column = 0, .index = 0, .inObject = false}}},
        .joints = {SceneJoint{.name = "", .a = 0, .b = {}, .joint = joint, .controls = {}, .origin = {}}},
        .ignoredPairs = {},
        .characters = {SceneCharacter{.name = "b",
                                      .character = character,
                                      .color = "",
                                      .walk = {},
                                      .playable = false,
                                      .speed = 4,
                                      .jumpSpeed = 5,
                                      .origin = {}}},
        .warnings = {}};
    const Scene plain{.camera = Camera{}, .objects = {{.name = "a"}}, .joints = {{}}, .characters = {{.name = "b"}}};
    EXPECT_EQ(writeScene(plain), writeScene(spelled));
}

TEST(ApiVersion1, DefaultsOfShapesAndOfTheirPartsStayAsTheyAre) {
    EXPECT_EQ(Sphere{}, (Sphere{.radius = 1, .offset = {}}));
    EXPECT_EQ(Box{}, (Box{.size = {1, 1, 1}, .offset = {}}));
    EXPECT_EQ(Capsule{}, (Capsule{.radius = 1, .height = 1, .topRadius = {}, .offset = {}}));
    EXPECT_EQ(Cylinder{}, (Cylinder{.radius = 1, .height = 1, .topRadius = {}, .offset = {}}));
    EXPECT_EQ(Cone{}, (Cone{.radius = 1, .height = 1, .offset = {}}));
    EXPECT_EQ(Prism{}, (Prism{.sides = 6, .radius = 1, .height = 1, .offset = {}}));
    EXPECT_EQ(Hull{}, (Hull{.vertices = {}, .offset = {}}));
    EXPECT_EQ(Plane{}, (Plane{.offset = {}}));
    EXPECT_EQ(HeightField{}, (HeightField{.columns = 0, .rows = 0, .heights = {}, .spacing = 1, .offset = {}}));
    EXPECT_EQ(Compound{}, (Compound{.parts = {}, .offset = {}}));
    EXPECT_EQ(Mesh{}, (Mesh{.vertices = {},
                            .indices = {},
                            .faceSizes = {},
                            .materials = {},
                            .faceMaterials = {},
                            .tolerance = 0.02f,
                            .pieces = {},
                            .offset = {}}));
    EXPECT_EQ(Part{}, (Part{.shape = {},
                            .position = {},
                            .rotation = {},
                            .scale = {1, 1, 1},
                            .material = {},
                            .filter = {},
                            .sensor = false}));
    EXPECT_EQ(Field{}, (Field{.direction = {}, .strength = 0, .unit = FieldUnit::Force, .falloff = Falloff::None}));
    EXPECT_EQ(Spring{}, (Spring{.stiffness = 0, .damping = 0}));
    const Limit limit{.min = -infinity, .max = infinity, .spring = {}};
    const Motor motor{.position = {}, .velocity = 0, .maxForce = infinity, .spring = {}, .scaleByMass = false};
    EXPECT_EQ(AxisLimit{}, (AxisLimit{.angular = false, .axes = {}, .limit = limit}));
    EXPECT_EQ(AxisMotor{}, (AxisMotor{.angular = false, .axis = 0, .motor = motor}));
    EXPECT_EQ(JointFrames{}, (JointFrames{.a = Pose{.position = {}, .rotation = {}}, .b = {}}));
    EXPECT_EQ(Shape(Shape::Kind(Box{})).hash(), Shape(Box{}).hash());
    EXPECT_TRUE(std::holds_alternative<std::monostate>(Shape().kind()));
}

static_assert(compiles(Combine::Average, Combine::Minimum, Combine::Maximum, Combine::Multiply, FieldUnit::Acceleration,
                       Falloff::InverseSquare, JointType::Slider, JointType::Fixed, JointType::Distance,
                       JointType::Rope, JointType::Spring, JointType::Wheel, JointType::SixAxis, InstructionSet::Best,
                       InstructionSet::Simd128, InstructionSet::Avx2, InstructionSet::Avx512,
                       ErrorCode::LimitExceeded));
static_assert(compiles(Feature{.body = Id<BodyTag>{.index = 0, .generation = 0}, .part = 0, .triangle = noTriangle},
                       BodyPair{.a = {}, .b = {}},
                       Hit{.a = {}, .b = {}, .point = {}, .normal = {}, .speed = 0, .impulse = 0},
                       SensorEvent{.sensor = {}, .part = 0, .visitor = {}},
                       JointBreak{.joint = {}, .a = {}, .b = {}, .userData = 0},
                       Contact{.self = {},
                               .other = {},
                               .point = {},
                               .normal = {},
                               .separation = 0,
                               .normalForce = 0,
                               .frictionForce = {},
                               .sliding = false},
                       QueryHit{.feature = {}, .point = {}, .normal = {}, .distance = 0}, ObjectPair{.a = 0, .b = 0}));
static_assert(compiles(
    BodyState{.position = {},
              .rotation = {},
              .velocity = {},
              .angularVelocity = {},
              .centerOfMass = {},
              .asleep = false,
              .userData = 0},
    MassProperties{.mass = 0, .centerOfMass = {}, .inertia = {}, .inertiaRotation = {}},
    JointState{.anchorA = {}, .anchorB = {}, .position = 0, .velocity = 0, .force = {}, .torque = {}},
    CharacterState{.position = {}, .velocity = {}, .onGround = false, .groundNormal = {}, .ground = {}, .body = {}}));
static_assert(compiles(DebugBody{.body = {}, .min = {}, .max = {}, .centerOfMass = {}, .island = 0},
                       DebugLine{.from = {}, .to = {}},
                       DebugField{.body = {}, .center = {}, .direction = {}, .strength = 0},
                       Statistics{.bodies = 0,
                                  .awakeBodies = 0,
                                  .pairs = 0,
                                  .contacts = 0,
                                  .joints = 0,
                                  .times = StepTimes{.forces = 0,
                                                     .broadPhase = 0,
                                                     .narrowPhase = 0,
                                                     .impacts = 0,
                                                     .solver = 0,
                                                     .finish = 0,
                                                     .total = 0,
                                                     .serial = 0}},
                       Totals{.kineticEnergy = 0, .potentialEnergy = 0, .momentum = {}, .angularMomentum = {}}));

class WorldVersion1 : public testing::Test {
protected:
    void run(int steps) {
        for (int step = 0; step < steps; ++step) world.step();
    }

    World world{Host{.threads = 1,
                     .instructionSet = InstructionSet::Scalar,
                     .jobs = JobSystem{.submit = nullptr, .context = nullptr},
                     .memory = std::pmr::new_delete_resource()}};
    BodyId ground = *world.addBody({.shape = Plane{}, .motion = Motion::Fixed});
    BodyId ball = *world.addBody({.shape = Sphere{}, .position = {0, 3, 0}, .mass = 2});
};

TEST_F(WorldVersion1, PushesAndChangesBodies) {
    EXPECT_EQ(world.host().instructionSet, InstructionSet::Scalar);
    ASSERT_TRUE(world.setSettings({.gravity = {}, .deltaTime = 0.01}));
    EXPECT_TRUE(world.setVelocity(ball, {1, 0, 0}) && world.setAngularVelocity(ball, {0, 1, 0}) &&
                world.applyImpulse(ball, {1, 0, 0}) && world.applyImpulse(ball, {1, 0, 0}, {0, 3, 0}) &&
                world.applyForce(ball, {100, 0, 0}) && world.applyForce(ball, {100, 0, 0}, {0, 3, 0}) &&
                world.applyAngularImpulse(ball, {0, 0.8f, 0}) && world.applyTorque(ball, {0, 80, 0}));
    EXPECT_EQ(*world.advance(world.settings().deltaTime), 1);
    EXPECT_NEAR(world.state(ball)->velocity.x, 3, 1e-4);         // 1 + (2 N s + 200 N dt) / m
    EXPECT_NEAR(world.state(ball)->angularVelocity.y, 3, 1e-4);  // the moment is 2/5 m r^2 = 0.8
    EXPECT_NEAR(world.totals().momentum.x, 6, 1e-3);

    BodyDef def = *world.describe(ball);
    def.motion = Motion::Kinematic;
    EXPECT_TRUE(world.changeBody(ball, def) && world.setScale(ball, {2, 2, 2}) && world.setEnabled(ball, true) &&
                world.wake(ball) && world.setPose(ball, {{0, 5, 0}, rotationAbout({0, 1, 0}, 1)}) &&
                world.moveTo(ball, {{1, 5, 0}, rotationFromEuler(0, 1, 0)}) && world.ignorePair(ball, ground, true) &&
                world.applyBlast({.center = {}, .radius = 1, .impulse = 1, .mask = 1}));
    world.step();
    EXPECT_NEAR(world.interpolatedPose(ball)->position.x, 1, 1e-5);
    EXPECT_NEAR(world.massProperties(ball)->inertia.x, 3.2, 1e-5);
    EXPECT_TRUE(world.ignoredPairs().size() == 1 && world.stepCount() == 2 && world.time() == 0.02);
    EXPECT_TRUE(world.removeBody(ball) && !world.contains(ball) && world.bodies().size() == 1);
    EXPECT_EQ(world.wake(ball).error().code(), ErrorCode::StaleHandle);
    EXPECT_EQ(world.addBody({.mass = -1}).error().code(), ErrorCode::InvalidValue);
}

TEST_F(WorldVersion1, ReportsEventsAndAnswersQueries) {
    world.addBody({.shape = Box{}, .motion = Motion::Fixed, .position = {0, 3, 0}, .sensor = true});
    std::size_t once = 0, never = 0;
    for (int step = 0; step < 240; ++step) {
        world.step();
        once += world.contactBegins().size() + world.hits().size() + world.sensorEnters().size() +
                world.sensorLeaves().size() + world.fellAsleep().size();
        never += world.contactEnds().size() + world.wokeUp().size() + world.jointBreaks().size();
    }
    EXPECT_TRUE(once == 5 && never == 0 && world.moved().empty() && world.statistics().awakeBodies == 0);
    EXPECT_NEAR(world.contacts(ball)->at(0).normalForce, 2 * 9.81, 0.1);

    const Ray ray{.origin = {0, 10, 0}, .direction = {0, -1, 0}, .maxDistance = infinity};
    const QueryFilter filter{.mask = 1, .ignore = ground, .sensors = false, .fixed = true, .moving = true};
    QueryHit hit;
    EXPECT_TRUE(world.castRays({&ray, 1}, {&hit, 1}, filter) && hit);
    EXPECT_NEAR(world.castRay(ray, filter)->distance, 8, 0.01);
    EXPECT_NEAR(world.castShape(Box{}, Quat{}, ray, filter)->distance, 7.5, 0.01);
    EXPECT_NEAR(world.closestPoint(Position{3, 1, 0}, 5, filter)->distance, 2, 0.01);
    EXPECT_EQ(world.overlaps(Box{}, {}, filter)->at(0).body, ball);
    DebugGeometry geometry{.bodies = {}, .pairs = {}, .contacts = {}, .joints = {}, .fields = {}};
    world.debugGeometry(geometry);
    EXPECT_EQ(geometry.contacts.size(), 1U);
}

TEST_F(WorldVersion1, DrivesJointsAndCharactersAndGoesBack) {
    const JointId hinge = *world.addJoint({.type = JointType::Hinge, .a = ball, .anchor = {0, 3, 0}});
    JointDef motorised = *world.describe(hinge);
    motorised.motor = Motor{.velocity = 2};
    const CharacterId walker = *world.addCharacter({.position = {5, 0, 0}});
    EXPECT_TRUE(world.changeJoint(hinge, motorised) && world.changeCharacter(walker, *world.describe(walker)) &&
                world.walk(walker, Vec3{1, 0, 0}) && world.jump(walker, 0));
    run(30);
    EXPECT_NEAR(world.state(hinge)->velocity, 2, 0.01);
    EXPECT_NEAR(world.state(walker)->velocity.x, 1, 0.01);

    Snapshot snapshot;
    world.save(snapshot);
    const std::vector<std::byte> bytes = world.saveState(7);
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(world.removeJoint(hinge) && world.removeCharacter(walker));
    EXPECT_TRUE(world.joints().empty() && world.characters().empty());
    EXPECT_TRUE(world.restore(snapshot) && world.contains(hinge) && world.contains(walker));
    run(1);
    const Result<LoadReport> report = world.loadState(bytes, 7);
    EXPECT_TRUE(report && report->exact && world.hash() == hash);
}

TEST_F(WorldVersion1, ReadsAndWritesFiles) {
    const ReadFile read = [](const std::string& path) -> Result<std::string> {
        if (path != "tip.obj") return Error(ErrorCode::BadFile, "no such file");
        return std::string("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    };
    EXPECT_EQ(decompose(*importMesh("tip.obj", read))->size(), 1U);
    EXPECT_EQ(importScene("tip.obj", read, ImportOptions{.looks = true})->objects.size(), 2U);
    const Surface cube = *triangulate(Box{});
    EXPECT_TRUE(cube.indices.size() == 36 && cube.normals.size() == cube.vertices.size());

    const ParseOptions options{.loadModel = [&](const std::string& file) { return importMesh(file, read); }};
    Diagnostic fault{.line = 0, .column = 0, .length = 0, .message = "", .text = ""};
    EXPECT_EQ(parseScene("\n{", "cut.json", options, &fault).error().message(), fault.text);
    Scene scene =
        *parseScene(R"({"name": "tip", "type": "model", "arg": "tip.obj", "physics": {}})", "a.json", options);
    EXPECT_TRUE(bakeDecompositions(scene) && sceneId(scene) != sceneId({}));
    const SceneIds ids = *addScene(world, scene, &fault);
    EXPECT_TRUE(ids.bodies.size() == 1 && ids.joints.empty() && ids.characters.empty());
    EXPECT_EQ(captureScene(world, scene, ids).objects.back().name, "tip");
    EXPECT_TRUE(compiles(Control{.label = "", .keys = {}, .motor = {}, .steering = {}}));

    AnimationRecorder recorder(scene, ids);
    EXPECT_TRUE(recorder.record(world) && recorder.glb()->starts_with("glTF"));
}

}  // namespace
}  // namespace hazumi
