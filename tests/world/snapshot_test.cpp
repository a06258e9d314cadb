// Snapshots in memory and saved states: a restored world goes on bit for bit.

#include "world/lab.hpp"
#include "world/saved_state.hpp"

namespace hazumi::lab {
namespace {

// Joints, sleepers, a character, a sensor, a field, a mesh and a kinematic paddle.
World busyWorld() {
    World world;
    addRoom(world, 4, 1, {});
    add(world, {.shape = HeightField{.columns = 3, .rows = 3, .heights = {0, 0.1f, 0, 0.2f, 0.5f, 0.1f, 0, 0.3f, 0}},
                .motion = Motion::Fixed,
                .position = {2, -4, 2}});
    add(world, {.shape = Sphere{.radius = 2}, .motion = Motion::Fixed, .sensor = true, .fields = {{.strength = 3}}});
    add(world, {.shape = Box{.size = {2, 0.2f, 0.5f}},
                .motion = Motion::Kinematic,
                .position = {0, -1, 0},
                .angularVelocity = {0, 0, 2}});
    for (int i = 0; i < 3; ++i)
        add(world, {.shape = Box{.size = splat(0.4f)}, .position = {-3.6, 0.4 * i - 3.8, -3.6}});
    BodyId above;
    for (int i = 0; i < 5; ++i) {
        const BodyId link = add(world, {.shape = Box{.size = {0.4f, 0.1f, 0.1f}}, .position = {0.2 + 0.4 * i, 3, 0}});
        JointDef joint{.type = i % 2 == 0 ? JointType::Ball : JointType::Hinge,
                       .a = link,
                       .b = above,
                       .anchor = {0.4 * i, 3, 0},
                       .axis = {0, 0, 1}};
        if (i == 1) joint.motor = Motor{.velocity = 9, .maxForce = 20};
        EXPECT_TRUE(world.addJoint(joint));
        above = link;
    }
    world.walk(*world.addCharacter({.position = {-2, -4, 3}}), {1, 0, -0.5f});
    return world;
}

// What a game does depends only on the step, so that it can be done again. Returns a hash of the step's events.
std::uint64_t play(World& world) {
    Dice dice(static_cast<std::uint32_t>(world.stepCount()));
    const std::vector<BodyId> bodies = world.bodies();
    const BodyId late = bodies[bodies.size() - 1 - dice.below(static_cast<std::uint32_t>(bodies.size() / 2))];
    if (world.stepCount() % 4 == 0) {
        const Shape shape =
            dice.below(5) == 0 ? Shape(Compound{.parts = {{.shape = Box{.size = splat(0.3f)}},
                                                          {.shape = Sphere{.radius = 0.2f}, .position = {0.3f, 0, 0}}}})
                               : anyShape(dice, dice.between(0.3f, 0.7f));
        add(world, {.shape = shape,
                    .position = toDouble(dice.inCube(2)),
                    .velocity = dice.inCube(6),
                    .mass = dice.between(0.1f, 50),
                    .material = {.restitution = 0.4f}});
    }
    if (world.stepCount() % 11 == 10 && late.index > 17) world.removeBody(late);
    if (world.stepCount() % 7 == 6 && late.index > 17) world.ignorePair(late, bodies.back());
    if (world.stepCount() == 150) world.removeJoint(world.joints().back());
    world.step();
    world.applyForce(late, dice.inCube(20));  // left pending, as is the teleport
    if (world.stepCount() % 30 == 0 && late.index > 17) world.setPose(late, {.position = toDouble(dice.inCube(2))});

    std::uint64_t trace = world.hash();
    for (const auto pairs : {world.contactBegins(), world.contactEnds()})
        for (const BodyPair& pair : pairs) trace = trace * 31 + pair.a.index + 999 * std::uint64_t{pair.b.generation};
    for (const auto list : {world.fellAsleep(), world.wokeUp(), world.moved()})
        for (const BodyId body : list) trace = trace * 31 + body.index;
    return trace + world.hits().size() + 99 * world.sensorEnters().size() + 9999 * world.sensorLeaves().size();
}

constexpr std::size_t lastStep = 200;

void expectSameEnding(World& world, const std::vector<std::uint64_t>& traces) {
    const std::uint64_t from = world.stepCount();
    for (std::size_t step = from; step < lastStep; ++step)
        ASSERT_EQ(play(world), traces[step]) << "from step " << from << ", at " << step;
}

TEST(Snapshots, HeavyChurnIsReplayedAndReportsEachMovedBodyOnce) {
    World world = emptySpace();
    for (int i = 0; i < 600; ++i) add(world, {.shape = Sphere{}, .position = {3.0 * i, 0, 0}, .velocity = {0, 1, 0}});
    const auto churn = [&] {
        Dice dice(static_cast<std::uint32_t>(world.stepCount()));
        for (int i = 0; i < 50; ++i) {
            const BodyId old = world.bodies()[dice.below(600)];
            const BodyDef def = *world.describe(old);
            world.removeBody(old);
            add(world, def);
        }
        world.step();
        return std::vector(world.moved().begin(), world.moved().end());
    };
    for (int step = 0; step < 12; ++step) {
        Snapshot before;
        world.save(before);
        const std::vector<BodyId> moved = churn();
        ASSERT_TRUE(std::ranges::is_permutation(moved, world.bodies()));
        world.restore(before);
        ASSERT_TRUE(churn() == moved);
    }
    for (const BodyId body : world.bodies()) EXPECT_NEAR(positionOf(world, body).y, 12.0 / 60, 1e-5);
}

TEST(Snapshots, EveryResumedRunEndsOnTheUnbrokenRunsHash) {
    World world = busyWorld();
    std::vector<std::uint64_t> traces;
    std::vector<Snapshot> snapshots;
    std::vector<std::vector<std::byte>> files;
    bool someSlept = false;
    for (std::size_t step = 0; step < lastStep; ++step) {
        if (step % 10 == 0) {
            world.save(snapshots.emplace_back());
            files.push_back(world.saveState(7));
        }
        traces.push_back(play(world));
        someSlept = someSlept || !world.fellAsleep().empty();
    }
    ASSERT_TRUE(someSlept);

    for (const Snapshot& snapshot : snapshots) {
        ASSERT_TRUE(world.restore(snapshot));
        expectSameEnding(world, traces);
    }
    for (const std::vector<std::byte>& file : files) {
        World other({.threads = 2, .instructionSet = InstructionSet::Simd128});
        const Result<LoadReport> loaded = other.loadState(file, 7);
        ASSERT_TRUE(loaded) << loaded.error().message();
        EXPECT_TRUE(loaded->exact);
        EXPECT_TRUE(other.saveState(7) == file);
        expectSameEnding(other, traces);
    }
}

TEST(Snapshots, DamagedCutOrForeignStateIsRefusedAndChangesNothing) {
    World world = busyWorld();
    for (int step = 0; step < 30; ++step) play(world);
    const std::vector<std::byte> file = world.saveState(7);
    play(world);
    const std::uint64_t before = world.hash();

    EXPECT_STREQ(world.loadState(file, 8).error().message(), "saved state: it was saved from another scene");
    for (std::size_t at = 0; at < file.size(); at += 97) {
        std::vector<std::byte> damaged = file;
        damaged[at] ^= std::byte{0x10};
        EXPECT_FALSE(world.loadState(damaged, 7)) << at;
        EXPECT_FALSE(world.loadState(std::span(file).first(at), 7)) << at;
    }
    EXPECT_FALSE(world.restore(Snapshot()));
    EXPECT_EQ(world.hash(), before);
}

TEST(Snapshots, StateOfAnotherSimulationVersionOpensWholeAndSaysSo) {
    World world = busyWorld();
    for (int step = 0; step < 60; ++step) play(world);
    std::vector<std::byte> file = world.saveState();
    file[12] = std::byte{200};                  // the simulation version
    file[file.size() - 20] ^= std::byte{0xff};  // its caches would be others
    sealState(file);

    World later;
    const Result<LoadReport> loaded = later.loadState(file);
    ASSERT_TRUE(loaded) << loaded.error().message();
    EXPECT_FALSE(loaded->exact);
    EXPECT_EQ(later.hash(), world.hash());
    EXPECT_EQ(later.joints(), world.joints());
    EXPECT_EQ(later.characters(), world.characters());
    runFor(later, 1);
    EXPECT_TRUE(allFinite(later));
}

}  // namespace
}  // namespace hazumi::lab
