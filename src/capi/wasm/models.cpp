#include "capi/wasm/host.h"

const HazumiParseOptions* hazumiHostParseOptions() {
    static constexpr HazumiParseOptions options{
        [](const char* file, HazumiMesh* mesh, void*) { return hostLoadModel(file, mesh); }, nullptr, {}};
    return &options;
}
