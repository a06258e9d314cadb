#include <hazumi/hazumi.hpp>

#include "expect.hpp"

int main() {
    hazumi::World world;
    constexpr std::uint64_t ourTeam = 7;
    hazumi::BodyDef ball{
        .shape = hazumi::Sphere{0.5f}, .position = {-1, 1, 0}, .velocity = {2, 0, 0}, .gravityScale = 0};
    const hazumi::BodyId theirs = *world.addBody(ball);
    ball.position.z = 2;
    ball.userData = ourTeam;
    const hazumi::BodyId ours = *world.addBody(ball);
    ball.position.z = 20;
    ball.velocity = {0, -10, 0};
    const hazumi::BodyId fast = *world.addBody(ball);
#include "page.inc"
    for (int step = 0; step < 60; ++step) world.step();
    expectNear("our ball", world.state(ours)->position.x, 1, 1e-4);
    expectNear("their ball", world.state(theirs)->position.x, -0.55, 0.01);
    expectNear("the rebound", world.state(fast)->velocity.y, 8, 0.01);
}
