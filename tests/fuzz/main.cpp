// libFuzzer's entry points. It leaves flags that start with two dashes to us.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "fuzz/targets.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace hazumi::fuzz {
namespace {

struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
    Seeds (*seeds)();
    void (*mutate)(std::string& input, std::uint32_t seed) = nullptr;  // beside libFuzzer's own mutations
};

constexpr std::array targets{
    Target{"scene", runScene, sceneSeeds, mutateText},   Target{"gltf", runGltf, gltfSeeds, mutateText},
    Target{"mesh", runMesh, meshSeeds, mutateText},      Target{"shape", runShape, choiceSeeds},
    Target{"state", runState, stateSeeds, mutateRecord}, Target{"calls", runCalls, choiceSeeds},
};

const Target* chosen = nullptr;

std::string_view flag(std::span<char*> arguments, std::string_view prefix) {
    for (const std::string_view argument : arguments)
        if (argument.starts_with(prefix)) return argument.substr(prefix.size());
    return {};
}

void writeSeeds(const std::string& folder) {
    int number = 0;
    for (const std::string& seed : chosen->seeds())
        std::ofstream(folder + "/seed" + std::to_string(number++), std::ios::binary) << seed;
}

}  // namespace

std::string readProjectFile(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    require(!text.str().empty(), "the fuzzer runs in the project's root");
    return text.str();
}

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter)
extern "C" int LLVMFuzzerInitialize(int* count, char*** values) {
    const std::span arguments(*values, static_cast<std::size_t>(*count));
    chosen = std::ranges::find(targets, flag(arguments, "--target="), &Target::name);
    require(chosen != targets.end(), "--target= names scene, gltf, mesh, shape, state or calls");
    if (const std::string folder(flag(arguments, "--write-seeds=")); !folder.empty()) {
        writeSeeds(folder);
        std::_Exit(0);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t maxSize,
                                               unsigned seed) {
    if (chosen->mutate == nullptr || seed % 5 == 0) return LLVMFuzzerMutate(data, size, maxSize);
    std::string input(data, data + size);
    chosen->mutate(input, seed);
    return input.copy(reinterpret_cast<char*>(data), maxSize);
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)

}  // namespace hazumi::fuzz
