// The same pieces on every thread count, and after going back.
#include <hazumi/scene.hpp>
#include <sstream>

#include "fracture/workshop.hpp"
#include "saving/saved_state.hpp"
#include "scene/report.hpp"

namespace hazumi::lab {
namespace {

World demolition(const Host& host = {}) {
    World world = makeWorld({}, host);
    addFloor(world);
    const Breakable masonry{.pieces = 6, .bonds = Bonds{.tension = 5e5f}};
    add(world, {.shape = pavilion(), .motion = Motion::Fixed, .density = 2400, .breakable = masonry});
    add(world, {.shape = Sphere{0.4f}, .position = {-4, 1.2, 1.75}, .velocity = {20, 0, 0}, .mass = 400});
    double z = 4;
    for (const Shape& shape : {Shape(bracket(0.4f)), Shape(Sphere{0.2f}), Shape(openBox(0.4f))})
        add(world, {.shape = shape,
                    .position = {0, 1.2, ++z},
                    .velocity = {0, -6, 0},
                    .angularVelocity = {30, 0, 5},
                    .breakable = Breakable{.pieces = 5, .depth = 2, .lifetime = 0.6f}});
    add(world, {.shape = Box{.size = {0.02f, 1, 1}},
                .motion = Motion::Fixed,
                .position = {0, 1, -5},
                .mass = 20,
                .breakable = Breakable{.pattern = FracturePattern::Shards}});
    add(world, {.shape = Sphere{0.05f}, .position = {-1, 1, -5}, .velocity = {10, 0, 0}, .mass = 1});
    return world;
}

/// Of every state and every break from now on.
std::vector<std::uint64_t> historyOf(World& world, int steps) {
    std::vector<std::uint64_t> history;
    for (int step = 0; step < steps; ++step) {
        world.step();
        history.push_back(world.hash());
        for (const Fracture& event : world.fractures())
            for (const BodyId piece : event.pieces) history.insert(history.end(), {piece.index, piece.generation});
    }
    for (const Debris& piece : world.debris()) history.insert(history.end(), {piece.number, piece.shapeHash});
    return history;
}

TEST(Rollback, EveryThreadCountAndInstructionSetBreaksAlike) {
    World one = demolition({.instructionSet = InstructionSet::Scalar}), several = demolition({.threads = 3});
    EXPECT_EQ(historyOf(one, 60), historyOf(several, 60));
    EXPECT_GT(one.debris().size(), 15U);
}

TEST(Rollback, ASnapshotFromBeforeTheBreakRestoresTheWhole) {
    World world = demolition();
    const std::vector<BodyId> whole = world.bodies();
    Snapshot snapshot;
    world.save(snapshot);
    const std::vector<std::uint64_t> first = historyOf(world, 60);
    ASSERT_TRUE(world.restore(snapshot));
    EXPECT_EQ(world.bodies(), whole);
    EXPECT_TRUE(world.debris().empty());
    EXPECT_EQ(historyOf(world, 60), first);
}

TEST(Rollback, AStateSavedAtAnyStepOfACollapseGoesOnBitForBit) {
    World world = demolition();
    for (int step = 0; step < 50; ++step) {
        World loaded;
        const std::vector<std::byte> bytes = world.saveState();
        ASSERT_TRUE(loaded.loadState(bytes)) << step;
        ASSERT_EQ(historyOf(loaded, 1), historyOf(world, 1)) << step;
        ASSERT_EQ(loaded.saveState(), world.saveState()) << step;
    }
}

TEST(Rollback, ADamagedStateIsRefusedOrRuns) {
    World world = makeWorld({});
    const Compound arm{
        {brick({1, 1, 1}, {}), brick({1, 1, 1}, {0, 1, 0}), brick({1, 1, 1}, {1, 1, 0}), brick({1, 1, 1}, {2, 1, 0})}};
    const BodyId body = add(world, {.shape = arm, .motion = Motion::Fixed, .breakable = Breakable{.bonds = Bonds{}}});
    ASSERT_EQ(world.breakBody(body, {2, 1, 0})->size(), 2U);
    world.step();
    const std::vector<std::byte> sound = world.saveState();
    int refused = 0;
    for (std::size_t at = 32; at + 8 < sound.size(); ++at) {
        std::vector<std::byte> bytes = sound;
        bytes[at] ^= std::byte{at % 2 == 0 ? std::uint8_t{0x01} : std::uint8_t{0x7f}};
        sealState(bytes);
        if (world.loadState(bytes)) {
            world.step();
        } else {
            ++refused;
        }
    }
    EXPECT_GT(refused, 100);
}

TEST(BreakableScene, PiecesTakeTheRowOfTheWholeAlsoInALoadedState) {
    const Scene scene = *parseScene(R"([
        {"name": "window", "initPos": [9, 0, 0], "physics": {"fixed": true, "shape": {"type": "box"}, "breakable": {}}},
        {"name": "pot", "initPos": [0, 5, 0], "physics": {"shape": {"type": "box"}, "breakable": {"pieces": 3}}},
        {"name": "ball", "initPos": [5, 1, 0], "physics": {"shape": {"type": "sphere"}}},
        {"name": "floor", "physics": {"fixed": true, "shape": {"type": "plane"}}}])",
                                    "pot.json");
    EXPECT_EQ(parseScene(writeScene(scene), "again")->objects[1].body.breakable, scene.objects[1].body.breakable);
    World world, loaded;
    const SceneIds ids = *addScene(world, scene);
    const auto namesIn = [&](const World& one) {
        CsvTable table(one, scene, ids);
        std::string text, names;
        for (std::size_t row = 0; row < table.rowsPerStep(); ++row) table.appendRow(one, row, text);
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            const std::size_t start = line.find(',', line.find(',') + 1) + 1;
            names += line.substr(start, line.find(',', start) - start) + " ";
        }
        return names + std::to_string(table.lineCount(one));
    };
    EXPECT_EQ(namesIn(world), "pot ball 2");
    runFor(world, 1.5);
    ASSERT_TRUE(loaded.loadState(world.saveState()));
    EXPECT_EQ(namesIn(loaded), "pot.0 pot.1 pot.2 ball 4");
}

}  // namespace
}  // namespace hazumi::lab
