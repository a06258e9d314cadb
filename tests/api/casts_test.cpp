// All hits, any hit, filters by list and by test, boxes of bounds, and casts that leave what they start in.
#include "lab.hpp"

namespace hazumi::lab {
namespace {

Mesh boxMesh(Vec3 size) {
    const Surface surface = *triangulate(Box{.size = size});
    return {.vertices = surface.vertices, .indices = surface.indices};
}

std::vector<float> distancesOf(const Result<std::vector<QueryHit>>& hits) {
    std::vector<float> distances;
    for (const QueryHit& hit : *hits) distances.push_back(std::round(hit.distance * 1000) / 1000);
    return distances;
}

TEST(Casts, AllHitsComeInOrderOnceForEachPartAndEachCrossing) {
    World world;
    add(world, {.shape = boxMesh({2, 2, 2}), .motion = Motion::Fixed, .position = {20, 0, 0}});
    add(world,
        {.shape = Compound{{{.shape = Sphere{}, .position = {14, 0, 0}}, {.shape = Box{}, .position = {3, 0, 0}}}}});
    add(world, {.shape = Sphere{}, .position = {8, 0, 0}});
    const Ray ray{.direction = {2, 0, 0}};  // through the diagonals of the mesh's faces
    EXPECT_EQ(distancesOf(world.allHits(ray)), (std::vector<float>{2.5, 7, 13, 19, 21}));
    EXPECT_EQ(distancesOf(world.allHits(Sphere{0.5f}, {}, ray)), (std::vector<float>{2, 6.5, 12.5, 18.5}));
    EXPECT_EQ(distancesOf(world.allHits({{8, 0, 0}, {1, 0, 0}, 12})), (std::vector<float>{0, 5, 11}));
    EXPECT_EQ(world.allHits(ray)->back().normal, (Vec3{-1, 0, 0}));
    EXPECT_EQ(world.allHits(ray)->front().feature.part, 1U);
}

TEST(Casts, TheThreeQuestionsAgreeUnderEveryFilter) {
    Dice dice(5);
    World world;
    for (int i = 0; i < 200; ++i)
        add(world, {.shape = i % 5 == 0 ? Shape(boxMesh({1, 2, 1})) : anyShape(dice, 2),
                    .motion = i % 5 < 2 ? Motion::Fixed : Motion::Dynamic,
                    .position = toDouble(dice.inCube(8)),
                    .rotation = dice.rotation()});
    const std::vector<BodyId> bodies = world.bodies();
    const QueryFilter evenAndLate{.ignoreAll = std::span(bodies).first(50),
                                  .accept = {[](void*, BodyId body) { return body.index % 2 == 0; }}};
    int found = 0;
    for (int i = 0; i < 600; ++i) {
        const Ray ray{toDouble(dice.inCube(8)), dice.direction(), dice.between(0, 9)};
        const Shape shape = anyShape(dice, 0.5f);
        QueryFilter filter = i % 3 == 0 ? evenAndLate : QueryFilter{};
        filter.mayLeave = i % 5 == 0;
        const bool thin = i % 2 == 0;
        const std::vector<QueryHit> all = *(thin ? world.allHits(ray, filter) : world.allHits(shape, {}, ray, filter));
        const FirstHit first = thin ? world.firstHit(ray, filter) : world.firstHit(shape, {}, ray, filter);
        ASSERT_EQ((thin ? world.anyHit(ray, filter) : world.anyHit(shape, {}, ray, filter)).found, !all.empty());
        ASSERT_EQ(static_cast<bool>(first), !all.empty());
        if (!first) continue;
        ++found;
        EXPECT_EQ(first.feature.body, all[0].feature.body);
        EXPECT_EQ(first.distance, all[0].distance);
        for (const QueryHit& hit : all)
            EXPECT_TRUE(i % 3 != 0 || (hit.feature.body.index >= 50 && hit.feature.body.index % 2 == 0));
    }
    EXPECT_GT(found, 100);
    EXPECT_LT(found, 500);
}

TEST(Casts, AMissAndBadInputAreBothFalse) {
    const World world;
    EXPECT_FALSE(world.firstHit({}) || world.firstHit({}).error || world.anyHit({}));
    const Ray nowhere{.direction = {}};
    EXPECT_FALSE(world.firstHit(nowhere) || world.anyHit(nowhere));
    EXPECT_TRUE(world.firstHit(nowhere).error && world.anyHit(nowhere).error && !world.allHits(nowhere));
}

TEST(Casts, OneMayLeaveWhatItStartsInButNotGoDeeper) {
    for (const Shape& wall : {Shape(Box{.size = {1, 9, 9}}), Shape(boxMesh({1, 9, 9}))}) {
        World world;
        add(world, {.shape = wall, .motion = Motion::Fixed, .position = {-0.5, 0, 0}});
        add(world, {.shape = wall, .motion = Motion::Fixed, .position = {4.5, 0, 0}});
        const auto distance = [&](Vec3 direction, bool mayLeave) {
            return world.firstHit(Sphere{0.5f}, {}, {{0.49, 0.1, 0}, direction}, {.mayLeave = mayLeave}).distance;
        };
        EXPECT_EQ(distance({1, 0, 0}, false), 0);
        EXPECT_NEAR(distance({1, 0, 0}, true), 3.01, 1e-4);
        EXPECT_NEAR(distance({4, 0, 3}, true), 3.01 * 5 / 4, 1e-4);
        EXPECT_TRUE(world.firstHit(Sphere{0.5f}, {}, {{0.49, 0.1, 0}, {-1, 0, 3}, 0.001f}, {.mayLeave = true}));
        EXPECT_NEAR(world.firstHit({{0, 1, 0}, {1, 0, 0}}, {.mayLeave = true}).distance, 4, 1e-5);
    }
}

TEST(BodiesInBox, AreThoseWhoseBoundsOverlapHoweverFastTheyMove) {
    Dice dice(6);
    World world;
    const Position far{1e6, 0, -1e6};
    for (int i = 0; i < 300; ++i)
        add(world, {.shape = Sphere{0.5f},
                    .position = far + toDouble(dice.inCube(5)),
                    .rotation = dice.rotation(),
                    .velocity = dice.inCube(50),
                    .filter = {.layers = i % 4 == 0 ? 2U : 1U}});
    std::vector<BodyId> expected;
    for (const BodyId body : world.bodies())
        if (maxComponent(abs(positionOf(world, body) - far)) <= 2.5 && body.index % 4 != 0) expected.push_back(body);
    EXPECT_EQ(*world.bodiesInBox(far - splat(2.0), far + splat(2.0), {.mask = 1}), expected);
    EXPECT_FALSE(world.bodiesInBox({0, 1, 0}, {1, 0, 1}));
}

TEST(PreparedShapes, ChangeNoResultAndOutlastARestore) {
    World world;
    addFloor(world);
    Snapshot before;
    world.save(before);
    const std::vector<std::byte> state = world.saveState();
    const Shape spike = Hull{{{0, -2, 0}, {1, 0, 0}, {0, 0, 1}, {-1, 0, -1}}};
    ASSERT_TRUE(world.prepareShape(spike));
    EXPECT_EQ(world.saveState(), state);
    ASSERT_TRUE(world.restore(before));
    EXPECT_NEAR(world.firstHit(spike, {}, {{0, 5, 0}}).distance, 3, 1e-4);
    world.forgetShape(spike);
    EXPECT_NEAR(world.firstHit(spike, {}, {{0, 5, 0}}).distance, 3, 1e-4);
    EXPECT_FALSE(world.prepareShape(Plane{}));
}

}  // namespace
}  // namespace hazumi::lab
