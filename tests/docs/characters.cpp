#include <hazumi/hazumi.hpp>

#include "expect.hpp"

int main() {
    hazumi::World world;
    world.addBody({.shape = hazumi::Plane{}, .motion = hazumi::Motion::Fixed});
    const float stickX = 1, stickZ = 0;
    const double frameSeconds = 1.0 / 144;
    bool playing = true, jumpPressed = false;
    hazumi::Pose drawn;
    int frames = 0;
    const auto draw = [&](const hazumi::Pose& pose) {
        drawn = pose;
        jumpPressed = ++frames == 144;
        playing = frames < 216;
    };
    const bool crouchHeld = true;
    int footsteps = 0;
    const auto footstep = [&](const hazumi::Material& /*material*/) { ++footsteps; };
#include "page.inc"
    expectNear("the second jump's speed", world.state(player)->drift.y, 5, 0);
    expectNear("the crouched height", world.describe(player)->height, 1, 0);
    expectNear("x after 40 m round the planet", space.state(prince)->position.x, 10 * std::sin(4.0), 0.05);
    expectNear("y", space.state(prince)->position.y, 10 * std::cos(4.0), 0.05);
    expectNear("the footsteps", footsteps, 1, 0);
    for (int step = 0; step < 120; ++step) world.step();
    expectNear("the crate's height, less its sag m g / k", world.state(crate)->position.y, 1.2 - 8 * 9.81 / 4000,
               0.005);
    expectNear("the porter's slide, with the crate", world.state(porter)->position.x, 0.75, 0.1);
    // What is drawn lags by one step.
    expectNear("the distance walked in 1.5 s", drawn.position.x, 4 * (1.5 - 1.0 / 60), 0.01);
    expectNear("the top of the jump, v^2 / 2g", drawn.position.y, 5 * 5 / (2 * 9.81), 0.03);
}
