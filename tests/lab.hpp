// What the tests of the world set their scenes up with.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <hazumi/hazumi.hpp>

#include "dice.hpp"

namespace hazumi::lab {

inline constexpr float g = 9.81f;
inline constexpr Material ice{.staticFriction = 0, .dynamicFriction = 0};

inline Material bouncy(float restitution) {
    return {.restitution = restitution, .staticFriction = 0, .dynamicFriction = 0};
}

inline World makeWorld(const WorldSettings& settings = {.sleep = false}, const Host& host = {}) {
    World world(host);
    EXPECT_TRUE(world.setSettings(settings));
    return world;
}

inline World emptySpace() { return makeWorld({.gravity = {}, .sleep = false}); }

inline BodyId add(World& world, const BodyDef& def) {
    const Result<BodyId> body = world.addBody(def);
    EXPECT_TRUE(body) << body.error().message();
    return body ? *body : BodyId{};
}

/// A slab whose top passes through the origin, and falls toward +x by `slope` rad.
inline BodyId addFloor(World& world, const Material& material = {}, double slope = 0) {
    return add(world, {.shape = Box{.size = {200, 2, 200}, .offset = {0, -1, 0}},
                       .motion = Motion::Fixed,
                       .rotation = rotationAbout({0, 0, 1}, -slope),
                       .material = material});
}

/// Six walls around a cube of this half width.
inline void addRoom(World& world, float half, float thickness, const Material& material) {
    for (int axis = 0; axis < 3; ++axis)
        for (const float side : {-1.0f, 1.0f}) {
            Box wall{.size = splat(2 * (half + thickness))};
            component(wall.size, axis) = thickness;
            Position position;
            component(position, axis) = side * (half + thickness / 2);
            add(world, {.shape = wall, .motion = Motion::Fixed, .position = position, .material = material});
        }
}

inline Shape anyShape(Dice& dice, float size) {
    switch (dice.below(6)) {
        case 0: return Box{.size = Vec3{1, dice.between(0.4f, 1), dice.between(0.4f, 1)} * size};
        case 1: return Capsule{.radius = 0.25f * size, .height = 0.5f * size};
        case 2:
            return Prism{.sides = 3 + static_cast<int>(dice.below(4)), .radius = 0.5f * size, .height = 0.6f * size};
        case 3: return Cylinder{.radius = 0.4f * size, .height = 0.6f * size};
        default: return Sphere{.radius = 0.5f * size};
    }
}

inline void runFor(World& world, double seconds) {
    for (auto steps = std::lround(seconds / world.settings().deltaTime); steps > 0; --steps) world.step();
}

inline Position positionOf(const World& world, BodyId body) { return world.state(body)->position; }
inline Vec3 velocityOf(const World& world, BodyId body) { return world.state(body)->velocity; }
inline Vec3 spinOf(const World& world, BodyId body) { return world.state(body)->angularVelocity; }
inline double energyOf(const World& world) { return world.totals().kineticEnergy + world.totals().potentialEnergy; }
inline bool asleep(const World& world, BodyId body) { return world.state(body)->asleep; }

template <class Change>
void change(World& world, BodyId body, const Change& edit) {
    BodyDef def = *world.describe(body);
    edit(def);
    EXPECT_TRUE(world.changeBody(body, def));
}

inline double deepestOverlap(const World& world) {
    double deepest = 0;
    for (const BodyId body : world.bodies())
        for (const Contact& contact : *world.contacts(body)) deepest = std::max<double>(deepest, -contact.separation);
    return deepest;
}

inline bool allFinite(const World& world) {
    const std::vector<BodyId> bodies = world.bodies();
    return std::all_of(bodies.begin(), bodies.end(), [&](BodyId body) {
        const BodyState state = *world.state(body);
        return std::isfinite(length(state.position) + length(state.velocity) + length(state.angularVelocity) +
                             dot(state.rotation, state.rotation));
    });
}

}  // namespace hazumi::lab
