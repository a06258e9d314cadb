#include "pipeline/step.hpp"

#include "base/sort.hpp"
#include "world/joint_setup.hpp"
#include "world/joint_targets.hpp"

namespace hazumi {
namespace {

class Stopwatch {
public:
    /// Adds the ms since the last lap to a stage's time.
    void lap(double& stage) {
        const double now = secondsNow();
        stage += (now - last_) * 1000;
        last_ = now;
    }

private:
    double last_ = secondsNow();
};

// The ceiling on how often a slice's bodies are swept anew. Past it only the level's guard looks at their paths.
constexpr int maxSweeps = 64;

// Finds the pairs and contacts on the paths that some bodies have from their clocks on.
void sweepAnew(Simulation& sim, std::span<const Index> bodies, const Slice& slice, NarrowPhase::Which which) {
    State& state = sim;
    sim.trails.noteCorners(state, bodies);
    coverPaths(state, bodies, sim.boxChanges);
    sim.pairFinder.find(state, sim.boxChanges);
    const std::span<const Index> needy = sim.fracturer.needingContacts(state, bodies);
    sim.narrowPhase.updateAround(state, {state, sim.forces.drives, slice}, needy, which, sim.livelyPairs);
    sim.forces.accelerate(state);
}

void resolveImpacts(Simulation& sim, const Slice& slice) {
    State& state = sim;
    for (int sweep = 1; sweep <= maxSweeps; ++sweep) {
        const Flights flights{state, sim.forces.drives, slice};
        std::span<const Index> deflected = sim.impacts.run(state, flights, sim.livelyPairs);
        breakJoints(state, sim.impacts.yieldedJoints);
        sim.forces.accelerate(state);  // the bodies that this woke
        if (!sim.impacts.breaking.empty()) {
            deflected = sim.fracturer.breakByBlows(state, flights, sim.impacts.breaking, deflected, sim.livelyPairs);
            sim.forces.accelerate(state);  // the pieces
        }
        if (deflected.empty()) break;
        sweepAnew(sim, deflected, slice, NarrowPhase::AllPairs);
    }
    sim.impacts.endSlice();
}

void solveIslandJobs(Simulation& sim) {
    sim.islandJobs.deal(sim, sim.awakeJoints, sim.effortPlanner.islands());
    sim.islandJobs.run(sim, sim.awakeJoints, sim.forces.drives, sim.bodyMover, sim.contactReporter, sim.strainedJoints);
}

// Takes some bodies through a slice; the whole step takes all that are left. First come the impacts, each at its
// time. Then the solver holds the bodies apart and together: first the islands that one worker can take, and then the
// rest, a tier at a time.
void takeSlice(Simulation& sim, std::span<const Index> bodies, const Slice& slice, Stopwatch& watch) {
    State& state = sim;
    resolveImpacts(sim, slice);
    watch.lap(sim.times.impacts);

    sim.awakeJoints.refresh(state);
    if (slice.count == 1) {
        sim.tiers.tidyColors(state);
        if (Workers::threaded) solveIslandJobs(sim);  // a page's download has no room for them
    }
    sim.tiers.sort(state, bodies, slice);
    while (const std::optional<Tier> tier = sim.tiers.next(state, sim.awakeJoints)) {
        sim.solver.solve(*tier, state.bodies, state.pairs, state.joints, sim.forces.drives, state.settings.minHitSpeed);
        for (const Notice& notice : tier->joints.notices) sim.strainedJoints.push_back(notice.item);
        watch.lap(sim.times.solver);

        sim.bodyMover.move(state, *tier, sim.solver, sim.forces.drives, 0);
        sim.contactReporter.note(state, sim.solver.contactNotices);
        watch.lap(sim.times.finish);
    }
    sim.bodyMover.endSlice(state);
    sim.contactReporter.endSlice(state);
    shellSort(std::span(sim.strainedJoints), std::less{});  // whichever solver found them
    breakJoints(state, sim.strainedJoints);
    sim.forces.accelerate(state);
}

}  // namespace

void step(Simulation& sim) {
    State& state = sim;
    StepTimes& times = sim.times = {};
    Stopwatch watch;
    sim.workers.beginStep();

    sim.forces.beginStep(state);
    sim.characterMover.move(state);
    wakeUnderMovingFields(state);
    sim.vehicleSolver.beginStep();
    sim.awakeJoints.refresh(state);
    sim.motorReach.widen(state, sim.awakeJoints.driven);
    sim.forces.accelerate(state);
    watch.lap(times.forces);

    sim.softStage.move(state, sim.forces.drives, pullOfFields);
    sim.forces.accelerate(state);  // the bodies that soft bodies woke
    sim.softStage.pushBodies(state, sim.forces.drives);
    watch.lap(times.solver);

    sim.pairFinder.find(state, sim.boxChanges);  // for the bodies that the caller added or moved
    watch.lap(times.broadPhase);

    const Slice whole = Slice::of(state.deltaTime(), 1, 0);
    sim.narrowPhase.update(state, {state, sim.forces.drives, whole}, sim.livelyPairs);
    sim.forces.accelerate(state);  // the bodies that new contacts woke
    watch.lap(times.narrowPhase);

    sim.awakeJoints.refresh(state);
    sim.effortPlanner.plan(state, sim.forces.drives, sim.awakeJoints, sim.livelyPairs);
    watch.lap(times.solver);

    for (int count = maxSlices; count > 1; count /= 2) {
        const std::span<const Index> bodies = sim.effortPlanner.slicedInto(count);
        for (int index = 0; index < count && !bodies.empty(); ++index) {
            const Slice slice = Slice::of(state.deltaTime(), count, index);
            sweepAnew(sim, bodies, slice, NarrowPhase::StalePairs);
            watch.lap(times.narrowPhase);
            takeSlice(sim, bodies, slice, watch);
        }
    }
    takeSlice(sim, {}, whole, watch);

    sim.bodyMover.endStep(state, sim.boxChanges);
    sim.contactReporter.endStep(state);
    sim.motorReach.narrow(state);
    haltTargets(state.joints, sim.awakeJoints.driven);
    state.waivedPairs.clear();
    sim.impacts.endStep(state.joints);
    watch.lap(times.finish);

    sim.pairFinder.find(state, sim.boxChanges);  // now, so that queries between steps find the bodies where they are
    watch.lap(times.broadPhase);

    sim.sensors.sense(state, sim.trails);
    sim.vehicleSolver.endStep();
    sim.softStage.endStep(state);
    if (sim.fracturer.endStep(state)) sim.pairFinder.find(state, sim.boxChanges);
    sim.sleep.restQuietIslands(state, sim.contactHooks.layers);
    sim.softStage.restQuietGroups(state);
    ++state.clock.steps;
    const double shared = sim.workers.endStep() * 1000;
    watch.lap(times.finish);

    times.total = times.forces + times.broadPhase + times.narrowPhase + times.impacts + times.solver + times.finish;
    times.serial = max(times.total - shared, 0.0);
}

}  // namespace hazumi
