// Each C struct has a C++ twin with the same field names. Listing those once serves for copying either way.
#pragma once

#include <vector>

#include "hazumi/c/scene.h"
#include "hazumi/c/world.h"
#include "hazumi/scene.hpp"
#include "hazumi/world.hpp"

namespace hazumi::capi {

/// `Cpp` is the twin of the C type. `fields(value, use)` calls `use` with the fields of either.
template <class C>
struct Twin;

#define HAZUMI_TWIN(Name, ...)                                             \
    template <>                                                            \
    struct Twin<Hazumi##Name> {                                            \
        using Cpp = Name;                                                  \
        static void fields(auto& v, const auto& use) { use(__VA_ARGS__); } \
    }

HAZUMI_TWIN(Vec3, v.x, v.y, v.z);
HAZUMI_TWIN(Position, v.x, v.y, v.z);
HAZUMI_TWIN(Quat, v.x, v.y, v.z, v.w);
HAZUMI_TWIN(Pose, v.position, v.rotation);
HAZUMI_TWIN(BodyId, v.index, v.generation);
HAZUMI_TWIN(JointId, v.index, v.generation);
HAZUMI_TWIN(CharacterId, v.index, v.generation);

HAZUMI_TWIN(Material, v.restitution, v.staticFriction, v.dynamicFriction, v.rollingResistance, v.frictionCombine,
            v.restitutionCombine);
HAZUMI_TWIN(Filter, v.layers, v.mask);
HAZUMI_TWIN(Sphere, v.radius, v.offset);
HAZUMI_TWIN(Box, v.size, v.offset);
HAZUMI_TWIN(Capsule, v.radius, v.height, v.topRadius, v.offset);
HAZUMI_TWIN(Cylinder, v.radius, v.height, v.topRadius, v.offset);
HAZUMI_TWIN(Cone, v.radius, v.height, v.offset);
HAZUMI_TWIN(Prism, v.sides, v.radius, v.height, v.offset);
HAZUMI_TWIN(Hull, v.vertices, v.offset);
HAZUMI_TWIN(Mesh, v.vertices, v.indices, v.faceSizes, v.materials, v.faceMaterials, v.tolerance, v.pieces, v.offset);
HAZUMI_TWIN(Plane, v.offset);
HAZUMI_TWIN(HeightField, v.columns, v.rows, v.heights, v.spacing, v.offset);
HAZUMI_TWIN(Compound, v.parts, v.offset);
HAZUMI_TWIN(Part, v.shape, v.position, v.rotation, v.scale, v.material, v.filter, v.sensor);
HAZUMI_TWIN(Surface, v.vertices, v.normals, v.indices);

HAZUMI_TWIN(Axes, v.x, v.y, v.z);
HAZUMI_TWIN(Locks, v.position, v.rotation);
HAZUMI_TWIN(WorldSettings, v.gravity, v.deltaTime, v.substeps, v.sleep, v.locks, v.minHitSpeed, v.maxCatchUp);
HAZUMI_TWIN(JobSystem, v.submit, v.context);
HAZUMI_TWIN(Host, v.threads, v.instructionSet, v.jobs);  // its memory takes an adapter
HAZUMI_TWIN(Field, v.direction, v.strength, v.unit, v.falloff);
HAZUMI_TWIN(BodyDef, v.shape, v.motion, v.position, v.rotation, v.scale, v.velocity, v.angularVelocity, v.mass,
            v.density, v.centerOfMass, v.inertia, v.inertiaRotation, v.material, v.filter, v.sensor, v.fields, v.solid,
            v.oneWay, v.surfaceVelocity, v.locks, v.gravityScale, v.linearDamping, v.angularDamping, v.maxSpeed,
            v.maxAngularSpeed, v.canSleep, v.enabled, v.userData);
HAZUMI_TWIN(BodyState, v.position, v.rotation, v.velocity, v.angularVelocity, v.centerOfMass, v.asleep, v.userData);
HAZUMI_TWIN(MassProperties, v.mass, v.centerOfMass, v.inertia, v.inertiaRotation);
HAZUMI_TWIN(CharacterDef, v.position, v.radius, v.height, v.stepHeight, v.maxSlope, v.mass, v.pushForce, v.filter,
            v.userData);
HAZUMI_TWIN(CharacterState, v.position, v.velocity, v.onGround, v.groundNormal, v.ground, v.body);

HAZUMI_TWIN(Spring, v.stiffness, v.damping);
HAZUMI_TWIN(Limit, v.min, v.max, v.spring);
HAZUMI_TWIN(Motor, v.position, v.velocity, v.maxForce, v.spring, v.scaleByMass);
HAZUMI_TWIN(AxisLimit, v.angular, v.axes, v.limit);
HAZUMI_TWIN(AxisMotor, v.angular, v.axis, v.motor);
HAZUMI_TWIN(JointFrames, v.a, v.b);
HAZUMI_TWIN(JointDef, v.type, v.a, v.b, v.anchor, v.anchorB, v.axis, v.up, v.frames, v.length, v.limit, v.cone,
            v.spring, v.motor, v.steering, v.limits, v.motors, v.breakForce, v.breakTorque, v.collide, v.userData);
HAZUMI_TWIN(JointState, v.anchorA, v.anchorB, v.position, v.velocity, v.force, v.torque);

HAZUMI_TWIN(Feature, v.body, v.part, v.triangle);
HAZUMI_TWIN(BodyPair, v.a, v.b);
HAZUMI_TWIN(Hit, v.a, v.b, v.point, v.normal, v.speed, v.impulse);
HAZUMI_TWIN(SensorEvent, v.sensor, v.part, v.visitor);
HAZUMI_TWIN(JointBreak, v.joint, v.a, v.b, v.userData);
HAZUMI_TWIN(Contact, v.self, v.other, v.point, v.normal, v.separation, v.normalForce, v.frictionForce, v.sliding);
HAZUMI_TWIN(QueryFilter, v.mask, v.ignore, v.sensors, v.fixed, v.moving);
HAZUMI_TWIN(Ray, v.origin, v.direction, v.maxDistance);
HAZUMI_TWIN(QueryHit, v.feature, v.point, v.normal, v.distance);
HAZUMI_TWIN(Blast, v.center, v.radius, v.impulse, v.mask);

HAZUMI_TWIN(DebugBody, v.body, v.min, v.max, v.centerOfMass, v.island);
HAZUMI_TWIN(DebugLine, v.from, v.to);
HAZUMI_TWIN(DebugField, v.body, v.center, v.direction, v.strength);
HAZUMI_TWIN(DebugGeometry, v.bodies, v.pairs, v.contacts, v.joints, v.fields);
HAZUMI_TWIN(StepTimes, v.forces, v.broadPhase, v.narrowPhase, v.impacts, v.solver, v.finish, v.total, v.serial);
HAZUMI_TWIN(Statistics, v.bodies, v.awakeBodies, v.pairs, v.contacts, v.joints, v.times);
HAZUMI_TWIN(Totals, v.kineticEnergy, v.potentialEnergy, v.momentum, v.angularMomentum);
HAZUMI_TWIN(LoadReport, v.exact);

// These two have no fields in common with their twins, and are copied by hand.

template <>
struct Twin<HazumiShape> {
    using Cpp = Shape;
};

template <>
struct Twin<HazumiRayList> {
    using Cpp = std::vector<Ray>;
};

/// The constants of a C enumeration have the values of the C++ one.
struct Enumeration {
    const char* name;
    std::uint32_t last;
};

constexpr Enumeration enumerationOf(Combine) { return {"HazumiCombine", HAZUMI_COMBINE_MULTIPLY}; }
constexpr Enumeration enumerationOf(Motion) { return {"HazumiMotion", HAZUMI_MOTION_FIXED}; }
constexpr Enumeration enumerationOf(FieldUnit) { return {"HazumiFieldUnit", HAZUMI_FIELD_UNIT_ACCELERATION}; }
constexpr Enumeration enumerationOf(Finish) { return {"HazumiFinish", HAZUMI_FINISH_WOOD}; }
constexpr Enumeration enumerationOf(Falloff) { return {"HazumiFalloff", HAZUMI_FALLOFF_INVERSE_SQUARE}; }
constexpr Enumeration enumerationOf(JointType) { return {"HazumiJointType", HAZUMI_JOINT_SIX_AXIS}; }
constexpr Enumeration enumerationOf(InstructionSet) { return {"HazumiInstructionSet", HAZUMI_INSTRUCTION_SET_AVX512}; }

}  // namespace hazumi::capi
