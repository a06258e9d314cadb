// Turns the fuzzer's bytes into values. Most are ordinary, so that things meet, and some lie at or past a limit.
#pragma once

#include <array>
#include <hazumi/limits.hpp>
#include <hazumi/types.hpp>
#include <string_view>

namespace hazumi::fuzz {

inline constexpr std::array extremes{0.0f,     1e-40f,
                                     1e-22f,   1e-9f,
                                     1e-6f,    1e-5f,
                                     1e-3f,    30.0f,
                                     -30.0f,   100.0f,
                                     1e3f,     -1e3f,
                                     1e6f,     -1e6f,
                                     1e9f,     -1e9f,
                                     1e15f,    1e18f,
                                     1e20f,    1e24f,
                                     1e28f,    3e38f,
                                     -1.0f,    -infinity,
                                     infinity, std::numeric_limits<float>::quiet_NaN()};

/// Past its end it gives zeros.
class Choices {
public:
    explicit Choices(std::string_view bytes) : bytes_(bytes) {}

    [[nodiscard]] bool empty() const { return bytes_.empty(); }

    /// Some bytes for one purpose, so that a change in them leaves the meaning of the later ones alone.
    Choices take(std::size_t count) {
        const std::string_view front = bytes_.substr(0, count);
        bytes_.remove_prefix(front.size());
        return Choices(front);
    }

    std::uint32_t below(std::size_t end) {
        const std::string_view byte = take(1).bytes_;
        return byte.empty() ? 0 : static_cast<std::uint32_t>(static_cast<std::uint8_t>(byte[0]) % end);
    }
    bool often() { return below(2) == 1; }
    bool seldom() { return below(8) == 1; }

    /// On a coarse grid, where ties and exact touches are common; or extreme.
    float number(float low, float high) {
        const std::uint32_t byte = below(256);
        if (byte >= 248) return extremes[below(extremes.size())];
        return low + (high - low) * static_cast<float>(byte % 17) / 16;
    }

    template <class Vector = Vec3>
    Vector vector(float low, float high) {
        return {number(low, high), number(low, high), number(low, high)};
    }

private:
    std::string_view bytes_;
};

}  // namespace hazumi::fuzz
