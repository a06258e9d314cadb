// Drops a ball on a floor, and prints each bounce.
#include <cstdio>
#include <hazumi/hazumi.hpp>

int main() {
    hazumi::World world;
    world.addBody({.shape = hazumi::Box{.size = {20, 1, 20}}, .motion = hazumi::Motion::Fixed});
    const hazumi::Result<hazumi::BodyId> ball = world.addBody(
        {.shape = hazumi::Sphere{.radius = 0.5f}, .position = {0, 5, 0}, .material = {.restitution = 0.6f}});
    if (!ball) {
        std::puts(ball.error().message());
        return 1;
    }
    for (int frame = 0; frame < 180; ++frame) {
        world.step();
        for (const hazumi::Hit& hit : world.hits())  // a std::span, valid until the next step
            std::printf("hit at %.1f m/s\n", hit.speed);
    }
    world.removeBody(*ball);  // world.contains(*ball) is now false, even once its slot is reused
}
