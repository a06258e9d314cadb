// After the solver: each awake body's new pose, and all that follows from it.

#include "pipeline/step.hpp"
#include "solver/contacts/contact_laws.hpp"
#include "world/bounds.hpp"

namespace hazumi {
namespace {

constexpr Index bodiesPerTask = 128;
// Below this turn in a step, what a body that rests on others does by tumbling is lost in what they do to it.
constexpr float slowTurn = 0.02f;  // rad

// Returns the new rotation, and leaves the body the spin that goes with it.
Quat turnBody(Simulation& sim, Index index, const Tumble& tumble) {
    const BodyPose<float>& pose = sim.bodies.poses[index];
    Movement& movement = sim.bodies.movements[index];
    Vec3& spin = movement.velocity.angular;
    if (sim.solver.joints.plan().memberOf(index) != none && sim.bodies.isDynamic(index))
        return sim.solver.joints.release(sim.joints, sim.bodies, index);
    if (movement.shift.angular == Vec3{}) return pose.rotation;

    const Quat rotation =
        normalized(tumble.active ? rotationBy(movement.shift.angular - tumble.turn.meanSpin * sim.deltaTime()) *
                                       tumble.turn.rotation
                                 : rotationBy(movement.shift.angular) * pose.rotation);
    if (tumble.active) spin -= tumble.correction;
    const bool settling = movement.velocity.load > 0 && lengthSquared(movement.shift.angular) < square(slowTurn / 4);
    if (sim.bodies[index].tumbles && !settling) {
        const Quat from = pose.clock > 0 ? rotationBy(spin * pose.clock) * pose.rotation : pose.rotation;
        spin = carrySpin(sim.bodies[index], from, rotation, spin);
    }
    return rotation;
}

void noteTravel(State& state, Index index) {
    const Body& body = state.bodies[index];
    Travel<float>& travel = state.bodies.travels[index];
    travel.moved = toFloat(body.center - body.previousCenter);
    // Twice the sine of half the angle is the chord along which a point at radius 1 has gone.
    const float radius = state.bodies.forms[index].turnRadius;
    travel.turned =
        radius == 0
            ? 0
            : 2 * radius * length(vectorPart(state.bodies.poses[index].rotation * inverse(body.previousRotation)));
    foreseeTravel(state, index);
}

void timeStillness(State& state, Index index) {
    Body& body = state.bodies[index];
    const SpatialVector<float>& velocity = state.bodies.velocity(index);
    const float radius = state.bodies.forms[index].outerRadius;
    // What nothing holds is not settling, and goes on however slow it is. Small things look fast at lower speeds.
    const float limit = velocity.load > 0 ? clamp(0.1f * radius, 0.002f, 0.02f) : 1e-5f;  // m/s
    const bool still =
        lengthSquared(velocity.linear) + lengthSquared(velocity.angular) * square(max(radius, 0.01f)) < limit * limit &&
        lengthSquared(state.bodies.travels[index].moved) < square(limit * state.deltaTime());
    const bool driven = !state.bodies.isDynamic(index) && (velocity.linear != Vec3{} || velocity.angular != Vec3{});
    body.stillTime = still && !driven && body.canSleep ? body.stillTime + state.deltaTime() : 0;
}

// In m/s. Deep in a crowd that overlaps, the speeds at which neighbours are pushed apart add up, and one relaxing
// sweep cannot take them all back. So there a body gains no more in a step than a single contact would push.
float speedLimit(const Simulation& sim, const Body& body) {
    if (body.pairCount <= ColorGraph::colorCount) return body.maxSpeed;
    const float driven = length(sim.solver.drives[body.awakeIndex].acceleration.linear) * sim.deltaTime();
    return min(body.maxSpeed, length(sim.plannedShifts[body.awakeIndex]) / sim.deltaTime() + driven + maxPushSpeed);
}

void moveBody(Simulation& sim, Index index, const Range& range) {
    Bodies& bodies = sim.bodies;
    Body& body = bodies[index];
    Movement& movement = bodies.movements[index];
    const Form& form = bodies.forms[index];

    const Quat turned = turnBody(sim, index, sim.tumbles[body.awakeIndex]);
    const Quat rotation = dot(turned, turned) > 0.5f ? turned : body.previousRotation;  // or else it overflowed
    bodies.place(index, body.center + toDouble(movement.shift.linear), rotation);
    bodies.poses[index].clock = 0;
    movement.shift = {};
    movement.velocity.linear = capped(movement.velocity.linear, speedLimit(sim, body));
    movement.velocity.angular = capped(movement.velocity.angular, body.maxAngularSpeed);
    if (form.motion == Motion::Dynamic && !body.isotropic())
        bodies.inverseMasses[index].angular = inverseInertia(body, rotation);

    noteTravel(sim, index);
    timeStillness(sim, index);
    if (!form.present) return;
    const Aabb needed = sweptBox(sim, index), roomy = roomyBox(sim, index, needed);
    if (outgrown(sim.broadPhase.box(index), needed, roomy)) sim.foundBoxes.add(range, {index, roomy});
}

void finishKinematicMoves(State& state) {
    for (const KinematicMove& move : state.kinematicMoves) {
        const Index body = move.body.index;
        const Vec3 arm = rotate(move.target.rotation, state.bodies.forms[body].localCenter);
        state.bodies.place(body, move.target.position + toDouble(arm), move.target.rotation);
        state.bodies.velocity(body) = {};
        foreseeTravel(state, body);
    }
    state.kinematicMoves.clear();
}

}  // namespace

// Notes where each body is bound. The solver turns bodies at a steady spin, so one whose spin changes as it turns is
// given its mean spin for the step. Jointed bodies are turned truly in each substep, and need none.
void planPaths(Simulation& sim) {
    sim.tumbles.resize(sim.bodies.awake.size());
    sim.plannedShifts.resize(sim.bodies.awake.size());
    sim.workers.parallelFor(sim.bodies.awake.count(), bodiesPerTask, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) {
            const Index body = sim.bodies.awake[i];
            Vec3& spin = sim.bodies.velocity(body).angular;
            sim.plannedShifts[i] = sim.bodies.velocity(body).linear * sim.deltaTime();
            Tumble& tumble = sim.tumbles[i];
            const float least = sim.bodies.velocity(body).load > 0 ? slowTurn : 0;
            tumble.active = lengthSquared(spin * sim.deltaTime()) > square(least) && sim.bodies[body].tumbles &&
                            sim.bodies.poses[body].clock == 0 && sim.solver.joints.plan().memberOf(body) == none;
            if (!tumble.active) continue;
            tumble.turn = turnFreely(sim.bodies[body], sim.bodies.poses[body].rotation, spin, sim.deltaTime());
            tumble.correction = tumble.turn.meanSpin - spin;
            spin = tumble.turn.meanSpin;
        }
    });
}

void moveBodies(Simulation& sim) {
    Array<BodyId>& moved = sim.comingEvents.moved;
    const Index firstMoved = moved.count();
    moved.resize(firstMoved + sim.bodies.awake.size());

    sim.workers.parallelFor(sim.bodies.awake.count(), bodiesPerTask, [&](Range range) {
        for (Index i = range.begin; i < range.end; ++i) {
            const Index body = sim.bodies.awake[i];
            moved[firstMoved + i] = sim.bodies.id(body);
            if (const float factor = wantedBallast(sim, body);
                factor > 1 || sim.bodies.inverseMasses[body].lightness < 1)
                sim.foundSqueezes.add(range, {body, factor});
            if (overflowed(sim.bodies.movements[body]) || ranAway(sim, body)) {
                sim.foundBodies.add(range, body);
            } else {
                moveBody(sim, body, range);
            }
        }
    });
    sim.foundBoxes.drainInto(sim.boxChanges);

    sim.foundBodies.drain([&](Index body) {
        overflowed(sim.bodies.movements[body]) ? stopOverflow(sim, body) : stopRunaway(sim, body);
        moveBody(sim, body, {});
    });
    sim.foundBoxes.drainInto(sim.boxChanges);
    finishKinematicMoves(sim);
    sim.drivenBodies = 0;
}

}  // namespace hazumi
