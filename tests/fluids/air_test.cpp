// Drag and lift in air.
#include "lab.hpp"

namespace hazumi::lab {
namespace {

constexpr float airDensity = 1.225f;

World airyWorld(const WorldSettings& settings = {}, const Vec3& wind = {}) {
    World world = makeWorld(settings);
    add(world, {.motion = Motion::Fixed, .fluid = Fluid{.density = airDensity, .current = wind}});
    return world;
}

TEST(Air, FallingEndsAtTheTerminalSpeed) {
    struct Faller {
        Shape shape;
        float mass, volume, dragArea;
    };
    const auto ball = [](float radius, float mass) {
        const float disc = static_cast<float>(pi) * square(radius);
        return Faller{Sphere{radius}, mass, disc * radius * 4 / 3, 0.47f * disc};
    };
    for (const Faller& faller :
         {ball(0.02f, 0.0027f), ball(0.11f, 0.43f), ball(0.15f, 0.02f), Faller{Box{}, 80, 1, 1.05f},
          Faller{Box{{0.2f, 1e-4f, 0.3f}}, 0.0005f, 6e-6f, 1.05f * 0.06f}}) {
        World world = airyWorld();
        const BodyId body =
            add(world, {.shape = faller.shape, .mass = faller.mass, .locks = Locks{.rotation = {true, true, true}}});
        runFor(world, 25);
        const double weight = (faller.mass - airDensity * faller.volume) * g;
        EXPECT_NEAR(-velocityOf(world, body).y / std::sqrt(2 * weight / (airDensity * faller.dragArea)), 1, 0.003)
            << faller.mass;
    }
}

TEST(Air, WindBlowsAPendulumAside) {
    World world = airyWorld({.sleep = false}, {10, 0, 0});
    const BodyId bob = add(world, {.shape = Sphere{0.1f}, .position = {0, -1, 0}, .mass = 0.2f});
    world.addJoint({.a = bob});
    runFor(world, 60);
    const double drag = airDensity / 2 * 0.47 * pi * 0.01 * 100, weight = (0.2 - airDensity * 4e-3 * pi / 3) * g;
    EXPECT_NEAR(-positionOf(world, bob).x / positionOf(world, bob).y, drag / weight, 0.005);
}

TEST(Air, BackspinLiftsABall) {
    World world = airyWorld({.gravity = {}, .deltaTime = 1e-3});
    const BodyId ball =
        add(world, {.shape = Sphere{0.033f}, .velocity = {30, 0, 0}, .angularVelocity = {0, 0, 300}, .mass = 0.057f});
    world.step();
    const double lift = airDensity / 2 * pi * square(0.033) * 900 / (2 + 30 / (0.033 * 300));
    EXPECT_NEAR(velocityOf(world, ball).y / 1e-3 * 0.057 / lift, 1, 0.01);
}

TEST(Air, AWingLiftsAsThinAerofoilsDo) {
    World world = airyWorld({.gravity = {}, .deltaTime = 1e-3});
    const BodyId wing = add(
        world,
        {.shape = Box{{1, 0.01f, 8}}, .rotation = rotationAbout({0, 0, 1}, 0.08), .velocity = {20, 0, 0}, .mass = 50});
    world.step();
    const double slope = 2 * pi / (1 + 2.0 / 8);  // Prandtl's lifting line
    EXPECT_NEAR(velocityOf(world, wing).y / 1e-3 * 50 / (airDensity / 2 * 8 * 400 * slope * 0.08), 1, 0.05);
    EXPECT_GT(spinOf(world, wing).z, 0);  // it lifts ahead of its middle
}

TEST(Air, AGliderWithATailFliesFar) {
    World world = airyWorld();
    const Compound glider{{{Box{{0.25f, 0.005f, 2}}},
                           {Box{{0.15f, 0.005f, 0.6f}}, {-0.9f, 0, 0}, rotationAbout({0, 0, 1}, -0.04)},
                           {Box{{0.15f, 0.25f, 0.005f}}, {-0.9f, 0.13f, 0}}}};
    const BodyId body =
        add(world, {.shape = glider, .velocity = {9, 0, 0}, .mass = 1, .centerOfMass = Vec3{0.01f, 0, 0}});
    runFor(world, 30);
    EXPECT_GT(positionOf(world, body).x, -5 * positionOf(world, body).y);
    EXPECT_LT(positionOf(world, body).y, 0);
}

}  // namespace
}  // namespace hazumi::lab
