// Runs a scene file for 600 steps, as the command does, and prints its hash.
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <hazumi/import.hpp>
#include <iterator>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const auto read = [](const std::string& path) -> hazumi::Result<std::string> {
        std::ifstream file(path, std::ios::binary);
        return std::string(std::istreambuf_iterator<char>(file), {});
    };
    const hazumi::Result<hazumi::Scene> scene = hazumi::importScene(argv[1], read);
    hazumi::World world;
    if (!scene || !hazumi::addScene(world, *scene)) return 1;
    for (int step = 0; step < 600; ++step) world.step();
    std::printf("%016" PRIx64 "\n", world.hash());
}
