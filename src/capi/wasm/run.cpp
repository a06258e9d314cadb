#include <chrono>

#include "capi/call.hpp"
#include "capi/scene/twins.hpp"
#include "capi/wasm/host.h"
#include "scene/report.hpp"

using namespace hazumi;
using namespace hazumi::capi;

namespace {

struct Run {
    std::string title;
    CsvTable table;
    RunSummary summary{};
};

Run* run = nullptr;  // lives as long as the instance

}  // namespace

HazumiStatus hazumiStartRun(HazumiWorld* world, const HazumiScene* scene) {
    const auto start = [](World& self, const Scene& contents) -> Result<> {
        const Result<SceneIds> ids = addScene(self, contents);
        if (!ids) return ids.error();
        run = new Run{contents.title.empty() ? contents.file : contents.title, CsvTable(self, contents, *ids)};
        return {};
    };
    return onWorld(world, Nowhere{}, start, scene);
}

HazumiStatus hazumiStepRun(HazumiWorld* world) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    world->world.step();
    run->summary.addStep(world->world, std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    return HAZUMI_OK;
}

HazumiStatus hazumiRunRows(const HazumiWorld* world, bool first, HazumiArena* arena, HazumiByteList* rows) {
    std::string text(first ? CsvTable::header : "");
    for (std::size_t row = 0; row < run->table.rowsPerStep(); ++row) run->table.appendRow(world->world, row, text);
    return deliver(into(arena, rows), std::as_bytes(std::span(text)));
}

HazumiStatus hazumiRunSummary(const HazumiWorld* world, bool json, HazumiArena* arena, const char** text) {
    const std::size_t bodies = run->table.lineCount(world->world);
    return deliver(into(arena, text), json ? run->summary.json(world->world, bodies)
                                           : run->summary.text(world->world, bodies, run->title));
}
