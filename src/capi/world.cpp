// The C functions for a world as a whole: its life, time, events, snapshots and statistics.
#include <utility>

#include "base/checks.hpp"
#include "capi/call.hpp"

using namespace hazumi;
using namespace hazumi::capi;

class hazumi::capi::Allocator final : public std::pmr::memory_resource {
public:
    explicit Allocator(HazumiAllocator given) : functions(given) {}
    HazumiAllocator functions;

private:
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        return functions.allocate(functions.context, size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        functions.deallocate(functions.context, block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

struct HazumiSnapshot {
    std::shared_ptr<Allocator> allocator;  // of the world that it was saved from
    Snapshot snapshot;
};

HazumiStatus hazumiCreateWorld(const HazumiHost* host, HazumiWorld** world) {
    const HazumiHost given = host != nullptr ? *host : hazumiDefaultHost();
    FromC reader;
    Host settings = reader.argument(given);
    reader.present(static_cast<const void*>(world), "the place for the world");
    if (const std::optional<Error>& fault = reader.fault()) return fail(*fault);

    Checks checks;
    checks.within("threads", settings.threads, 0, limits::threads);
    checks.require((given.memory.allocate == nullptr) == (given.memory.deallocate == nullptr), "memory",
                   "give both allocate and deallocate, or neither");
    if (checks.failed()) return fail(checks.error());

    auto allocator = given.memory.allocate != nullptr ? std::make_shared<Allocator>(given.memory) : nullptr;
    settings.memory = allocator.get();
    *world = new HazumiWorld{std::move(allocator), World(settings)};
    return HAZUMI_OK;
}

void hazumiDestroyWorld(HazumiWorld* world) { delete world; }

HazumiStatus hazumiSettings(const HazumiWorld* world, HazumiWorldSettings* settings) {
    return onWorld(world, into(settings), &World::settings);
}

HazumiStatus hazumiSetSettings(HazumiWorld* world, const HazumiWorldSettings* settings) {
    return onWorld(world, Nowhere{}, &World::setSettings, settings);
}

HazumiStatus hazumiHost(const HazumiWorld* world, HazumiHost* host) {
    const HazumiStatus status = onWorld(world, into(host), &World::host);
    if (status == HAZUMI_OK && host != nullptr && world->allocator) host->memory = world->allocator->functions;
    return status;
}

HazumiStatus hazumiStep(HazumiWorld* world) {
    return onWorld(world, Nowhere{}, [](World& self) {
        self.step();
        return Result<>();
    });
}

HazumiStatus hazumiAdvance(HazumiWorld* world, double seconds, int32_t* steps) {
    return onWorld(world, into(steps), [&](World& self) { return self.advance(seconds); });
}

HazumiStatus hazumiAdvanceWithHooks(HazumiWorld* world, double seconds, const HazumiStepHooks* hooks, int32_t* steps) {
    FromC reader;
    if (reader.present(hooks, "an argument")) reader.checkReserved(hooks->reserved);
    if (const std::optional<Error>& fault = reader.fault()) return fail(*fault);
    StepHooks calls;
    if (hooks->before != nullptr) calls.before = [hooks] { hooks->before(hooks->context); };
    if (hooks->after != nullptr) calls.after = [hooks] { hooks->after(hooks->context); };
    return onWorld(world, into(steps), [&](World& self) { return self.advance(seconds, calls); });
}

uint64_t hazumiStepCount(const HazumiWorld* world) { return world != nullptr ? world->world.stepCount() : 0; }

double hazumiTime(const HazumiWorld* world) { return world != nullptr ? world->world.time() : 0; }

// Events

HazumiStatus hazumiContactBegins(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs) {
    return onWorld(world, into(arena, pairs), &World::contactBegins);
}

HazumiStatus hazumiContactEnds(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs) {
    return onWorld(world, into(arena, pairs), &World::contactEnds);
}

HazumiStatus hazumiHits(const HazumiWorld* world, HazumiArena* arena, HazumiHitList* hits) {
    return onWorld(world, into(arena, hits), &World::hits);
}

HazumiStatus hazumiSensorEnters(const HazumiWorld* world, HazumiArena* arena, HazumiSensorEventList* events) {
    return onWorld(world, into(arena, events), &World::sensorEnters);
}

HazumiStatus hazumiSensorLeaves(const HazumiWorld* world, HazumiArena* arena, HazumiSensorEventList* events) {
    return onWorld(world, into(arena, events), &World::sensorLeaves);
}

HazumiStatus hazumiFellAsleep(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* bodies) {
    return onWorld(world, into(arena, bodies), &World::fellAsleep);
}

HazumiStatus hazumiWokeUp(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* bodies) {
    return onWorld(world, into(arena, bodies), &World::wokeUp);
}

HazumiStatus hazumiMoved(const HazumiWorld* world, HazumiArena* arena, HazumiBodyIdList* bodies) {
    return onWorld(world, into(arena, bodies), &World::moved);
}

HazumiStatus hazumiJointBreaks(const HazumiWorld* world, HazumiArena* arena, HazumiJointBreakList* breaks) {
    return onWorld(world, into(arena, breaks), &World::jointBreaks);
}

HazumiStatus hazumiTouchBegins(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs) {
    return onWorld(world, into(arena, pairs), &World::touchBegins);
}

HazumiStatus hazumiTouchEnds(const HazumiWorld* world, HazumiArena* arena, HazumiBodyPairList* pairs) {
    return onWorld(world, into(arena, pairs), &World::touchEnds);
}

// Snapshots

HazumiSnapshot* hazumiCreateSnapshot() { return new HazumiSnapshot; }

void hazumiDestroySnapshot(HazumiSnapshot* snapshot) { delete snapshot; }

HazumiStatus hazumiSave(const HazumiWorld* world, HazumiSnapshot* snapshot) {
    if (snapshot == nullptr) return fail({ErrorCode::InvalidValue, "the snapshot is NULL"});
    return onWorld(world, Nowhere{}, [&](const World& self) {
        if (snapshot->allocator != world->allocator) snapshot->snapshot = {};
        snapshot->allocator = world->allocator;
        self.save(snapshot->snapshot);
        return Result<>();
    });
}

HazumiStatus hazumiRestore(HazumiWorld* world, const HazumiSnapshot* snapshot) {
    if (snapshot == nullptr) return fail({ErrorCode::InvalidValue, "the snapshot is NULL"});
    return onWorld(world, Nowhere{}, [&](World& self) { return self.restore(snapshot->snapshot); });
}

HazumiStatus hazumiSaveState(const HazumiWorld* world, uint64_t sceneId, HazumiArena* arena, HazumiByteList* bytes) {
    return onWorld(world, into(arena, bytes), &World::saveState, sceneId);
}

HazumiStatus hazumiLoadState(HazumiWorld* world, HazumiByteList bytes, uint64_t sceneId, HazumiLoadReport* report) {
    if (bytes.items == nullptr && bytes.count > 0) return fail({ErrorCode::InvalidValue, "the bytes are NULL"});
    const std::span<const std::byte> state = std::as_bytes(std::span(bytes.items, bytes.count));
    return onWorld(world, into(report), [&](World& self) { return self.loadState(state, sceneId); });
}

// Looking inside

uint64_t hazumiHash(const HazumiWorld* world) { return world != nullptr ? world->world.hash() : 0; }

HazumiStatus hazumiStatistics(const HazumiWorld* world, HazumiStatistics* statistics) {
    return onWorld(world, into(statistics), &World::statistics);
}

HazumiStatus hazumiTotals(const HazumiWorld* world, HazumiTotals* totals) {
    return onWorld(world, into(totals), &World::totals);
}

HazumiStatus hazumiDebugGeometry(const HazumiWorld* world, HazumiArena* arena, HazumiDebugGeometry* geometry) {
    return onWorld(world, into(arena, geometry), [](const World& self) {
        DebugGeometry result;
        self.debugGeometry(result);
        return result;
    });
}
