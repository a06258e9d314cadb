#include "samples.hpp"

#ifdef HAZUMI_HAS_QHULL
#include <libqhull_r/qhull_ra.h>
#endif

namespace hazumi {
namespace {

/// Clouds, spheres, lattices full of ties, discs, needles and noisy boxes, in any pose.
std::vector<Vec3> awkwardPoints(std::uint32_t seed) {
    Dice dice(seed);
    const Transform pose{dice.inCube(3), seed % 12 < 6 ? dice.rotation() : Quat{}};
    std::vector<Vec3> points(20 + dice.below(200));
    for (Vec3& point : points) {
        const auto step = [&] { return static_cast<float>(dice.below(4)); };
        const Vec3 lattice{step(), step(), step()};
        const std::array<Vec3, 6> choices{dice.inCube(1),
                                          dice.direction(),
                                          lattice,
                                          scaled(dice.direction(), {1, 0.01f, 1}),
                                          scaled(dice.inCube(1), {0.02f, 0.02f, 1}),
                                          lattice + dice.inCube(3e-5f)};
        point = transform(pose, choices[seed % 6]);
    }
    return points;
}

TEST(Hull, IsSoundAndHoldsEveryPoint) {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        const std::vector<Vec3> points = awkwardPoints(seed);
        const ConvexHull hull = *buildHull(points);
        expectSound(hull);
        for (const Vec3& point : points) ASSERT_LE(heightOver(hull, point), 1e-4f * hull.outerRadius);
    }
}

#ifdef HAZUMI_HAS_QHULL
TEST(Hull, HasTheVolumeThatQhullFinds) {
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        const std::vector<Vec3> points = awkwardPoints(seed);
        std::vector<double> coordinates;
        for (const Vec3& p : points) coordinates.insert(coordinates.end(), {p.x, p.y, p.z});
        qhT oracle;
        qh_zero(&oracle, stderr);
        std::string options = "qhull Qt Pp FA";
        ASSERT_EQ(qh_new_qhull(&oracle, 3, static_cast<int>(points.size()), coordinates.data(), False, options.data(),
                               nullptr, stderr),
                  0);
        EXPECT_NEAR(volumeOf(*buildHull(points)), oracle.totvol, 3e-4 * oracle.totvol) << seed;
        EXPECT_NEAR(built(Hull{points}).mass.volume, oracle.totvol, 2e-5 * oracle.totvol) << seed;
        qh_freeqhull(&oracle, False);
        int blocks = 0, bytes = 0;
        qh_memfreeshort(&oracle, &blocks, &bytes);
    }
}
#endif

TEST(Hull, ATurnedLatticeIsABoxOfSixFaces) {
    for (std::uint32_t seed = 0; seed < 100; ++seed) {
        Dice dice(seed);
        const Transform pose{dice.inCube(5), dice.rotation()};
        std::vector<Vec3> points;
        for (const float x : {1.0f, 0.0f, 2.0f, 3.0f, 0.0f})
            for (const float y : {1.0f, 0.0f, 2.0f})
                for (const float z : {0.25f, 0.0f, 0.5f}) points.push_back(transform(pose, Vec3{x, y, z}));
        const ConvexHull hull = *buildHull(points);
        EXPECT_EQ(hull.vertices.size(), 8U) << seed;
        EXPECT_EQ(hull.faces.size(), 6U) << seed;
        EXPECT_NEAR(hull.innerRadius, 0.25, 1e-5);
    }
}

TEST(Hull, FlatPointsGetAThicknessAndALineIsRefused) {
    const ConvexHull plate = *buildHull(std::vector<Vec3>{{0, 0, 0}, {3, 0, 0}, {3, 0, 4}, {0, 0, 4}, {1, 0, 1}});
    expectSound(plate);
    EXPECT_EQ(plate.faces.size(), 6U);
    EXPECT_NEAR(volumeOf(plate), 3 * 4 * 0.005, 1e-6);
    EXPECT_FALSE(buildHull(std::vector<Vec3>{{0, 0, 0}, {1, 1, 1}, {2, 2, 2}, {3, 3, 3}}));
    EXPECT_FALSE(buildHull(std::vector<Vec3>(9)));
    EXPECT_FALSE(buildHull({}));
}

TEST(Hull, ADenseBallKeepsFewVerticesButAllItsMass) {
    Dice dice(1);
    Hull ball;
    for (int i = 0; i < 8000; ++i) ball.vertices.push_back(dice.direction());
    const Geometry geometry = built(ball);
    const ConvexHull& hull = *geometry.pieces[0].hull;
    expectSound(hull);
    EXPECT_LE(hull.vertices.size(), 256U);
    EXPECT_GT(hull.innerRadius, 0.975);
    EXPECT_NEAR(geometry.mass.volume, 4 * pi / 3, 0.01);
}

TEST(Hull, PrismsHaveAllTheirSidesEvenMirrored) {
    for (const int sides : {3, 4, 6, 1024}) {
        const Geometry geometry = built(Prism{.sides = sides, .radius = 2}, MeshUse::Solid, {-1, 1, 3});
        const ConvexHull& hull = *geometry.pieces[0].hull;
        expectSound(hull);
        EXPECT_EQ(hull.faces.size(), static_cast<std::size_t>(sides) + 2);
        EXPECT_EQ(hull.vertices[0], (Vec3{0, -0.5f, 6}));
        EXPECT_NEAR(volumeOf(hull), geometry.mass.volume, 1e-4);
    }
}

}  // namespace
}  // namespace hazumi
