#include "pipeline/step.hpp"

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

}  // namespace

void step(Simulation& sim) {
    StepTimes& times = sim.times = {};
    Stopwatch watch;
    sim.workers.beginStep();

    sim.bodies.tidyAwake(sim.bodyList);
    sim.characterMover.move(sim);
    wakeUnderMovingFields(sim);
    foreseeMotors(sim);
    accelerateBodies(sim);
    watch.lap(times.forces);

    findNewPairs(sim);  // of the bodies that the caller added or moved
    watch.lap(times.broadPhase);

    updateContacts(sim);
    watch.lap(times.narrowPhase);

    resolveImpacts(sim);
    watch.lap(times.impacts);

    sim.solver.joints.replan(sim.joints, sim.bodies);  // for those that contacts woke
    planPaths(sim);
    sim.solver.solve(sim.bodies, sim.pairs, sim.joints, sim.contactColors, sim.settings);
    watch.lap(times.solver);

    moveBodies(sim);
    adjustBallast(sim);
    reportContacts(sim);
    finishJoints(sim);
    watch.lap(times.finish);

    findNewPairs(sim);  // now, so that queries between steps find the bodies where they are
    watch.lap(times.broadPhase);

    senseVisitors(sim);
    sleepQuietIslands(sim);
    ++sim.clock.steps;
    const double shared = sim.workers.endStep() * 1000;
    watch.lap(times.finish);

    times.total = times.forces + times.broadPhase + times.narrowPhase + times.impacts + times.solver + times.finish;
    times.serial = max(times.total - shared, 0.0);
}

}  // namespace hazumi
