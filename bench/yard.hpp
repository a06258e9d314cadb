// What the benchmarks of the C++ API build their worlds from, and time them with.
#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <hazumi/hazumi.hpp>
#include <random>
#include <vector>

namespace yard {

using namespace hazumi;

inline constexpr float ballRadius = 0.5f;  // m

/// The same numbers in every run.
class Dice {
public:
    float between(float low, float high) { return low + (high - low) * static_cast<float>(engine_() >> 8) / (1 << 24); }
    std::size_t below(std::size_t count) { return engine_() % count; }

private:
    std::mt19937 engine_{1};
};

template <class Work>
double millisecondsOf(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

inline void run(World& world, int steps) {
    for (int step = 0; step < steps; ++step) world.step();
}

/// A square bin with its floor at y = 0.
inline void addBin(World& world, float width) {
    world.addBody({.shape = Box{.size = {width + 8, 4, width + 8}}, .motion = Motion::Fixed, .position = {0, -2, 0}});
    for (const double side : {-(width + 4) / 2.0, (width + 4) / 2.0}) {
        world.addBody({.shape = Box{.size = {4, 80, width + 8}}, .motion = Motion::Fixed, .position = {side, 36, 0}});
        world.addBody({.shape = Box{.size = {width, 80, 4}}, .motion = Motion::Fixed, .position = {0, 36, side}});
    }
}

/// Bodies at most 1 m across, above a bin in which they will lie about nine deep.
inline std::vector<BodyId> addPile(World& world, int count, const std::vector<Shape>& shapes) {
    constexpr float pitch = 1.16f, shake = 0.075f;  // m
    const int side = static_cast<int>(std::lround(std::sqrt(count / 12.0)));
    const float width = (static_cast<float>(side) + 0.5f) * pitch;
    addBin(world, width);
    Dice dice;
    std::vector<BodyId> bodies;
    for (int i = 0; i < count; ++i) {
        const int column = i % side, row = i / side % side, layer = i / (side * side);
        const double edge = (layer % 2 == 0 ? 0.5 : 1) * pitch - width / 2;
        const Position place{edge + column * pitch + dice.between(-shake, shake), 1 + layer * pitch,
                             edge + row * pitch + dice.between(-shake, shake)};
        bodies.push_back(*world.addBody({.shape = shapes[dice.below(shapes.size())], .position = place}));
    }
    return bodies;
}

/// Rolling ground, with so many vertices half a metre apart along each side.
inline Mesh hills(std::uint32_t side) {
    Mesh mesh;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint32_t row = i / side, column = i % side;
        const float x = (float(row) - float(side) / 2) / 2, z = (float(column) - float(side) / 2) / 2;
        mesh.vertices.push_back({x, 3 * std::sin(0.2f * x) * std::cos(0.15f * z) + 0.3f * std::sin(x + z), z});
        if (row + 1 < side && column + 1 < side)
            mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + side + 1, i, i + side + 1, i + side});
    }
    return mesh;
}

}  // namespace yard
