// The kinds of file that the command reads and writes, chosen by their extensions.
#pragma once

#include <memory>
#include <vector>

#include "files.hpp"
#include "hazumi/scene.hpp"

namespace hazumi::cli {

/// A .glb or a .gltf file.
bool isGltf(const Path& path);

void printWarnings(const std::vector<Diagnostic>& warnings);

/// Prints the scene's warnings on standard error, and refuses a scene that needs one of the command's `outputs`.
Result<Scene> loadScene(const Path& path, const std::vector<Path>& outputs = {});

/// Turns some steps of a run into the bytes of a file.
class Recorder {
public:
    virtual ~Recorder() = default;
    virtual Result<> record(const World& world, OutputFile& file) = 0;
    /// After the last step.
    virtual Result<> finish(OutputFile& /*file*/) { return {}; }
};

/// The recorder keeps no reference to the scene, which is freed before the first step.
std::unique_ptr<Recorder> makeRecorder(const Path& path, const World& world, const Scene& scene, const SceneIds& ids);

}  // namespace hazumi::cli
