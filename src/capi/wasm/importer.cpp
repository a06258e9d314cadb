// The WebAssembly module behind `hazumi/import`. It turns files into one scene text, which the engine's module reads.
#include <cstddef>
#include <string>

#include "hazumi/import.hpp"
#include "import/files.hpp"
#include "scene/json_writer.hpp"

// JavaScript provides these.
extern "C" {
/// Reads a file and holds its bytes. If it cannot, it holds a message and returns false.
bool hostOpen(const char* path, std::size_t length);
std::size_t hostHeldSize();
void hostCopyHeld(char* to);
/// Takes the outcome: a JSON report, and the scene's text.
void hostDeliver(const char* report, std::size_t reportLength, const char* scene, std::size_t sceneLength);
}

namespace hazumi {
namespace {

std::string takeHeld() {
    std::string bytes(hostHeldSize(), '\0');
    hostCopyHeld(bytes.data());
    return bytes;
}

Result<std::string> readFromHost(const std::string& path) {
    const bool opened = hostOpen(path.data(), path.size());
    if (hostHeldSize() > limits::importBytes) return import::tooLarge(path);
    if (!opened) return Error(ErrorCode::BadFile, takeHeld());
    return takeHeld();
}

/// Lists where each object's look comes from, and leaves the scene with no name of a file.
void moveModelsToReport(Scene& scene, format::JsonWriter& report) {
    const bool hasNodes = import::formatOf(scene.file) == import::Format::Gltf &&
                          (scene.objects.empty() || scene.objects[0].model.empty());
    report.key("models").beginList();
    for (std::size_t index = 0; index < scene.objects.size(); ++index) {
        SceneObject& object = scene.objects[index];
        const Result<std::string> path = import::pathBeside(scene.file, object.model);
        if (hasNodes || (!object.model.empty() && path && object.look != Shape())) {
            report.beginObject();
            report.key("object").whole(index);
            report.key("file").string(hasNodes ? scene.file : *path);
            if (hasNodes) report.key("node").whole(object.origin.index);
            report.endObject();
        }
        object.model.clear();
    }
    report.endList();
}

void importHeld() {
    Result<Scene> scene = importScene(takeHeld(), readFromHost);
    std::string text;
    format::JsonWriter report;
    report.beginObject();
    if (scene) {
        moveModelsToReport(*scene, report);
        report.key("warnings").beginList();
        for (const Diagnostic& warning : scene->warnings) report.string(warning.text);
        report.endList();
        text = writeScene(*scene);
    } else {
        report.key("code").whole(static_cast<std::uint64_t>(scene.error().code()));
        report.key("error").string(scene.error().message());
    }
    report.endObject();
    const std::string reported = report.finish();
    hostDeliver(reported.data(), reported.size(), text.data(), text.size());
}

}  // namespace
}  // namespace hazumi

/// Imports the file whose name the host holds.
extern "C" void hazumiImport() { hazumi::importHeld(); }
