#include "world/body_setup.hpp"

#include <algorithm>

#include "dynamics/inertia.hpp"
#include "hazumi/limits.hpp"
#include "world/bounds.hpp"
#include "world/contacts.hpp"
#include "world/joint_setup.hpp"
#include "world/machine_setup.hpp"
#include "world/waking.hpp"

namespace hazumi {
namespace {

Form formOf(const CheckedBody& checked) {
    const BodyDef& def = checked.def;
    const Geometry& geometry = *checked.geometry;
    Form form;
    form.scale = checked.scale;
    form.localCenter = checked.mass.centerOfMass;
    form.outerRadius =
        min(geometry.outerRadius * form.scale + length(form.localCenter - geometry.mass.center * form.scale), 1e10f);
    const bool ball = geometry.pieces.size() == 1 && geometry.pieces[0].kind == PieceKind::Sphere &&
                      geometry.pieces[0].pose.position * form.scale == form.localCenter;
    form.turnRadius = ball ? 0 : form.outerRadius;
    if (def.motion == Motion::Dynamic && !geometry.pieces.empty()) form.core = geometry.thinnest * form.scale;
    form.filter = def.filter;
    form.motion = def.motion;
    form.enabled = def.enabled;
    form.present = def.enabled && !geometry.pieces.empty();
    form.solid = def.solid.value_or(!def.sensor && def.fields.empty() && !def.fluid);
    form.senses = def.sensor || geometry.hasSensorParts;
    form.oddSurface = def.oneWay || def.surfaceVelocity != Vec3{};
    form.ownFilters = geometry.hasOwnFilters;
    for (const Piece& piece : geometry.pieces) {
        form.curved |= piece.kind == PieceKind::Cylinder;
        form.oneMaterial &= !geometry.parts[piece.part].material && (!piece.mesh || piece.mesh->faceMaterials.empty());
    }
    return form;
}

// The axis of a capsule, cylinder or cone whose mass is as round as its shape. Zero for any other body.
Vec3 roundAxisOf(const Geometry& geometry, const Form& form, const Body& body) {
    if (geometry.pieces.size() != 1) return {};
    const Piece& piece = geometry.pieces[0];
    if (piece.kind != PieceKind::Capsule && piece.kind != PieceKind::Cylinder) return {};
    const Vec3 axis = rotate(piece.pose.rotation, Vec3{0, 1, 0}), principal = unrotate(body.principalAxes, axis);
    const Vec3 momentum = scaled(body.moments, principal);
    constexpr float rounding = 1e-4f;
    const bool centred =
        length(across(piece.pose.position * form.scale - form.localCenter, axis)) < rounding * form.core;
    return centred && length(across(momentum, principal)) < rounding * length(momentum) ? axis : Vec3{};
}

// Whether the same bodies would be paired with either, and in the same way.
bool pairAlike(const Form& a, const Form& b) {
    return a.motion == b.motion && a.enabled == b.enabled && a.present == b.present && a.solid == b.solid &&
           a.senses == b.senses && a.filter == b.filter && a.ownFilters == b.ownFilters;
}

void admitBody(State& state, Index body) {
    const Form& form = state.bodies.forms[body];
    if (form.enabled && form.motion != Motion::Fixed) state.bodies.enlistAwake(body);
    if (form.present)
        state.broadPhase.add(body, roomyBox(state, body, sweptBox(state, body)), form.motion == Motion::Fixed);
}

void setFields(State& state, Index body, const std::vector<Field>& fields) {
    if (state.bodies.specs[body].hasFields)
        std::erase_if(state.fields, [&](const CarriedField& carried) { return carried.body == body; });
    // In order of body, so that their sum does not depend on the order of the caller's changes.
    auto place = std::partition_point(state.fields.begin(), state.fields.end(),
                                      [&](const CarriedField& carried) { return carried.body < body; });
    for (const Field& field : fields) place = state.fields.insert(place, {body, field}) + 1;
}

// Their leaves would name pieces of the old geometry.
void forgetContacts(State& state, Index body) {
    state.pairs.forEachOf(state.bodies, body, [&](Index pair) {
        replaceContacts(state, pair, {});
        state.pairs[pair].cache = {};
    });
}

void placeOrigin(Bodies& bodies, Index body, const Pose& pose) {
    const Quat rotation = acceptRotation(pose.rotation);
    bodies.place(body, pose.position + toDouble(rotate(rotation, bodies.forms[body].localCenter)), rotation);
    bodies[body].previousCenter = bodies[body].center;
    bodies[body].previousRotation = rotation;
    bodies.efforts[body].newcomer = 1;
}

void assignVelocity(Bodies& bodies, Index index, const Vec3& linear, const Vec3& angular) {
    const Body& body = bodies[index];
    Velocity<float>& velocity = bodies.velocity(index);
    const bool fixed = bodies.forms[index].motion == Motion::Fixed;
    velocity.linear = fixed ? Vec3{} : capped(unlocked(linear, body.locks.position), body.maxSpeed);
    velocity.angular = fixed ? Vec3{} : capped(unlocked(angular, body.locks.rotation), body.maxAngularSpeed);
}

void cancelMove(State& state, Index body) {
    if (state.bodies.forms[body].motion == Motion::Kinematic)
        std::erase_if(state.kinematicMoves, [&](const KinematicMove& move) { return move.body.index == body; });
}

// Takes a body out of the broad phase, the pairs and the awake list, waking what it touched.
void withdrawBody(State& state, Index body) {
    Bodies& bodies = state.bodies;
    disturb(state, body);
    state.pairs.forEachOf(bodies, body, [&](Index pair) { removePair(state, pair); });
    if (bodies.forms[body].present) state.broadPhase.remove(body);
    if (bodies.isAwake(body)) bodies.delistAwake(body);
    cancelMove(state, body);
    bodies.forms[body].present = false;
    bodies.travels[body] = {};
    bodies.efforts[body] = {};
    bodies[body].pressure = 0;
    bodies[body].borne = false;
    bodies[body].previousCenter = bodies[body].center;
    bodies[body].previousRotation = bodies.poses[body].rotation;
}

}  // namespace

void configureBody(State& state, Index index, const CheckedBody& checked) {
    Bodies& bodies = state.bodies;
    const BodyDef& def = checked.def;
    const Form old = bodies.forms[index];
    const bool isNew = old.geometry == none;
    Form form = formOf(checked);
    form.geometry = state.geometries.retain(checked.key, checked.geometry);
    form.ignoresSome = old.ignoresSome;
    form.walks = form.motion == Motion::Dynamic && state.characters.ownerOf(index) != none;

    const bool readmit = !pairAlike(old, form) || (form.ownFilters && form.geometry != old.geometry);
    const bool stays =
        !isNew && bodies.originPose(index) == Pose{def.position, def.rotation} && form.localCenter == old.localCenter;
    if (readmit) withdrawBody(state, index);
    disturb(state, index);
    if (form.geometry != old.geometry) forgetContacts(state, index);
    if (!isNew) state.geometries.release(old.geometry);
    if (!stays || def.velocity != bodies.velocity(index).linear ||
        def.angularVelocity != bodies.velocity(index).angular)
        cancelMove(state, index);

    setFields(state, index, def.fields);
    state.fluids.set(index, def.fluid);
    if (!stays) interruptMachines(state, index);
    bodies.forms[index] = form;
    bodies.materials[index] = def.material;
    copySpec(def, bodies.specs[index]);
    bodies.specs[index].hasFields = !def.fields.empty();
    Body& body = bodies[index];
    if (body.mass != checked.mass.mass) bodies.efforts[index].newcomer = 1;
    body.mass = checked.mass.mass;
    body.moments = checked.mass.inertia;
    body.principalAxes = checked.mass.inertiaRotation;
    body.canSleep = def.canSleep;
    body.gravityScale = def.gravityScale;
    body.linearDamping = def.linearDamping;
    body.angularDamping = def.angularDamping;
    body.maxSpeed = min(def.maxSpeed, limits::speed);
    body.maxAngularSpeed = min(def.maxAngularSpeed, limits::speed);
    if (!stays) placeOrigin(bodies, index, {def.position, def.rotation});
    bodies.velocity(index).linear = def.velocity;
    bodies.velocity(index).angular = def.angularVelocity;
    applySettings(state, index);

    configureBreakable(state, index, def, checked.solid,
                       form.geometry != old.geometry || form.scale != old.scale || form.motion != old.motion);
    remountJoints(state, index);
    if (readmit) admitBody(state, index);
    refreshBounds(state, index);
    wakeFieldRange(state, index);
}

void exchangeGeometry(State& state, Index index, const CheckedBody& checked) {
    Form& form = state.bodies.forms[index];
    const Form fresh = formOf(checked);
    const Index old = std::exchange(form.geometry, state.geometries.retain(checked.key, checked.geometry, false));
    state.geometries.release(old);
    form.outerRadius = fresh.outerRadius;
    form.localCenter = fresh.localCenter;  // the same, but for rounding
    state.bodies.specs[index].centerOfMass = checked.def.centerOfMass;
    form.turnRadius = fresh.turnRadius;
    form.oneMaterial = fresh.oneMaterial;
    applySettings(state, index);
    refreshBounds(state, index);
}

BodyDef describeBody(const State& state, Index index) {
    const Body& body = state.bodies[index];
    const Form& form = state.bodies.forms[index];
    const BodySpec& spec = state.bodies.specs[index];
    const Pose pose = state.bodies.originPose(index);
    BodyDef def{.shape = state.geometries.keyOf(form.geometry).shape,
                .motion = form.motion,
                .position = pose.position,
                .rotation = pose.rotation,
                .velocity = state.bodies.velocity(index).linear,
                .angularVelocity = state.bodies.velocity(index).angular,
                .material = state.bodies.materials[index],
                .filter = form.filter,
                .gravityScale = body.gravityScale,
                .linearDamping = body.linearDamping,
                .angularDamping = body.angularDamping,
                .canSleep = body.canSleep,
                .enabled = form.enabled};
    copySpec(spec, def);
    if (const Fluid* fluid = state.fluids.of(index)) def.fluid = *fluid;
    if (state.breakables.has(index)) def.breakable = state.breakables[index].spec;
    if (spec.hasFields)
        for (const CarriedField& carried : state.fields)
            if (carried.body == index) def.fields.push_back(carried.field);
    return def;
}

void eraseBody(State& state, Index body) {
    withdrawBody(state, body);
    state.joints.forEachOf(body, [&](Index joint) { eraseJoint(state, joint); });
    eraseBreakable(state, body);
    setFields(state, body, {});
    state.fluids.forget(body);
    state.vehicles.forget(body);
    if (state.bodies.forms[body].ignoresSome)
        std::erase_if(state.ignoredPairs,
                      [&](std::uint64_t key) { return key >> 32 == body || static_cast<Index>(key) == body; });
    state.geometries.release(state.bodies.forms[body].geometry);
    state.bodies.slots.release(body);
}

void applySettings(State& state, Index index) {
    Bodies& bodies = state.bodies;
    Body& body = bodies[index];
    Form& form = bodies.forms[index];
    const bool dynamic = form.motion == Motion::Dynamic;

    // A tenth of the body, within reason; and at least what it may fall in a step from rest, with some to spare.
    const float fall = length(state.settings.gravity) * square(state.deltaTime());
    form.margin = max(clamp(0.1f * form.outerRadius, 0.004f, 0.02f), min(1.5f * fall, 1.0f));

    body.locks = dynamic ? bodies.specs[index].locks.value_or(state.settings.locks) : Locks{};
    body.tumbles =
        dynamic && !body.isotropic() && body.locks.rotation == Axes{} && maxComponent(body.moments) < infinity;
    form.freeBall = form.turnRadius == 0 && body.isotropic() && body.locks == Locks{};
    bodies.poses[index].axis = body.tumbles ? roundAxisOf(state.geometryOf(index), form, body) : Vec3{};
    bodies.poses[index].maxDepth = dynamic ? min(form.core / 2, unbounded) : 0;
    form.round = bodies.poses[index].axis != Vec3{};
    InverseMass<float>& response = bodies.inverseMasses[index];
    response.linear = dynamic ? unlocked(splat(1 / body.mass), body.locks.position) : Vec3{};
    response.angular = dynamic ? inverseInertia(body, bodies.poses[index].rotation) : Sym3{};
    assignVelocity(bodies, index, bodies.velocity(index).linear, bodies.velocity(index).angular);
}

void teleportBody(State& state, Index body, const Pose& pose) {
    disturb(state, body);
    cancelMove(state, body);
    placeOrigin(state.bodies, body, pose);
    interruptMachines(state, body);
    applySettings(state, body);
    refreshBounds(state, body);
    wakeFieldRange(state, body);
}

void setBodyVelocity(State& state, Index body, const Vec3& linear, const Vec3& angular) {
    cancelMove(state, body);
    const Velocity<float> before = state.bodies.velocity(body);
    assignVelocity(state.bodies, body, linear, angular);
    if (state.bodies.velocity(body).linear == before.linear && state.bodies.velocity(body).angular == before.angular)
        return;
    wakeIsland(state, body);
    state.bodies[body].stillTime = 0;
    refreshBounds(state, body);
}

}  // namespace hazumi
