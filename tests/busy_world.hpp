// A small world with something of every kind, and a seeded game that keeps changing it.
#pragma once

#include "lab.hpp"

namespace hazumi::lab {

// Joints, sleepers, a character, a sensor, a field, a mesh and a kinematic paddle.
inline World busyWorld() {
    World world;
    addRoom(world, 4, 1, {});
    add(world, {.shape = HeightField{.columns = 3, .rows = 3, .heights = {0, 0.1f, 0, 0.2f, 0.5f, 0.1f, 0, 0.3f, 0}},
                .motion = Motion::Fixed,
                .position = {2, -4, 2}});
    add(world, {.shape = Sphere{.radius = 2}, .motion = Motion::Fixed, .sensor = true, .fields = {{.strength = 3}}});
    add(world, {.shape = Box{.size = {2, 0.2f, 0.5f}},
                .motion = Motion::Kinematic,
                .position = {0, -1, 0},
                .angularVelocity = {0, 0, 2}});
    for (int i = 0; i < 3; ++i)
        add(world, {.shape = Box{.size = splat(0.4f)}, .position = {-3.6, 0.4 * i - 3.8, -3.6}});
    BodyId above;
    for (int i = 0; i < 5; ++i) {
        const BodyId link = add(world, {.shape = Box{.size = {0.4f, 0.1f, 0.1f}}, .position = {0.2 + 0.4 * i, 3, 0}});
        JointDef joint{.type = i % 2 == 0 ? JointType::Ball : JointType::Hinge,
                       .a = link,
                       .b = above,
                       .anchor = {0.4 * i, 3, 0},
                       .axis = {0, 0, 1}};
        if (i == 1) joint.motor = Motor{.velocity = 9, .maxForce = 20};
        EXPECT_TRUE(world.addJoint(joint));
        above = link;
    }
    world.walk(*world.addCharacter({.position = {-2, -4, 3}}), {1, 0, -0.5f});
    return world;
}

// What a game does depends only on the step, so that it can be done again. Returns a hash of the step's events.
inline std::uint64_t play(World& world) {
    Dice dice(static_cast<std::uint32_t>(world.stepCount()));
    const std::vector<BodyId> bodies = world.bodies();
    const BodyId late = bodies[bodies.size() - 1 - dice.below(static_cast<std::uint32_t>(bodies.size() / 2))];
    if (world.stepCount() % 4 == 0) {
        const Shape shape =
            dice.below(5) == 0 ? Shape(Compound{.parts = {{.shape = Box{.size = splat(0.3f)}},
                                                          {.shape = Sphere{.radius = 0.2f}, .position = {0.3f, 0, 0}}}})
                               : anyShape(dice, dice.between(0.3f, 0.7f));
        add(world, {.shape = shape,
                    .position = toDouble(dice.inCube(2)),
                    .velocity = dice.inCube(6),
                    .mass = dice.between(0.1f, 50),
                    .material = {.restitution = 0.4f}});
    }
    if (world.stepCount() % 11 == 10 && late.index > 17) world.removeBody(late);
    if (world.stepCount() % 7 == 6 && late.index > 17) world.ignorePair(late, bodies.back());
    if (world.stepCount() == 150) world.removeJoint(world.joints().back());
    world.step();
    world.applyForce(late, dice.inCube(20));  // left pending, as is the teleport
    if (world.stepCount() % 30 == 0 && late.index > 17) world.setPose(late, {.position = toDouble(dice.inCube(2))});

    std::uint64_t trace = world.hash();
    for (const auto pairs : {world.contactBegins(), world.contactEnds()})
        for (const BodyPair& pair : pairs) trace = trace * 31 + pair.a.index + 999 * std::uint64_t{pair.b.generation};
    for (const auto list : {world.fellAsleep(), world.wokeUp(), world.moved()})
        for (const BodyId body : list) trace = trace * 31 + body.index;
    return trace + world.hits().size() + 99 * world.sensorEnters().size() + 9999 * world.sensorLeaves().size();
}

}  // namespace hazumi::lab
