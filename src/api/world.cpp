// The World's settings, time and events.

#include "hazumi/world.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/pages.hpp"
#include "math/float_mode.hpp"
#include "pipeline/step.hpp"
#include "world/body_setup.hpp"
#include "world/bounds.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

Host withMemory(Host host) {
    if (host.memory == nullptr) host.memory = pageMemory();
    return host;
}

void publishEvents(State& state) {
    std::swap(state.events, state.comingEvents);
    state.comingEvents.clear();
}

/// Adds a frame's time to the clock, and takes out the steps that are due.
Result<int> takeTime(State& state, double seconds) {
    const StrictFloats strict;
    if (Checks checks; checks.within("seconds", seconds, 0, 1e12).failed()) return checks.error();

    // A frame that is a step long to within rounding must take that step, not none and then two.
    Clock& clock = state.clock;
    const double deltaTime = state.settings.deltaTime;
    const double due = std::floor((clock.leftover + seconds) / deltaTime + 1e-6);
    clock.leftover = clamp(clock.leftover + seconds - due * deltaTime, 0.0, deltaTime);
    clock.blend = clock.leftover / deltaTime;
    return static_cast<int>(min(due, static_cast<double>(state.settings.maxCatchUp)));
}

void listEachOnce(Array<BodyId>& bodies) {
    std::sort(bodies.begin(), bodies.end(),
              [](BodyId a, BodyId b) { return a.index != b.index ? a.index < b.index : a.generation < b.generation; });
    bodies.erase(std::unique(bodies.begin(), bodies.end()), bodies.end());
}

}  // namespace

Simulation::Simulation(const Host& given) : State{withMemory(given).memory}, host(withMemory(given)) {
    const StrictFloats strict;
    host.threads = workers.count();
    host.instructionSet = kernels.instructionSet;
    solver.stages = {&forces.fluids, &vehicleSolver};
}

World::World(const Host& host) : sim_(std::make_unique<Simulation>(host)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const WorldSettings& World::settings() const { return sim_->settings; }
Host World::host() const { return sim_->host; }

Result<> World::setSettings(const WorldSettings& settings) {
    const StrictFloats strict;
    if (const Checks checks = checkSettings(settings); checks.failed()) return checks.error();

    State& state = *sim_;
    const WorldSettings old = state.settings;
    if (settings.deltaTime != old.deltaTime) state.clock = {stepCount(), stepCount(), time(), 0, 1};
    state.settings = settings;

    if (settings.gravity == old.gravity && settings.deltaTime == old.deltaTime && settings.locks == old.locks &&
        settings.sleep == old.sleep)
        return {};
    for (const BodyId body : bodies()) {
        disturb(state, body.index);
        applySettings(state, body.index);
        refreshBounds(state, body.index);
    }
    for (SoftBody& soft : state.softBodies.records) soft.wake();
    for (const KinematicMove& move : std::vector(state.kinematicMoves.begin(), state.kinematicMoves.end()))
        moveTo(move.body, move.target);
    return {};
}

void World::step() {
    const StrictFloats strict;
    hazumi::step(*sim_);
    sim_->clock.blend = 1;
    publishEvents(*sim_);
}

Result<int> World::advance(double seconds) {
    const StrictFloats strict;
    const Result<int> steps = takeTime(*sim_, seconds);
    if (!steps) return steps;
    for (int i = 0; i < *steps; ++i) {
        hazumi::step(*sim_);
        if (i > 0) listEachOnce(sim_->comingEvents.moved);
    }
    if (*steps > 0) {
        publishEvents(*sim_);
    } else {
        sim_->events.clear();
    }
    return steps;
}

// The hooks run in the caller's own floating-point mode, on a world that is just as `step` leaves it.
Result<int> World::advance(double seconds, const StepHooks& hooks) {
    const Result<int> steps = takeTime(*sim_, seconds);
    if (!steps) return steps;
    sim_->events.clear();
    sim_->clock.blend = 1;
    Events all{sim_->memory};
    for (int i = 0; i < *steps; ++i) {
        if (hooks.before) hooks.before();
        step();
        all.append(sim_->events);
        if (i > 0) listEachOnce(all.moved);
        if (hooks.after) hooks.after();
    }
    const StrictFloats strict;
    sim_->events = all;
    sim_->clock.blend = sim_->clock.leftover / sim_->settings.deltaTime;
    return steps;
}

std::uint64_t World::stepCount() const { return sim_->clock.steps; }

double World::time() const {
    const Clock& clock = sim_->clock;
    return clock.epochTime + static_cast<double>(clock.steps - clock.epochSteps) * sim_->settings.deltaTime;
}

std::span<const BodyPair> World::contactBegins() const { return sim_->events.contactBegins; }
std::span<const BodyPair> World::contactEnds() const { return sim_->events.contactEnds; }
std::span<const Hit> World::hits() const { return sim_->events.hits; }
std::span<const SensorEvent> World::sensorEnters() const { return sim_->events.sensorEnters; }
std::span<const SensorEvent> World::sensorLeaves() const { return sim_->events.sensorLeaves; }
std::span<const BodyId> World::fellAsleep() const { return sim_->events.fellAsleep; }
std::span<const BodyId> World::wokeUp() const { return sim_->events.wokeUp; }
std::span<const BodyId> World::moved() const { return sim_->events.moved; }
std::span<const JointBreak> World::jointBreaks() const { return sim_->events.jointBreaks; }
std::span<const BodyPair> World::touchBegins() const { return sim_->events.touchBegins; }
std::span<const BodyPair> World::touchEnds() const { return sim_->events.touchEnds; }

}  // namespace hazumi
