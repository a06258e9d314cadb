#include <cstdio>
#include <hazumi/hazumi.hpp>

#include "expect.hpp"

int main() {
#include "page.inc"
    expectNear("the rocket's speed, F t / m", world.state(rocket)->velocity.x, 5, 1e-4);
    expectNear("the ball's height", world.state(ball)->position.y, 1, 0.01);
    // 1 N s on 1 kg, of which a solid ball keeps 5/7 once it rolls.
    expectNear("its speed", world.state(ball)->velocity.x, 5.0 / 7, 0.02);
}
