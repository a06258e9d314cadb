// Ordinary things at their real sizes and masses, and grounds to drop them on.
#pragma once

#include "lab.hpp"

namespace hazumi::lab {

inline BodyDef pole() { return {.shape = Capsule{.radius = 0.01f, .height = 1.98f}, .mass = 1}; }
inline BodyDef arrow() { return {.shape = Cylinder{.radius = 0.004f, .height = 0.75f}, .mass = 0.03f}; }
inline BodyDef coin() { return {.shape = Cylinder{.radius = 0.012f, .height = 0.002f}, .mass = 0.007f}; }
inline BodyDef lath() { return {.shape = Box{.size = {0.015f, 0.015f, 1}}, .mass = 0.12f}; }
inline BodyDef phone() { return {.shape = Box{.size = {0.07f, 0.008f, 0.15f}}, .mass = 0.18f}; }
inline BodyDef marble() { return {.shape = Sphere{.radius = 0.008f}, .mass = 0.005f}; }
inline BodyDef crate() { return {.shape = Box{.size = {0.8f, 0.6f, 0.7f}}, .mass = 40}; }

inline BodyDef anyThinThing(Dice& dice) {
    const BodyDef things[] = {pole(), arrow(), coin(), lath(), phone(), marble()};
    return things[dice.below(6)];
}

/// A sheet of two triangles or a slab of 1 cm, 200 m wide, with its top at y = 0.
inline BodyId addThinGround(World& world, bool sheet, const Material& material = {}) {
    const Mesh square{.vertices = {{-100, 0, -100}, {-100, 0, 100}, {100, 0, 100}, {100, 0, -100}},
                      .indices = {0, 1, 2, 0, 2, 3}};
    const Box slab{.size = {200, 0.01f, 200}, .offset = {0, -0.005f, 0}};
    return add(world, {.shape = sheet ? Shape(square) : Shape(slab), .motion = Motion::Fixed, .material = material});
}

/// Calls `look` after each step, until one of its assertions fails.
template <class Look>
void watchEachStep(World& world, double seconds, const Look& look) {
    for (auto steps = std::lround(seconds / world.settings().deltaTime); steps > 0 && !testing::Test::HasFailure();
         --steps) {
        world.step();
        look();
    }
}

}  // namespace hazumi::lab
