// Snapshots in memory: copies of the State.

#include "base/pages.hpp"
#include "hazumi/world.hpp"
#include "pipeline/simulation.hpp"

namespace hazumi {

struct Snapshot::Data {
    State state;
};

Snapshot::Snapshot() = default;
Snapshot::Snapshot(Snapshot&& other) noexcept = default;
Snapshot& Snapshot::operator=(Snapshot&& other) noexcept = default;
Snapshot::~Snapshot() = default;

void World::save(Snapshot& snapshot) const {
    // Snapshots come and go, and the heap is quicker than fresh pages.
    const Memory memory = sim_->memory.resource() == pageMemory() ? Memory() : sim_->memory;
    if (!snapshot.data_) snapshot.data_.reset(new Snapshot::Data{{memory}});  // NOLINT(*-make-unique): an aggregate
    snapshot.data_->state = *sim_;
}

Result<> World::restore(const Snapshot& snapshot) {
    if (!snapshot.data_) return Error(ErrorCode::InvalidValue, "snapshot: nothing has been saved into it");
    static_cast<State&>(*sim_) = snapshot.data_->state;
    return {};
}

}  // namespace hazumi
