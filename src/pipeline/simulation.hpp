// A world's state, the machinery that steps it, and what the stages of a step hand to each other.
#pragma once

#include "characters/character_mover.hpp"
#include "dynamics/inertia.hpp"
#include "hazumi/debug.hpp"
#include "solver/impact.hpp"
#include "solver/solver.hpp"
#include "world/state.hpp"

namespace hazumi {

/// Working memory of one worker.
struct alignas(128) WorkerScratch {
    Memory memory;
    CollisionScratch collision{memory};
    Array<Manifold> manifolds{memory};
    Array<ContactRecord> contacts{memory};
    Array<Index> indices{memory}, moreIndices{memory};
    Impact impact{memory};
};

/// A change to a pair that the narrow phase could not make while other workers were busy.
struct PairUpdate {
    enum Kind : std::uint8_t { Replace, Recolor, Remove };
    Index pair;
    Kind kind;
    int scratch = 0;  // the new contacts are on it
    Index first = 0, count = 0;
};

/// An impact that is due in this step.
struct Forecast {
    enum Kind : std::uint8_t { Bounce, Stop, LookAgain };
    Index contact;
    Index a, b;
    float time;   // s into the step
    float speed;  // m/s of closing
    Kind kind;
};

/// What a body has been through in this step's impacts.
struct ImpactMark {
    Index firstForecast = none;
    Index round = 0;         // of its latest impact
    float strayed = 0;       // m from the path along which it was swept
    bool deflected = false;  // so far that it must be swept again
};

/// A corner in a deflected body's path.
struct Waypoint {
    Index body;
    float time;  // s
    Position center;
    Quat rotation;
    Index order = 0;  // among those of the step
};

struct Tumble {
    FreeTurn turn;
    Vec3 correction;  // rad/s, added to the spin for the solver
    bool active = false;
};

/// What a joint bore in an impact.
struct JointBlow {
    Index joint;
    Screw<float> impulse;
};

struct Squeeze {
    Index body;
    float factor;  // by which its mass should grow
};

struct Simulation : State {
    explicit Simulation(const Host& given);

    Host host;
    Workers workers{host};
    const Kernels& kernels = chooseKernels(host.instructionSet);
    Solver solver{memory, workers, kernels};
    CharacterMover characterMover{memory};
    std::vector<WorkerScratch> scratches;
    std::shared_ptr<const Geometry> unitSphere;
    StepTimes times;
    std::vector<PreparedShape> preparedShapes;

    // None of the rest outlasts a step. It is kept only so that a step allocates nothing.
    Collector<Index> foundBodies{memory, workers}, foundPairs{memory, workers};
    Collector<Index> foundFreshPairs{memory, workers};  // lively, with contacts that are still good
    Collector<BoxChange> foundBoxes{memory, workers};
    Collector<ProxyPair> foundProxyPairs{memory, workers};
    Collector<PairUpdate> updates{memory, workers};
    Collector<Forecast> foundForecasts{memory, workers};
    Collector<Hit> foundHits{memory, workers};
    Collector<Squeeze> foundSqueezes{memory, workers};
    Collector<SensorEvent> foundOverlaps{memory, workers};

    Array<BoxChange> boxChanges{memory};
    Array<ProxyPair> proxyPairs{memory};
    Array<Index> bodyList{memory}, pairList{memory};
    Array<Index> livelyPairs{memory};  // they have contacts, and move fast enough for an impact
    Index drivenBodies = 0;            // how many of the awake bodies have their Drive
    Array<Forecast> forecasts{memory}, dueForecasts{memory};
    Array<Hit> impactHits{memory};
    Array<ImpactMark> impactMarks{memory};  // for each body
    Array<Index> struckContacts{memory}, struckBodies{memory}, deflectedBodies{memory};
    Array<Waypoint> waypoints{memory};
    Array<Tumble> tumbles{memory};      // for each awake body
    Array<Vec3> plannedShifts{memory};  // likewise: m, at its velocity before the solver
    Array<Index> surgingBodies{memory};
    Array<JointBlow> jointBlows{memory};
    Array<Squeeze> squeezes{memory};
    Array<SensorEvent> overlaps{memory};
    Array<std::uint64_t> islandMarks{memory};  // for each body
    std::uint64_t islandSearches = 0;

    WorkerScratch& scratchOf(const Range& range) { return scratches[static_cast<std::size_t>(range.worker)]; }
};

}  // namespace hazumi
