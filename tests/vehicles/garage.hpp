// What the tests of vehicles drive.
#pragma once

#include "lab.hpp"

namespace hazumi::lab {

inline constexpr float carMass = 1200, carHeight = 0.55f, wheelbase = 2.6f;  // kg; m of its centre; m

inline BodyId addRoad(World& world, const Material& material = {}, const Quat& rotation = {}) {
    return add(world, {.shape = Plane{}, .motion = Motion::Fixed, .rotation = rotation, .material = material});
}

inline VehicleDef fourWheels(float size = 1) {
    VehicleDef def;
    for (const float z : {wheelbase / 2, -wheelbase / 2})
        for (const float x : {0.8f, -0.8f}) def.wheels.push_back({Vec3{x, 0.33f - carHeight, z} * size, 0.33f * size});
    return def;
}

/// It stands at rest on y = 0 and faces +z, but for `turn`.
inline BodyId addCar(World& world, const VehicleDef& def = fourWheels(), float speed = 0, const Quat& turn = {},
                     float size = 1, const Position& at = {}) {
    const BodyId car = add(world, {.shape = Box{Vec3{1.7f, 0.5f, 4} * size},
                                   .position = at + toDouble(rotate(turn, Vec3{0, carHeight * size, 0})),
                                   .rotation = turn,
                                   .velocity = rotate(turn, Vec3{0, 0, speed}),
                                   .mass = carMass * size * square(size)});
    const Result<> made = world.setVehicle(car, def);
    EXPECT_TRUE(made) << made.error().message();
    return car;
}

inline float uprightness(const World& world, BodyId body) {
    return rotate(world.state(body)->rotation, Vec3{0, 1, 0}).y;
}

}  // namespace hazumi::lab
