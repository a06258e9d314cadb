// The C functions for scenes. They belong to the scene library, so that the core's need none of it.
#include "capi/call.hpp"
#include "capi/scene/twins.hpp"

using namespace hazumi;
using namespace hazumi::capi;

namespace {

Result<Mesh> loadModel(const HazumiParseOptions& options, const std::string& file) {
    HazumiMesh given = hazumiDefaultMesh();
    if (const char* reason = options.loadModel(file.c_str(), &given, options.context)) {
        return Error(ErrorCode::BadFile, reason);
    }
    FromC reader;
    Mesh mesh = reader.argument(given);
    if (const std::optional<Error>& fault = reader.fault()) return *fault;
    return mesh;
}

HazumiStatus withFault(HazumiStatus status, const Diagnostic& diagnostic, HazumiArena* arena, HazumiDiagnostic* fault) {
    if (arena != nullptr) deliver(into(arena, fault), diagnostic);
    return status;
}

}  // namespace

HazumiScene hazumiDefaultScene() { return toC<HazumiScene>(); }
HazumiSceneObject hazumiDefaultSceneObject() { return toC<HazumiSceneObject>(); }
HazumiSceneJoint hazumiDefaultSceneJoint() { return toC<HazumiSceneJoint>(); }
HazumiSceneCharacter hazumiDefaultSceneCharacter() { return toC<HazumiSceneCharacter>(); }
HazumiSceneSoftBody hazumiDefaultSceneSoftBody() { return toC<HazumiSceneSoftBody>(); }
HazumiControl hazumiDefaultControl() { return toC<HazumiControl>(); }

HazumiStatus hazumiParseScene(HazumiByteList json, const char* file, const HazumiParseOptions* options,
                              HazumiArena* arena, HazumiScene* scene, HazumiDiagnostic* fault) {
    FromC reader;
    if (json.count > 0) reader.present(json.items, "the text");
    ParseOptions parseOptions;
    if (options != nullptr) {
        reader.checkReserved(options->reserved);
        if (options->loadModel != nullptr) parseOptions.loadModel = std::bind_front(loadModel, *options);
    }
    Diagnostic diagnostic;
    const auto parse = [&] {
        const std::string_view text(reinterpret_cast<const char*>(json.items), json.count);
        return parseScene(text, file != nullptr ? file : "", parseOptions, &diagnostic);
    };
    return withFault(call(reader, into(arena, scene), parse), diagnostic, arena, fault);
}

HazumiStatus hazumiWriteScene(const HazumiScene* scene, HazumiArena* arena, const char** json) {
    return call(FromC(), into(arena, json), writeScene, scene);
}

HazumiStatus hazumiAddScene(HazumiWorld* world, const HazumiScene* scene, HazumiArena* arena, HazumiSceneIds* ids,
                            HazumiDiagnostic* fault) {
    Diagnostic diagnostic;
    const auto add = [&](World& self, const Scene& contents) { return addScene(self, contents, &diagnostic); };
    return withFault(onWorld(world, into(arena, ids), add, scene), diagnostic, arena, fault);
}

HazumiStatus hazumiCaptureScene(const HazumiWorld* world, const HazumiScene* source, const HazumiSceneIds* ids,
                                HazumiArena* arena, HazumiScene* scene) {
    return onWorld(world, into(arena, scene), captureScene, source != nullptr ? *source : hazumiDefaultScene(),
                   ids != nullptr ? *ids : HazumiSceneIds{});
}

HazumiStatus hazumiSceneId(const HazumiScene* scene, uint64_t* id) { return call(FromC(), into(id), sceneId, scene); }
