// A game's own say in which bodies collide, and how.
#pragma once

#include <cstdint>
#include <functional>

#include "hazumi/events.hpp"

namespace hazumi {

/// A place where two bodies touch, or may within this step. A hook may change `enabled` and all that follows it.
struct PendingContact {
    Feature a{}, b{};
    Position point{};      ///< m
    Vec3 normal{};         ///< from a to b
    float separation = 0;  ///< m; negative is overlap
    float speed = 0;       ///< m/s of closing along the normal

    bool enabled = true;
    float staticFriction = 0;  ///< these three come combined from the two materials
    float dynamicFriction = 0;
    float restitution = 0;
    Vec3 surfaceVelocity{};  ///< m/s in the world, at which friction tries to move b over a
};

/// They run within a step, on its caller's thread, in the same order on every machine. They may read the world, but
/// must not change it or throw. Either may be empty.
struct ContactHooks {
    std::uint64_t layers = ~std::uint64_t{0};  ///< they are asked only about pairs with a body in one of these
    std::function<bool(BodyId a, BodyId b)> filterPair{};  ///< false lets the two pass through each other
    std::function<void(PendingContact& contact)> changeContact{};
};

}  // namespace hazumi
