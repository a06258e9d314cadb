#include "pipeline/forces.hpp"

#include "collision/queries.hpp"
#include "dynamics/inertia.hpp"
#include "hazumi/limits.hpp"
#include "math/functions.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

// In m/s^2, for a body at `point`, `lead` s into the step.
Vec3 fieldAcceleration(const State& state, const CarriedField& carried, const Body& body, const Position& point,
                       float lead) {
    const Form& form = state.bodies.forms[carried.body];
    if (!form.present || !overlap(state.broadPhase.box(carried.body), placed({{}, {}}, point))) return {};

    const Vec3 carrierShift = state.bodies.velocity(carried.body).linear * lead;
    const Collider carrier = state.colliderOf(carried.body, {});
    const Vec3 local = toFloat(point - state.bodies[carried.body].center) - carrierShift;
    if (!containsPoint(carrier, local)) return {};

    const Field& field = carried.field;
    const Vec3 shapeCenter = carrier.geometry->mass.center * form.scale - form.localCenter;
    const Vec3 toCenter = rotate(carrier.pose.rotation, shapeCenter) - local;
    const Vec3 direction =
        field.direction ? rotate(carrier.pose.rotation, normalized(*field.direction)) : normalized(toCenter, {});

    constexpr float nearest = 0.01f;  // m; an inverse square stops growing here, as it has no value at the centre
    float strength = field.unit == FieldUnit::Force ? field.strength / body.mass : field.strength;
    if (field.falloff == Falloff::InverseSquare) strength /= max(lengthSquared(toCenter), nearest * nearest);
    return direction * clamp(strength, -limits::acceleration, limits::acceleration);
}

// The steady deceleration, for each unit of speed, that slows by exp(-damping t) over the step. In 1/s.
float drag(float damping, float step) {
    return damping == 0 ? 0 : static_cast<float>(1 - exponential(-double{damping} * step)) / step;
}

SpatialVector<float> accelerationOf(const State& state, Index index) {
    const Body& body = state.bodies[index];
    const InverseMass<float>& inverseMass = state.bodies.inverseMasses[index];
    const Velocity<float>& velocity = state.bodies.velocity(index);
    const float step = state.deltaTime();

    Vec3 pull = state.settings.gravity * body.gravityScale;
    if (!state.fields.empty()) {
        // The mean of the positions from which the substeps start. Taken there, an orbit neither grows nor decays.
        const float lead = (step - state.substepOf(index)) / 2;
        const Position point = body.center + toDouble(velocity.linear * lead);
        for (const CarriedField& carried : state.fields)
            if (carried.body != index &&
                accept(state.bodies.forms[carried.body].filter, state.bodies.forms[index].filter))
                pull += fieldAcceleration(state, carried, body, point, lead);
    }
    if (body.mass == infinity) pull = {};

    const Vec3 linear = unlocked(pull, body.locks.position) + scaled(inverseMass.linear, body.force);
    const Vec3 angular = inverseMass.angular * body.torque;
    return {.linear = linear - velocity.linear * drag(body.linearDamping, step),
            .angular = angular - velocity.angular * drag(body.angularDamping, step)};
}

}  // namespace

Vec3 pullOfFields(const State& state, const Filter& filter, float mass, const Position& point) {
    Body body;
    body.mass = mass;
    Vec3 pull;
    for (const CarriedField& carried : state.fields)
        if (accept(state.bodies.forms[carried.body].filter, filter))
            pull += fieldAcceleration(state, carried, body, point, 0);
    return pull;
}

void wakeUnderMovingFields(State& state) {
    for (const CarriedField& carried : state.fields)
        if (state.bodies.isAwake(carried.body) && state.bodies[carried.body].stillTime == 0)
            wakeFieldRange(state, carried.body);
    for (const CarriedFluid& carried : state.fluids.carried)
        if (state.bodies.isAwake(carried.body) && state.bodies[carried.body].stillTime == 0)
            wakeFieldRange(state, carried.body);
}

void Forces::beginStep(State& state) {
    state.bodies.tidyAwake(words_);
    driven_ = 0;
    fluids.beginStep();
}

void Forces::accelerate(State& state) {
    Bodies& bodies = state.bodies;
    const Index first = std::exchange(driven_, bodies.awake.count());
    if (drives.count() < driven_) drives.resize(driven_);
    fluids.act(std::span(bodies.awake).subspan(first));

    workers_.parallelFor(driven_ - first, 256, [&](Range range) {
        for (Index slot = first + range.begin; slot < first + range.end; ++slot) {
            const Index index = bodies.awake[slot];
            bodies.prefetchAfter(slot);
            drives[slot].acceleration = bodies.isDynamic(index) ? accelerationOf(state, index) : SpatialVector<float>{};
            Body& body = bodies[index];
            body.force = body.torque = {};
            body.previousCenter = body.center;
            body.previousRotation = bodies.poses[index].rotation;
        }
    });
}

}  // namespace hazumi
