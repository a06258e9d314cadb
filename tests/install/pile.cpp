// Drops a pile with the core alone, and prints its hash. It does no arithmetic that a game's flags could change.
#include <array>
#include <cinttypes>
#include <cstdio>
#include <hazumi/hazumi.hpp>
#include <limits>

using namespace hazumi;

int main() {
    World world({.threads = 2});
    if (world.addBody({.position = {std::numeric_limits<double>::quiet_NaN(), 0, 0}})) {
        std::puts("a NaN was not refused");
        return 1;
    }

    const std::array<Shape, 5> shapes{Sphere{.radius = 0.5f}, Box{}, Capsule{.radius = 0.25f}, Cylinder{.radius = 0.5f},
                                      Prism{.sides = 5, .radius = 0.5f}};
    world.addBody({.shape = Plane{}, .motion = Motion::Fixed});
    BodyId last;
    for (int i = 0; i < 40; ++i) {
        const Position place{i % 2 * 1.5, 1.0 + i, i % 3 * 0.25};
        const BodyId body = *world.addBody({.shape = shapes[i % shapes.size()],
                                            .position = place,
                                            .rotation = rotationFromEuler(i, 1, 2),
                                            .material = {.restitution = 0.5f}});
        if (i % 4 == 1) world.addJoint({.type = JointType::Hinge, .a = body, .b = last, .anchor = place});
        last = body;
    }
    for (int step = 0; step < 240; ++step) world.step();
    std::printf("%016" PRIx64 "\n", world.hash());
}
