// Events, sleep, filters, and what the API refuses.

#include "lab.hpp"

namespace hazumi::lab {
namespace {

struct Tally {
    std::size_t begins = 0, ends = 0, enters = 0, leaves = 0, sleeps = 0, wakes = 0;
    std::vector<Hit> hits;
};

Tally tally(World& world, double seconds) {
    Tally sum;
    for (auto steps = std::lround(seconds * 60); steps > 0; --steps) {
        world.step();
        sum.begins += world.contactBegins().size();
        sum.ends += world.contactEnds().size();
        sum.enters += world.sensorEnters().size();
        sum.leaves += world.sensorLeaves().size();
        sum.sleeps += world.fellAsleep().size();
        sum.wakes += world.wokeUp().size();
        sum.hits.insert(sum.hits.end(), world.hits().begin(), world.hits().end());
    }
    return sum;
}

TEST(Events, HitHasThePointSpeedAndImpulseOfTheLanding) {
    for (const float restitution : {0.0f, 0.5f}) {
        World world = makeWorld();
        const BodyId floor = addFloor(world, bouncy(restitution));
        add(world, {.shape = Sphere{}, .position = {3, 3, 0}, .mass = 2, .material = bouncy(restitution)});
        const Tally events = tally(world, 0.8);
        ASSERT_EQ(events.hits.size(), 1U);
        const Hit& hit = events.hits[0];
        const double speed = std::sqrt(4 * g);
        EXPECT_NEAR(hit.speed, speed, 0.17);  // what one step adds
        EXPECT_NEAR(hit.impulse, 2 * (1 + restitution) * speed, 0.35);
        EXPECT_LT(length(hit.point - Position{3, 0, 0}), 0.01);
        EXPECT_NEAR(hit.normal.y, hit.a.body == floor ? 1 : -1, 1e-5);
        EXPECT_EQ(events.begins, 1U);
        EXPECT_EQ(events.ends, restitution > 0 ? 1U : 0U);
    }
}

TEST(Events, BodyMadeOnASleeperBeginsAndOneRemovedEnds) {
    World world;
    addFloor(world);
    const BodyId sleeper = add(world, {.shape = Box{}, .position = {0, 0.5, 0}});
    EXPECT_EQ(tally(world, 1).sleeps, 1U);
    const BodyId wall = add(world, {.shape = Box{}, .motion = Motion::Fixed, .position = {1, 0.6, 0}});
    world.step();
    ASSERT_EQ(world.contactBegins().size(), 1U);
    EXPECT_EQ(world.contactBegins()[0], (BodyPair{sleeper, wall}));
    runFor(world, 1);
    world.removeBody(wall);
    world.step();
    ASSERT_EQ(world.contactEnds().size(), 1U);
    EXPECT_EQ(world.contactEnds()[0], (BodyPair{sleeper, wall}));
}

TEST(Events, BeginsAndEndsAlternateForEveryPair) {
    World world;
    addRoom(world, 2, 1, {.restitution = 0.4f});
    Dice dice(6);
    std::vector<BodyId> bodies;
    std::vector<BodyPair> touching;
    for (int step = 0; step < 400; ++step) {
        if (step % 5 == 0)
            bodies.push_back(add(
                world,
                {.shape = anyShape(dice, 0.7f), .position = toDouble(dice.inCube(1.4f)), .velocity = dice.inCube(9)}));
        if (step % 13 == 12) world.removeBody(bodies[dice.below(static_cast<std::uint32_t>(bodies.size()))]);
        world.step();
        for (const BodyPair& pair : world.contactEnds()) ASSERT_EQ(std::erase(touching, pair), 1U) << step;
        for (const BodyPair& pair : world.contactBegins()) {
            ASSERT_EQ(std::count(touching.begin(), touching.end(), pair), 0) << step;
            touching.push_back(pair);
        }
    }
    for (const BodyId body : bodies) world.removeBody(body);
    world.step();
    EXPECT_EQ(world.contactEnds().size(), touching.size());
}

TEST(Sensors, SeeABulletThatPassesWithinOneStepButNotBehindAWall) {
    World world = emptySpace();
    const Box sheet{.size = {0.01f, 2, 2}};
    const BodyId gate = add(world, {.shape = sheet, .motion = Motion::Fixed, .position = {1, 0, 0}, .sensor = true});
    add(world, {.shape = sheet, .motion = Motion::Fixed, .position = {2, 0, 0}, .material = bouncy(1)});
    add(world, {.shape = sheet, .motion = Motion::Fixed, .position = {3, 0, 0}, .sensor = true});
    const BodyId bullet =
        add(world, {.shape = Sphere{.radius = 0.02f}, .velocity = {300, 0, 0}, .material = bouncy(1)});
    world.step();
    ASSERT_EQ(world.sensorEnters().size(), 1U);
    EXPECT_EQ(world.sensorEnters()[0], (SensorEvent{gate, 0, bullet}));
    const Tally later = tally(world, 1);
    EXPECT_EQ(later.leaves, 1U);
    EXPECT_EQ(later.enters, 0U);
}

TEST(Sensors, KeepASleeperAndNameTheirPart) {
    World world;
    addFloor(world);
    const Compound post{.parts = {{.shape = Box{}, .position = {5, 0, 0}}, {.shape = Sphere{}, .sensor = true}}};
    add(world, {.shape = post, .motion = Motion::Fixed});
    const BodyId crate = add(world, {.shape = Box{}, .position = {0, 0.5, 0}});
    world.step();
    ASSERT_EQ(world.sensorEnters().size(), 1U);
    EXPECT_EQ(world.sensorEnters()[0].part, 1U);
    EXPECT_EQ(tally(world, 2).leaves, 0U);
    ASSERT_TRUE(asleep(world, crate));
    world.removeBody(crate);
    EXPECT_EQ(tally(world, 0.1).leaves, 1U);
}

TEST(Sleep, SleeperWakesWhenWhatHoldsItChanges) {
    const auto rise = [](const auto& act) {
        World world;
        const BodyId floor = addFloor(world);
        const BodyId field = add(world, {.shape = Sphere{.radius = 5},
                                         .motion = Motion::Fixed,
                                         .fields = {{.direction = Vec3{0, 1, 0}, .strength = 1}}});
        const BodyId below = add(world, {.shape = Box{}, .position = {0, 0.5, 0}});
        const BodyId top = add(world, {.shape = Box{}, .position = {0, 1.5, 0}});
        runFor(world, 1.5);
        EXPECT_TRUE(asleep(world, top));
        EXPECT_TRUE(world.moved().empty());
        act(world, floor, field, below);
        runFor(world, 0.6);
        return positionOf(world, top).y - 1.5;
    };
    EXPECT_LT(rise([](World& world, BodyId floor, BodyId, BodyId) { world.removeBody(floor); }), -0.9);
    EXPECT_LT(rise([](World& world, BodyId floor, BodyId, BodyId) { world.setPose(floor, {.position = {0, -1, 0}}); }),
              -0.9);
    EXPECT_LT(rise([](World& world, BodyId, BodyId, BodyId below) { world.setEnabled(below, false); }), -0.9);
    EXPECT_LT(rise([](World& world, BodyId floor, BodyId, BodyId below) { world.ignorePair(floor, below); }), -0.9);
    EXPECT_GT(rise([](World& world, BodyId, BodyId, BodyId) { world.setSettings({.gravity = {0, 9, 0}}); }), 0.9);
    EXPECT_GT(rise([](World& world, BodyId, BodyId field, BodyId) {
                  change(world, field, [](BodyDef& def) { def.fields[0].strength = 20; });
              }),
              0.9);
}

TEST(Sleep, SlowDrifterInSpaceGoesOn) {
    World world = makeWorld({.gravity = {}});
    const BodyId drifter = add(world, {.shape = Box{}, .velocity = {0.001f, 0, 0}});
    runFor(world, 10);
    EXPECT_NEAR(positionOf(world, drifter).x, 0.01, 1e-6);
}

TEST(Filters, EachMustAcceptTheOther) {
    const auto rests = [](Filter floorFilter, Filter ballFilter) {
        World world;
        change(world, addFloor(world), [&](BodyDef& def) { def.filter = floorFilter; });
        const BodyId ball = add(world, {.shape = Sphere{}, .position = {0, 1, 0}, .filter = ballFilter});
        runFor(world, 0.5);
        return positionOf(world, ball).y > 0.9;
    };
    constexpr std::uint64_t last = std::uint64_t{1} << 63;
    EXPECT_TRUE(rests({.mask = last}, {.layers = last | 2}));
    EXPECT_FALSE(rests({.mask = last}, {}));
    EXPECT_FALSE(rests({}, {.mask = 2}));
}

TEST(Advance, TakesFixedStepsInterpolatesAndLosesNoEvent) {
    World world = makeWorld({.gravity = {}});
    const BodyId ball = add(world, {.shape = Sphere{}, .velocity = {6, 0, 0}});
    add(world, {.shape = Sphere{}, .motion = Motion::Fixed, .position = {2.05, 0, 0}, .sensor = true});
    EXPECT_EQ(*world.advance(2.5 / 60), 2);
    EXPECT_NEAR(world.interpolatedPose(ball)->position.x, 0.15, 1e-5);
    EXPECT_EQ(world.sensorEnters().size(), 1U);
    EXPECT_EQ(world.moved().size(), 1U);
    EXPECT_EQ(*world.advance(0.1 / 60), 0);
    EXPECT_TRUE(world.sensorEnters().empty());
    EXPECT_EQ(*world.advance(1000), 8);
}

TEST(Errors, BadValuesAreNamedAndChangeNothing) {
    World world;
    const BodyId body = add(world, {.shape = Box{}});
    const std::uint64_t before = world.hash();
    const auto message = [&](const BodyDef& def) {
        EXPECT_FALSE(world.changeBody(body, def));
        const Result<BodyId> added = world.addBody(def);
        return added ? std::string() : std::string(added.error().message());
    };
    EXPECT_TRUE(message({.position = {std::nan(""), 0, 0}}).starts_with("position"));
    EXPECT_TRUE(message({.scale = {1, 0, 1}}).starts_with("scale"));
    EXPECT_TRUE(message({.mass = -1}).starts_with("mass"));
    EXPECT_TRUE(message({.rotation = {0, 0, 0, 0}}).starts_with("rotation"));
    EXPECT_TRUE(message({.shape = Sphere{.radius = -1}}).starts_with("shape.radius"));
    EXPECT_FALSE(world.setVelocity(body, {infinity, 0, 0}));
    EXPECT_FALSE(world.setSettings({.deltaTime = 0}));
    EXPECT_EQ(world.hash(), before);
}

TEST(Errors, HandleStaysStaleWhenItsSlotIsReused) {
    World world;
    const BodyId old = add(world, {});
    world.removeBody(old);
    const BodyId fresh = add(world, {});
    EXPECT_EQ(fresh.index, old.index);
    EXPECT_EQ(world.applyForce(old, {1, 0, 0}).error().code(), ErrorCode::StaleHandle);
    EXPECT_EQ(world.state(BodyId{}).error().code(), ErrorCode::StaleHandle);
    EXPECT_FALSE(world.removeBody(old));
    EXPECT_TRUE(world.contains(fresh));
}

}  // namespace
}  // namespace hazumi::lab
