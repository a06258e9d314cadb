#include "game.hpp"

#include <algorithm>
#include <cmath>

using namespace hazumi;

namespace {

constexpr CharacterDef playerDef{.position = {-1, 0.1, 4.5}, .stepHeight = 0.1f};
constexpr float walkSpeed = 4;  // m/s
constexpr float jumpSpeed = 5;  // m/s

}  // namespace

Game::Game() {
    const Cylinder stage{.radius = 6, .height = 0.6f, .offset = {0, -0.3f, 0}};
    add({.shape = stage, .motion = Motion::Fixed}, {0.45f, 0.55f, 0.62f});
    // Whatever falls off lands in this sensor.
    world_.addBody(
        {.shape = Box{.size = {500, 2, 500}}, .motion = Motion::Fixed, .position = {0, -8, 0}, .sensor = true});
    addPlayer();
    addCrates();
    addHazards();
}

void Game::update(const Input& input, double seconds) {
    const float speed = walkSpeed / std::max(1.0f, std::hypot(input.x, input.z));
    world_.walk(player_, {speed * input.x, 0, speed * input.z});
    if (input.jump) world_.jump(player_, jumpSpeed);

    world_.advance(seconds);  // as many fixed steps as fit, which may be none
    for (const SensorEvent& event : world_.sensorEnters()) onFall(event.visitor);
}

BodyId Game::add(const BodyDef& def, Color color) {
    const BodyId body = *world_.addBody(def);
    props_.push_back({body, *triangulate(def.shape), color});
    return body;
}

void Game::addPlayer() {
    player_ = *world_.addCharacter(playerDef);
    const BodyId body = world_.state(player_)->body;
    props_.push_back({body, *triangulate(world_.describe(body)->shape), {0.3f, 0.8f, 0.5f}});
}

void Game::addCrates() {
    constexpr int rows = 4;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < rows - row; ++column) {
            const Position place{-4.4 + 0.9 * (column + 0.5 * row), 0.4 + 0.8 * row, 2};
            add({.shape = Box{.size = {0.8f, 0.8f, 0.8f}}, .position = place, .mass = 8}, {0.9f, 0.65f, 0.3f});
            ++cratesLeft_;
        }
    }
}

void Game::addHazards() {
    constexpr Color red{0.9f, 0.3f, 0.3f};
    add({.shape = Box{.size = {5, 0.3f, 0.3f}},
         .motion = Motion::Kinematic,
         .position = {2.5, 0.3, -0.5},
         .angularVelocity = {0, 1, 0}},
        red);
    const BodyId ball = add({.shape = Sphere{.radius = 0.6f}, .position = {-2, 3.8, -4}, .mass = 60}, red);
    world_.addJoint({.type = JointType::Rope, .a = ball, .anchor = {-2, 3.8, -4}, .anchorB = Position{-3, 6.5, 0}});
}

void Game::onFall(BodyId body) {
    if (body == world_.state(player_)->body) {
        world_.changeCharacter(player_, playerDef);  // back to the start
        ++falls_;
    } else if (world_.removeBody(body)) {
        std::erase_if(props_, [&](const Prop& prop) { return prop.body == body; });
        --cratesLeft_;
    }
}
