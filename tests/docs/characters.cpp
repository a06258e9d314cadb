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
#include "page.inc"
    // What is drawn lags by one step.
    expectNear("the distance walked in 1.5 s", drawn.position.x, 4 * (1.5 - 1.0 / 60), 0.01);
    expectNear("the top of the jump, v^2 / 2g", drawn.position.y, 5 * 5 / (2 * 9.81), 0.03);
}
