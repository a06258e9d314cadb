// What the tests of characters set their scenes up with.
#pragma once

#include "lab.hpp"

namespace hazumi {

inline constexpr double degree = pi / 180;
inline constexpr float gravity = 9.81f;

/// A floor whose top is y = 0, and a character standing at the origin.
struct Yard {
    explicit Yard(const CharacterDef& def = {}) {
        floor = block({0, -1, 0}, {400, 2, 400});
        walker = *world.addCharacter(def);
        world.step();
    }

    BodyId block(Position center, Vec3 size, Motion motion = Motion::Fixed, std::optional<float> mass = {}) {
        return *world.addBody({.shape = Box{.size = size}, .motion = motion, .position = center, .mass = mass});
    }

    /// It rises toward +x from x = 1.
    BodyId ramp(double angle) {
        return *world.addBody({.shape = Box{.size = {60, 2, 20}, .offset = {20, -1, 0}},
                               .motion = Motion::Fixed,
                               .position = {1, 0, 0},
                               .rotation = rotationAbout({0, 0, 1}, angle)});
    }

    [[nodiscard]] CharacterState now() const { return *world.state(walker); }

    void teleport(Position position) {
        CharacterDef def = *world.describe(walker);
        def.position = position;
        ASSERT_TRUE(world.changeCharacter(walker, def));
    }

    /// Returns the number of steps after which it was in the air.
    int go(Vec3 velocity, double seconds) {
        world.walk(walker, velocity);
        int airborne = 0;
        for (long step = 0; step < std::lround(seconds * 60); ++step) {
            world.step();
            airborne += now().onGround ? 0 : 1;
            highest = max(highest, now().position.y);
        }
        return airborne;
    }

    World world;
    BodyId floor;
    CharacterId walker;
    double highest = 0;
};

}  // namespace hazumi
