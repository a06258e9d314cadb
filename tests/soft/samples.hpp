// Soft bodies to test with, and ways to measure them.
#pragma once

#include <algorithm>

#include "lab.hpp"

namespace hazumi::lab {

/// A rope of `links` through `place(t)`, for t from 0 to 1.
template <class Place>
SoftBodyDef ropeAlong(std::uint32_t links, const Place& place) {
    SoftBodyDef def;
    for (std::uint32_t i = 0; i <= links; ++i) def.points.push_back(toFloat(place(static_cast<double>(i) / links)));
    return def;
}

inline SoftBodyDef ropeBetween(Vec3d from, Vec3d to, std::uint32_t links) {
    return ropeAlong(links, [&](double t) { return from + (to - from) * t; });
}

/// A sheet of `columns` by `rows` points, from a corner along two sides.
inline SoftBodyDef sheet(Vec3 corner, Vec3 across, Vec3 down, std::uint32_t columns, std::uint32_t rows) {
    SoftBodyDef def{.type = SoftType::Cloth, .mass = 0.2f * length(cross(across, down))};
    for (std::uint32_t at = 0; at < columns * rows; ++at) {
        const std::uint32_t column = at % columns, row = at / columns;
        def.points.push_back(corner + across * (static_cast<float>(column) / static_cast<float>(columns - 1)) +
                             down * (static_cast<float>(row) / static_cast<float>(rows - 1)));
        if (column > 0 && row > 0)
            def.triangles.insert(def.triangles.end(),
                                 {at - columns - 1, at - columns, at, at - columns - 1, at, at - 1});
    }
    return def;
}

/// A block that stands on `position`. A corner's bits are its x, y and z.
inline SoftBodyDef block(Position position, Vec3 size) {
    SoftBodyDef def{.type = SoftType::Solid, .position = position, .mass = 1000 * size.x * size.y * size.z};
    for (int bits = 0; bits < 8; ++bits)
        def.points.push_back(
            scaled(size, Vec3{bits & 1 ? 0.5f : -0.5f, bits & 2 ? 1.0f : 0.0f, bits & 4 ? 0.5f : -0.5f}));
    def.triangles = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    return def;
}

inline SoftBodyId addSoft(World& world, const SoftBodyDef& def) {
    const Result<SoftBodyId> id = world.addSoftBody(def);
    EXPECT_TRUE(id) << id.error().message();
    return id ? *id : SoftBodyId{};
}

inline Position pointAt(const World& world, SoftBodyId id, std::uint32_t point) {
    return world.softPoint(id, point)->position;
}

inline std::vector<Position> pointsOf(const World& world, SoftBodyId id) {
    std::vector<Position> points;
    for (std::uint32_t i = 0; i < world.state(id)->points; ++i) points.push_back(pointAt(world, id, i));
    return points;
}

inline double lowestOf(const World& world, SoftBodyId id) {
    return std::ranges::min(pointsOf(world, id), {}, &Position::y).y;
}
inline double highestOf(const World& world, SoftBodyId id) {
    return std::ranges::max(pointsOf(world, id), {}, &Position::y).y;
}

/// The most that any link or edge is stretched.
inline double stretchOf(const World& world, SoftBodyId id) {
    const SoftBodyDef def = *world.describe(id);
    const std::vector<Position> now = pointsOf(world, id);
    double most = -1;
    const auto measure = [&](std::size_t a, std::size_t b) {
        most = std::max(most, length(now[b] - now[a]) / length(def.points[b] - def.points[a]) - 1);
    };
    for (std::size_t i = 1; def.triangles.empty() && i < now.size(); ++i) measure(i - 1, i);
    for (std::size_t i = 0; i < def.triangles.size(); ++i)
        measure(def.triangles[i], def.triangles[i - i % 3 + (i + 1) % 3]);
    return most;
}

/// How many times an edge of a cloth goes through one of its triangles.
inline int piercingsOf(const World& world, SoftBodyId id) {
    const std::vector<std::uint32_t> corners = world.describe(id)->triangles;
    const std::vector<Position> p = pointsOf(world, id);
    const auto volume = [&](auto a, auto b, auto c, auto d) {
        return dot(p[d] - p[a], cross(p[b] - p[a], p[c] - p[a]));
    };
    int count = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::uint32_t from = corners[i], to = corners[i - i % 3 + (i + 1) % 3];
        for (std::size_t k = 0; from < to && k < corners.size(); k += 3) {
            const std::uint32_t a = corners[k], b = corners[k + 1], c = corners[k + 2];
            if (lengthSquared(p[a] - p[from]) > 9 * lengthSquared(p[to] - p[from])) continue;
            if (a == from || b == from || c == from || a == to || b == to || c == to) continue;
            const Vec3d sides{volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)};
            if (volume(a, b, c, from) * volume(a, b, c, to) < -1e-24 &&
                (minComponent(sides) > 0 || maxComponent(sides) < 0))
                ++count;
        }
    }
    return count;
}

/// Gauss's integral of a rope with itself. It changes smoothly as the rope moves, and by 2 when it goes through itself.
inline double writheOf(const std::vector<Position>& p) {
    const auto solidAngle = [](const Vec3d& u, const Vec3d& v, const Vec3d& w) {
        const Vec3d a = normalized(u), b = normalized(v), c = normalized(w);
        return 2 * std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    };
    double sum = 0;
    for (std::size_t i = 0; i + 1 < p.size(); ++i)
        for (std::size_t j = i + 2; j + 1 < p.size(); ++j)
            sum += solidAngle(p[j] - p[i], p[j] - p[i + 1], p[j + 1] - p[i + 1]) +
                   solidAngle(p[j] - p[i], p[j + 1] - p[i + 1], p[j + 1] - p[i]);
    return sum / (2 * pi);
}

}  // namespace hazumi::lab
