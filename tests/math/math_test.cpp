#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cfenv>
#include <cmath>

#include "dice.hpp"
#include "math/aabb.hpp"
#include "math/float_mode.hpp"
#include "math/functions.hpp"
#include "math/wide.hpp"

namespace hazumi {
namespace {

using Lanes = std::array<float, 4>;

/// Runs a formula on four lanes at once and on each alone.
template <class Formula>
void expectScalarBits(const Lanes& a, const Lanes& b, const Formula& formula) {
    Lanes wide{};
    formula(Float4::load(a.data()), Float4::load(b.data())).store(wide.data());
    for (std::size_t lane = 0; lane < 4; ++lane) {
        const float scalar = formula(a[lane], b[lane]);
        if (std::isnan(scalar) && std::isnan(wide[lane])) continue;  // the sign of a NaN is the processor's choice
        EXPECT_EQ(std::bit_cast<std::uint32_t>(wide[lane]), std::bit_cast<std::uint32_t>(scalar))
            << a[lane] << ", " << b[lane];
    }
}

void expectNear(Vec3 actual, Vec3 expected, float tolerance) { EXPECT_LE(length(actual - expected), tolerance); }

/// Rodrigues' formula, with the C library's sine and cosine.
Vec3 turned(Vec3 vector, Vec3 turn) {
    const double angle = length(toDouble(turn));
    const Vec3d axis = toDouble(turn) / angle, v = toDouble(vector);
    return toFloat(v * std::cos(angle) + cross(axis, v) * std::sin(angle) +
                   axis * (dot(axis, v) * (1 - std::cos(angle))));
}

TEST(WideFloats, EachOperationGivesTheBitsOfAScalarEvenForOddValues) {
    const std::array values{0.0f, -0.0f, 1.0f, -3.7f, 0.1f, 1e-42f, 3e38f, infinity, -infinity, std::nanf("")};
    for (const float x : values) {
        for (const float y : values) {
            const Lanes xs{x, y, -x, x}, ys{y, x, y, x};
            expectScalarBits(xs, ys, [](auto a, auto b) { return a + b; });
            expectScalarBits(xs, ys, [](auto a, auto b) { return a - b; });
            expectScalarBits(xs, ys, [](auto a, auto b) { return a * b; });
            expectScalarBits(xs, ys, [](auto a, auto b) { return -a / b; });
            expectScalarBits(xs, ys, [](auto a, auto b) { return min(a, b); });
            expectScalarBits(xs, ys, [](auto a, auto b) { return max(a, b); });
            expectScalarBits(xs, ys, [](auto a, auto b) { return sqrt(a) * abs(b); });
            expectScalarBits(xs, ys, [](auto a, auto b) { return select(both(a <= b, !(a < b)), a, -b); });
            expectScalarBits(xs, ys, [](auto a, auto b) { return select(either(a > b, a >= -b), a, -b); });
        }
    }
}

TEST(WideFloats, ALaneOfARotationDoesNotDependOnItsNeighbours) {
    Dice dice(1);
    for (int trial = 0; trial < 500; ++trial) {
        const auto anyLanes = [&] {
            return Lanes{dice.between(-0.1f, 0.1f), dice.between(-2, 2), dice.between(-900, 900), 0};
        };
        const Lanes xs = anyLanes(), ys = anyLanes();
        expectScalarBits(xs, ys, []<class Real>(Real a, Real b) {
            const Vector3<Real> turn{a, b, a - b};
            return dot(toMatrix(normalized(rotationBy(turn))) * perpendicular(normalized(turn)), {b, a, Real(1.0f)});
        });
    }
}

TEST(WideFloats, MasksAndTransposesKeepTheOrderOfLanes) {
    std::array<Lanes, 4> rows{{{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}, {12, 13, 14, 15}}};
    const auto load = [&](std::size_t row) { return Float4::load(rows[row].data()); };
    std::array wide{load(0), load(1), load(2), load(3)};
    EXPECT_EQ(laneBits(wide[0] > Float4(0.5f)), 0b1110U);
    EXPECT_FALSE(any(wide[0] > wide[1]));
    transpose(wide[0], wide[1], wide[2], wide[3]);
    for (std::size_t row = 0; row < 4; ++row) {
        wide[row].store(rows[row].data());
        const auto first = static_cast<float>(row);
        EXPECT_EQ(rows[row], (Lanes{first, first + 4, first + 8, first + 12}));
    }
}

TEST(Functions, TheyMatchTheCLibrary) {
    Dice dice(2);
    for (int trial = 0; trial < 20'000; ++trial) {
        const Vec3d v = toDouble(dice.inCube(trial % 2 == 0 ? 4 : 600));
        EXPECT_NEAR(sinCos(v.x).sin, std::sin(v.x), 1e-15);
        EXPECT_NEAR(sinCos(v.x).cos, std::cos(v.x), 1e-15);
        EXPECT_NEAR(arcTangent(v.y, v.x), std::atan2(v.y, v.x), 2e-15);
        EXPECT_NEAR(exponential(v.z) / std::exp(v.z), 1, 1e-15 * max(abs(v.z), 1.0));
    }
}

TEST(Functions, TheyAreExactWhereThatMatters) {
    EXPECT_EQ(sinCos(0).sin, 0);
    EXPECT_EQ(sinCos(0).cos, 1);
    EXPECT_EQ(exponential(0), 1);
    EXPECT_EQ(arcTangent(0, 0), 0);
    EXPECT_EQ(arcTangent(0, -1), pi);
    EXPECT_EQ(arcTangent(-1, 0), -pi / 2);
}

TEST(Rotations, ATurnFollowsRodriguesFormulaAtAnyAngle) {
    Dice dice(3);
    for (const float size : {1e-5f, 0.5f, 3.0f, 100.0f}) {
        for (int trial = 0; trial < 300; ++trial) {
            const Vec3 turn = dice.inCube(size), v = dice.direction();
            const float tolerance = 3e-6f * max(size, 1.0f);
            expectNear(rotate(rotationBy(turn), v), turned(v, turn), tolerance);
            expectNear(rotate(rotationAbout(turn, length(toDouble(turn))), v), turned(v, turn), 1e-6f);
            expectNear(turned(v, turnOf(rotationBy(turn))), turned(v, turn), tolerance);
        }
    }
}

TEST(Rotations, EulerAnglesTurnAboutZThenYThenX) {
    const Vec3 v{1, 2, 3};
    const Vec3 expected = turned(turned(turned(v, {0, 0, 2.5f}), {0, -1.25f, 0}), {0.5f, 0, 0});
    expectNear(rotate(rotationFromEuler(0.5, -1.25, 2.5), v), expected, 2e-6f);
}

TEST(Rotations, MatricesAndTransformsAgreeWithQuaternions) {
    Dice dice(4);
    for (int trial = 0; trial < 1000; ++trial) {
        const Transform a{dice.inCube(1), dice.rotation()}, b{dice.inCube(1), dice.rotation()};
        const Vec3 v = dice.direction(), moments = abs(dice.inCube(1));
        const Mat3 matrix = toMatrix(a.rotation);
        expectNear(matrix * v, rotate(a.rotation, v), 2e-6f);
        EXPECT_NEAR(abs(dot(toRotation(matrix), a.rotation)), 1, 1e-6f);
        expectNear(transform(a * b, v), transform(a, transform(b, v)), 5e-6f);
        expectNear(transform(relative(a, b), v), untransform(a, transform(b, v)), 5e-6f);
        expectNear(fromPrincipal(matrix, moments) * v, matrix * scaled(moments, unrotate(a.rotation, v)), 3e-6f);
        EXPECT_NEAR(dot(perpendicular(v), v), 0, 1e-6f);
        EXPECT_NEAR(length(perpendicular(v)), 1, 1e-6f);
    }
}

TEST(Boxes, ATransformedBoxJustHoldsItsCorners) {
    Dice dice(5);
    const Aabb box{{-1, 0, 2}, {1, 3, 2.5f}};
    for (int trial = 0; trial < 100; ++trial) {
        const Transform pose{dice.inCube(5), dice.rotation()};
        Aabb corners;
        for (const float x : {box.low.x, box.high.x})
            for (const float y : {box.low.y, box.high.y})
                for (const float z : {box.low.z, box.high.z}) corners = merged(corners, transform(pose, Vec3{x, y, z}));
        expectNear(transform(pose, box).low, corners.low, 1e-5f);
        expectNear(transform(pose, box).high, corners.high, 1e-5f);
    }
}

TEST(Boxes, TouchingIsOverlapAndAnEmptyBoxHasNone) {
    const Aabb unit{{0, 0, 0}, {1, 1, 1}};
    EXPECT_TRUE(overlap(unit, {{1, 1, 1}, {2, 2, 2}}));
    EXPECT_FALSE(overlap(unit, {{0, 1.001f, 0}, {2, 2, 2}}));
    EXPECT_FALSE(overlap(unit, {}));
    EXPECT_TRUE(encloses(swept(unit, {-1, 2, 0}), {{-1, 0, 0}, {1, 3, 1}}));
    EXPECT_FALSE(encloses(unit, padded(unit, 0.01f)));
}

TEST(Boxes, FarFromTheOriginTheyAreRoundedOutward) {
    Dice dice(6);
    for (int trial = 0; trial < 1000; ++trial) {
        const Position origin = toDouble(dice.inCube(1e3f)) * 1234.5678;
        const Aabb box = placed({splat(-0.001f), splat(0.001f)}, origin);
        EXPECT_GE(minComponent(origin - toDouble(box.low)), 0.001);
        EXPECT_GE(minComponent(toDouble(box.high) - origin), 0.001);
    }
}

TEST(StrictFloats, ItRoundsToNearestAndGivesTheCallersModeBack) {
    const volatile float tiny = 1e-10f;
    volatile float during = 0, after = 0;
    std::fesetround(FE_UPWARD);
    {
        const StrictFloats strict;
        during = 1 + tiny;
    }
    after = 1 + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(during, 1);
    EXPECT_GT(after, 1);
}

}  // namespace
}  // namespace hazumi
