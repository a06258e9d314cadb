// The closed form for a capsule and a triangle, against the general search.
#include "characters/upright_triangle.hpp"

#include <gtest/gtest.h>

#include "characters/walker.hpp"
#include "dice.hpp"

namespace hazumi {
namespace {

TEST(UprightTriangle, ItFindsWhatGjkDoes) {
    Dice dice(1);
    int compared = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        const PlacedConvex capsule = capsuleOf({.height = trial % 5 == 0 ? 0.6f : 1.8f}, dice.inCube(1));
        const float size = trial % 3 == 0 ? 20 : 1;
        std::array corners{dice.inCube(size), dice.inCube(size), dice.inCube(size)};
        if (trial % 7 == 0) corners[1] = corners[0] + up;  // a wall
        const Vec3d normal =
            normalized(cross(toDouble(corners[1]) - toDouble(corners[0]), toDouble(corners[2]) - toDouble(corners[0])));
        const SurfacePoint expected = nearestTo(capsule, {convexOf(corners), {}});
        const std::optional<SurfacePoint> found = nearestOnTriangle(capsule, corners, normal);
        ASSERT_NEAR(found ? found->distance : -0.3f, max(expected.distance, -0.3f), 1e-4) << trial;
        if (!found || expected.distance < -0.25f) continue;
        ASSERT_GT(dot(found->normal, expected.normal), 0.999) << trial;
        ++compared;
    }
    EXPECT_GT(compared, 3000);
}

}  // namespace
}  // namespace hazumi
