#include <array>
#include <hazumi/hazumi.hpp>

#include "expect.hpp"

int main() {
    hazumi::World world;
    const hazumi::BodyId player = *world.addBody({.shape = hazumi::Sphere{}});
    const hazumi::BodyId crate = *world.addBody({.shape = hazumi::Box{}, .position = {10, 0, 0}, .mass = 2});
    world.addBody({.shape = hazumi::Box{}, .position = {20, 0, 0}, .userData = 7});
    world.addBody({.shape = hazumi::Box{}, .position = {0, 0, 0.69}});  // the camera starts in it
    world.addBody({.shape = hazumi::Box{}, .position = {-3, 0, 0}});
    const hazumi::Position eye{};
    const hazumi::Vec3 gaze{1, 0, 0};
    const hazumi::Vec3 shove{6, 0, 0};
#include "page.inc"
    expectNear("the bodies pierced", static_cast<double>(pierced.size()), 1, 0);
    expectNear("the camera's distance", cameraDistance, 3 - 0.5 - 0.2, 1e-4);
    expectNear("the crate's speed", world.state(crate)->velocity.x, 6.0 / 2, 1e-5);
    expectNear("the door's speed", world.state(door)->velocity.x, 10, 0.1);
    expectNear("the player's speed", world.state(player)->velocity.x, 0, 0);
}
