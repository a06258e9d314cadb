// Snapshots in memory and saved states: a restored world goes on bit for bit.

#include "busy_world.hpp"
#include "saving/saved_state.hpp"

namespace hazumi::lab {
namespace {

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
