// Equal bits hold within one simulation version. hashes.txt pins them: a change that alters any result fails here
// until `simulationVersion` is raised and the new version's lines are added.

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <hazumi/scene.hpp>
#include <sstream>

#include "busy_world.hpp"

namespace hazumi::lab {
namespace {

void expectPinned(const std::string& name, std::uint64_t hash) {
    std::ifstream file("tests/pinned/hashes.txt");
    std::stringstream key;
    key << simulationVersion << ' ' << name << ' ';
    std::stringstream found;
    found << key.str() << std::hex << hash;
    for (std::string line; std::getline(file, line);)
        if (line.starts_with(key.str())) {
            EXPECT_EQ(line, found.str()) << "The results changed, so simulationVersion must be raised.";
            return;
        }
    ADD_FAILURE() << "Add this line to tests/pinned/hashes.txt:\n" << found.str();
}

TEST(PinnedHashes, SampleScenesAfterTwoSeconds) {
    std::vector<std::filesystem::path> paths(std::filesystem::directory_iterator("scenes"), {});
    std::ranges::sort(paths);
    ASSERT_FALSE(paths.empty());
    for (const std::filesystem::path& path : paths) {
        if (path.extension() != ".json") continue;
        std::stringstream text;
        text << std::ifstream(path).rdbuf();
        const Result<Scene> scene = parseScene(text.str(), path.string());
        ASSERT_TRUE(scene) << scene.error().message();
        World world;
        ASSERT_TRUE(addScene(world, *scene));
        runFor(world, 2);
        expectPinned(path.filename().string(), world.hash());
    }
}

TEST(PinnedHashes, SeededSequenceOfCalls) {
    World world = busyWorld();
    std::uint64_t trace = 0;
    for (int step = 0; step < 300; ++step) trace = trace * 31 + play(world);
    expectPinned("calls", trace);
}

}  // namespace
}  // namespace hazumi::lab
