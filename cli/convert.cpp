#include "commands.hpp"
#include "formats.hpp"
#include "hazumi/import.hpp"
#include "terminal.hpp"

namespace hazumi::cli {

Result<> convert(const ConvertOptions& options) {
    Result<Scene> scene = loadScene(options.scene, {options.out});
    if (!scene) return scene.error();
    if (Result<> baked = options.bake ? bakeDecompositions(*scene) : Result<>(); !baked) return baked;
    World trial;  // what a world would refuse is not worth writing
    if (const Result<SceneIds> ids = addScene(trial, *scene); !ids) return ids.error();

    for (SceneObject& object : scene->objects) object.model.clear();  // its mesh is written in place of its name
    const std::string text = writeScene(*scene);
    if (text.size() > limits::sceneBytes)
        return Error(ErrorCode::LimitExceeded, scene->file + ": error: as a scene file it passes the limit of 256 MiB");
    if (options.out.empty()) return print(text);

    const Result<std::unique_ptr<OutputFile>> file = OutputFile::open(options.out);
    if (!file) return file.error();
    if (Result<> written = (*file)->write(text); !written) return written;
    return (*file)->commit();
}

}  // namespace hazumi::cli
