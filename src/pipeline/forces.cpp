// What accelerates a body besides its constraints: gravity, fields, the caller's forces, and damping.

#include <algorithm>

#include "collision/queries.hpp"
#include "hazumi/limits.hpp"
#include "math/functions.hpp"
#include "pipeline/step.hpp"

namespace hazumi {
namespace {

// In m/s^2, for a body at `point`.
Vec3 fieldAcceleration(const State& state, const CarriedField& carried, const Body& body, const Position& point) {
    const Form& form = state.bodies.forms[carried.body];
    if (!form.present || !overlap(state.broadPhase.box(carried.body), placed({{}, {}}, point))) return {};

    // Both have moved on by the middle of the step.
    const Vec3 carrierShift =
        state.bodies.velocity(carried.body).linear * ((state.deltaTime() - state.substepTime()) / 2);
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
    const InverseMass<float>& response = state.bodies.inverseMasses[index];
    const SpatialVector<float>& velocity = state.bodies.velocity(index);
    const float step = state.deltaTime();

    Vec3 pull = state.settings.gravity * body.gravityScale;
    if (!state.fields.empty()) {
        // The mean of the positions from which the substeps start. Taken there, an orbit neither grows nor decays.
        const Position point = body.center + toDouble(velocity.linear * ((step - state.substepTime()) / 2));
        for (const CarriedField& carried : state.fields)
            if (carried.body != index &&
                accept(state.bodies.forms[carried.body].filter, state.bodies.forms[index].filter))
                pull += fieldAcceleration(state, carried, body, point);
    }
    if (body.mass == infinity) pull = {};

    const Vec3 linear = unlocked(pull, body.locks.position) + scaled(response.linear, body.force);
    const Vec3 angular = response.angular * body.torque;
    return {.linear = linear * response.lightness - velocity.linear * drag(body.linearDamping, step),
            .angular = angular * response.lightness - velocity.angular * drag(body.angularDamping, step)};
}

}  // namespace

void wakeUnderMovingFields(State& state) {
    for (const CarriedField& carried : state.fields)
        if (state.bodies.isAwake(carried.body) && state.bodies[carried.body].stillTime == 0)
            wakeFieldRange(state, carried.body);
}

void accelerateBodies(Simulation& sim) {
    const Index first = sim.drivenBodies;
    sim.drivenBodies = sim.bodies.awake.count();
    if (sim.solver.drives.count() < sim.drivenBodies) sim.solver.drives.resize(sim.drivenBodies);

    sim.workers.parallelFor(sim.drivenBodies - first, 256, [&](Range range) {
        for (Index i = first + range.begin; i < first + range.end; ++i) {
            const Index index = sim.bodies.awake[i];
            sim.solver.drives[i].acceleration =
                sim.bodies.isDynamic(index) ? accelerationOf(sim, index) : SpatialVector<float>{};
            Body& body = sim.bodies[index];
            body.force = body.torque = {};
            body.previousCenter = body.center;
            body.previousRotation = sim.bodies.poses[index].rotation;
        }
    });
}

}  // namespace hazumi
