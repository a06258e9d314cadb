// The C functions of the importer. They belong to its library, so that the others need none of it.
#include "hazumi/import.h"

#include "capi/call.hpp"
#include "capi/scene/twins.hpp"
#include "hazumi/import.hpp"

using namespace hazumi;
using namespace hazumi::capi;

struct HazumiAnimationRecorder {
    AnimationRecorder recorder;
};

namespace {

Result<std::string> readThrough(HazumiReadFile source, const std::string& path) {
    HazumiByteList bytes{};
    if (const char* reason = source.read(path.c_str(), &bytes, source.context))
        return Error(ErrorCode::BadFile, path + ": error: " + reason);
    if (bytes.count > limits::importBytes)
        return Error(ErrorCode::LimitExceeded, path + ": error: the file is larger than the limit of 512 MiB");
    if (bytes.items == nullptr) return std::string();
    return std::string(reinterpret_cast<const char*>(bytes.items), bytes.count);
}

FromC checking(const char* file, HazumiReadFile source) {
    FromC reader;
    reader.present(file, "the file's name");
    if (source.read == nullptr) reader.present(nullptr, "the read function");
    return reader;
}

}  // namespace

HazumiStatus hazumiImportMesh(const char* file, HazumiReadFile read, HazumiArena* arena, HazumiMesh* mesh) {
    return call(checking(file, read), into(arena, mesh),
                [&] { return importMesh(file, std::bind_front(readThrough, read)); });
}

HazumiStatus hazumiImportScene(const char* file, HazumiReadFile read, const HazumiImportOptions* options,
                               HazumiArena* arena, HazumiScene* scene) {
    FromC reader = checking(file, read);
    const HazumiImportOptions given = options != nullptr ? *options : HazumiImportOptions{};
    reader.checkReserved(given.reserved);
    return call(reader, into(arena, scene),
                [&] { return importScene(file, std::bind_front(readThrough, read), {.looks = given.looks}); });
}

HazumiStatus hazumiBakeDecompositions(const HazumiScene* scene, HazumiArena* arena, HazumiScene* baked) {
    const auto bake = [](Scene copy) -> Result<Scene> {
        if (const Result<> done = bakeDecompositions(copy); !done) return done.error();
        return copy;
    };
    return call(FromC(), into(arena, baked), bake, scene);
}

HazumiStatus hazumiCreateAnimationRecorder(const HazumiScene* scene, const HazumiSceneIds* ids,
                                           HazumiAnimationRecorder** recorder) {
    FromC reader;
    reader.present(static_cast<const void*>(recorder), "the place for the recorder");
    const auto create = [&](const Scene& contents, const SceneIds& made) {
        *recorder = new HazumiAnimationRecorder{AnimationRecorder(contents, made)};
        return Result<>();
    };
    return call(reader, Nowhere(), create, scene, ids);
}

void hazumiDestroyAnimationRecorder(HazumiAnimationRecorder* recorder) { delete recorder; }

HazumiStatus hazumiRecord(HazumiAnimationRecorder* recorder, const HazumiWorld* world) {
    if (recorder == nullptr) return fail({ErrorCode::InvalidValue, "the recorder is NULL"});
    return onWorld(world, Nowhere(), [&](const World& self) { return recorder->recorder.record(self); });
}

HazumiStatus hazumiGlb(const HazumiAnimationRecorder* recorder, HazumiArena* arena, HazumiByteList* bytes) {
    FromC reader;
    reader.present(recorder, "the recorder");
    return call(reader, into(arena, bytes), [&]() -> Result<std::vector<std::uint8_t>> {
        const Result<std::string> file = recorder->recorder.glb();
        if (!file) return file.error();
        return std::vector<std::uint8_t>(file->begin(), file->end());
    });
}
