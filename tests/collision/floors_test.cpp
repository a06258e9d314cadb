// The short cuts for what lies on floors and meshes must find what the shapes themselves say.
#include "collision/specimens.hpp"

namespace hazumi::specimens {
namespace {

// In m, from the plane y = 0, by the specimen's own description.
double heightOf(const Thing& thing, float time) { return -thing.at(time).reach({0, -1, 0}); }

void expectFirstTouch(const Thing& floor, const Thing& thing) {
    constexpr int samples = 100;
    const Outcome outcome = sweep(floor, thing);
    const float time = outcome.contacts.empty() ? step : outcome.contacts[0].manifold.time;
    for (int i = 1; i <= samples && time > 0; ++i)
        ASSERT_GT(heightOf(thing, time * static_cast<float>(i) / samples), -1e-5);
    if (outcome.contacts.empty()) {
        EXPECT_GT(heightOf(thing, step), margin - 1e-5);
        EXPECT_NEAR(outcome.clearance, heightOf(thing, 0), 1e-5);
        return;
    }
    EXPECT_NEAR(outcome.deepest(), heightOf(thing, time), 3e-4);
    EXPECT_LE(heightOf(thing, time), (time < step ? 1e-3 : margin) + 1e-5);
    EXPECT_NEAR(outcome.contacts[0].normal.y, 1, 1e-6);
}

TEST(Floors, EveryKindIsTakenWhenItFirstTouches) {
    Dice dice(3);
    const Specimen slab = box({40, 2, 40}), plane = specimen("plane", Plane{});
    for (const Specimen& kind : everyKind()) {
        SCOPED_TRACE(kind.name);
        for (int trial = 0; trial < 40; ++trial) {
            Thing thing(kind, dice.inCube(5), dice.rotation());
            thing.pose.position.y += dice.between(0, 0.3f) - static_cast<float>(heightOf(thing, 0));
            thing.velocity = dice.inCube(15);
            thing.angularVelocity = dice.inCube(trial % 4 == 0 ? 150 : 15);
            expectFirstTouch(trial % 2 == 0 ? Thing(slab, {0, -1, 0}) : Thing(plane), thing);
        }
    }
}

TEST(Floors, WhatHangsOverAnEdgeRestsOnlyOnTheFloor) {
    const Specimen slab = box({40, 2, 40}), crate = box({1, 1, 1});
    for (const float x : {18.0f, 19.4f, 19.6f, 19.9f}) {
        const Outcome outcome = run(Thing(slab, {0, -1, 0}), Thing(crate, {x, 0.5f, 0}));
        ASSERT_EQ(outcome.contacts.size(), 1U);
        float farthest = 0;
        for (const Vec3& point : outcome.contacts[0].points) farthest = max(farthest, point.x);
        EXPECT_NEAR(farthest, min(x + 0.5f, 20.0f), 1e-3);
    }
}

TEST(Floors, ACompoundMeetsAMeshWhenItsFirstPartDoes) {
    Dice dice(4);
    const auto hills = [](float x, float z) { return 0.5f * std::sin(x) * std::cos(z); };
    const Specimen ground = specimen("hills", grid(16, 0.7f, hills));
    Compound jack;
    std::vector<Specimen> parts;
    for (int i = 0; i < 6; ++i) {
        const Vec3 offset = dice.direction() * 0.4f;
        jack.parts.push_back({.shape = Sphere{.radius = 0.05f, .offset = offset}});
        parts.push_back(ball(0.05f, offset));
    }
    const Specimen whole = specimen("jack", jack);

    int meetings = 0;
    for (int trial = 0; trial < 300; ++trial) {
        Thing thing(whole, dice.inCube(3), dice.rotation());
        thing.pose.position.y = hills(thing.pose.position.x, thing.pose.position.z) + 0.6f;
        thing.velocity = dice.inCube(10) - Vec3{0, 10, 0};
        thing.angularVelocity = dice.inCube(20);
        const auto firstTime = [&](const Specimen& shape) {
            thing.geometry = shape.geometry.get();
            float first = 1;
            for (const Contact& contact : sweep(Thing(ground), thing).contacts)
                first = min(first, contact.manifold.time);
            return first;
        };
        float expected = 1;
        for (const Specimen& part : parts) expected = min(expected, firstTime(part));
        EXPECT_NEAR(firstTime(whole), expected, 1e-5);
        meetings += expected < 1 ? 1 : 0;
    }
    EXPECT_GT(meetings, 30);
}

}  // namespace
}  // namespace hazumi::specimens
