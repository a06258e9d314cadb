// The narrow phase: keeps each pair's contacts true to where its bodies are and where they are going.
//
// Workers collide pairs and rewrite contacts in place. What changes the shape of the world's lists, such as a new
// contact, they leave as a PairUpdate; those are then made by one thread, in the order of their bodies.
#pragma once

#include "impacts/time_of_impact.hpp"
#include "pipeline/detection/contact_rules.hpp"
#include "tasks/collector.hpp"

namespace hazumi {

class NarrowPhase {
public:
    enum Which : std::uint8_t { StalePairs, AllPairs };

    NarrowPhase(Memory memory, Workers& workers, InstructionSet instructionSet, const ContactHooks& hooks);

    /// Collides the pairs that have moved enough to need it. Appends to `lively` those that may have an impact.
    void update(State& state, const Flights& flights, Array<Index>& lively);
    /// Likewise for the pairs of some bodies, from their clocks on.
    void updateAround(State& state, const Flights& flights, std::span<const Index> bodies, Which which,
                      Array<Index>& lively);

private:
    struct alignas(128) WorkerScratch {
        Memory memory;
        CollisionScratch collision{memory};
        Array<Manifold> manifolds{memory};
        Array<ContactRecord> contacts{memory};
        Array<Index> indices{memory};
    };

    struct PairUpdate {
        enum Kind : std::uint8_t { Replace, Recolor, Remove };
        std::uint64_t key;  // of its bodies
        Index pair;
        Kind kind;
        int worker = 0;  // the new contacts are in its scratch
        Index first = 0, count = 0;
    };

    WorkerScratch& scratchOf(const Range& range) { return scratches_[static_cast<std::size_t>(range.worker)]; }
    void collideListed(State& state, const Flights& flights, const Range& range, std::span<const Index> list);
    void keepApart(State& state, const Flights& flights, const Range& range, Index index, float clearance);
    void collidePair(State& state, const Flights& flights, const Range& range, Index index);
    void adoptContacts(State& state, const Range& range, Index index, Index first);
    void apply(State& state, const PairUpdate& update) const;
    void commit(State& state, Array<Index>& lively);
    void collideRuled(State& state, const Flights& flights, Array<Index>& lively);

    Memory memory_;
    Workers& workers_;
    InstructionSet instructionSet_;
    const ContactHooks& hooks_;
    bool ruling_ = false;  // it is the turn of the pairs of contact_rules.hpp
    std::vector<WorkerScratch> scratches_;
    Collector<PairUpdate> foundUpdates_{memory_, workers_};
    Collector<Index> foundLively_{memory_, workers_}, foundAtSeams_{memory_, workers_};
    Collector<Index> foundRuled_{memory_, workers_};
    Array<PairUpdate> updates_{memory_};
    Array<Index> listedPairs_{memory_}, atSeams_{memory_};
    Array<std::uint8_t> listed_{memory_};  // for each body
};

}  // namespace hazumi
