// Heavy on light. An iterative solver passes a load through a light body very slowly, so a tonne would sink
// through a 1 kg crate. While a body is squeezed, the solver therefore takes it to be heavier than it is: its
// inertia grows with the squeeze, and its weight does not. At rest that changes nothing. In motion, a squeezed
// body's own momentum is not kept. Impacts always use the true masses.

#include "pipeline/step.hpp"

namespace hazumi {
namespace {

// Loads in N for each kg, above which a body grows heavier.
constexpr float movingLoad = 30 * 9.81f;  // the solver passes this on unaided
// A body that stands has no momentum to lose, so it is helped sooner. Or else a heavy ball that rolls over it would
// sink in and be thrown out again with a little more energy, and could rock for ever.
constexpr float standingLoad = 5 * 9.81f;
// A welded structure leans on its contacts, which are only as stiff as the bodies that have them are heavy. So while
// it stands, such a body takes on most of the mass that it bears.
constexpr float weldedLoad = 0.6f * 9.81f;
constexpr float standingSpeed = 0.3f;  // m/s

// No body grows as heavy as the heaviest that it touches. So equal masses are never changed, and a body that is
// wedged between walls, whose squeeze grows with its mass, does not run away.
constexpr float neighbourShare = 0.9f;

float heaviestNeighbour(const State& state, Index body) {
    if (state.joints.holds(body)) return state.heaviestMass;  // its load may come from anywhere in its assembly
    float heaviest = 0;
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        const Index other = state.pairs[pair].other(body);
        if (state.pairs[pair].touching && state.bodies.isDynamic(other) && state.bodies[other].mass < infinity)
            heaviest = max(heaviest, state.bodies[other].mass / state.bodies.inverseMasses[other].lightness);
    });
    return heaviest;
}

float bearableLoad(const State& state, Index body) {
    if (lengthSquared(state.bodies.velocity(body).linear) >= square(standingSpeed)) return movingLoad;
    if (!state.joints.holds(body)) return standingLoad;
    bool welded = false;
    state.joints.forEachOf(body,
                           [&](Index joint) { welded = welded || state.joints.specs[joint].type == JointType::Fixed; });
    return welded ? weldedLoad : movingLoad;  // a link of a chain stands only for a moment, at the end of its swing
}

}  // namespace

// The squeeze is the part of the normal impulses that cancels: half of their sum, less what moved the body.
float wantedBallast(const Simulation& sim, Index body) {
    const SpatialVector<float>& velocity = sim.bodies.velocity(body);
    const float mass = sim.bodies[body].mass, unchanged = velocity.load > 0 ? 1 : 0;
    if (mass >= neighbourShare * sim.heaviestMass) return unchanged;
    const float bearable = 2 * sim.substepTime() * mass * bearableLoad(sim, body);
    if (velocity.load <= bearable) return unchanged;
    const Vec3 change = velocity.linear - sim.solver.drives[sim.bodies[body].awakeIndex].unforced.linear;
    return max((velocity.load - length(change) * mass / sim.bodies.inverseMasses[body].lightness) / bearable, 1.0f);
}

void adjustBallast(Simulation& sim) {
    sim.squeezes.clear();
    sim.foundSqueezes.drainInto(sim.squeezes);
    sim.workers.parallelFor(sim.squeezes.count(), 64, [&](Range range) {
        for (Squeeze& squeeze : partOf(sim.squeezes, range)) {
            if (squeeze.factor == 0) continue;  // it flies free
            const float present = 1 / sim.bodies.inverseMasses[squeeze.body].lightness;
            const float wanted = min(
                squeeze.factor, neighbourShare * heaviestNeighbour(sim, squeeze.body) / sim.bodies[squeeze.body].mass);
            // Up at once, before the load sinks in, and slowly down, or the factor would flutter.
            squeeze.factor = wanted > present ? wanted : present + 0.2f * (wanted - present);
        }
    });
    for (const Squeeze& squeeze : sim.squeezes)
        sim.bodies.inverseMasses[squeeze.body].lightness = squeeze.factor > 1.01f ? 1 / squeeze.factor : 1;
}

}  // namespace hazumi
