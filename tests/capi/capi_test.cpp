#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <cmath>
#include <cstring>
#include <new>
#include <string>

#include "capi/scene/twins.hpp"
#include "hazumi/hazumi.h"

namespace hazumi {

struct Anything {
    Anything();  // as an aggregate it would also suit the constructor of Shape, and be ambiguous
    template <class T>
    operator T() const;
};

namespace {

HazumiBodyDef ballAt(double height) {
    HazumiBodyDef def = hazumiDefaultBodyDef();
    def.shape = hazumiDefaultShape(HAZUMI_SHAPE_SPHERE);
    def.position.y = height;
    return def;
}

HazumiByteList bytesOf(const char* text) { return {reinterpret_cast<const uint8_t*>(text), std::strlen(text)}; }

class CApi : public testing::Test {
protected:
    CApi() { hazumiCreateWorld(nullptr, &world); }
    ~CApi() override {
        hazumiDestroyWorld(world);
        hazumiDestroyArena(arena);
    }

    HazumiBodyId add(const HazumiBodyDef& def) {
        HazumiBodyId body{};
        EXPECT_EQ(hazumiAddBody(world, &def, &body), HAZUMI_OK) << hazumiErrorMessage();
        return body;
    }

    void expectRefusal(const HazumiBodyDef& def, HazumiStatus status, const char* word) {
        EXPECT_EQ(hazumiAddBody(world, &def, nullptr), status) << word;
        EXPECT_NE(std::strstr(hazumiErrorMessage(), word), nullptr) << hazumiErrorMessage();
    }

    HazumiWorld* world = nullptr;
    HazumiArena* arena = hazumiCreateArena();
};

// An aggregate has as many fields as the most initialisers that it takes.
template <class T, class... Given>
constexpr std::size_t fieldCount() {
    if constexpr (requires { T{Given{}..., {}}; }) {
        return fieldCount<T, Given..., Anything>();
    } else {
        return sizeof...(Given);
    }
}

template <class... C>
void expectEveryFieldCopied() {
    const auto check = []<class One>(One value) {
        using Twin = capi::Twin<One>;
        std::size_t copied = 0;
        Twin::fields(value, [&](const auto&... fields) { copied = sizeof...(fields); });
        EXPECT_EQ(copied, fieldCount<typename Twin::Cpp>()) << testing::internal::GetTypeName<One>();
    };
    (check(C{}), ...);
}

TEST(CTwins, CoverEveryFieldOfTheCppStructs) {
    expectEveryFieldCopied<HazumiMaterial, HazumiCapsule, HazumiCylinder, HazumiMesh, HazumiHeightField, HazumiPart,
                           HazumiWorldSettings, HazumiField, HazumiBodyDef, HazumiBodyState, HazumiMassProperties,
                           HazumiCharacterDef, HazumiCharacterState, HazumiLimit, HazumiMotor, HazumiJointDef,
                           HazumiJointState, HazumiHit, HazumiSensorEvent, HazumiJointBreak, HazumiContact,
                           HazumiQueryFilter, HazumiQueryHit, HazumiBlast, HazumiDebugBody, HazumiDebugField,
                           HazumiDebugGeometry, HazumiStepTimes, HazumiStatistics, HazumiTotals, HazumiSceneObject,
                           HazumiControl, HazumiSceneJoint, HazumiSceneCharacter, HazumiCamera, HazumiScene>();
}

TEST_F(CApi, GivesTheBitsOfTheCppApi) {
    World twin;
    HazumiBodyDef ground = hazumiDefaultBodyDef();
    ground.shape = hazumiDefaultShape(HAZUMI_SHAPE_PLANE);
    ground.motion = HAZUMI_MOTION_FIXED;
    add(ground);
    twin.addBody({.shape = Plane{}, .motion = Motion::Fixed});

    const std::array<Shape, 6> shapes{Sphere{}, Box{}, Capsule{}, Cylinder{}, Cone{}, Prism{}};
    for (std::uint32_t i = 0; i < shapes.size(); ++i) {
        HazumiBodyDef def = ballAt(2 + 3.5 * i);
        def.shape = hazumiDefaultShape(HAZUMI_SHAPE_SPHERE + i);
        def.rotation = hazumiRotationFromEuler(i, 1, 2);
        add(def);
        twin.addBody({.shape = shapes[i], .position = {0, 2 + 3.5 * i, 0}, .rotation = rotationFromEuler(i, 1, 2)});
    }
    for (int step = 0; step < 180; ++step) {
        hazumiStep(world);
        twin.step();
    }
    EXPECT_EQ(hazumiHash(world), twin.hash());
}

TEST_F(CApi, RefusesWhatOnlyCCanSay) {
    HazumiBodyDef def = ballAt(0);
    def.motion = 256;  // would be Dynamic if it were cut to a byte
    expectRefusal(def, HAZUMI_INVALID_VALUE, "HazumiMotion");
    def = ballAt(0);
    def.shape.type = 99;
    expectRefusal(def, HAZUMI_INVALID_VALUE, "HazumiShapeType");
    def = ballAt(0);
    def.fields.count = 2;
    expectRefusal(def, HAZUMI_INVALID_VALUE, "NULL");
    def.fields.count = SIZE_MAX;
    expectRefusal(def, HAZUMI_LIMIT_EXCEEDED, "list");
    def = ballAt(0);
    def.material.reserved.words[0] = 1;
    expectRefusal(def, HAZUMI_INVALID_VALUE, "reserved");
    def = ballAt(NAN);
    expectRefusal(def, HAZUMI_INVALID_VALUE, "position");

    std::array parts{hazumiDefaultPart(), hazumiDefaultPart()};
    def = ballAt(0);
    def.shape = hazumiDefaultShape(HAZUMI_SHAPE_COMPOUND);
    def.shape.compound.parts = {parts.data(), parts.size()};
    parts[0].shape = parts[1].shape = def.shape;
    expectRefusal(def, HAZUMI_LIMIT_EXCEEDED, "nested");

    HazumiBodyIdList bodies{};
    ASSERT_EQ(hazumiBodies(world, arena, &bodies), HAZUMI_OK);
    EXPECT_EQ(bodies.count, 0U);
}

TEST_F(CApi, TakesNullsWithoutCrashing) {
    const HazumiBodyId ball = add(ballAt(0));
    HazumiHitList hits{};
    for (const HazumiStatus status :
         {hazumiCreateWorld(nullptr, nullptr), hazumiStep(nullptr), hazumiAddBody(world, nullptr, nullptr),
          hazumiSetPose(world, ball, nullptr), hazumiHits(world, nullptr, &hits), hazumiSave(world, nullptr),
          hazumiRestore(world, nullptr), hazumiLoadState(world, {nullptr, 9}, 0, nullptr),
          hazumiInterpolatedPoses(world, nullptr, 1, nullptr), hazumiTriangulate(nullptr, arena, nullptr),
          hazumiCastRays(world, {nullptr, 1}, nullptr, arena, nullptr), hazumiSceneId(nullptr, nullptr),
          hazumiParseScene({nullptr, 1}, nullptr, nullptr, arena, nullptr, nullptr)}) {
        EXPECT_EQ(status, HAZUMI_INVALID_VALUE);
    }
    EXPECT_EQ(hazumiBodyState(world, ball, nullptr), HAZUMI_OK);
    EXPECT_FALSE(hazumiContainsBody(nullptr, ball));
    HazumiDiagnostic fault{};
    EXPECT_EQ(hazumiParseScene(bytesOf("{"), nullptr, nullptr, nullptr, nullptr, &fault), HAZUMI_INVALID_VALUE);
}

TEST_F(CApi, ARemovedBodysIdStaysStale) {
    const HazumiBodyId old = add(ballAt(0));
    ASSERT_EQ(hazumiRemoveBody(world, old), HAZUMI_OK);
    EXPECT_TRUE(hazumiContainsBody(world, add(ballAt(0))));
    EXPECT_FALSE(hazumiContainsBody(world, old));
    EXPECT_EQ(hazumiWake(world, old), HAZUMI_STALE_HANDLE);
}

TEST_F(CApi, ADescribedShapeIsSharedByReferenceAndCanBeSpelledOut) {
    const std::array<HazumiVec3, 4> corners{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    HazumiBodyDef def = ballAt(0);
    def.shape = hazumiDefaultShape(HAZUMI_SHAPE_HULL);
    def.shape.hull.vertices = {corners.data(), corners.size()};
    ASSERT_EQ(hazumiDescribeBody(world, add(def), arena, &def), HAZUMI_OK);
    EXPECT_EQ(def.shape.type, HAZUMI_SHAPE_OF_BODY);

    def.density = {true, 600};
    def.mass.present = false;
    const HazumiBodyId copy = add(def);
    HazumiMassProperties weight{};
    hazumiMassProperties(world, copy, &weight);
    EXPECT_NEAR(weight.mass, 600.0 / 6, 1e-3);

    HazumiShape shape{};
    ASSERT_EQ(hazumiDescribeShape(world, copy, arena, &shape), HAZUMI_OK);
    hazumiDestroyWorld(std::exchange(world, nullptr));  // the arena's lists outlive it
    ASSERT_EQ(shape.hull.vertices.count, 4U);
    EXPECT_EQ(shape.hull.vertices.items[2].y, 1);
}

TEST_F(CApi, AGamesAllocatorGetsBackAllThatItGave) {
    std::atomic<std::size_t> held = 0;
    HazumiHost host = hazumiDefaultHost();
    host.memory.context = &held;
    host.memory.allocate = [](void* context, size_t size, size_t alignment) {
        *static_cast<decltype(held)*>(context) += size;
        return operator new(size, std::align_val_t{alignment});
    };
    EXPECT_EQ(hazumiCreateWorld(&host, &world), HAZUMI_INVALID_VALUE);
    host.memory.deallocate = [](void* context, void* block, size_t size, size_t alignment) {
        *static_cast<decltype(held)*>(context) -= size;
        operator delete(block, std::align_val_t{alignment});
    };
    hazumiDestroyWorld(world);
    ASSERT_EQ(hazumiCreateWorld(&host, &world), HAZUMI_OK);
    add(ballAt(0));
    HazumiSnapshot* snapshot = hazumiCreateSnapshot();
    hazumiSave(world, snapshot);
    EXPECT_GT(held, 0U);

    hazumiDestroyWorld(std::exchange(world, nullptr));
    hazumiDestroySnapshot(snapshot);
    EXPECT_EQ(held, 0U);
}

TEST_F(CApi, ASceneSurvivesTheWayThroughC) {
    const char* json = R"({"title": "弾み", "objects": [
        {"name": "a", "arg": "prism", "type": "primitive", "physics": {"weight": 3, "lockRot": ["x"]}},
        {"name": "b", "initPos": [3, 0, 0], "physics": {"shape": {"type": "compound", "meta": {"shapes": [
            {"type": "box"}, {"type": "free", "meta": {"vertices": [[0,0,0], [1,0,0], [0,1,0], [0,0,1]]}}]}}}}],
        "joints": [{"type": "hinge", "a": "a", "b": "b", "anchor": [1, 0, 0], "axis": [0, 0, 1]}]})";
    HazumiScene scene{};
    ASSERT_EQ(hazumiParseScene(bytesOf(json), "s.json", nullptr, arena, &scene, nullptr), HAZUMI_OK);
    const char* written = nullptr;
    ASSERT_EQ(hazumiWriteScene(&scene, arena, &written), HAZUMI_OK);
    EXPECT_EQ(written, writeScene(*parseScene(json, "s.json")));
}

TEST_F(CApi, AScenesFaultHasItsPlaceAndTheLoadersReason) {
    HazumiParseOptions options{};
    options.loadModel = [](const char*, HazumiMesh*, void*) { return "the disk is asleep"; };
    HazumiDiagnostic fault{};
    const HazumiByteList json = bytesOf("{\"type\": \"model\",\n\"arg\": \"rock.obj\", \"physics\": {}}");
    EXPECT_NE(hazumiParseScene(json, "s.json", &options, arena, nullptr, &fault), HAZUMI_OK);
    EXPECT_EQ(fault.line, 2U);
    EXPECT_NE(std::strstr(fault.message, "the disk is asleep"), nullptr) << fault.message;
}

}  // namespace
}  // namespace hazumi
