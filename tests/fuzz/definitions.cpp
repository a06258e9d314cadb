#include "fuzz/definitions.hpp"

#include <new>

namespace hazumi::fuzz {
namespace {

HazumiVec3 chooseVec3(Choices& in, float low, float high) { return in.vector<HazumiVec3>(low, high); }
HazumiAxes chooseAxes(Choices& in) { return {in.often(), in.often(), in.often()}; }

HazumiOptionalSpring chooseSpring(Choices& in) { return {in.often(), {in.number(0, 1600), in.number(0, 16)}}; }

HazumiLimit chooseLimit(Choices& in) {
    return {.min = in.number(-1, 0), .max = in.number(0, 1), .spring = chooseSpring(in), .reserved = {}};
}

HazumiMotor chooseMotor(Choices& in) {
    return {.position = {in.often(), in.number(-2, 2)},
            .velocity = in.number(-8, 8),
            .maxForce = in.often() ? in.number(0, 160) : infinity,
            .spring = chooseSpring(in),
            .scaleByMass = in.often(),
            .rotation = {},
            .reserved = {}};
}

HazumiFluid chooseFluid(Choices& in, HazumiArena* arena) {
    HazumiFluid fluid = hazumiDefaultFluid();
    if (in.often()) fluid.density = in.number(1, 1600);
    if (in.seldom()) fluid.drag = in.number(0, 2);
    if (in.seldom()) fluid.current = chooseVec3(in, -2, 2);
    fill(fluid.waves, in.below(2), arena,
         [&] { return HazumiWave{{1, 0, 0}, in.number(0, 1), in.number(1, 9), 0, {}}; });
    return fluid;
}

HazumiLinkage chooseLinkage(std::uint32_t type, Choices& in, HazumiArena* arena) {
    HazumiLinkage linkage = hazumiDefaultLinkage();
    if (type < HAZUMI_JOINT_PULLEY) {
        linkage.axisB = {in.often(), chooseVec3(in, -1, 1)};
        return linkage;
    }
    if (type == HAZUMI_JOINT_PATH) {
        linkage.closed = in.often();
        linkage.turns = in.often();
    }
    fill(linkage.points, type == HAZUMI_JOINT_PATH ? 2 + in.below(3) : 2, arena,
         [&] { return in.vector<HazumiPosition>(-2, 2); });
    return linkage;
}

template <class Value>
const Value* keep(const Value& value, HazumiArena* arena) {
    return new (hazumiAllocate(arena, sizeof value)) Value(value);
}

void varyAxes(HazumiJointDef& def, Choices& in, HazumiArena* arena) {
    fill(def.limits, in.below(4), arena, [&] { return HazumiAxisLimit{in.often(), chooseAxes(in), chooseLimit(in)}; });
    fill(def.motors, in.below(3), arena,
         [&] { return HazumiAxisMotor{in.often(), static_cast<std::int32_t>(in.below(3)), chooseMotor(in)}; });
}

void varyField(HazumiBodyDef& def, Choices& in, HazumiArena* arena) {
    const auto field = [&] {
        return HazumiField{{in.often(), chooseVec3(in, -1, 1)}, in.number(-80, 80), in.below(2), in.below(2), {}};
    };
    switch (in.below(26)) {
        case 0: def.velocity = chooseVec3(in, -16, 16); break;
        case 1: def.angularVelocity = chooseVec3(in, -16, 16); break;
        case 2: def.motion = in.below(4); break;
        case 3: def.scale = chooseVec3(in, 0.25f, 2.25f); break;
        case 4: def.scale.x = def.scale.y = def.scale.z = in.number(0.25f, 2.25f); break;
        case 5: def.mass = {true, in.number(0.5f, 100)}; break;
        case 6: def.density = {true, in.number(1, 1000)}; break;
        case 7: def.centerOfMass = {true, chooseVec3(in, -1, 1)}; break;
        case 8: def.inertia = {true, chooseVec3(in, 0.1f, 4)}; break;
        case 9: def.material.restitution = in.number(0, 1); break;
        case 10: def.material.staticFriction = def.material.dynamicFriction = in.number(0, 2); break;
        case 11: def.material.rollingResistance = in.number(0, 0.2f); break;
        case 12: def.material.frictionCombine = def.material.restitutionCombine = in.below(6); break;
        case 13: def.filter = {in.below(4), in.below(4)}; break;
        case 14: def.sensor = in.often(); break;
        case 15: fill(def.fields, in.below(3), arena, field); break;
        case 16: def.oneWay = {true, chooseVec3(in, -1, 1)}; break;
        case 17: def.surfaceVelocity = chooseVec3(in, -2, 2); break;
        case 18: def.locks = {true, {chooseAxes(in), chooseAxes(in)}}; break;
        case 19: def.gravityScale = in.number(-2, 2); break;
        case 20: def.linearDamping = def.angularDamping = in.number(0, 4); break;
        case 21: def.maxSpeed = def.maxAngularSpeed = in.number(0, 16); break;
        case 22: def.solid = {true, in.often()}; break;
        case 23:
        case 24: def.fluid.pointer = keep(chooseFluid(in, arena), arena); break;
        default: def.shape = chooseCShape(in, arena);
    }
}

}  // namespace

HazumiPose chooseCPose(Choices& in) {
    HazumiPose pose{in.vector<HazumiPosition>(-2, 2), {0, 0, 0, 1}};
    if (in.often()) pose.rotation = {in.number(-1, 1), in.number(-1, 1), in.number(-1, 1), in.number(-1, 1)};
    return pose;
}

HazumiPart choosePart(Choices& in, HazumiArena* arena, int depth) {
    HazumiPart part = hazumiDefaultPart();
    part.shape = chooseCShape(in, arena, depth + 1);
    part.position = chooseVec3(in, -1, 1);
    part.sensor = in.seldom();
    part.dry = in.seldom();
    if (in.seldom()) part.rotation = chooseCPose(in).rotation;
    if (in.seldom()) part.scale = chooseVec3(in, 0.25f, 2.25f);
    return part;
}

HazumiShape chooseCShape(Choices& in, HazumiArena* arena, int depth) {
    HazumiShape shape = hazumiDefaultShape(in.below(depth < 2 ? HAZUMI_SHAPE_OF_BODY : HAZUMI_SHAPE_COMPOUND));
    const auto size = [&] { return in.number(0.125f, 2.125f); };
    const auto point = [&] { return chooseVec3(in, -2, 2); };
    switch (shape.type) {
        case HAZUMI_SHAPE_SPHERE: shape.sphere = {size(), in.seldom() ? point() : HazumiVec3{}}; break;
        case HAZUMI_SHAPE_BOX: shape.box.size = {size(), size(), size()}; break;
        case HAZUMI_SHAPE_CAPSULE: shape.capsule = {size(), size(), {in.seldom(), size()}, {}}; break;
        case HAZUMI_SHAPE_CYLINDER: shape.cylinder = {size(), size(), {in.seldom(), size()}, {}}; break;
        case HAZUMI_SHAPE_CONE: shape.cone = {size(), size(), {}}; break;
        case HAZUMI_SHAPE_PRISM: shape.prism = {static_cast<std::int32_t>(in.below(16)), size(), size(), {}}; break;
        case HAZUMI_SHAPE_HULL: fill(shape.hull.vertices, 3 + in.below(4), arena, point); break;
        case HAZUMI_SHAPE_MESH:
            fill(shape.mesh.vertices, 4, arena, point);
            fill(shape.mesh.indices, 6, arena, [&] { return in.below(4); });
            break;
        case HAZUMI_SHAPE_HEIGHT_FIELD:
            shape.heightField = {3, 3, {}, 2 * size(), {}};
            fill(shape.heightField.heights, 9, arena, [&] { return in.number(-1, 0); });
            break;
        case HAZUMI_SHAPE_COMPOUND:
            fill(shape.compound.parts, in.below(4), arena, [&] { return choosePart(in, arena, depth); });
            break;
        default: break;
    }
    return shape;
}

void vary(HazumiWorldSettings& settings, Choices& in) {
    if (in.often()) settings.gravity = chooseVec3(in, -16, 16);
    if (in.often()) settings.deltaTime = in.seldom() ? 1 : in.number(0.001f, 0.1f);
    if (in.often()) settings.substeps = static_cast<std::int32_t>(in.below(9));
    if (in.seldom()) settings.sleep = !settings.sleep;
    if (in.seldom()) settings.locks = {chooseAxes(in), chooseAxes(in)};
}

void vary(HazumiBodyDef& def, Choices& in, HazumiArena* arena) {
    for (std::uint32_t count = in.below(6); count > 0; --count) varyField(def, in, arena);
}

void vary(HazumiJointDef& def, Choices& in, HazumiArena* arena) {
    def.collide = in.seldom();
    if (in.seldom()) def.breakForce = def.breakTorque = in.number(0, 160);
    if (def.type == HAZUMI_JOINT_SIX_AXIS) return varyAxes(def, in, arena);
    if (def.type == HAZUMI_JOINT_FIXED) return;
    if (def.type >= HAZUMI_JOINT_GEAR) {
        def.linkage.pointer = keep(chooseLinkage(def.type, in, arena), arena);
        if (def.type != HAZUMI_JOINT_PATH) {
            def.ratio = in.number(-1, 3);
            return;
        }
    }
    if (in.seldom()) def.friction = in.number(0, 16);
    if (in.often()) def.limit = {true, chooseLimit(in)};
    if (in.often()) def.motor = {true, chooseMotor(in)};
    if (def.type == HAZUMI_JOINT_BALL && in.seldom()) def.motor.value.rotation = {true, chooseCPose(in).rotation};
    if (in.often()) def.spring = chooseSpring(in);
    if (in.often()) return;
    if (def.type == HAZUMI_JOINT_BALL) def.cone = {true, in.number(0, 3)};
    if (def.type == HAZUMI_JOINT_WHEEL) def.steering = {true, chooseMotor(in)};
    if (def.type >= HAZUMI_JOINT_DISTANCE && def.type <= HAZUMI_JOINT_SPRING) def.length = {true, in.number(0, 4)};
}

void vary(HazumiCharacterDef& def, Choices& in) {
    if (in.often()) def.position = in.vector<HazumiPosition>(-2, 2);
    if (in.seldom()) def.radius = in.number(0.1f, 0.9f);
    if (in.seldom()) def.height = in.number(1, 3);
    if (in.seldom()) def.stepHeight = in.number(0, 1);
    if (in.seldom()) def.maxSlope = in.number(0, 1.57f);
    if (in.seldom()) def.mass = in.number(1, 100);
    if (in.seldom()) def.pushForce = in.number(0, 1000);
    if (in.seldom()) def.up = {true, chooseVec3(in, -1, 1)};
    if (in.seldom()) def.gravity = {true, in.number(-16, 16)};
    def.turnsWithGround = in.often();
    def.pushable = in.often();
}

}  // namespace hazumi::fuzz
