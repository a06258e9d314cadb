// The targets that read a file.
#include <algorithm>
#include <filesystem>

#include "fuzz/targets.hpp"
#include "saving/saved_state.hpp"

namespace hazumi::fuzz {
namespace {

constexpr std::size_t mostObjects = 40;      // a larger scene is only read, since steps would take the fuzzer's time
constexpr std::size_t mostSoftPoints = 300;  // likewise

ReadFile giving(std::string_view bytes) {
    return [bytes](const std::string& /*path*/) { return std::string(bytes); };
}

template <class T>
std::string asBytes(const std::vector<T>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(T)};
}

void tryScene(const Result<Scene>& scene) {
    if (!scene || scene->objects.size() + scene->characters.size() > mostObjects) return;
    World world(scalarHost);
    const Result<SceneIds> ids = addScene(world, *scene);
    if (!ids) return require(world.bodies().empty(), "a refused scene adds nothing");

    const Result<Scene> again = parseScene(writeScene(*scene), "written.json");
    if (!again) require(false, std::string("a written scene can be read: ") + again.error().message());
    require(sceneId(*again) == sceneId(*scene), "a scene reads back to the same bits");
    std::size_t softPoints = 0;
    for (const SoftBodyId softBody : ids->softBodies) softPoints += world.state(softBody)->points;
    if (softPoints > mostSoftPoints) return;
    exercise(world);
    requireRestorable(world);
}

}  // namespace

void runScene(std::string_view input) { tryScene(parseScene(input, "scene.json")); }

Seeds sceneSeeds() {
    std::vector<std::filesystem::path> paths{std::filesystem::directory_iterator("scenes"), {}};
    std::ranges::sort(paths);
    Seeds seeds{readProjectFile("tests/release/every-key.json"), readProjectFile("tests/release/copies.json")};
    for (const std::filesystem::path& path : paths)
        if (path.extension() == ".json") seeds.push_back(readProjectFile(path));
    return seeds;
}

void runGltf(std::string_view input) {
    const std::size_t end = input.starts_with("glTF") ? input.size() : std::min(input.find('\0'), input.size());
    const auto read = [&](const std::string& path) {
        return std::string(path == "level.gltf" ? input.substr(0, end) : input.substr(std::min(end + 1, input.size())));
    };
    tryScene(importScene("level.gltf", read, {.looks = true}));
}

Seeds gltfSeeds() {
    const std::string buffer = asBytes<float>({0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3}) +          // a tetrahedron
                               asBytes<std::uint16_t>({0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}) +  // its faces
                               asBytes<std::uint32_t>({0, 0, 0, 0, 255, 255, 255, 255}) +      // joints and weights
                               asBytes<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    const Scene scene{.objects = {{.name = "crate", .body = {.shape = Box{}}}}};
    World world(scalarHost);
    AnimationRecorder recorder(scene, *addScene(world, scene));
    recorder.record(world);
    const std::string text = readProjectFile("tests/fuzz/every-key.gltf");
    Seeds seeds{text + '\0' + buffer, *recorder.glb()};
    require(static_cast<bool>(importScene(
                "level.gltf", [&](const std::string& path) { return path == "level.gltf" ? text : buffer; })),
            "the seed is valid");
    return seeds;
}

void runMesh(std::string_view input) {
    for (const char* name : {"model.obj", "model.stl"}) {
        const Result<Mesh> mesh = importMesh(name, giving(input));
        if (!mesh) continue;
        require(std::ranges::max(mesh->indices) < mesh->vertices.size(), "every index names a vertex");
        World().addBody({.shape = *mesh, .motion = Motion::Fixed});
    }
}

Seeds meshSeeds() {
    const std::string obj =
        "\xEF\xBB\xBF# pyramid\r\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv .5 1e0 \\\n .5\nvt 0 0\n"
        "f 1 2 3 4\nf 1/1 5/1 2/1\nf 2//1 -1//1 3//1\nf 3 5 4\nf 4 5 1\n";
    const std::string text =
        "solid one\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n"
        "endsolid one\n";
    const std::string binary = std::string(80, ' ') + asBytes<std::uint32_t>({1}) +
                               asBytes<float>({0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}) + std::string(2, '\0');
    return {obj, text, binary};
}

void runState(std::string_view input) {
    const auto given = std::as_bytes(std::span(input));
    std::vector<std::byte> bytes(given.begin(), given.end());
    if (bytes.size() >= sizeof(std::uint64_t)) sealState(bytes);
    World world(scalarHost);
    if (!world.loadState(bytes)) return require(world.bodies().empty(), "a refused state changes nothing");
    exercise(world);  // no more than that: made-up impulses and contacts are reported as they are
}

Seeds stateSeeds() {
    Seeds seeds;
    for (const char* path : {"tests/release/every-key.json", "tests/release/copies.json"}) {
        World world(scalarHost);
        require(static_cast<bool>(addScene(world, *parseScene(readProjectFile(path), path))), "the seed is valid");
        for (const int steps : {10, 200}) {
            for (int step = 0; step < steps; ++step) world.step();
            seeds.push_back(asBytes(world.saveState()));
        }
    }
    return seeds;
}

}  // namespace hazumi::fuzz
