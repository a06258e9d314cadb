#include "../ragdolls/figure.hpp"
#include "expect.hpp"

int main() {
    hazumi::World world;
    world.addBody({.shape = hazumi::Plane{}, .motion = hazumi::Motion::Fixed});
    const hazumi::RagdollDef human = hazumi::figure::human();
    const std::vector<hazumi::Bone>& skeleton = human.bones;
    const auto animationAt = [&](double time) {
        return hazumi::figure::posed(human, {{0, 0.05, 1.5 * time}, {}}, hazumi::figure::walking(human, time));
    };
    std::vector<hazumi::Position> hips;
    const auto skin = [&](const std::vector<hazumi::Pose>& poses) { hips.push_back(poses[1].position); };
#include "page.inc"
    expectNear("the way walked, which is drawn a step late", hips[0].z, 1.5 * 59 / 60, 0.02);
    expectNear("the height of its hips", hips[0].y, 1.03, 0.02);
    expectNear("their height when it has fallen", hips[1].y, 0.15, 0.15);
}
