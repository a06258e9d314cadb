#include "formats.hpp"

#include <algorithm>
#include <cstdio>
#include <optional>
#include <string>

#include "hazumi/import.hpp"
#include "scene/report.hpp"

namespace hazumi::cli {
namespace {

class CsvRecorder : public Recorder {
public:
    CsvRecorder(const World& world, const Scene& scene, const SceneIds& ids) : table_(world, scene, ids) {}

    Result<> record(const World& world, OutputFile& file) override {
        for (std::size_t row = 0; row < table_.rowsPerStep(); ++row) {
            table_.appendRow(world, row, pending_);
            if (Result<> written = finish(file); !written) return written;
        }
        return {};
    }

    Result<> finish(OutputFile& file) override {
        Result<> written = file.write(pending_);
        pending_.clear();
        return written;
    }

private:
    CsvTable table_;
    std::string pending_{CsvTable::header};
};

class GlbRecorder : public Recorder {
public:
    GlbRecorder(const Scene& scene, const SceneIds& ids) : animation_(scene, ids) {}

    Result<> record(const World& world, OutputFile& /*file*/) override { return animation_.record(world); }

    Result<> finish(OutputFile& file) override {
        const Result<std::string> bytes = animation_.glb();
        return bytes ? file.write(*bytes) : bytes.error();
    }

private:
    AnimationRecorder animation_;
};

}  // namespace

bool isGltf(const Path& path) { return extensionOf(path) == ".glb" || extensionOf(path) == ".gltf"; }

void printWarnings(const std::vector<Diagnostic>& warnings) {
    for (const Diagnostic& warning : warnings) (void)std::fputs((warning.text + "\n").c_str(), stderr);
}

Result<Scene> loadScene(const Path& path, const std::vector<Path>& outputs) {
    std::optional<Error> clash;
    const auto read = [&](const std::string& name) -> Result<std::string> {
        const Path file = pathOf(name);
        if (std::ranges::any_of(outputs, [&](const Path& output) { return isSameFile(output, file); }))
            clash.emplace(ErrorCode::BadFile, name + ": error: the scene needs this file, so no output may replace it");
        // The user may pipe a scene in, but a scene must not make us wait on a pipe or a device.
        if (std::error_code ignored; file != path && std::filesystem::is_other(file, ignored))
            return Error(ErrorCode::BadFile, name + ": error: this is no ordinary file");
        return readFile(file, extensionOf(file) == ".json" ? limits::sceneBytes : limits::importBytes);
    };
    Result<Scene> scene = importScene(nameOf(path), read, {.looks = std::ranges::any_of(outputs, isGltf)});
    if (clash) return *clash;
    if (!scene) return scene;
    printWarnings(scene->warnings);
    return scene;
}

std::unique_ptr<Recorder> makeRecorder(const Path& path, const World& world, const Scene& scene, const SceneIds& ids) {
    if (isGltf(path)) return std::make_unique<GlbRecorder>(scene, ids);
    return std::make_unique<CsvRecorder>(world, scene, ids);
}

}  // namespace hazumi::cli
