// The rules of Shove: push every crate off the stage, and keep clear of the turning bar and the swinging ball.
#pragma once

#include <array>
#include <hazumi/hazumi.hpp>
#include <vector>

using Color = std::array<float, 3>;

/// A body, and how it looks.
struct Prop {
    hazumi::BodyId body;
    hazumi::Surface surface;
    Color color;
};

struct Input {
    float x = 0, z = 0;  ///< -1 to 1
    bool jump = false;
};

class Game {
public:
    Game();
    void update(const Input& input, double seconds);

    [[nodiscard]] const hazumi::World& world() const { return world_; }
    [[nodiscard]] const std::vector<Prop>& props() const { return props_; }
    [[nodiscard]] int cratesLeft() const { return cratesLeft_; }
    [[nodiscard]] int falls() const { return falls_; }

private:
    hazumi::BodyId add(const hazumi::BodyDef& def, Color color);
    void addPlayer();
    void addCrates();
    void addHazards();
    void onFall(hazumi::BodyId body);

    hazumi::World world_;
    std::vector<Prop> props_;
    hazumi::CharacterId player_;
    int cratesLeft_ = 0;
    int falls_ = 0;
};
