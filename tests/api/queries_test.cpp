#include <gtest/gtest.h>

#include <cmath>
#include <thread>

#include "dice.hpp"
#include "hazumi/hazumi.hpp"

namespace hazumi {
namespace {

/// Balls of many sizes that drift about, some of them fixed, far from the origin.
struct Cloud {
    static constexpr Position middle{1e6, -2e5, 3e5};

    Cloud() {
        world.setSettings({.gravity = {}});
        for (int i = 0; i < 400; ++i) {
            radii.push_back(dice.between(0.1f, 0.8f));
            balls.push_back(*world.addBody({.shape = Sphere{.radius = radii.back()},
                                            .motion = i % 3 == 0 ? Motion::Fixed : Motion::Kinematic,
                                            .position = anyPoint(),
                                            .velocity = dice.inCube(i % 3 == 0 ? 0 : 9)}));
        }
    }

    Position anyPoint() { return middle + toDouble(dice.inCube(10)); }

    /// The ball with the least `measure(offset to its centre, radius)`, by trying them all.
    template <class Measure>
    void expectNearest(const QueryHit& hit, Position from, const Measure& measure) const {
        BodyId nearest;
        double least = infinity;
        for (std::size_t i = 0; i < balls.size(); ++i) {
            const double distance = measure(world.state(balls[i])->position - from, radii[i]);
            if (distance < least) nearest = balls[i];
            least = min(least, distance);
        }
        ASSERT_EQ(hit.feature.body, nearest);
        if (!hit || least == 0) return;
        EXPECT_NEAR(hit.distance, least, 1e-3);
        EXPECT_NEAR(length(world.state(nearest)->position + toDouble(hit.normal * radii[nearest.index]) - hit.point), 0,
                    1e-4);
    }

    World world;
    Dice dice{1};
    std::vector<BodyId> balls;
    std::vector<float> radii;
};

double travelTo(Vec3d center, double radius, Vec3 direction) {
    if (length(center) <= radius) return 0;
    const double along = dot(center, normalized(toDouble(direction))),
                 halfChord = square(radius) - lengthSquared(center) + square(along);
    return along > 0 && halfChord >= 0 ? along - sqrt(halfChord) : infinity;
}

TEST(WorldQueries, EachAgreesWithTryingEveryBody) {
    Cloud cloud;
    const Shape probe = Sphere{.radius = 0.5f};
    for (int trial = 0; trial < 400; ++trial) {
        if (trial % 5 == 0) cloud.world.step();
        cloud.world.setPose(cloud.balls[cloud.dice.below(400)], {cloud.anyPoint()});
        const Ray ray{cloud.anyPoint(), cloud.dice.inCube(5)};
        cloud.expectNearest(*cloud.world.castRay(ray), ray.origin,
                            [&](Vec3d to, double radius) { return travelTo(to, radius, ray.direction); });
        cloud.expectNearest(*cloud.world.castShape(probe, cloud.dice.rotation(), ray), ray.origin,
                            [&](Vec3d to, double radius) { return travelTo(to, radius + 0.5, ray.direction); });
        cloud.expectNearest(*cloud.world.closestPoint(ray.origin), ray.origin,
                            [](Vec3d to, double radius) { return max(length(to) - radius, 0.0); });

        std::vector<Feature> expected;
        for (const BodyId ball : cloud.balls)
            if (length(cloud.world.state(ball)->position - ray.origin) < 2 + cloud.radii[ball.index])
                expected.push_back({ball});
        EXPECT_EQ(*cloud.world.overlaps(Sphere{.radius = 2}, {ray.origin}), expected);
    }
}

TEST(WorldQueries, ManyThreadsGetTheAnswersOfOne) {
    Cloud cloud;
    std::vector<Ray> rays(300);
    for (Ray& ray : rays) ray = {cloud.anyPoint(), cloud.dice.direction()};
    const Shape box = Box{};
    const auto ask = [&] {
        std::vector<QueryHit> hits(rays.size());
        EXPECT_TRUE(cloud.world.castRays(rays, hits));
        std::vector<float> answers;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            EXPECT_EQ(hits[i].feature, cloud.world.castRay(rays[i])->feature);
            answers.insert(answers.end(), {hits[i].distance, cloud.world.castShape(box, {}, rays[i])->distance,
                                           cloud.world.closestPoint(rays[i].origin)->distance});
        }
        return answers;
    };
    const std::vector<float> expected = ask();
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) thread = std::jthread([&] { EXPECT_EQ(ask(), expected); });
}

TEST(WorldQueries, OfEquallyNearBodiesTheLowestIndexWins) {
    World world;
    for (int i = 0; i < 40; ++i)
        world.addBody({.shape = Box{}, .motion = i % 2 == 0 ? Motion::Fixed : Motion::Kinematic});
    const Ray ray{{0.1, 7, 0.2}};
    for (const BodyId body : world.bodies()) {
        EXPECT_EQ(world.castRay(ray)->feature.body, body);
        EXPECT_EQ(world.castShape(Cone{}, rotationAbout({1, 0, 0}, 3), ray)->feature.body, body);
        EXPECT_EQ(world.closestPoint(ray.origin)->feature.body, body);
        world.removeBody(body);
    }
    EXPECT_FALSE(*world.castRay(ray));
}

TEST(WorldQueries, FiltersChooseTheBodies) {
    World world;
    const BodyId ground = *world.addBody({.shape = Plane{}, .motion = Motion::Fixed});
    const BodyId layered = *world.addBody({.shape = Box{}, .position = {0, 2, 0}, .filter = {.layers = 1ULL << 63}});
    const BodyId top = *world.addBody({.shape = Box{}, .position = {0, 4, 0}});
    const BodyId sensor =
        *world.addBody({.shape = Box{}, .motion = Motion::Fixed, .position = {0, 6, 0}, .sensor = true});
    world.addBody({.shape = Box{}, .position = {0, 8, 0}, .enabled = false});
    const auto expectFirst = [&](const QueryFilter& filter, BodyId expected, std::size_t overlaps) {
        EXPECT_EQ(world.castRay({{0, 10, 0}}, filter)->feature.body, expected);
        EXPECT_EQ(world.castShape(Box{}, {}, {{0, 10, 0}}, filter)->feature.body, expected);
        EXPECT_EQ(world.closestPoint({0, 10, 0}, infinity, filter)->feature.body, expected);
        EXPECT_EQ(world.overlaps(Sphere{.radius = 20}, {}, filter)->size(), overlaps);
    };
    expectFirst({}, top, 3);
    expectFirst({.sensors = true}, sensor, 4);
    expectFirst({.ignore = top}, layered, 2);
    expectFirst({.mask = 1ULL << 63}, layered, 1);
    expectFirst({.moving = false}, ground, 1);
    expectFirst({.sensors = true, .fixed = false}, top, 2);
    EXPECT_TRUE(*world.castRay({{0, 10, 0}, {0, -1, 0}, 5.5f}));
    EXPECT_FALSE(*world.castRay({{0, 10, 0}, {0, -1, 0}, 5.49999f}));
}

TEST(WorldQueries, HitsNameThePartOrTheFace) {
    World world;
    const BodyId pair =
        *world.addBody({.shape = Compound{.parts = {{.shape = Box{}}, {.shape = Sphere{}, .position = {3, 0, 0}}}},
                        .scale = {2, 2, 2}});
    const Mesh quads{.vertices = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}, {2, 0, 1}, {2, 0, 0}},
                     .indices = {0, 1, 2, 3, 3, 2, 4, 5},
                     .faceSizes = {4, 4}};
    const BodyId sheet = *world.addBody({.shape = quads, .motion = Motion::Fixed, .position = {20, 0, 0}});
    EXPECT_EQ(world.castRay({{6, 5, 0}})->feature, (Feature{pair, 1}));
    EXPECT_NEAR(world.castRay({{6, 5, 0}})->distance, 3, 1e-5);
    EXPECT_EQ(world.castRay({{21.9, 5, 0.5}})->feature, (Feature{sheet, 0, 1}));
    EXPECT_EQ(world.castRay({{21.9, -5, 0.5}, {0, 1, 0}})->normal, (Vec3{0, -1, 0}));
    EXPECT_EQ(world.castShape(Sphere{.radius = 0.1f}, {}, {{20.5, 5, 0.5}})->feature, (Feature{sheet, 0, 0}));
    EXPECT_EQ(*world.overlaps(Box{.size = {9, 1, 1}}, {}), (std::vector<Feature>{{pair, 0}, {pair, 1}}));
}

TEST(WorldQueries, ABlastFallsOffEvenlyAndActsAtTheNearestPoint) {
    World world;
    const BodyId near = *world.addBody({.shape = Sphere{}, .position = {3, 0, 0}, .mass = 2.0f});
    const BodyId far = *world.addBody({.shape = Sphere{}, .position = {-11.1, 0, 0}});
    const BodyId masked = *world.addBody({.shape = Sphere{}, .position = {0, 3, 0}, .filter = {.layers = 2}});
    const BodyId around = *world.addBody({.shape = Sphere{}, .position = {0, -0.5, 0}});
    const BodyId cube = *world.addBody({.shape = Box{}, .position = {0.25, 0, 5.5}});
    ASSERT_TRUE(world.applyBlast({.radius = 10, .impulse = 10, .mask = 1}));
    const auto expectVelocity = [&](BodyId body, Vec3 expected) {
        EXPECT_NEAR(length(world.state(body)->velocity - expected), 0, 1e-4);
    };
    expectVelocity(near, {4, 0, 0});
    expectVelocity(far, {});
    expectVelocity(masked, {});
    expectVelocity(around, {0, -10, 0});
    expectVelocity(cube, {0, 0, 5});
    EXPECT_NEAR(world.state(cube)->angularVelocity.y, 5 * 0.25 * 6, 1e-3);  // J d / I, with I = m / 6
}

TEST(WorldQueries, BadInputIsRefusedByName) {
    World world;
    const auto expectComplaint = [](const auto& result, std::string_view field) {
        ASSERT_FALSE(result);
        EXPECT_TRUE(std::string_view(result.error().message()).starts_with(field)) << result.error().message();
    };
    expectComplaint(world.castRay({{std::nan(""), 0, 0}}), "origin");
    expectComplaint(world.castRay({{}, {}}), "direction");
    expectComplaint(world.closestPoint({}, -1), "maxDistance");
    expectComplaint(world.castShape(Sphere{.radius = -1}, {}, {}), "shape.radius");
    expectComplaint(world.castShape(Plane{}, {}, {}), "shape");
    expectComplaint(world.overlaps({}, {}), "shape");
    expectComplaint(world.overlaps(Box{}, {{}, {0, 0, 0, 0}}), "rotation");
    expectComplaint(world.applyBlast({.radius = 0}), "radius");
    std::vector<QueryHit> hits(2);
    expectComplaint(world.castRays(std::vector<Ray>(3), hits), "hits");
    expectComplaint(world.castRays(std::vector<Ray>{{}, {{}, {}}}, hits), "rays[1].direction");
}

}  // namespace
}  // namespace hazumi
