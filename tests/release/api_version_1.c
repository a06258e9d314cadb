// Calls every function of the C API, as a game written for the first release would. layout_version_1.c has the rest.
#include <hazumi/hazumi.h>
#include <hazumi/import.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(bool holds, int line) {
    if (holds) return;
    printf("line %d failed; the last error was \"%s\"\n", line, hazumiErrorMessage());
    exit(1);
}

#define CHECK(claim) check(claim, __LINE__)
#define OK(call) CHECK((call) == HAZUMI_OK)
#define NEAR(found, expected) CHECK(fabs((double)(found) - (expected)) < 0.01)

static HazumiWorld* world;
static HazumiArena* arena;
static HazumiBodyId ground, ball;

/// A ball of 2 kg and radius 1 m, 2 m above the ground.
static void makeWorld(void) {
    HazumiHost host = hazumiDefaultHost();
    hazumiDestroyWorld(world);
    OK(hazumiCreateWorld(&host, &world));
    OK(hazumiHost(world, &host));
    CHECK(host.threads == 1);

    HazumiBodyDef def = hazumiDefaultBodyDef();
    def.shape = hazumiDefaultShape(HAZUMI_SHAPE_PLANE);
    def.motion = HAZUMI_MOTION_FIXED;
    OK(hazumiAddBody(world, &def, &ground));
    def.shape = hazumiDefaultShape(HAZUMI_SHAPE_SPHERE);
    def.motion = HAZUMI_MOTION_DYNAMIC;
    def.position.y = 3;
    def.mass = (HazumiOptionalFloat){true, 2};
    def.material = hazumiDefaultMaterial();
    OK(hazumiAddBody(world, &def, &ball));
}

static void pushBodies(void) {
    HazumiWorldSettings settings;
    OK(hazumiSettings(world, &settings));
    CHECK(settings.deltaTime == hazumiDefaultWorldSettings().deltaTime);
    settings.gravity.y = 0;
    settings.deltaTime = 0.01;
    OK(hazumiSetSettings(world, &settings));

    const HazumiBlast blast = hazumiDefaultBlast();  // out of reach
    OK(hazumiApplyBlast(world, &blast));
    OK(hazumiSetVelocity(world, ball, (HazumiVec3){1, 0, 0}));
    OK(hazumiApplyImpulse(world, ball, (HazumiVec3){2, 0, 0}, &(HazumiPosition){0, 3, 0}));
    OK(hazumiApplyForce(world, ball, (HazumiVec3){200, 0, 0}, NULL));
    OK(hazumiSetAngularVelocity(world, ball, (HazumiVec3){0, 1, 0}));
    OK(hazumiApplyAngularImpulse(world, ball, (HazumiVec3){0, 0.8f, 0}));
    OK(hazumiApplyTorque(world, ball, (HazumiVec3){0, 80, 0}));
    int32_t steps;
    OK(hazumiAdvance(world, 0.01, &steps));
    CHECK(steps == 1 && hazumiStepCount(world) == 1 && hazumiTime(world) == 0.01);

    HazumiBodyState state;
    HazumiTotals totals;
    OK(hazumiBodyState(world, ball, &state));
    OK(hazumiTotals(world, &totals));
    NEAR(totals.momentum.x, 6);        // m v + 2 N s + 200 N dt
    NEAR(state.angularVelocity.y, 3);  // the moment is 2/5 m r^2 = 0.8
}

static void changeBodies(void) {
    HazumiBodyDef def;
    OK(hazumiDescribeBody(world, ball, arena, &def));
    OK(hazumiDescribeShape(world, ball, arena, &def.shape));
    def.motion = HAZUMI_MOTION_KINEMATIC;
    OK(hazumiChangeBody(world, ball, &def));
    OK(hazumiSetScale(world, ball, (HazumiVec3){2, 2, 2}));
    OK(hazumiSetEnabled(world, ball, true));
    OK(hazumiWake(world, ball));
    OK(hazumiIgnorePair(world, ball, ground, true));
    OK(hazumiSetPose(world, ball, &(HazumiPose){{0, 5, 0}, hazumiRotationAbout((HazumiVec3){0, 1, 0}, 1)}));
    OK(hazumiMoveTo(world, ball, &(HazumiPose){{1, 5, 0}, hazumiRotationFromEuler(0, 1, 0)}));
    OK(hazumiStep(world));

    HazumiPose* poses = hazumiAllocate(arena, 2 * sizeof *poses);
    HazumiMassProperties mass;
    HazumiBodyPairList pairs;
    HazumiBodyIdList bodies;
    OK(hazumiInterpolatedPose(world, ball, &poses[0]));
    OK(hazumiInterpolatedPoses(world, &ball, 1, &poses[1]));
    OK(hazumiMassProperties(world, ball, &mass));
    OK(hazumiIgnoredPairs(world, arena, &pairs));
    NEAR(poses[0].position.x + poses[1].position.x, 2);
    NEAR(mass.inertia.x, 3.2);
    OK(hazumiRemoveBody(world, ball));
    OK(hazumiBodies(world, arena, &bodies));
    CHECK(pairs.count == 1 && bodies.count == 1 && !hazumiContainsBody(world, ball));
    CHECK(hazumiWake(world, ball) == HAZUMI_STALE_HANDLE);
}

static void readEvents(void) {
    size_t once = 0, never = 0, moves = 0;
    for (int step = 0; step < 240; ++step) {
        HazumiBodyPairList begins, ends;
        HazumiHitList hits;
        HazumiSensorEventList enters, leaves;
        HazumiBodyIdList slept, woke, moved;
        HazumiJointBreakList breaks;
        OK(hazumiStep(world));
        OK(hazumiContactBegins(world, arena, &begins));
        OK(hazumiContactEnds(world, arena, &ends));
        OK(hazumiHits(world, arena, &hits));
        OK(hazumiSensorEnters(world, arena, &enters));
        OK(hazumiSensorLeaves(world, arena, &leaves));
        OK(hazumiFellAsleep(world, arena, &slept));
        OK(hazumiWokeUp(world, arena, &woke));
        OK(hazumiMoved(world, arena, &moved));
        OK(hazumiJointBreaks(world, arena, &breaks));
        once += begins.count + hits.count + slept.count;
        never += ends.count + enters.count + leaves.count + woke.count + breaks.count;
        moves += moved.count;
        hazumiClearArena(arena);
    }
    CHECK(once == 3 && never == 0 && moves > 38);  // the fall takes 0.64 s

    HazumiContactList contacts;
    HazumiStatistics statistics;
    HazumiDebugGeometry geometry;
    OK(hazumiContacts(world, ball, arena, &contacts));
    OK(hazumiStatistics(world, &statistics));
    OK(hazumiDebugGeometry(world, arena, &geometry));
    CHECK(contacts.count == 1 && statistics.awakeBodies == 0 && geometry.contacts.count == 1);
}

static void askQueries(void) {
    HazumiQueryFilter filter = hazumiDefaultQueryFilter();
    filter.ignore = ground;
    HazumiRay ray = hazumiDefaultRay();
    ray.origin.y = 10;
    HazumiPart part = hazumiDefaultPart();
    part.shape = hazumiDefaultShape(HAZUMI_SHAPE_BOX);
    const HazumiShape box = {.type = HAZUMI_SHAPE_COMPOUND, .compound = {.parts = {&part, 1}}};
    HazumiPose pose = hazumiDefaultPose();
    pose.position.y = 3;

    HazumiQueryHit hit;
    HazumiQueryHitList hits;
    HazumiFeatureList found;
    OK(hazumiCastRay(world, &ray, &filter, &hit));
    NEAR(hit.distance, 6);
    OK(hazumiCastRays(world, (HazumiRayList){&ray, 1}, &filter, arena, &hits));
    NEAR(hits.items[0].distance, 6);
    OK(hazumiCastShape(world, &part.shape, pose.rotation, &ray, &filter, &hit));
    NEAR(hit.distance, 5.5);
    OK(hazumiClosestPoint(world, (HazumiPosition){3, 3, 0}, 5, &filter, &hit));
    NEAR(hit.distance, 2);
    OK(hazumiOverlaps(world, &box, &pose, &filter, arena, &found));
    CHECK(found.count == 1 && found.items[0].triangle == HAZUMI_NO_TRIANGLE);
}

static void driveJoint(void) {
    HazumiAxisLimit limit = hazumiDefaultAxisLimit();
    limit.axes = (HazumiAxes){true, true, true};
    limit.limit.min = limit.limit.max = 0;
    HazumiAxisMotor motor = hazumiDefaultAxisMotor();
    motor.angular = true;
    motor.motor.velocity = 2;
    HazumiJointDef def = hazumiDefaultJointDef();
    def.type = HAZUMI_JOINT_SIX_AXIS;
    def.a = ball;
    def.anchor.y = 3;
    def.limits = (HazumiAxisLimitList){&limit, 1};

    HazumiJointId joint;
    HazumiJointState state;
    HazumiJointIdList joints;
    OK(hazumiAddJoint(world, &def, &joint));
    OK(hazumiDescribeJoint(world, joint, arena, &def));
    def.motors = (HazumiAxisMotorList){&motor, 1};
    OK(hazumiChangeJoint(world, joint, &def));
    OK(hazumiAdvance(world, 0.1, NULL));
    OK(hazumiJointState(world, joint, &state));
    NEAR(state.velocity, 2);
    OK(hazumiRemoveJoint(world, joint));
    OK(hazumiJoints(world, arena, &joints));
    CHECK(joints.count == 0 && !hazumiContainsJoint(world, joint));
}

static void walkCharacter(void) {
    HazumiCharacterDef def = hazumiDefaultCharacterDef();
    HazumiCharacterId walker;
    HazumiCharacterState state;
    HazumiCharacterIdList characters;
    OK(hazumiAddCharacter(world, &def, &walker));
    OK(hazumiDescribeCharacter(world, walker, arena, &def));
    def.position.x = 5;
    OK(hazumiChangeCharacter(world, walker, &def));
    OK(hazumiWalk(world, walker, (HazumiVec3){1, 0, 0}));
    OK(hazumiJump(world, walker, 0));
    OK(hazumiAdvance(world, 0.1, NULL));
    OK(hazumiCharacterState(world, walker, &state));
    NEAR(state.velocity.x, 1);
    OK(hazumiRemoveCharacter(world, walker));
    OK(hazumiCharacters(world, arena, &characters));
    CHECK(characters.count == 0 && !hazumiContainsCharacter(world, walker));
}

static void goBack(void) {
    const uint64_t hash = hazumiHash(world);
    HazumiSnapshot* snapshot = hazumiCreateSnapshot();
    HazumiByteList bytes;
    HazumiLoadReport report;
    OK(hazumiSave(world, snapshot));
    OK(hazumiSaveState(world, 7, arena, &bytes));
    OK(hazumiStep(world));
    CHECK(hazumiHash(world) != hash);
    OK(hazumiRestore(world, snapshot));
    CHECK(hazumiHash(world) == hash);
    OK(hazumiStep(world));
    OK(hazumiLoadState(world, bytes, 7, &report));
    CHECK(report.exact && hazumiHash(world) == hash);
    hazumiDestroySnapshot(snapshot);
}

static void writeAndReadScene(void) {
    HazumiSceneObject object = hazumiDefaultSceneObject();
    HazumiControl control = hazumiDefaultControl();
    HazumiSceneJoint joint = hazumiDefaultSceneJoint();
    HazumiSceneCharacter character = hazumiDefaultSceneCharacter();
    HazumiScene scene = hazumiDefaultScene(), read;
    object.name = "弾み";
    object.body.shape = hazumiDefaultShape(HAZUMI_SHAPE_BOX);
    control.keys = (HazumiTextList){(const char*[]){"KeyW"}, 1};
    control.motor.present = true;
    joint.joint.type = HAZUMI_JOINT_HINGE;
    joint.controls = (HazumiControlList){&control, 1};
    scene.objects = (HazumiSceneObjectList){&object, 1};
    scene.joints = (HazumiSceneJointList){&joint, 1};
    scene.characters = (HazumiSceneCharacterList){&character, 1};

    const char* json;
    uint64_t before, after;
    HazumiSceneIds ids;
    HazumiDiagnostic fault;
    OK(hazumiWriteScene(&scene, arena, &json));
    OK(hazumiParseScene((HazumiByteList){(const uint8_t*)json, strlen(json)}, "a.json", NULL, arena, &read, &fault));
    OK(hazumiSceneId(&scene, &before));
    OK(hazumiSceneId(&read, &after));
    OK(hazumiAddScene(world, &read, arena, &ids, &fault));
    OK(hazumiCaptureScene(world, &read, &ids, arena, &scene));
    CHECK(before == after && scene.objects.count == 3 && strcmp(scene.objects.items[2].name, "弾み") == 0);
}

static const char* readTip(const char* path, HazumiByteList* bytes, void* context) {
    *bytes = (HazumiByteList){context, strlen(context)};
    return strcmp(path, "tip.obj") == 0 ? NULL : "no such file";
}

static void importAndRecord(void) {
    const HazumiReadFile read = {readTip, "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"};
    HazumiShape tip = {.type = HAZUMI_SHAPE_MESH, .mesh = hazumiDefaultMesh()};
    HazumiSurface surface;
    CHECK(hazumiImportMesh("top.obj", read, arena, &tip.mesh) == HAZUMI_BAD_FILE);
    CHECK(hazumiImportMesh("tip.obj", (HazumiReadFile){NULL, NULL}, arena, &tip.mesh) == HAZUMI_INVALID_VALUE);
    OK(hazumiImportMesh("tip.obj", read, arena, &tip.mesh));
    OK(hazumiDecompose(&tip.mesh, arena, &tip.mesh.pieces));
    OK(hazumiTriangulate(&tip, arena, &surface));
    CHECK(tip.mesh.pieces.count == 1 && surface.indices.count == 12);

    HazumiScene scene;
    HazumiSceneIds ids;
    HazumiAnimationRecorder* recorder;
    HazumiByteList glb;
    OK(hazumiImportScene("tip.obj", read, &(HazumiImportOptions){.looks = true}, arena, &scene));
    OK(hazumiBakeDecompositions(&scene, arena, &scene));
    OK(hazumiAddScene(world, &scene, arena, &ids, NULL));
    OK(hazumiCreateAnimationRecorder(&scene, &ids, &recorder));
    OK(hazumiRecord(recorder, world));
    OK(hazumiGlb(recorder, arena, &glb));
    CHECK(scene.objects.items[0].body.shape.mesh.pieces.count == 1 && memcmp(glb.items, "glTF", 4) == 0);
    hazumiDestroyAnimationRecorder(recorder);
}

int main(void) {
    void (*const uses[])(void) = {pushBodies,    changeBodies, readEvents,        askQueries,     driveJoint,
                                  walkCharacter, goBack,       writeAndReadScene, importAndRecord};
    CHECK(hazumiVersion()[0] != '\0' && hazumiSimulationVersion() >= 1);
    arena = hazumiCreateArena();
    for (size_t i = 0; i < sizeof uses / sizeof *uses; ++i) {
        makeWorld();
        uses[i]();
    }
    hazumiDestroyArena(arena);
    hazumiDestroyWorld(world);
    return 0;
}
