#include "commands.hpp"
#include "formats.hpp"
#include "hazumi/import.hpp"
#include "import/writing/physics_file.hpp"
#include "terminal.hpp"

namespace hazumi::cli {
namespace {

Result<std::string> asSceneFile(Scene& scene, bool bake) {
    if (const Result<> baked = bake ? bakeDecompositions(scene) : Result<>(); !baked) return baked.error();
    World trial;  // what a world would refuse is not worth writing
    if (const Result<SceneIds> ids = addScene(trial, scene); !ids) return ids.error();

    for (SceneObject& object : scene.objects) object.model.clear();  // its mesh is written in place of its name
    std::string text = writeScene(scene);
    if (text.size() > limits::sceneBytes)
        return Error(ErrorCode::LimitExceeded, scene.file + ": error: as a scene file it passes the limit of 256 MiB");
    return text;
}

Result<std::string> asGltf(const Scene& scene, const Path& out) {
    import::Warnings warnings;
    const auto form = extensionOf(out) == ".glb" ? import::GltfForm::Binary : import::GltfForm::Text;
    Result<std::string> bytes = import::writePhysicsFile(scene, form, warnings);
    printWarnings(warnings);
    return bytes;
}

}  // namespace

Result<> convert(const ConvertOptions& options) {
    Result<Scene> scene = loadScene(options.scene, {options.out});
    if (!scene) return scene.error();
    const Result<std::string> bytes =
        isGltf(options.out) ? asGltf(*scene, options.out) : asSceneFile(*scene, options.bake);
    if (!bytes) return bytes.error();
    if (options.out.empty()) return print(*bytes);

    const Result<std::unique_ptr<OutputFile>> file = OutputFile::open(options.out);
    if (!file) return file.error();
    if (Result<> written = (*file)->write(*bytes); !written) return written;
    return (*file)->commit();
}

}  // namespace hazumi::cli
