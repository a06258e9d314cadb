// The level is solid, and thin things gain no energy from it.

#include "props.hpp"

namespace hazumi::lab {
namespace {

/// How far its lowest point lies under y = 0, in m.
double depthOfEnds(const World& world, BodyId body) {
    const QueryHit hit =
        *world.closestPoint({positionOf(world, body).x, -1000, positionOf(world, body).z}, infinity, {.fixed = false});
    return -hit.point.y;
}

TEST(Level, ThinThingsStayAboveItAndGainNoEnergy) {
    Dice dice(1);
    for (int trial = 0; trial < 80; ++trial) {
        World world = makeWorld();
        const float friction = dice.below(4) == 0 ? 0 : 0.6f;
        const Material material{.restitution = 0.3f * static_cast<float>(dice.below(3)),
                                .staticFriction = friction,
                                .dynamicFriction = friction};
        addThinGround(world, trial % 2 == 0, material);
        BodyDef def = anyThinThing(dice);
        def.position = {0, dice.between(1.1f, 3), 0};
        def.rotation = dice.rotation();
        def.velocity = dice.inCube(8) - Vec3{0, trial % 5 == 0 ? 100.0f : 0.0f, 0};
        def.angularVelocity = dice.inCube(trial % 3 == 0 ? 100 : 15);
        def.material = material;
        const BodyId thing = add(world, def);
        const double energy = energyOf(world);
        watchEachStep(world, 1, [&] {
            ASSERT_GT(positionOf(world, thing).y, 0) << trial;
            ASSERT_LT(depthOfEnds(world, thing), 0.01) << trial;
            ASSERT_LT(energyOf(world), 1.01 * energy) << trial;
        });
    }
}

TEST(Level, NoTorqueActsAboutTheLengthOfAPoleOnIce) {
    Dice dice(2);
    for (int trial = 0; trial < 10; ++trial) {
        World world = makeWorld();
        addFloor(world, ice);
        BodyDef def = pole();
        def.position = {0, 2, 0};
        def.rotation = dice.rotation();
        def.angularVelocity = dice.inCube(10);
        def.material = ice;
        const BodyId body = add(world, def);
        const auto aboutLength = [&] { return unrotate(world.state(body)->rotation, spinOf(world, body)).y; };
        const float before = aboutLength();
        runFor(world, 3);
        EXPECT_NEAR(aboutLength(), before, 0.5) << trial;
    }
}

TEST(Level, NoLoadPressesAThingThroughIt) {
    Dice dice(3);
    for (int trial = 0; trial < 24; ++trial) {
        World world = makeWorld();
        addThinGround(world, trial % 2 == 0);
        BodyDef under = trial % 3 == 0 ? coin() : (trial % 3 == 1 ? marble() : phone()), over = crate();
        under.position = {dice.between(-0.1f, 0.1f), 0.008, 0};
        const BodyId thing = add(world, under);
        over.position = {0, dice.between(0.5f, 1.5f), 0};
        over.mass = trial < 12 ? 40.0f : 4e6f;
        add(world, over);
        watchEachStep(world, 1, [&] { ASSERT_GT(positionOf(world, thing).y, 0) << trial; });
    }
}

TEST(Level, FixedSurfaceHoldsWhatAKinematicOneCrushes) {
    Dice dice(4);
    for (int trial = 0; trial < 12; ++trial) {
        World world = makeWorld();
        addThinGround(world, trial % 2 == 0);
        const BodyId thing =
            add(world, {.shape = anyShape(dice, 0.3f), .position = {0, 0.3, 0}, .rotation = dice.rotation()});
        add(world, {.shape = Box{.size = {8, 0.5f, 8}},
                    .motion = Motion::Kinematic,
                    .position = {0, 1, 0},
                    .velocity = {0, -dice.between(1, 10), 0}});
        watchEachStep(world, 1.5, [&] {
            const Position place = positionOf(world, thing);
            ASSERT_TRUE(place.y > 0 || maxComponent(abs(place)) > 99) << trial;
        });
    }
}

TEST(Level, ThinKinematicWallCarriesWhatItMeets) {
    Dice dice(5);
    for (int trial = 0; trial < 20; ++trial) {
        World world = emptySpace();
        BodyDef def = anyThinThing(dice);
        def.rotation = dice.rotation();
        def.angularVelocity = dice.inCube(30);
        const BodyId thing = add(world, def);
        const BodyId wall = add(world, {.shape = Box{.size = {0.01f, 400, 400}},
                                        .motion = Motion::Kinematic,
                                        .position = {-2, 0, 0},
                                        .velocity = {dice.between(3, 100), 0, 0}});
        watchEachStep(world, 1, [&] { ASSERT_GT(positionOf(world, thing).x, positionOf(world, wall).x) << trial; });
    }
}

}  // namespace
}  // namespace hazumi::lab
