#include "expect.hpp"
#include "page.inc"

int main() {
    hazumi::World world;
    if (loadLevel(world, "scenes/no-such-file.json")) return 1;
    const hazumi::Result<hazumi::SceneIds> ids = loadLevel(world, "scenes/newtons-cradle.json");
    if (!ids || ids->bodies.empty()) return 1;
    expectNear("the joints", static_cast<double>(world.joints().size()), static_cast<double>(ids->joints.size()), 0);
}
