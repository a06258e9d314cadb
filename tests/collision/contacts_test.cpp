// Contacts and sweeps between convex shapes, against a search over directions and against small steps in time.
#include "collision/convex/gjk.hpp"
#include "collision/placed_leaf.hpp"
#include "collision/specimens.hpp"

namespace hazumi::specimens {
namespace {

constexpr float quarterTurn = std::numbers::pi_v<float> / 2;

/// Any rotation, or one that nearly or exactly keeps the axes: flush faces and parallel edges are the hard cases.
Quat awkwardRotation(Dice& dice, std::uint32_t style) {
    if (style == 0) return dice.rotation();
    const auto quarters = [&] { return quarterTurn * static_cast<float>(dice.below(4)); };
    const Quat first = rotationBy(Vec3{quarters(), 0, 0}), second = rotationBy(Vec3{0, quarters(), 0});
    const float tilt = style == 1 ? 0 : std::pow(10.0f, dice.between(-5, -1));
    return normalized(rotationBy(dice.inCube(tilt)) * first * second);
}

/// Moves b along the contact normal until the two are about `gap` apart.
void bringTo(const Thing& a, Thing& b, float gap) {
    for (int i = 0; i < 2; ++i) {
        const Outcome outcome = run(a, b, {0, 0, 1000});
        ASSERT_EQ(outcome.contacts.size(), 1U);
        b.pose.position -= outcome.contacts[0].normal * (outcome.deepest() - gap);
    }
}

double distanceTo(const Thing& thing, const Vec3& point, const Vec3& guess) {
    return mostOverDirections(toDouble(guess),
                              [&](const Vec3d& d) { return dot(d, toDouble(point)) - thing.reach(d); });
}

/// The search climbs sharp ridges slowly, so it starts from GJK's answer. A bad start could not flatter the result.
double distanceBetween(const Thing& a, const Thing& b) {
    const PlacedLeaf first = placePiece(a, 0, false), second = placePiece(b, 0, true);
    const Vec3 guess =
        rotate(a.pose.rotation, findClosestPoints(first.shape, second.shape, relativePoseAt(first, second, 0)).normal);
    return mostOverDirections(toDouble(guess), [&](const Vec3d& axis) { return gapAlong(a, b, axis); });
}

/// The deepest point has the true distance, the normal parts the shapes that well, and no point is a phantom.
void expectTrue(const Thing& a, const Thing& b, const Contact& contact, double tolerance) {
    const double distance = distanceBetween(a, b);
    EXPECT_NEAR(contact.deepest, distance, tolerance);
    // A face may stand in for an edge whose normal is within a degree of its own.
    const bool onFace = contact.manifold.onFaceOfA || contact.manifold.onFaceOfB;
    EXPECT_GE(gapAlong(a, b, toDouble(contact.normal)), distance - tolerance - (onFace ? 0.03 : 0));

    const Thing &reference = contact.manifold.flipped ? b : a, &incident = contact.manifold.flipped ? a : b;
    const Vec3 outward = contact.manifold.flipped ? -contact.normal : contact.normal;
    for (std::size_t i = 0; i < contact.points.size(); ++i) {
        // Where the reference falls away from the plane, a point is lifted by as much. Beside a round side, which falls
        // away by x^2 / 2r, it is also x off the line of contact.
        const double lift = contact.separations[i] - contact.deepest, aside = onFace ? 0 : std::sqrt(lift);
        const double slack = tolerance + 0.05 * abs(contact.separations[i]) + lift + aside;
        const Vec3 foot = contact.points[i] - outward * contact.separations[i];
        EXPECT_LE(distanceTo(reference, foot, outward), slack + 0.02 * contact.manifold.radius);
        EXPECT_LE(distanceTo(incident, contact.points[i], -outward), slack);
    }
}

void checkPair(const Specimen& first, const Specimen& second, Dice& dice, int trials) {
    for (int trial = 0; trial < trials && !testing::Test::HasFailure(); ++trial) {
        SCOPED_TRACE(first.name + " and " + second.name + ", trial " + std::to_string(trial));
        const std::uint32_t style = dice.below(3);
        Thing a(first, {}, awkwardRotation(dice, style), dice.between(0.7f, 1.3f));
        Thing b(second, dice.inCube(1), awkwardRotation(dice, style), dice.between(0.7f, 1.3f));
        a.center = dice.inCube(0.05f * static_cast<float>(dice.below(2)));
        if (style != 0) component(b.pose.position, static_cast<int>(dice.below(3))) = 0;
        bringTo(a, b, dice.between(-0.01f, 0.03f));

        CollisionCache cache;
        for (int again = 0; again < 2; ++again) {
            const Outcome outcome = run(a, b, {0, 0, margin}, &cache);
            if (outcome.contacts.empty()) {
                const double distance = distanceBetween(a, b);
                EXPECT_GT(distance, margin - 1e-3);
                EXPECT_LT(outcome.clearance, distance + 1e-3);
            } else {
                // A cached axis that still gives a true contact is kept, even if a shallow overlap has a shorter way
                // out by now.
                const double stale = again == 0 ? 0 : max(-outcome.deepest(), 0.0f);
                expectTrue(a, b, outcome.contacts[0], 1.5e-3 + stale);
            }
            b.pose = {b.pose.position + dice.inCube(0.01f),
                      normalized(rotationBy(dice.inCube(0.02f)) * b.pose.rotation)};
        }
    }
}

TEST(Contacts, EveryPairOfKindsFindsTheTrueDistance) {
    Dice dice(1);
    for (const Specimen& first : everyKind())
        for (const Specimen& second : everyKind()) checkPair(first, second, dice, 12);
}

TEST(Contacts, RichHullsFindTheTrueDistance) {
    Dice dice(2);
    const std::vector<Specimen> rich = {rock(256), prism(1024, 0.5f, 0.4f), prism(40, 0.5f, 0.4f)};
    for (const Specimen& first : rich) {
        for (const Specimen& second : rich) checkPair(first, second, dice, 2);
        for (const Specimen& second : everyKind()) checkPair(first, second, dice, 2);
    }
}

TEST(Contacts, OneWhollyInsideAnotherTakesTheShortestWayOut) {
    Dice dice(3);
    for (const Specimen& first : everyKind()) {
        for (const Specimen& second : everyKind()) {
            for (const float spread : {0.0f, 0.3f}) {
                SCOPED_TRACE(first.name + " around " + second.name);
                const Thing a(first, {}, dice.rotation(), 3), b(second, dice.inCube(spread), dice.rotation(), 0.3f);
                const Outcome outcome = run(a, b);
                if (outcome.contacts.empty()) continue;  // beside the thin plate
                const Contact& contact = outcome.contacts[0];
                const double distance = distanceBetween(a, b);
                EXPECT_NEAR(contact.deepest, distance, 0.002 + 0.02 * abs(distance));
                EXPECT_NEAR(gapAlong(a, b, toDouble(contact.normal)), distance, 0.002 + 0.02 * abs(distance));
            }
        }
    }
}

TEST(Contacts, APlaneMeetsTheLowestPoint) {
    Dice dice(4);
    const Specimen plane = specimen("plane", Plane{});
    for (const Specimen& kind : everyKind()) {
        for (int trial = 0; trial < 30; ++trial) {
            const Thing ground(plane, {trial % 2 == 0 ? 5e5f : 0, 0, 3});
            Thing thing(kind, {}, awkwardRotation(dice, dice.below(3)));
            const float gap = dice.between(-0.01f, 0.015f);
            thing.pose.position.y = static_cast<float>(thing.reach({0, -1, 0})) + gap;
            const Outcome outcome = run(thing, ground);
            ASSERT_EQ(outcome.contacts.size(), 1U) << kind.name;
            EXPECT_NEAR(outcome.deepest(), gap, 1e-4) << kind.name;
            EXPECT_EQ(outcome.contacts[0].normal, (Vec3{0, -1, 0}));
        }
    }
}

TEST(Contacts, FlushBoxesRestOnFourCorners) {
    Dice dice(5);
    const Specimen cube = box({1, 1, 1});
    for (int trial = 0; trial < 300; ++trial) {
        const float noise = trial % 3 == 0 ? 0 : std::pow(10.0f, dice.between(-8, -3));
        const Quat turn = dice.rotation();
        const Thing below(cube, {}, turn);
        const Thing above(cube, rotate(turn, Vec3{0, 0.9995f, 0}) + dice.inCube(noise),
                          normalized(rotationBy(dice.inCube(noise)) * turn));
        const Contact contact = run(below, above).contacts.at(0);
        ASSERT_EQ(contact.points.size(), 4U);
        EXPECT_TRUE(contact.manifold.onFaceOfA && contact.manifold.onFaceOfB);
        for (const Vec3& point : contact.points) EXPECT_GT(length(point), 0.85f);
    }
}

TEST(Contacts, ADieFarOutOnASlabStandsOnItsOwnCorners) {
    const Specimen slab = box({100, 1, 100}), die = box({0.01f, 0.01f, 0.01f});
    const Quat slope = rotationBy(Vec3{0.1f, 0.3f, 0.2f});
    const Thing ground(slab, rotate(slope, Vec3{-47, -0.505f, 43}), slope),
        thing(die, {}, slope * rotationBy(Vec3{0, 1, 0}));
    const Contact contact = run(thing, ground, {0, 0, 0.004f}).contacts.at(0);
    ASSERT_EQ(contact.manifold.pointCount, 4);
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_NEAR(contact.separations[i], 0, 2e-5);
        EXPECT_LT(length(abs(contact.manifold.points[i]) - splat(0.005f)), 2e-5);
    }
}

TEST(Contacts, RoundSidesLieAlongALineWithAnExactNormal) {
    Dice dice(6);
    const Quat lying = rotationBy(Vec3{quarterTurn, 0, 0});
    const Specimen drum = cylinder(0.3f, 0.3f, 1), pill = capsule(0.3f, 0.3f, 1), block = box({0.6f, 3, 0.6f});
    for (const Specimen* lower : {&drum, &pill, &block}) {
        for (const Specimen* upper : {&drum, &pill}) {
            for (int trial = 0; trial < 20; ++trial) {
                SCOPED_TRACE(upper->name + " on " + lower->name);
                const Quat rolled = lying * rotationBy(Vec3{0, dice.between(0, 6), 0});
                const Vec3 position{0, 0.6f + dice.between(-0.002f, 0.002f), dice.between(-0.3f, 0.3f)};
                const Contact contact = run(Thing(*lower, {}, lying), Thing(*upper, position, rolled)).contacts.at(0);
                ASSERT_EQ(contact.points.size(), 2U);
                EXPECT_LT(length(contact.normal - Vec3{0, 1, 0}), 2e-6);
                EXPECT_GT(length(contact.points[0] - contact.points[1]), 0.69f);
                for (const float separation : contact.separations) EXPECT_NEAR(separation, position.y - 0.6f, 1e-5);
            }
        }
    }
}

TEST(Contacts, AStandingCylinderKeepsItsPoints) {
    Dice dice(7);
    const Specimen drum = cylinder(0.3f, 0.3f, 1), floor = box({9, 1, 9});
    const auto stand = [&] {
        return run(Thing(floor, {0, -1, 0}), Thing(drum, dice.inCube(1e-4f), rotationBy(dice.inCube(1e-5f))))
            .contacts.at(0)
            .manifold;
    };
    const Manifold first = stand();
    ASSERT_EQ(first.pointCount, 4);
    for (int trial = 0; trial < 50; ++trial) {
        const Manifold next = stand();
        for (int i = 0; i < 4; ++i) EXPECT_LT(length(next.points[i] - first.points[i]), 1e-5);
    }
}

/// The sweep stops where small steps in time first find a touch, and gives nothing where they find none.
void checkSweep(const Thing& a, const Thing& b, int samples) {
    const Outcome outcome = sweep(a, b);
    const float stop = outcome.contacts.empty() ? step : outcome.contacts[0].manifold.time;
    for (int i = 0; i < samples && stop > 0; ++i) {
        const float time = stop * static_cast<float>(i) / static_cast<float>(samples);
        ASSERT_GT(run(a, b, {time, time, margin}).deepest(), -5e-4f) << "passed through at " << time << " s";
    }
    const float gap = run(a, b, {stop, stop, 2 * margin}).deepest();
    if (outcome.contacts.empty()) {
        EXPECT_GT(gap, margin - 1e-3f);
        EXPECT_LT(outcome.clearance, run(a, b, {0, 0, 1000}).deepest() + 1e-3f);
        return;
    }
    EXPECT_NEAR(outcome.deepest(), gap, 1.5e-3f);
    EXPECT_LT(gap, stop < step ? 2e-3f : margin + 1e-3f);
}

TEST(Sweeps, NothingPassesThroughAndNearMissesStayMisses) {
    Dice dice(8);
    for (const Specimen& first : everyKind()) {
        for (const Specimen& second : everyKind()) {
            for (int trial = 0; trial < 6 && !HasFailure(); ++trial) {
                SCOPED_TRACE(first.name + " and " + second.name + ", trial " + std::to_string(trial));
                Thing a(first, {}, dice.rotation()), b(second, dice.inCube(1), dice.rotation(), dice.between(0.1f, 1));
                const float speed = trial % 3 == 0 ? 300 : 10, spin = trial % 2 == 0 ? 60 : 5;
                bringTo(a, b, dice.between(0.002f, speed * step / 2));
                a.velocity = dice.inCube(5);
                b.velocity = a.velocity + normalized(dice.inCube(0.7f) - b.pose.position) * speed;
                a.angularVelocity = dice.inCube(spin);
                b.angularVelocity = dice.inCube(spin);
                checkSweep(a, b, 60);
            }
        }
    }
}

TEST(Sweeps, TumblingSticksNeverPassThroughEachOther) {
    Dice dice(9);
    const std::vector<Specimen> sticks = {box({0.01f, 1, 0.01f}), box({1.2f, 0.02f, 0.2f}), capsule(0.01f, 0.01f, 1),
                                          cylinder(0.01f, 0.01f, 1)};
    for (const Specimen& first : sticks) {
        for (const Specimen& second : sticks) {
            for (int trial = 0; trial < 40 && !HasFailure(); ++trial) {
                SCOPED_TRACE(first.name + " and " + second.name + ", trial " + std::to_string(trial));
                Thing a(first, {}, dice.rotation()), b(second, dice.inCube(0.3f), dice.rotation());
                bringTo(a, b, dice.between(0.002f, 0.05f));
                const float spin = trial % 4 == 0 ? 20 : 6;
                b.velocity = dice.inCube(3);
                a.angularVelocity = dice.inCube(spin);
                b.angularVelocity = dice.inCube(spin);
                checkSweep(a, b, 60);
            }
        }
    }
}

TEST(Sweeps, AWhirlingNeedleMeetsNothingBeyondItsLength) {
    const Specimen floor = box({200, 2, 200}), needle = box({2, 0.002f, 0.002f});
    Thing whirling(needle, {0, 2.5f, 0});
    whirling.angularVelocity = {3e5f, 0, 1e3f};
    EXPECT_TRUE(sweep(Thing(floor), whirling).contacts.empty());
}

TEST(Sweeps, ABulletStopsAtAThinPlate) {
    const Specimen plate = box({0.002f, 10, 10}), shot = ball(0.005f);
    Thing bullet(shot, {-3, 1, 2});
    bullet.velocity = {300, 0, 0};
    const Contact contact = sweep(Thing(plate), bullet).contacts.at(0);
    EXPECT_NEAR(contact.manifold.time * 300, 3 - 0.006, 1e-3);
    EXPECT_EQ(contact.normal, (Vec3{-1, 0, 0}));
}

TEST(Sweeps, AFlipperMeetsTheBallInItsWayAndMissesOneAboveIt) {
    const Specimen bar = box({2, 0.05f, 0.02f}), marble = ball(0.03f);
    Thing flipper(bar);
    flipper.angularVelocity = {0, 100, 0};
    const Vec3 place = rotate(rotationBy(Vec3{0, 1, 0}), Vec3{0.8f, 0, 0});
    EXPECT_NEAR(sweep(flipper, Thing(marble, place)).contacts.at(0).manifold.time * 100, 1 - std::asin(0.04 / 0.8),
                2e-3);
    EXPECT_TRUE(sweep(flipper, Thing(marble, place + Vec3{0, 0.058f, 0})).contacts.empty());
}

TEST(Sweeps, ATiltedBoxBringsTheCornersThatWillComeDown) {
    const Specimen floor = box({9, 1, 9}), cube = box({1, 1, 1});
    Thing falling(cube, {0, 1.1f, 0}, rotationBy(Vec3{0.04f, 0, 0.03f}));
    falling.velocity = {0, -20, 0};
    EXPECT_EQ(sweep(Thing(floor), falling).contacts.at(0).points.size(), 4U);
}

}  // namespace
}  // namespace hazumi::specimens
