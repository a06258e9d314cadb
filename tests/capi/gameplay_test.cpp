// What an action game asks of a world, from C: hooks, queries, edits and characters.
#include <gtest/gtest.h>

#include <array>
#include <cstring>

#include "hazumi/hazumi.h"

namespace {

/// Three balls of radius 1 m and 1 kg, at x = 5, 10 and 15, over a floor at y = -1.5.
class CGame : public testing::Test {
protected:
    CGame() {
        hazumiCreateWorld(nullptr, &world);
        HazumiBodyDef def = hazumiDefaultBodyDef();
        def.shape = hazumiDefaultShape(HAZUMI_SHAPE_SPHERE);
        def.gravityScale = 0;
        for (HazumiBodyId& ball : balls) {
            def.position.x += 5;
            hazumiAddBody(world, &def, &ball);
        }
        def.shape = hazumiDefaultShape(HAZUMI_SHAPE_PLANE);
        def.motion = HAZUMI_MOTION_FIXED;
        def.position = {0, -1.5, 0};
        hazumiAddBody(world, &def, nullptr);
    }
    ~CGame() override {
        hazumiDestroyWorld(world);
        hazumiDestroyArena(arena);
    }

    HazumiWorld* world = nullptr;
    HazumiArena* arena = hazumiCreateArena();
    std::array<HazumiBodyId, 3> balls{};
};

TEST_F(CGame, AHookPushesInEachStep) {
    HazumiStepHooks hooks{};
    hooks.before = [](void* context) {
        hazumiApplyForce(static_cast<HazumiWorld*>(context), {0, 1}, {0, 0, 60}, nullptr);
    };
    hooks.context = world;
    int32_t steps = 0;
    ASSERT_EQ(hazumiAdvanceWithHooks(world, 3.5 / 60, &hooks, &steps), HAZUMI_OK);
    HazumiBodyState state;
    hazumiBodyState(world, balls[0], &state);
    EXPECT_EQ(steps, 3);
    EXPECT_NEAR(state.velocity.z, 3, 1e-5);
    EXPECT_EQ(hazumiAdvanceWithHooks(world, 1, nullptr, nullptr), HAZUMI_INVALID_VALUE);
}

TEST_F(CGame, CastsHeedAListAndATest) {
    HazumiRay ray = hazumiDefaultRay();
    ray.direction = {1, 0, 0};
    const HazumiBodyTest notTheSecond{[](void*, HazumiBodyId body) { return body.index != 1; }, nullptr};
    HazumiQueryFilter filter = hazumiDefaultQueryFilter();
    filter.ignoreAll = {balls.data(), 1};
    filter.accept = &notTheSecond;
    HazumiQueryHitList hits;
    ASSERT_EQ(hazumiAllHits(world, nullptr, {}, &ray, &filter, arena, &hits), HAZUMI_OK);
    ASSERT_EQ(hits.count, 1U);
    EXPECT_EQ(hits.items[0].distance, 14);

    const HazumiShape box = hazumiDefaultShape(HAZUMI_SHAPE_BOX);
    EXPECT_EQ(hazumiPrepareShape(world, &box), HAZUMI_OK);
    bool found = false;
    ray.maxDistance = 13.6f;
    EXPECT_EQ(hazumiAnyHit(world, &box, {0, 0, 0, 1}, &ray, &filter, &found), HAZUMI_OK);
    EXPECT_TRUE(found);
    EXPECT_EQ(hazumiAnyHit(world, nullptr, {}, &ray, &filter, &found), HAZUMI_OK);
    EXPECT_FALSE(found);
}

TEST_F(CGame, OneFieldIsSetByItsOffset) {
    const float bounce = 0.75f;
    const HazumiOptionalFloat mass{true, 3}, density{true, 1000};
    EXPECT_EQ(
        hazumiSetBodyField(world, balls[1], offsetof(HazumiBodyDef, material.restitution), &bounce, sizeof bounce),
        HAZUMI_OK);
    EXPECT_EQ(hazumiSetBodyField(world, balls[1], offsetof(HazumiBodyDef, density), &density, sizeof density),
              HAZUMI_OK);
    EXPECT_EQ(hazumiSetBodyField(world, balls[1], offsetof(HazumiBodyDef, mass), &mass, sizeof mass), HAZUMI_OK);
    HazumiBodyDef def;
    hazumiDescribeBody(world, balls[1], arena, &def);
    EXPECT_EQ(def.material.restitution, bounce);
    EXPECT_TRUE(def.mass.value == 3 && !def.density.present && def.position.x == 10);

    const double tooWide = 1;
    EXPECT_EQ(hazumiSetBodyField(world, balls[1], offsetof(HazumiBodyDef, gravityScale), &tooWide, sizeof tooWide),
              HAZUMI_INVALID_VALUE);
    EXPECT_EQ(hazumiSetBodyField(world, balls[1], SIZE_MAX, &bounce, sizeof bounce), HAZUMI_INVALID_VALUE);

    const HazumiCharacterDef standard = hazumiDefaultCharacterDef();
    HazumiCharacterId hero;
    HazumiCharacterDef changed;
    hazumiAddCharacter(world, &standard, &hero);
    hazumiSetCharacterField(world, hero, offsetof(HazumiCharacterDef, maxSlope), &bounce, sizeof bounce);
    hazumiDescribeCharacter(world, hero, arena, &changed);
    EXPECT_EQ(changed.maxSlope, bounce);
}

TEST_F(CGame, ACharacterCrouchesUnderABallAndBumpsItsHead) {
    HazumiCharacterDef def = hazumiDefaultCharacterDef();
    def.position = {5, -1.5, 0};
    def.radius = 0.1f;
    def.height = 0.4f;
    def.gravity = {true, 0};
    HazumiCharacterId hero;
    ASSERT_EQ(hazumiAddCharacter(world, &def, &hero), HAZUMI_OK);
    EXPECT_EQ(hazumiSetHeight(world, hero, 0.55f), HAZUMI_NO_ROOM);
    EXPECT_EQ(hazumiSetHeight(world, hero, 0.45f), HAZUMI_OK);
    EXPECT_EQ(hazumiLaunch(world, hero, {0, 6, 0}), HAZUMI_OK);
    hazumiStep(world);
    HazumiCharacterTouchList touches;
    HazumiBodyPairList begins;
    hazumiTouches(world, hero, arena, &touches);
    hazumiTouchBegins(world, arena, &begins);
    ASSERT_TRUE(touches.count == 1 && begins.count == 1);
    EXPECT_EQ(touches.items[0].kind, HAZUMI_TOUCH_KIND_CEILING);
    EXPECT_EQ(begins.items[0].b.index, balls[0].index);
}

}  // namespace
