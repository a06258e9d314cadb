// The calls around each step of `advance`.
#include <algorithm>

#include "busy_world.hpp"

namespace hazumi::lab {
namespace {

TEST(StepHooks, AForceGivesTheSameSpeedAtAnyFrameRate) {
    for (const int rate : {30, 60, 144}) {
        World world = emptySpace();
        const BodyId body = add(world, {.mass = 2});
        const StepHooks hooks{.before = [&] { world.applyForce(body, {10, 0, 0}); }};
        for (int frame = 0; frame < rate; ++frame) ASSERT_TRUE(world.advance(1.0 / rate, hooks));
        EXPECT_NEAR(velocityOf(world, body).x, 5, 1e-5) << rate;

        world.advance(0.25 / 60, hooks);
        EXPECT_NEAR(positionOf(world, body).x - world.interpolatedPose(body)->position.x, 0.75 * 5 / 60, 1e-3);
    }
}

TEST(StepHooks, EachSeesItsOwnStepsEventsAndTheCallerAllOfThem) {
    World hooked = busyWorld(), plain = busyWorld();
    std::size_t total = 0;
    for (int frame = 0; frame < 40; ++frame) {
        std::vector<BodyPair> seen;
        const auto collect = [&] {
            seen.insert(seen.end(), hooked.contactBegins().begin(), hooked.contactBegins().end());
        };
        const double seconds = frame % 4 * 0.023;
        EXPECT_EQ(*hooked.advance(seconds, {.after = collect}), *plain.advance(seconds));
        EXPECT_TRUE(std::ranges::equal(seen, plain.contactBegins()));
        EXPECT_TRUE(std::ranges::equal(hooked.contactBegins(), plain.contactBegins()));
        EXPECT_TRUE(std::ranges::equal(hooked.moved(), plain.moved()));
        EXPECT_EQ(hooked.hash(), plain.hash());
        total += seen.size();
    }
    EXPECT_GT(total, 0U);
}

TEST(StepHooks, ASnapshotFromAHookGoesOnAsTheWorldDid) {
    World world = busyWorld();
    Snapshot third;
    world.advance(6.5 / 60, {.after = [&] {
                      if (world.stepCount() == 3) world.save(third);
                  }});
    const std::uint64_t end = world.hash();
    ASSERT_TRUE(world.restore(third));
    runFor(world, 3.0 / 60);
    EXPECT_EQ(world.hash(), end);
    EXPECT_FALSE(world.advance(-1, {.before = [] { FAIL(); }}));
}

}  // namespace
}  // namespace hazumi::lab
