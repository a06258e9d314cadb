// The direct routines for cylinders and capsules, against GJK and EPA, which share no code with them.
#include "collision/pairs/axis_search.hpp"
#include "collision/placed_leaf.hpp"
#include "collision/specimens.hpp"

namespace hazumi::specimens {
namespace {

using Routine = std::optional<ClosestPoints> (*)(const ConvexPair&);

/// Any pose, or one with axes that are nearly or exactly parallel or at right angles.
MatrixTransform awkwardPose(Dice& dice, int trial) {
    Transform pose{dice.inCube(1), dice.rotation()};
    if (trial % 4 != 0) return toMatrixTransform(pose);
    const float quarters = std::numbers::pi_v<float> / 2 * static_cast<float>(dice.below(4));
    const float tilt = trial % 8 == 0 ? 0 : std::pow(10.0f, dice.between(-6, -1));
    pose.rotation = normalized(rotationBy(dice.inCube(tilt)) * rotationBy(Vec3{quarters, 0, 0}));
    return toMatrixTransform(pose);
}

void checkRoutine(Routine routine, const Specimen& first, const Specimen& second) {
    Dice dice(1);
    const Convex a = convexOf(first.geometry->pieces[0], 1.1f), b = convexOf(second.geometry->pieces[0], 0.9f);
    constexpr int trials = 1500;
    int answered = 0;
    for (int trial = 0; trial < trials && !testing::Test::HasFailure(); ++trial) {
        SCOPED_TRACE(first.name + " and " + second.name + ", trial " + std::to_string(trial));
        ConvexPair pair{a, b, awkwardPose(dice, trial), margin, margin};
        const float wanted = dice.between(-1, 3) * pair.touchDistance();
        for (int i = 0; i < 2; ++i) {
            const ClosestPoints now = findClosestPoints(a, b, pair.bInA);
            pair.bInA.position -= now.normal * (now.distance - wanted);
        }
        const std::optional<ClosestPoints> found = routine(pair);
        if (!found) continue;
        ++answered;
        const float distance = findClosestPoints(a, b, pair.bInA).distance;
        const float tolerance =
            0.5f * pair.tolerance() + max(-found->distance, 0.0f) / 2;  // as a proof is local in an overlap
        // No axis is better, this one is as good as it says, and the points on it show that none could be.
        EXPECT_GT(found->distance, distance - tolerance);
        EXPECT_NEAR(hazumi::gapAlong(a, b, pair.bInA, found->normal), found->distance, 0.5f * pair.tolerance());
        const auto offSurface = [](const Convex& shape, const Vec3& point) {
            return abs(findClosestPoints(shape, {}, {.position = point}).distance);
        };
        EXPECT_LT(offSurface(a, found->pointA), tolerance);
        EXPECT_LT(offSurface(b, untransform(pair.bInA, found->pointB)), tolerance);
    }
    if (testing::Test::HasFailure()) return;
    EXPECT_GT(answered, 0.9 * trials) << first.name << " and " << second.name;
}

std::vector<Specimen> drums() {
    return {cylinder(0.35f, 0.35f, 0.9f), cylinder(0.5f, 0.5f, 0.02f), cylinder(0.02f, 0.02f, 1.5f)};
}

std::vector<Specimen> hulls() {
    return {box({0.8f, 0.6f, 0.7f}), box({6, 0.04f, 0.5f}), prism(3, 0.6f, 0.8f), rock(12)};
}

TEST(DirectRoutines, TwoCylinders) {
    for (const Specimen& first : drums())
        for (const Specimen& second : drums()) checkRoutine(closestOfCylinders, first, second);
}

TEST(DirectRoutines, CylinderAndCapsule) {
    for (const Specimen& first : drums())
        for (const Specimen& second : {capsule(0.2f, 0.2f, 0.8f), capsule(0.01f, 0.01f, 2)})
            checkRoutine(closestOfCylinderAndCapsule, first, second);
}

TEST(DirectRoutines, HullAndCylinder) {
    for (const Specimen& first : hulls())
        for (const Specimen& second : drums()) checkRoutine(closestOfHullAndCylinder, first, second);
}

TEST(DirectRoutines, HullAndCapsule) {
    for (const Specimen& first : hulls())
        for (const Specimen& second : {capsule(0.2f, 0.2f, 0.8f), capsule(0.01f, 0.01f, 2)})
            checkRoutine(closestOfHullAndCapsule, first, second);
}

}  // namespace
}  // namespace hazumi::specimens
