// Queries against a slow, independent description of each shape: its signed distance, from textbook formulas.
#include "collision/queries.hpp"

#include <gtest/gtest.h>

#include <functional>

#include "dice.hpp"

namespace hazumi {
namespace {

/// A shape, and how far a point is from it. Inside, only the sign is right.
struct Sample {
    Shape shape;
    std::function<double(Vec3d)> distance;
};

/// The least of a convex function on [low, high].
template <class Function>
double leastOf(double low, double high, const Function& function) {
    for (int i = 0; i < 40; ++i) {
        const double third = (high - low) / 3;
        const bool rising = function(low + third) < function(high - third);
        (rising ? high : low) += rising ? -third : third;
    }
    return function(low);
}

double toSegment(Vec3d point, Vec3d a, Vec3d b) {
    return length(point - a - (b - a) * clamp(dot(point - a, b - a) / lengthSquared(b - a), 0.0, 1.0));
}

double toTriangle(Vec3d point, Vec3d a, Vec3d b, Vec3d c) {
    const Vec3d normal = normalized(cross(b - a, c - a));
    const auto within = [&](Vec3d from, Vec3d to) { return dot(cross(to - from, point - from), normal) > 0; };
    if (within(a, b) && within(b, c) && within(c, a)) return abs(dot(point - a, normal));
    return minComponent(Vec3d{toSegment(point, a, b), toSegment(point, b, c), toSegment(point, c, a)});
}

Sample sphere(float radius) {
    return {Sphere{.radius = radius}, [=](Vec3d p) { return length(p) - radius; }};
}

Sample box(Vec3 half) {
    return {Box{.size = half * 2.0f}, [=](Vec3d p) {
                const Vec3d past = abs(p) - toDouble(half);
                return length(max(past, Vec3d{})) + min(maxComponent(past), 0.0);
            }};
}

Sample capsule(float low, float high, float half) {
    return {Capsule{.radius = low, .height = 2 * half, .topRadius = high}, [=](Vec3d p) {
                return leastOf(0, 1, [&](double t) {
                    return length(p - Vec3d{0, half * (2 * t - 1), 0}) - low - (high - low) * t;
                });
            }};
}

Sample cylinder(float low, float high, float half) {
    return {Cylinder{.radius = low, .height = 2 * half, .topRadius = high}, [=](Vec3d p) {
                const Vec3d flat{sqrt(p.x * p.x + p.z * p.z), p.y, 0}, a{low, -half, 0}, b{high, half, 0};
                const Vec3d sides{toSegment(flat, a, b), toSegment(flat, a, {-1e-9, -half, 0}),
                                  toSegment(flat, b, {-1e-9, half, 0})};
                const bool inside = abs(p.y) < half && cross(b - a, flat - a).z > 0;
                return inside ? -minComponent(sides) : minComponent(sides);
            }};
}

Sample anyConvex(Dice& dice, Index kind) {
    const Vec3 size = abs(dice.inCube(0.8f)) + splat(0.2f);
    switch (kind % 7) {
        case 0: return sphere(size.x);
        case 1: return box(size);
        case 2: return capsule(size.x, size.x, size.y);
        case 3: return capsule(size.x, size.z, size.y);
        case 4: return cylinder(size.x, size.x, size.y);
        case 5: return cylinder(size.x, size.z, size.y);
        default: return cylinder(size.x, 0, size.y);
    }
}

Sample anyCompound(Dice& dice) {
    Compound compound;
    std::vector<std::pair<Transform, Sample>> parts;
    for (int i = 0; i < 4; ++i) {
        const auto& [pose, part] =
            parts.emplace_back(Transform{dice.inCube(1.5f), dice.rotation()}, anyConvex(dice, dice.below(7)));
        compound.parts.push_back({.shape = part.shape, .position = pose.position, .rotation = pose.rotation});
    }
    return {compound, [=](Vec3d p) {
                double least = infinity;
                for (const auto& [pose, part] : parts)
                    least = min(least, part.distance(toDouble(untransform(pose, toFloat(p)))));
                return least;
            }};
}

Sample anyTriangles(Dice& dice) {
    Mesh mesh;
    for (Index i = 0; i < 30; ++i) {
        mesh.vertices.push_back(dice.inCube(1.5f));
        mesh.indices.push_back(i);
    }
    return {mesh, [corners = mesh.vertices](Vec3d p) {
                double least = infinity;
                for (std::size_t i = 0; i < corners.size(); i += 3)
                    least = min(
                        least, toTriangle(p, toDouble(corners[i]), toDouble(corners[i + 1]), toDouble(corners[i + 2])));
                return least;
            }};
}

Sample anySample(Dice& dice, Index kind) {
    if (kind % 10 == 7) return anyCompound(dice);
    if (kind % 10 == 8) return anyTriangles(dice);
    if (kind % 10 == 9) return {Plane{}, [](Vec3d p) { return p.y; }};
    return anyConvex(dice, kind % 10);
}

struct Placed {
    explicit Placed(const Shape& shape) : geometry(*buildGeometry(shape, {1, 1, 1}, MeshUse::Surface)) {
        collider.geometry = geometry.get();
    }

    Placed(const Sample& sample, Dice& dice, float spread) : Placed(sample.shape) {
        local = sample.distance;
        collider.scale = dice.between(0.5f, 1.5f);
        collider.center = dice.inCube(0.3f);
        collider.pose = {dice.inCube(spread), dice.rotation()};
    }

    [[nodiscard]] double distance(Vec3 point) const {
        return collider.scale * local(toDouble((untransform(collider.pose, point) + collider.center) / collider.scale));
    }

    std::shared_ptr<const Geometry> geometry;
    Collider collider;
    std::function<double(Vec3d)> local;
};

/// Sphere tracing: how far a ball gets before it is within `radius` of the target.
double march(const Placed& target, Vec3 origin, Vec3 direction, double radius) {
    double travel = 0;
    while (travel < 12) {
        const double gap = target.distance(origin + direction * static_cast<float>(travel)) - radius;
        if (gap < 2e-5) return travel;
        travel += gap;
    }
    return 12;
}

constexpr float tolerance = 2e-4f;  // m

/// A hit lies on the surface, and its normal leads straight away from there.
void expectOnSurface(const Placed& target, const SurfacePoint& hit, float clearWay) {
    EXPECT_NEAR(target.distance(hit.point), 0, tolerance);
    EXPECT_NEAR(length(hit.normal), 1, 1e-5);
    EXPECT_NEAR(target.distance(hit.point + hit.normal * clearWay), clearWay, tolerance + 1e-3f * clearWay);
}

TEST(Queries, RaysHitWhereMarchingDoes) {
    Dice dice(1);
    int hits = 0;
    for (Index trial = 0; trial < 3000; ++trial) {
        SCOPED_TRACE(trial);
        const Placed target(anySample(dice, trial), dice, 0.3f);
        const Vec3 origin = dice.inCube(3), direction = normalized(dice.inCube(1) - origin);
        const auto hit = castRay(target.collider, {}, origin, direction, 12);
        EXPECT_EQ(containsPoint(target.collider, origin), target.distance(origin) < 0);
        // It may stop no sooner than a slightly thick ray does, and must stop on the surface.
        const double soonest = march(target, origin, direction, 0);
        if (!hit) {
            EXPECT_TRUE(soonest == 12 || march(target, origin, direction, -1e-5) > soonest + 1e-3) << soonest;
            continue;
        }
        EXPECT_NEAR(hit->distance, soonest, tolerance / max(-dot(hit->normal, direction), 1e-3f));
        if (hit->distance == 0) continue;
        ++hits;
        expectOnSurface(target, *hit, 5e-4f);
        EXPECT_FALSE(castRay(target.collider, {}, origin, direction, hit->distance * 0.999f));
        EXPECT_TRUE(castRay(target.collider, {}, origin, direction, hit->distance));
        if (trial % 10 >= 7) continue;
        // A convex shape lies wholly behind its normal's plane.
        for (int i = 0; i < 10; ++i)
            EXPECT_GT(target.distance(hit->point + across(dice.inCube(0.02f), hit->normal)), -2e-5);
    }
    EXPECT_GT(hits, 1000);
}

TEST(Queries, ClosestPointsAreAtTheSignedDistance) {
    Dice dice(2);
    for (Index trial = 0; trial < 3000; ++trial) {
        SCOPED_TRACE(trial);
        const Placed target(anySample(dice, trial), dice, 0.3f);
        const Vec3 point = dice.inCube(3);
        const double expected = max(target.distance(point), 0.0);
        const auto found = closestPoint(target.collider, {}, point, 2);
        ASSERT_EQ(found.has_value(), expected <= 2);
        if (!found) continue;
        EXPECT_NEAR(found->distance, expected, tolerance);
        if (expected == 0) continue;
        expectOnSurface(target, *found, found->distance);
        EXPECT_NEAR(length(found->point + found->normal * found->distance - point), 0, tolerance);
    }
}

TEST(Queries, CastAndOverlappingBallsAgreeWithMarching) {
    Dice dice(3);
    for (Index trial = 0; trial < 2000; ++trial) {
        SCOPED_TRACE(trial);
        const Placed target(anySample(dice, trial), dice, 0.3f);
        const float radius = dice.between(0.05f, 0.8f);
        Placed ball(Sphere{.radius = radius});
        const Vec3 origin = dice.inCube(3), direction = normalized(dice.inCube(1.5f) - origin);
        ball.collider.pose.position = origin;
        Array<Leaf> leaves;
        findOverlaps(target.collider, {}, ball.collider, leaves);
        EXPECT_EQ(!leaves.empty(), target.distance(origin) < radius);

        const auto hit = castShape(target.collider, {}, ball.collider, direction, 12);
        const double travel = hit ? hit->distance : 12;
        EXPECT_GE(travel + 1e-5, march(target, origin, direction, radius + tolerance));
        EXPECT_LE(travel - 1e-5, march(target, origin, direction, radius - tolerance));
        if (hit && hit->distance > 0) expectOnSurface(target, *hit, radius);
    }
}

// Two convex shapes first touch where they share a point and a plane there has one on each side.
TEST(Queries, EveryConvexShapeIsCastUntilItTouches) {
    Dice dice(4);
    int hits = 0;
    for (Index trial = 0; trial < 49 * 30; ++trial) {
        SCOPED_TRACE(trial);
        const Placed target(anyConvex(dice, trial), dice, 0.3f);
        Placed shape(anyConvex(dice, trial / 7), dice, 0);
        Vec3& position = shape.collider.pose.position;
        position = dice.direction() * 8.0f;
        const Vec3 direction = normalized(dice.inCube(1.5f) - position);
        const auto hit = castShape(target.collider, {}, shape.collider, direction, infinity);
        if (!hit) {  // then no point of the shape meets the target
            for (int i = 0; i < 100; ++i) {
                const Vec3 point = position + dice.inCube(1.5f);
                EXPECT_FALSE(shape.distance(point) < 0 && castRay(target.collider, {}, point, direction, infinity));
            }
            continue;
        }
        ++hits;
        position += direction * hit->distance;
        expectOnSurface(target, *hit, 1);
        expectOnSurface(shape, {{}, hit->point, -hit->normal}, 1);
    }
    EXPECT_GT(hits, 500);
}

TEST(Queries, RaysAlongAxesMeetCapsTipsAndSides) {
    const auto distanceTo = [](const Shape& shape, Vec3 origin, Vec3 direction) {
        const auto hit = castRay(Placed(shape).collider, {}, origin, direction, infinity);
        return hit ? hit->distance : -1;
    };
    EXPECT_EQ(distanceTo(Cone{.height = 2}, {0, 5, 0}, {0, -1, 0}), 4);
    EXPECT_EQ(distanceTo(Cone{.height = 2}, {0.5f, 5, 0}, {0, -1, 0}), 5);
    EXPECT_EQ(distanceTo(Cone{.height = 2}, {0, 5, 0}, {0, 1, 0}), -1);
    EXPECT_EQ(distanceTo(Cylinder{}, {1.1f, 5, 0}, {0, -1, 0}), -1);
    EXPECT_EQ(distanceTo(Cylinder{}, {5, 0, 0}, {-1, 0, 0}), 4);
    EXPECT_EQ(distanceTo(Capsule{}, {0, 5, 0}, {0, -1, 0}), 3.5f);
    EXPECT_EQ(distanceTo(Box{}, {0.5f, 5, 0.5f}, {0, -1, 0}), 4.5f);
    EXPECT_EQ(distanceTo(Plane{}, {0, 1, 0}, {1, 0, 0}), -1);
    EXPECT_EQ(distanceTo(Shape{}, {0, 1, 0}, {0, -1, 0}), -1);
    EXPECT_NEAR(distanceTo(Sphere{.radius = 0.01f}, {0.006f, 1000, 0}, {0, -1, 0}), 999.992f, 1e-4f);
}

TEST(Queries, NoRaySlipsBetweenTheTrianglesOfAHeightField) {
    Dice dice(5);
    HeightField field{.columns = 9, .rows = 9};
    for (int i = 0; i < 81; ++i) field.heights.push_back(dice.between(0, 0.2f));
    const Placed ground(field);
    for (Index i = 0; i < 3000; ++i) {
        const Index row = 1 + dice.below(7), column = 1 + dice.below(7);
        const Vec3 corner{static_cast<float>(column) - 4, field.heights[9 * row + column], static_cast<float>(row) - 4};
        const Vec3 offset = Vec3{0, 4, 0} + dice.inCube(i % 5 == 0 ? 0 : 2);
        const auto hit = castRay(ground.collider, {}, corner + offset, normalized(-offset), infinity);
        ASSERT_TRUE(hit);
        EXPECT_NEAR(hit->distance, length(offset), 1e-5);
    }
}

TEST(Queries, AClosedMeshHoldsThePointsInsideIt) {
    const Placed octahedron(Mesh{.vertices = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
                                 .indices = {0, 1, 2, 1, 3, 2, 3, 4, 2, 4, 0, 2, 1, 0, 5, 3, 1, 5, 4, 3, 5, 0, 4, 5}});
    Dice dice(6);
    for (int i = 0; i < 1000; ++i) {
        const Vec3 point = dice.inCube(1);
        EXPECT_EQ(containsPoint(octahedron.collider, point), dot(abs(point), splat(1.0f)) < 1);
    }
}

TEST(Queries, FiltersPickTheParts) {
    const Placed tower(Compound{.parts = {{.shape = Box{}, .position = {0, 0, 0}},
                                          {.shape = Box{}, .position = {0, 2, 0}, .filter = Filter{.layers = 2}},
                                          {.shape = Box{}, .position = {0, 4, 0}, .sensor = true}}});
    const Placed ball(Sphere{.radius = 9});
    const auto expectParts = [&](PieceFilter filter, const std::vector<Index>& expected) {
        Array<Leaf> leaves;
        findOverlaps(tower.collider, filter, ball.collider, leaves);
        std::vector<Index> parts;
        for (const Leaf leaf : leaves) parts.push_back(tower.geometry->pieces[leaf.piece].part);
        EXPECT_EQ(parts, expected);
        const auto hit = castRay(tower.collider, filter, {0, 9, 0}, {0, -1, 0}, infinity);
        EXPECT_EQ(hit ? tower.geometry->pieces[hit->leaf.piece].part : none, expected.empty() ? none : expected.back());
    };
    expectParts({}, {0, 1});
    expectParts({.mask = 1}, {0});
    expectParts({.mask = 1, .sensors = true}, {0, 2});
    expectParts({.mask = 4}, {});
}

}  // namespace
}  // namespace hazumi
