// What the tests of fracture measure with, and build from.
#pragma once

#include "lab.hpp"
#include "shapes/geometry.hpp"

namespace hazumi::lab {

inline double volumeOf(const Shape& shape, Vec3 scale = {1, 1, 1}) {
    return (*buildGeometry(shape, scale, MeshUse::Solid))->mass.volume;
}

struct Amounts {
    double volume = 0, mass = 0;
};

inline Amounts amountsOfDebris(const World& world) {
    Amounts sum;
    for (const Debris& piece : world.debris()) {
        sum.volume += volumeOf(world.describe(piece.body)->shape);
        sum.mass += world.massProperties(piece.body)->mass;
    }
    return sum;
}

/// Steps until something breaks, and returns whether anything did.
inline bool runUntilBreak(World& world, double seconds) {
    for (auto steps = std::lround(seconds / world.settings().deltaTime); steps > 0; --steps) {
        world.step();
        if (!world.fractures().empty()) return true;
    }
    return false;
}

inline Part brick(Vec3 size, Vec3 position) { return {.shape = Box{.size = size}, .position = position}; }

/// A concave prism: an L, as a mesh.
inline Mesh bracket(float size) {
    Mesh mesh;
    const float outline[6][2] = {{0, 0}, {1, 0}, {1, 0.3f}, {0.3f, 0.3f}, {0.3f, 1}, {0, 1}};
    for (const float z : {-0.2f, 0.2f})
        for (const auto& corner : outline) mesh.vertices.push_back(Vec3{corner[0] - 0.5f, corner[1] - 0.5f, z} * size);
    mesh.indices = {5, 4, 3, 2, 1, 0, 6, 7, 8, 9, 10, 11};
    mesh.faceSizes = {6, 6, 4, 4, 4, 4, 4, 4};
    for (std::uint32_t k = 0; k < 6; ++k)
        mesh.indices.insert(mesh.indices.end(), {k, (k + 1) % 6, (k + 1) % 6 + 6, k + 6});
    return mesh;
}

/// An outline of (radius, height) turned about y. It runs counter-clockwise, and closes on itself.
inline Mesh turned(const std::vector<std::array<float, 2>>& outline, std::uint32_t sides) {
    Mesh mesh;
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (std::uint32_t side = 0; side < sides; ++side) {
        const Quat turn = rotationAbout({0, 1, 0}, static_cast<float>(2 * pi * side / sides));
        const std::uint32_t here = side * count, next = (side + 1) % sides * count;
        for (std::uint32_t k = 0; k < count; ++k) {
            mesh.vertices.push_back(rotate(turn, Vec3{outline[k][0], outline[k][1], 0}));
            const std::uint32_t up = (k + 1) % count;
            mesh.indices.insert(mesh.indices.end(), {here + k, next + k, next + up, here + k, next + up, here + up});
        }
    }
    return mesh;
}

/// A mesh that no few convex pieces fill exactly. Its wall is a twentieth as thick as it is high.
inline Mesh vase() {
    return turned({{0, 0}, {0.2f, 0}, {0.4f, 0.4f}, {0.2f, 1}, {0.15f, 1}, {0.35f, 0.4f}, {0.17f, 0.05f}, {0, 0.05f}},
                  16);
}

/// Of bricks, in the plane x = 0: 8 m long and 3 m high.
inline Compound brickWall(float thickness = 0.2f) {
    Compound wall;
    for (int column = 0; column < 20; ++column)
        for (int row = 0; row < 10; ++row)
            wall.parts.push_back(
                brick({thickness, 0.3f, 0.4f}, {0, 0.15f + 0.3f * float(row), 0.4f * float(column) - 4}));
    return wall;
}

inline Compound openBox(float size) {
    const float wall = size / 10, side = (size - wall) / 2;
    return {{brick({size, wall, size}, {0, -side, 0}), brick({wall, size - wall, size}, {side, wall / 2, 0}),
             brick({wall, size - wall, size}, {-side, wall / 2, 0}),
             brick({size - 2 * wall, size - wall, wall}, {0, wall / 2, side}),
             brick({size - 2 * wall, size - wall, wall}, {0, wall / 2, -side})}};
}

/// Solids about `size` across.
inline std::vector<Shape> crockery(float size) {
    return {Box{.size = splat(size)},
            Box{.size = Vec3{1, 0.02f, 0.7f} * size},
            Box{.size = Vec3{0.05f, 1, 0.05f} * size},
            Sphere{.radius = size / 2},
            Capsule{.radius = size / 5, .height = size / 2},
            Cylinder{.radius = size / 2, .height = size / 20},
            Cone{.radius = size / 3, .height = size},
            Prism{.sides = 5, .radius = size / 3, .height = size, .offset = {size / 5, 0, 0}},
            bracket(size),
            openBox(size)};
}

/// A roof of slabs on four pillars, 4 m square and 2 m high. The pillars' blocks come first.
inline Compound pavilion() {
    Compound all;
    for (const float x : {-1.75f, 1.75f})
        for (const float z : {-1.75f, 1.75f})
            for (const float y : {0.25f, 0.75f, 1.25f, 1.75f}) all.parts.push_back(brick(splat(0.5f), {x, y, z}));
    for (int i = 0; i < 8; ++i)
        for (int k = 0; k < 8; ++k)
            all.parts.push_back(brick({0.5f, 0.25f, 0.5f}, {0.5f * float(i) - 1.75f, 2.125f, 0.5f * float(k) - 1.75f}));
    return all;
}

}  // namespace hazumi::lab
