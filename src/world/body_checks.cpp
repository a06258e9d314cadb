// Checks a BodyDef, and works out its geometry and mass, before anything in the world is changed.

#include "base/checks.hpp"
#include "hazumi/limits.hpp"
#include "world/body_setup.hpp"

namespace hazumi {
namespace {

constexpr double minMoment = 1e-22, maxMoment = 1e28;  // kg m^2; what the limits on mass and size allow

Checks& checkMass(Checks& checks, const BodyDef& def) {
    checks.require(!def.mass || !def.density, "density", "give either a mass or a density, not both");
    if (def.mass && *def.mass != infinity) checks.within("mass", *def.mass, limits::minMass, limits::maxMass);
    if (def.density) checks.within("density", *def.density, 1e-9, 1e15);
    if (def.centerOfMass) checks.magnitude("centerOfMass", *def.centerOfMass, limits::maxSize);
    for (int axis = 0; axis < 3 && def.inertia; ++axis)
        if (const float moment = component(*def.inertia, axis); moment != infinity)
            checks.within("inertia", moment, minMoment, maxMoment);
    return checks.rotation("inertiaRotation", def.inertiaRotation);
}

void checkFluid(Checks& checks, const Fluid& fluid) {
    checks.within("fluid.density", fluid.density, 1e-6f, 1e6)
        .within("fluid.drag", fluid.drag, 0, 1e6)
        .magnitude("fluid.current", fluid.current, limits::speed)
        .require(fluid.waves.size() <= limits::waves, "fluid.waves", "expected at most 16", ErrorCode::LimitExceeded);
    for (const Wave& wave : fluid.waves)
        checks.direction("fluid.waves.direction (its x and z)", {wave.direction.x, 0, wave.direction.z})
            .within("fluid.waves.direction", wave.direction.y, -1e15, 1e15)
            .within("fluid.waves.length", wave.length, limits::minSize, limits::maxSize)
            .within("fluid.waves.amplitude", wave.amplitude, 0, wave.length / 4)
            .within("fluid.waves.phase", wave.phase, -1e6, 1e6);
}

Checks checkValues(const BodyDef& def) {
    Checks checks;
    checks.require(def.motion <= Motion::Fixed, "motion", "expected dynamic, kinematic or fixed")
        .position("position", def.position)
        .rotation("rotation", def.rotation)
        .within("scale", abs(def.scale), 1e-6f, 1e6)
        .magnitude("velocity", def.velocity, limits::speed)
        .magnitude("angularVelocity", def.angularVelocity, limits::speed)
        .material(def.material)
        .magnitude("surfaceVelocity", def.surfaceVelocity, limits::speed)
        .within("gravityScale", def.gravityScale, -1e6, 1e6)
        .within("linearDamping", def.linearDamping, 0, 1e9)
        .within("angularDamping", def.angularDamping, 0, 1e9)
        .within("maxSpeed", def.maxSpeed, 0, infinity)
        .within("maxAngularSpeed", def.maxAngularSpeed, 0, infinity);
    if (def.oneWay) checks.direction("oneWay", *def.oneWay);
    for (const Field& field : def.fields) {
        if (field.direction) checks.direction("fields.direction", *field.direction);
        checks.within("fields.strength", field.strength, -1e20, 1e20)
            .require(field.unit <= FieldUnit::Acceleration, "fields.unit", "expected force or acceleration")
            .require(field.falloff <= Falloff::InverseSquare, "fields.falloff", "expected none or inverseSquare");
    }
    if (def.fluid) checkFluid(checks, *def.fluid);
    checks.require(!def.fluid || def.motion != Motion::Dynamic || def.shape != Shape(), "fluid",
                   "one that has no shape fills the world, so its body must be fixed or kinematic");
    return checkMass(checks, def);
}

MassProperties massOf(const BodyDef& def, const Geometry& geometry, float scale) {
    const MassDistribution& solid = geometry.mass;
    MassProperties result;
    result.mass =
        def.mass.value_or(def.density && solid.volume > 0 ? *def.density * solid.volume * scale * scale * scale : 1);
    result.centerOfMass = def.centerOfMass ? scaled(*def.centerOfMass, def.scale) : solid.center * scale;
    if (def.inertia) {
        result.inertia = *def.inertia;
        result.inertiaRotation = acceptRotation(def.inertiaRotation);
    } else {
        // With no solid to go by, it turns like a ball of radius 0.5 m: 2/5 r^2.
        result.inertia =
            (minComponent(solid.gyration) > 0 ? solid.gyration * (scale * scale) : splat(0.1f)) * result.mass;
        result.inertiaRotation = solid.axes;
    }
    return result;
}

}  // namespace

Checks checkSettings(const WorldSettings& settings) {
    return Checks()
        .magnitude("gravity", settings.gravity, limits::acceleration)
        .within("deltaTime", settings.deltaTime, limits::minTimeStep, limits::maxTimeStep)
        .within("substeps", settings.substeps, 1, limits::substeps)
        .within("minHitSpeed", settings.minHitSpeed, 0, infinity)
        .within("maxDebris", settings.maxDebris.value_or(0), 0, limits::bodies)
        .within("maxCatchUp", settings.maxCatchUp, 1, 100'000);
}

Result<CheckedBody> checkBody(const State& state, const BodyDef& def) {
    Checks checks = checkValues(def);
    if (checks.failed()) return checks.error();

    // A uniform scale lives on the body, so that bodies of many sizes share one geometry. Any other is built
    // into the geometry, and so is a mirror.
    const bool uniform = def.scale.x > 0 && def.scale.x == def.scale.y && def.scale.y == def.scale.z;
    const float scale = uniform ? def.scale.x : 1;
    const bool dynamic = def.motion == Motion::Dynamic;
    const bool endless = std::holds_alternative<Plane>(def.shape.kind()) ||
                         std::holds_alternative<HeightField>(def.shape.kind()) ||
                         std::holds_alternative<Terrain>(def.shape.kind());
    const bool filled =
        dynamic || (def.fluid && !endless && !def.solid.value_or(false));  // a fluid needs convex pieces
    const GeometryKey key{def.shape, uniform ? splat(1.0f) : def.scale, filled ? MeshUse::Solid : MeshUse::Surface};
    const Result<std::shared_ptr<const Geometry>> built = state.geometries.obtain(key);
    if (!built) return built.error();
    const Geometry& geometry = **built;

    const MassProperties mass = massOf(def, geometry, scale);
    if (scale != 1 && !geometry.pieces.empty() && geometry.outerRadius <= 2 * limits::maxSize)
        checks.within("scale (the size that it gives)", geometry.outerRadius * scale, limits::minSize / 2,
                      2 * limits::maxSize);
    if (dynamic && def.density)
        checks.within("density (the mass that it gives)", mass.mass, limits::minMass, limits::maxMass);
    if (checks.failed()) return checks.error();
    const Result<SolidForm> solid = def.breakable ? checkBreakable(state, def, {key, *built}) : SolidForm{};
    if (!solid) return solid.error();
    return CheckedBody{def, key, *built, scale, mass, *solid};
}

}  // namespace hazumi
