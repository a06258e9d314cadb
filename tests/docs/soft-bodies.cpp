#include <hazumi/hazumi.hpp>

#include "expect.hpp"

int main() {
    using namespace hazumi;
    World world;
    const BodyId lamp = *world.addBody({.shape = Sphere{.radius = 0.1f}, .position = {0, 0.9, 0}, .mass = 2});
#include "page.inc"
    expectNear("whether the rope was made", rope ? 1 : 0, 1, 0);
    for (int step = 0; step < 60; ++step) world.step();
    expectNear("the lamp's height", world.state(lamp)->position.y, 0.9, 0.02);  // 1% of the rope
}
