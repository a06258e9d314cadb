#include "pipeline/body_mover.hpp"

#include "dynamics/inertia.hpp"
#include "dynamics/overflow.hpp"
#include "pipeline/islands/sleep.hpp"
#include "pipeline/wide/step_kernels.hpp"
#include "world/bounds.hpp"

namespace hazumi {
namespace {

constexpr Index bodiesPerTask = 128;
constexpr std::uint64_t stepsBetweenShrinkings = 4;  // of the boxes of bodies that have slowed down
constexpr Index groupSize = 32;  // bodies that go to a kernel together, and stay in the nearest cache meanwhile
// Below this turn in a slice, what a body that rests on others does by tumbling is lost in what they do to it.
constexpr float slowTurn = 0.02f;  // rad

void noteSupport(Bodies& bodies, Index index, const Drive& drive, float substep) {
    constexpr float leastAcceleration = 1e-3f;  // m/s^2; less is rounding
    const Velocity<float>& velocity = bodies.velocity(index);
    Body& body = bodies[index];
    body.pressure =
        min(velocity.normalImpulses * maxComponent(bodies.inverseMasses[index].linear) / substep, unbounded);
    body.borne = velocity.normalImpulses > 0 ||
                 lengthSquared(velocity.linear - drive.unforced.linear) > square(leastAcceleration * substep);
}

// On other bodies, or on a fluid's surface.
bool rests(const State& state, Index body) {
    const Array<Wetness>& wetness = state.fluids.wetness;
    return state.bodies[body].borne ||
           (body < wetness.count() && wetness[body].share > 0 && wetness[body].share < 0.99f);
}

// The solver took the body from the start of the slice, but an impact may have moved its pose on already.
void noteTurning(State& state, Index index, const Tier& tier, const Velocity<float>& foreseen, Turning<float>& it) {
    const Body& body = state.bodies[index];
    const BodyPose<float>& pose = state.bodies.poses[index];
    const Movement& movement = state.bodies.movements[index];
    it.rotation = pose.rotation;
    it.spin = movement.velocity.angular;
    it.duration = tier.start + tier.duration - pose.clock;
    it.tumbles = body.tumbles ? 1 : 0;
    it.principalAxes = body.principalAxes;
    it.moments = body.moments;
    if (tier.joints.turns(index)) {
        it.rotation = tier.joints.release(state.joints, state.bodies, index);
    } else if (!overflowed(movement)) {
        it.turn = movement.shift.angular - foreseen.angular * (pose.clock - tier.start);
        it.free = lengthSquared(it.turn) < square(slowTurn) && rests(state, index) ? 0 : it.tumbles;
    }
}

// Whether the body may have come near something that its contacts do not know of. They know all within a margin of the
// path that was swept, and follow a turn by t rad to within its radius times t^2 / 2.
bool mayHaveStrayed(const Form& form, const SpatialVector<float>& shift, const Velocity<float>& foreseen,
                    float duration) {
    const float strayed = length(shift.linear - foreseen.linear * duration) +
                          length(shift.angular - foreseen.angular * duration) * form.turnRadius;
    return strayed > form.margin / 2 || lengthSquared(shift.angular) * form.turnRadius > form.core;
}

// Returns false if its numbers overflowed. Then it stays where it was.
bool moveBody(State& state, Index index, const Tier& tier, const Velocity<float>& foreseen, const Turned<float>& turned,
              LevelGuard& guard) {
    Bodies& bodies = state.bodies;
    Body& body = bodies[index];
    BodyPose<float>& pose = bodies.poses[index];
    Movement& movement = bodies.movements[index];
    const Form& form = bodies.forms[index];
    const float ahead = pose.clock - tier.start, end = tier.start + tier.duration;  // s
    const bool sound =
        !overflowed(movement) && dot(turned.rotation, turned.rotation) > 0.5f && !overflowed({}, turned.spin);

    Move move{{}, pose.rotation, end};
    if (sound) move = {movement.shift.linear - foreseen.linear * ahead, turned.rotation, end};
    const bool ricochets = ahead > 0 && lengthSquared(move.shift) > square(form.core);  // its sweeps may have run out
    const bool suspect = std::exchange(body.unguarded, false) || ricochets ||
                         mayHaveStrayed(form, movement.shift, foreseen, tier.duration);
    if (suspect && sound && form.present && form.solid) move = guard.allow(state, index, move);
    const bool asTurned = move.rotation == turned.rotation;
    const Vec3 spin =
        asTurned || !body.tumbles ? turned.spin : rotate(move.rotation * inverse(turned.rotation), turned.spin);

    bodies.place(index, body.center + toDouble(move.shift), move.rotation);
    pose.clock = pose.solvedUntil = end;
    movement.velocity.linear = capped(movement.velocity.linear, body.maxSpeed);
    movement.velocity.angular = capped(spin, body.maxAngularSpeed);
    if (!body.isotropic())
        bodies.inverseMasses[index].angular =
            asTurned && body.tumbles ? turned.inverseInertia : inverseInertia(body, move.rotation);
    return sound;
}

// Leaves a body whose numbers overflowed at rest, and has its contacts and joints start again from no load. The rest of
// the world goes on.
void startAfresh(State& state, Index body) {
    state.bodies.movements[body] = {};
    state.bodies[body].pressure = 0;
    state.joints.forEachOf(body, [&](Index joint) {
        state.joints.attachments[body].lastSpin = 0;
        JointLoad<float>& load = state.joints[joint].load;
        load = {{}, 0, {}, 0, {}, load.breakForce, {}, load.breakTorque};
        state.joints.forEachRow(joint, [](JointRow& row) {
            row.state = {.value = abs(row.state.value) < unbounded ? row.state.value : 0, .mobility = unbounded};
        });
    });
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        state.pairs.forEachContact(pair, [&](Index index) {
            ContactRecord& contact = state.pairs.contacts[index];
            for (ContactPoint<float>& point : contact.points) point.force = 0;
            contact.grip = {.frictionForce = {},
                            .staticFriction = contact.grip.staticFriction,
                            .dynamicFriction = contact.grip.dynamicFriction};
            contact.extras.rollingTorque = {};
        });
    });
}

void moveKinematic(State& state, Index body) {
    const Velocity<float>& velocity = state.bodies.velocity(body);
    const Quat& rotation = state.bodies.poses[body].rotation;
    state.bodies.place(body, state.bodies[body].center + toDouble(velocity.linear * state.deltaTime()),
                       velocity.angular == Vec3{}
                           ? rotation
                           : normalized(rotationBy(velocity.angular * state.deltaTime()) * rotation));
}

void noteTravel(State& state, Index index) {
    const Body& body = state.bodies[index];
    // Twice the sine of half the angle is the chord along which a point at radius 1 has gone.
    const Quat by = state.bodies.poses[index].rotation * inverse(body.previousRotation);
    const Vec3 chord = vectorPart(by) * (by.w < 0 ? -2.0f : 2.0f);
    Travel<float>& travel = state.bodies.travels[index];
    travel.moved = toFloat(body.center - body.previousCenter);
    travel.turned = length(chord) * state.bodies.forms[index].turnRadius;
    foreseeTravel(state, index);
    watchStillness(state, index, travel.moved, chord);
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

BodyMover::BodyMover(Memory memory, Workers& workers, InstructionSet instructionSet)
    : workers_(workers),
      instructionSet_(instructionSet),
      foundOverflows_(memory, workers),
      foundBoxes_(memory, workers) {
    guards_.reserve(static_cast<std::size_t>(workers.count()));
    for (int worker = 0; worker < workers.count(); ++worker) guards_.emplace_back(memory);
}

void BodyMover::moveGroup(State& state, const Tier& tier, const Solver& solver, std::span<const Drive> drives,
                          const Range& range, const Range& group) {
    Bodies& bodies = state.bodies;
    Index movers[groupSize], count = 0;  // into the tier's slots
    Turning<float> turnings[groupSize];
    for (Index i = group.begin; i < group.end; ++i) {
        const Index body = bodies.awake[tier.slots[i]];
        bodies.prefetchAfter(tier.slots[i]);
        if (!bodies.isDynamic(body)) continue;
        noteSupport(bodies, body, drives[tier.slots[i]], tier.substep());
        noteTurning(state, body, tier, solver.startVelocities[i], turnings[count]);
        movers[count++] = i;
    }

    Turned<float> turned[groupSize];
    stepKernelsFor(instructionSet_, count).turnBodies(turnings, turned, count);
    LevelGuard& guard = guards_[static_cast<std::size_t>(range.worker)];
    for (Index k = 0; k < count; ++k) {
        const Index body = bodies.awake[tier.slots[movers[k]]];
        if (!moveBody(state, body, tier, solver.startVelocities[movers[k]], turned[k], guard))
            foundOverflows_.add(range, body);
    }
    for (const Index slot : partOf(tier.slots, group)) bodies.movements[bodies.awake[slot]].shift = {};
}

void BodyMover::move(State& state, const Tier& tier, const Solver& solver, std::span<const Drive> drives, int caller) {
    Bodies& bodies = state.bodies;
    for (const Notice& notice : solver.contactNotices)
        if (notice.tooDeep)
            for (const Index body : state.pairs[state.pairs.contacts[notice.item].pair].body)
                if (bodies.isDynamic(body)) bodies[body].unguarded = true;

    workers_.parallelFor(static_cast<Index>(tier.slots.size()), bodiesPerTask, [&](Range range) {
        range.worker += caller;
        inGroups(range, groupSize, [&](Range group) { moveGroup(state, tier, solver, drives, range, group); });
    });
}

void BodyMover::endSlice(State& state) {
    foundOverflows_.drain([&](Index body) { startAfresh(state, body); });
}

void BodyMover::boxGroup(const State& state, const Range& range, std::span<const Index> group) {
    Boxing boxings[groupSize];
    Index count = 0;
    for (const Index body : group) {
        const Form& form = state.bodies.forms[body];
        if (!form.present) continue;
        boxings[count].it = {body, &state.geometryOf(body).outline};
        boxings[count++].margin = form.margin + state.joints.surgeOf(body);
    }
    stepKernelsFor(instructionSet_, count).findBoxes(BodyArrays(state.bodies), state.deltaTime(), boxings, count);
    for (const Boxing& boxing : std::span(boxings, count)) {
        const Index body = boxing.it.body;
        const Aabb &box = state.broadPhase.box(body), needed{boxing.box.low, boxing.box.high};
        const bool fits = encloses(box, needed);
        if (fits && state.clock.steps % stepsBetweenShrinkings != 0) continue;
        const Aabb roomy = roomyBox(state, body, needed);
        if (!fits || isTooRoomy(box, needed, roomy)) foundBoxes_.add(range, {body, roomy});
    }
}

void BodyMover::endStep(State& state, Array<BoxChange>& boxChanges) {
    Bodies& bodies = state.bodies;
    Array<BodyId>& moved = state.comingEvents.moved;
    const Index firstMoved = moved.count();
    moved.resize(firstMoved + bodies.awake.size());

    workers_.parallelFor(bodies.awake.count(), bodiesPerTask, [&](Range range) {
        inGroups(range, groupSize, [&](Range group) {
            for (Index slot = group.begin; slot < group.end; ++slot) {
                const Index body = bodies.awake[slot];
                bodies.prefetchAfter(slot);
                moved[firstMoved + slot] = bodies.id(body);
                if (!bodies.isDynamic(body)) moveKinematic(state, body);
                bodies.poses[body].clock = bodies.poses[body].solvedUntil = 0;
                noteTravel(state, body);
            }
            boxGroup(state, range, partOf(bodies.awake, group));
        });
    });
    foundBoxes_.drainInto(boxChanges);
    finishKinematicMoves(state);
}

}  // namespace hazumi
