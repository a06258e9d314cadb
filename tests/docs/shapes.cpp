#include <hazumi/hazumi.hpp>

#include "expect.hpp"

int main() {
    hazumi::Mesh mesh{.vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                      .indices = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
#include "page.inc"
    expectNear("the crater's depth", shot.point.y, -1, 1e-5);
    expectNear("its material", sparks, 3, 0);
    expectNear("the raft's centre", world.massProperties(raft)->centerOfMass.x, -0.5, 1e-5);
    expectNear("the pieces of a tetrahedron", static_cast<double>(mesh.pieces.size()), 1, 0);
}
