#include "formats.hpp"

#include <cstdio>
#include <string>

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

Result<Scene> readScene(const Path& path) {
    const Result<std::string> text = readFile(path, limits::sceneBytes);
    if (!text) return text.error();
    return parseScene(*text, path.string());
}

}  // namespace

Result<Scene> loadScene(const Path& path) {
    Result<Scene> scene = readScene(path);
    if (!scene) return scene;
    for (const Diagnostic& warning : scene->warnings) (void)std::fputs((warning.text + "\n").c_str(), stderr);
    return scene;
}

std::unique_ptr<Recorder> makeRecorder(const Path& /*path*/, const World& world, const Scene& scene,
                                       const SceneIds& ids) {
    return std::make_unique<CsvRecorder>(world, scene, ids);
}

}  // namespace hazumi::cli
