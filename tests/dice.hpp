// Seeded random numbers for property tests, the same on every machine.
#pragma once

#include <random>

#include "math/rotation.hpp"

namespace hazumi {

class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    std::uint32_t below(std::uint32_t end) { return static_cast<std::uint32_t>(engine_() % end); }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1 << 24)) / (1 << 24); }
    Vec3 inCube(float half) { return {between(-half, half), between(-half, half), between(-half, half)}; }
    Vec3 direction() { return normalized(inCube(1)); }
    Quat rotation() { return normalized(rotationBy(inCube(3))); }

private:
    std::mt19937 engine_;
};

}  // namespace hazumi
