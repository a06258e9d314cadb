// Inertia in world axes, and turning with no torque.

#include "dynamics/inertia.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "dice.hpp"

namespace hazumi {
namespace {

Body bodyWith(const Vec3& moments) {
    Body body;
    body.moments = moments;
    body.tumbles = true;
    return body;
}

// The axis of a symmetric top goes round its angular momentum L at the rate |L| / I, where I is the moment across it.
TEST(FreeTurn, AxisOfASymmetricTopCirclesItsMomentum) {
    Dice dice(1);
    for (int trial = 0; trial < 50; ++trial) {
        const float across = dice.between(1, 3), along = dice.between(0.2f, 1.9f);
        const Vec3 spin = dice.inCube(6), momentum = scaled(Vec3{across, along, across}, spin), axis{0, 1, 0};
        const Quat turned = turnFreely(bodyWith({across, along, across}), {{}, spin}, 0.02f).rotation;
        EXPECT_LT(length(rotate(turned, axis) - rotate(rotationBy(momentum * (0.02f / across)), axis)), 1e-3f);
    }
}

// With the other two axes locked, a torque about y meets the moment of inertia about y: sum I_k (e_k . y)^2.
TEST(InverseInertia, LockedBodyFeelsItsMomentAboutTheFreeAxis) {
    Dice dice(2);
    for (int trial = 0; trial < 50; ++trial) {
        Body body = bodyWith({dice.between(1, 2), dice.between(1, 2), dice.between(1, 2)});
        body.locks.rotation = {.x = true, .z = true};
        const Quat rotation = dice.rotation();
        const Vec3 axis = unrotate(rotation, Vec3{0, 1, 0});
        const Sym3 inverse = inverseInertia(body, rotation);
        EXPECT_NEAR(inverse.yy * dot(axis, scaled(body.moments, axis)), 1, 1e-5);
        EXPECT_EQ(inverse.xx + inverse.zz, 0);
    }
}

}  // namespace
}  // namespace hazumi
