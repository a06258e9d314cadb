// A negative scale mirrors a body.
#include "lab.hpp"

namespace hazumi::lab {
namespace {

/// A tetrahedron with no symmetry. Its volume is 1, and its centroid the mean of its corners.
const Mesh chip{.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}},
                .indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};

TEST(MirroredBody, HasTheMirroredMassAndSurface) {
    for (const Motion motion : {Motion::Dynamic, Motion::Fixed})
        for (const Vec3 scale : {Vec3{-1, 1, 1}, Vec3{-2, 2, -2}, Vec3{-1, -1, -1}}) {
            World world;
            const BodyId body = add(world, {.shape = chip, .motion = motion, .scale = scale, .density = 10});
            const MassProperties mass = *world.massProperties(body);
            EXPECT_NEAR(mass.mass, 10 * std::abs(scale.x * scale.y * scale.z), 1e-3);
            EXPECT_LT(length(mass.centerOfMass - scaled(Vec3{0.25f, 0.5f, 0.75f}, scale)), 1e-5);
            EXPECT_EQ(world.describe(body)->scale, scale);

            // The slanted face is x + y / 2 + z / 3 = 1, so at y = 0.5 and z = 0.75 it has x = 0.5.
            const QueryHit hit = *world.castRay(
                {.origin = toDouble(scaled(Vec3{5, 0.5f, 0.75f}, scale)), .direction = {-scale.x, 0, 0}});
            EXPECT_NEAR(hit.point.x, 0.5 * scale.x, 1e-5);
            EXPECT_LT(length(hit.normal - normalized(scaled(Vec3{6, 3, 2}, scale))), 1e-5);
        }
}

TEST(MirroredBody, ARampFacesTheOtherWay) {
    const Shape ramp = HeightField{.columns = 2, .rows = 2, .heights = {5, 0, 5, 0}, .spacing = 20};
    for (const float side : {1.0f, -1.0f}) {
        World world = makeWorld();
        const BodyId ground = add(world, {.shape = ramp, .motion = Motion::Fixed, .material = ice});
        ASSERT_TRUE(world.setScale(ground, {side, 1, 1}));
        const BodyId ball = add(world, {.shape = Sphere{.radius = 0.2f}, .position = {0, 2.707, 0}, .material = ice});
        runFor(world, 1);
        EXPECT_NEAR(velocityOf(world, ball).x, side * g * 4 / 17, 0.03);  // g sin a cos a, with tan a = 1 / 4

        World loaded;
        ASSERT_TRUE(loaded.loadState(world.saveState()));
        EXPECT_EQ(loaded.describe(ground)->scale.x, side);
    }
}

}  // namespace
}  // namespace hazumi::lab
