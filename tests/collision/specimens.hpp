// Shapes for the narrow phase's tests, each with a slow, independent description: the hull of some balls and discs.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "collision/collide.hpp"
#include "dice.hpp"

namespace hazumi::specimens {

/// A ball, or a disc across y. With no radius, a corner.
struct Knob {
    Vec3d center;
    double radius = 0;
    bool flat = false;
};

struct Specimen {
    std::string name;
    std::shared_ptr<const Geometry> geometry;
    std::vector<Knob> knobs;
};

inline Specimen specimen(std::string name, const Shape& shape, std::vector<Knob> knobs = {}) {
    const auto built = buildGeometry(shape, {1, 1, 1}, MeshUse::Surface);
    EXPECT_TRUE(built) << name;
    return {std::move(name), *built, std::move(knobs)};
}

inline Specimen hullOf(std::string name, const std::vector<Vec3>& corners) {
    std::vector<Knob> knobs;
    knobs.reserve(corners.size());
    for (const Vec3& corner : corners) knobs.push_back({toDouble(corner)});
    return specimen(std::move(name), Hull{.vertices = corners}, knobs);
}

inline Specimen ball(float radius, Vec3 offset = {}) {
    return specimen("ball", Sphere{.radius = radius, .offset = offset}, {{toDouble(offset), radius}});
}

inline Specimen box(Vec3 size) {
    std::vector<Knob> knobs;
    for (const double x : {-0.5, 0.5})
        for (const double y : {-0.5, 0.5})
            for (const double z : {-0.5, 0.5}) knobs.push_back({scaled(toDouble(size), {x, y, z})});
    return specimen("box", Box{.size = size}, knobs);
}

inline Specimen prism(int sides, float radius, float height) {
    std::vector<Knob> knobs;
    for (int k = 0; k < sides; ++k) {
        const double angle = 2 * std::numbers::pi * k / sides;
        for (const double y : {-0.5, 0.5})
            knobs.push_back({{radius * std::sin(angle), y * height, radius * std::cos(angle)}});
    }
    return specimen("prism" + std::to_string(sides), Prism{.sides = sides, .radius = radius, .height = height}, knobs);
}

inline Specimen capsule(float radius, float top, float height) {
    return specimen(radius == top ? "capsule" : "tapered capsule",
                    Capsule{.radius = radius, .height = height, .topRadius = top},
                    {{{0, -height / 2, 0}, radius}, {{0, height / 2, 0}, top}});
}

inline Specimen cylinder(float radius, float top, float height) {
    return specimen(radius == top ? "cylinder" : "cone", Cylinder{.radius = radius, .height = height, .topRadius = top},
                    {{{0, -height / 2, 0}, radius, true}, {{0, height / 2, 0}, top, true}});
}

inline Specimen rock(std::size_t corners) {
    Dice dice(5);
    std::vector<Vec3> points(corners);
    for (Vec3& point : points) point = scaled(dice.direction(), {0.6f, 0.4f, 0.5f}) + Vec3{0.1f, 0, 0};
    return hullOf("rock" + std::to_string(corners), points);
}

/// One of each kind, about a metre across.
inline const std::vector<Specimen>& everyKind() {
    static const std::vector<Specimen> all = {ball(0.4f),
                                              ball(0.3f, {0.2f, 0, 0}),
                                              box({0.8f, 0.6f, 0.7f}),
                                              box({1.5f, 0.04f, 0.5f}),
                                              prism(3, 0.6f, 0.8f),
                                              prism(6, 0.5f, 0.6f),
                                              rock(12),
                                              capsule(0.3f, 0.3f, 0.6f),
                                              capsule(0.4f, 0.15f, 0.7f),
                                              cylinder(0.4f, 0.4f, 0.8f),
                                              cylinder(0.5f, 0.25f, 0.2f),
                                              cylinder(0.4f, 0, 0.9f)};
    return all;
}

/// A specimen as a body.
struct Thing : Collider {
    explicit Thing(const Specimen& of, Vec3 position = {}, Quat rotation = {}, float size = 1) : knobs(&of.knobs) {
        geometry = of.geometry.get();
        scale = size;
        pose = {position, rotation};
    }

    /// The most that dot(direction, x) is on it, for a unit direction in the world.
    [[nodiscard]] double reach(const Vec3d& direction) const {
        const Quat& q = pose.rotation;
        const Vec3d own = unrotate(normalized(Quaternion<double>{q.x, q.y, q.z, q.w}), direction);
        const double sideways = std::sqrt(own.x * own.x + own.z * own.z);
        double most = -1e30;
        for (const Knob& knob : *knobs)
            most = max(most, dot(own, knob.center) + knob.radius * (knob.flat ? sideways : 1));
        return most * scale - dot(own, toDouble(center)) + dot(direction, toDouble(pose.position));
    }

    [[nodiscard]] Thing at(float time) const {
        Thing later = *this;
        later.pose = poseAt(time);
        return later;
    }

    const std::vector<Knob>* knobs;
};

/// The most that a function of directions reaches, by a random search from a guess and from all around.
template <class Function>
double mostOverDirections(const Vec3d& guess, const Function& function) {
    Dice dice(1);
    Vec3d best = guess;
    double most = function(best), spread = 4;
    for (int i = 0; i < 240; ++i) {
        const Vec3d direction = normalized(best + toDouble(dice.inCube(1)) * spread);
        if (const double value = function(direction); value > most) {
            best = direction;
            most = value;
        }
        if (i > 40) spread *= 0.96;
    }
    return most;
}

inline double gapAlong(const Thing& a, const Thing& b, const Vec3d& axis) { return -a.reach(axis) - b.reach(-axis); }

/// A manifold as the solver reads it, in the world.
struct Contact {
    Contact(const Collider& a, const Collider& b, const Manifold& found) : manifold(found) {
        const Transform reference = (found.flipped ? b : a).poseAt(found.time);
        const Transform incident = (found.flipped ? a : b).poseAt(found.time);
        for (int i = 0; i < found.pointCount; ++i) {
            const Vec3 point = transform(relative(reference, incident), found.points[i]);
            const Vec3 own = found.round ? normalized(point - found.normal) : found.normal;
            const float height = found.round ? length(point - found.normal) : dot(own, point);
            const Vec3 outward = rotate(reference.rotation, own);
            normal = found.flipped ? -outward : outward;
            separations.push_back(height - found.offset - found.radius);
            points.push_back(transform(incident, found.points[i]) - outward * found.radius);
            deepest = min(deepest, separations.back());
        }
    }

    Manifold manifold;
    Vec3 normal;               // from a to b
    std::vector<Vec3> points;  // on the incident body
    std::vector<float> separations;
    float deepest = infinity;
};

struct Outcome {
    std::vector<Contact> contacts;
    float clearance = 0;

    [[nodiscard]] float deepest() const {
        float least = infinity;
        for (const Contact& contact : contacts) least = min(least, contact.deepest);
        return least;
    }
};

inline constexpr float margin = 0.02f, step = 1.0f / 60;

inline Outcome run(const Collider& a, const Collider& b, SweepInterval interval = {0, 0, margin},
                   CollisionCache* cache = nullptr) {
    static CollisionScratch scratch;
    CollisionCache fresh;
    Array<Manifold> manifolds;
    Outcome outcome;
    outcome.clearance = collide(a, b, interval, cache != nullptr ? *cache : fresh, scratch, manifolds);
    for (const Manifold& manifold : manifolds) outcome.contacts.emplace_back(a, b, manifold);
    return outcome;
}

inline Outcome sweep(const Collider& a, const Collider& b) { return run(a, b, {0, step, margin}); }

/// A square of `cells` by `cells` pairs of triangles about the origin.
template <class Height>
Mesh grid(std::uint32_t cells, float pitch, const Height& height) {
    Mesh mesh;
    for (std::uint32_t i = 0; i <= cells; ++i) {
        for (std::uint32_t k = 0; k <= cells; ++k) {
            const float x = (static_cast<float>(i) - static_cast<float>(cells) / 2) * pitch;
            const float z = (static_cast<float>(k) - static_cast<float>(cells) / 2) * pitch;
            mesh.vertices.push_back({x, height(x, z), z});
            const std::uint32_t c = i * (cells + 1) + k, across = c + cells + 1;
            if (i < cells && k < cells)
                mesh.indices.insert(mesh.indices.end(), {c, c + 1, across + 1, c, across + 1, across});
        }
    }
    return mesh;
}

}  // namespace hazumi::specimens
