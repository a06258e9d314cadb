// A 64-bit hash of numbers that is the same on every machine.
#pragma once

#include <bit>
#include <cstdint>

namespace hazumi {

class Hasher {
public:
    void add(std::uint64_t word) {
        // The finaliser of SplitMix64 (Steele, Lea and Flood): each bit of the word reaches every bit of the state.
        std::uint64_t z = (state_ ^ word) + 0x9e3779b97f4a7c15;
        z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
        z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
        state_ = z ^ (z >> 31);
    }
    void add(std::uint32_t word) { add(std::uint64_t{word}); }
    void add(float number) { add(std::bit_cast<std::uint32_t>(number)); }
    void add(double number) { add(std::bit_cast<std::uint64_t>(number)); }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

}  // namespace hazumi
