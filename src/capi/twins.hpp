// scripts/mirror writes this file from the C headers. Do not edit it.
// clang-format off
#pragma once

#include "capi/twin.hpp"

namespace hazumi::capi {

HAZUMI_TWIN(Axes, v.x, v.y, v.z);
HAZUMI_TWIN(Locks, v.position, v.rotation);
HAZUMI_TWIN(WorldSettings, v.gravity, v.deltaTime, v.substeps, v.sleep, v.locks, v.minHitSpeed, v.maxCatchUp,
            v.maxDebris);
template <> inline constexpr Enumeration enumerationOf<Motion>{"HazumiMotion", 3};
template <> inline constexpr Enumeration enumerationOf<FieldUnit>{"HazumiFieldUnit", 2};
template <> inline constexpr Enumeration enumerationOf<Falloff>{"HazumiFalloff", 2};
HAZUMI_TWIN(Field, v.direction, v.strength, v.unit, v.falloff);
HAZUMI_TWIN(BodyDef, v.shape, v.motion, v.position, v.rotation, v.scale, v.velocity, v.angularVelocity, v.mass,
            v.density, v.centerOfMass, v.inertia, v.inertiaRotation, v.material, v.filter, v.sensor, v.fields, v.solid,
            v.oneWay, v.surfaceVelocity, v.locks, v.gravityScale, v.linearDamping, v.angularDamping, v.maxSpeed,
            v.maxAngularSpeed, v.canSleep, v.enabled, v.userData, v.fluid, v.breakable);
HAZUMI_TWIN(BodyState, v.position, v.rotation, v.velocity, v.angularVelocity, v.centerOfMass, v.asleep, v.userData);
HAZUMI_TWIN(MassProperties, v.mass, v.centerOfMass, v.inertia, v.inertiaRotation);
HAZUMI_TWIN(CharacterDef, v.position, v.radius, v.height, v.stepHeight, v.maxSlope, v.mass, v.pushForce, v.filter,
            v.userData, v.up, v.gravity, v.heading, v.turnsWithGround, v.pushable);
HAZUMI_TWIN(CharacterState, v.position, v.velocity, v.onGround, v.groundNormal, v.ground, v.body, v.drift, v.crushed);
template <> inline constexpr Enumeration enumerationOf<TouchKind>{"HazumiTouchKind", 3};
HAZUMI_TWIN(CharacterTouch, v.kind, v.other, v.character, v.point, v.normal, v.material);
HAZUMI_TWIN(DebugBody, v.body, v.min, v.max, v.centerOfMass, v.island);
HAZUMI_TWIN(DebugLine, v.from, v.to);
HAZUMI_TWIN(DebugField, v.body, v.center, v.direction, v.strength);
HAZUMI_TWIN(DebugGeometry, v.bodies, v.pairs, v.contacts, v.joints, v.fields);
HAZUMI_TWIN(StepTimes, v.forces, v.broadPhase, v.narrowPhase, v.impacts, v.solver, v.finish, v.total, v.serial);
HAZUMI_TWIN(Statistics, v.bodies, v.awakeBodies, v.pairs, v.contacts, v.joints, v.times);
HAZUMI_TWIN(Totals, v.kineticEnergy, v.potentialEnergy, v.momentum, v.angularMomentum);
HAZUMI_TWIN(Feature, v.body, v.part, v.triangle);
HAZUMI_TWIN(MaterialTag, v.id, v.userData);
HAZUMI_TWIN(BodyPair, v.a, v.b);
HAZUMI_TWIN(Hit, v.a, v.b, v.point, v.normal, v.speed, v.impulse, v.materialA, v.materialB);
HAZUMI_TWIN(SensorEvent, v.sensor, v.part, v.visitor);
HAZUMI_TWIN(JointBreak, v.joint, v.a, v.b, v.userData);
HAZUMI_TWIN(Contact, v.self, v.other, v.point, v.normal, v.separation, v.normalForce, v.frictionForce, v.sliding,
            v.selfMaterial, v.otherMaterial);
HAZUMI_TWIN(QueryFilter, v.mask, v.ignore, v.sensors, v.fixed, v.moving, v.ignoreAll, v.accept, v.mayLeave);
HAZUMI_TWIN(Ray, v.origin, v.direction, v.maxDistance);
HAZUMI_TWIN(QueryHit, v.feature, v.point, v.normal, v.distance, v.material);
HAZUMI_TWIN(Blast, v.center, v.radius, v.impulse, v.mask);
HAZUMI_TWIN(PressureBlast, v.center, v.radius, v.impulsePerArea, v.maxSpeed, v.mask, v.shelter);
HAZUMI_TWIN(PendingContact, v.a, v.b, v.point, v.normal, v.separation, v.speed, v.enabled, v.staticFriction,
            v.dynamicFriction, v.restitution, v.surfaceVelocity);
HAZUMI_TWIN(Wave, v.direction, v.amplitude, v.length, v.phase);
HAZUMI_TWIN(Fluid, v.density, v.drag, v.current, v.waves);
HAZUMI_TWIN(Splash, v.body, v.fluid, v.point, v.speed);
template <> inline constexpr Enumeration enumerationOf<FracturePattern>{"HazumiFracturePattern", 4};
HAZUMI_TWIN(Bonds, v.tension, v.compression, v.shear, v.cracks);
HAZUMI_TWIN(Breakable, v.pieces, v.speed, v.strength, v.pattern, v.grain, v.depth, v.minSize, v.lifetime, v.bonds);
HAZUMI_TWIN(Fracture, v.body, v.pieces, v.other, v.point, v.impulse, v.userData);
HAZUMI_TWIN(Debris, v.body, v.origin, v.number, v.offset, v.shapeHash);
HAZUMI_TWIN(DebrisFace, v.corners, v.normal, v.hull, v.fresh);
template <> inline constexpr Enumeration enumerationOf<JointType>{"HazumiJointType", 13};
HAZUMI_TWIN(Spring, v.stiffness, v.damping);
HAZUMI_TWIN(Limit, v.min, v.max, v.spring);
HAZUMI_TWIN(Motor, v.position, v.velocity, v.maxForce, v.spring, v.scaleByMass, v.rotation);
HAZUMI_TWIN(AxisLimit, v.angular, v.axes, v.limit);
HAZUMI_TWIN(AxisMotor, v.angular, v.axis, v.motor);
HAZUMI_TWIN(JointFrames, v.a, v.b);
HAZUMI_TWIN(Linkage, v.axisB, v.points, v.ups, v.closed, v.turns);
HAZUMI_TWIN(JointDef, v.type, v.a, v.b, v.anchor, v.anchorB, v.axis, v.up, v.frames, v.length, v.limit, v.cone,
            v.spring, v.motor, v.steering, v.limits, v.motors, v.breakForce, v.breakTorque, v.collide, v.userData,
            v.friction, v.ratio, v.linkage);
HAZUMI_TWIN(JointState, v.anchorA, v.anchorB, v.position, v.velocity, v.force, v.torque);
template <> inline constexpr Enumeration enumerationOf<BoneRole>{"HazumiBoneRole", 12};
HAZUMI_TWIN(Bone, v.name, v.parent, v.pose, v.role, v.radius);
HAZUMI_TWIN(RagdollDef, v.bones, v.mass, v.forward, v.material, v.filter, v.userData);
HAZUMI_TWIN(RagdollBone, v.body, v.joint, v.offset, v.maxTorque);
HAZUMI_TWIN(Ragdoll, v.bones);
template <> inline constexpr Enumeration enumerationOf<Combine>{"HazumiCombine", 5};
HAZUMI_TWIN(Material, v.restitution, v.staticFriction, v.dynamicFriction, v.rollingResistance, v.frictionCombine,
            v.restitutionCombine, v.id, v.userData);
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
HAZUMI_TWIN(Terrain, v.columns, v.rows, v.heights, v.spacing, v.materials, v.cellMaterials, v.holes, v.offset);
HAZUMI_TWIN(TerrainEdit, v.column, v.row, v.columns, v.heights, v.holes, v.filled, v.painted, v.material);
HAZUMI_TWIN(Compound, v.parts, v.offset);
HAZUMI_TWIN(Part, v.shape, v.position, v.rotation, v.scale, v.material, v.filter, v.sensor, v.dry);
HAZUMI_TWIN(Surface, v.vertices, v.normals, v.indices);
HAZUMI_TWIN(SoftBodyId, v.index, v.generation);
template <> inline constexpr Enumeration enumerationOf<SoftType>{"HazumiSoftType", 3};
HAZUMI_TWIN(SoftTie, v.point, v.body);
HAZUMI_TWIN(SoftBodyDef, v.type, v.position, v.points, v.triangles, v.pinned, v.ties, v.velocity, v.mass, v.radius,
            v.stiffness, v.poissonRatio, v.bending, v.twisting, v.shear, v.pressure, v.strength, v.yieldStrain,
            v.damping, v.wind, v.resolution, v.material, v.filter, v.selfCollision, v.canSleep, v.userData);
HAZUMI_TWIN(SoftBodyState, v.points, v.tears, v.substeps, v.length, v.tension, v.asleep, v.userData);
HAZUMI_TWIN(SoftPoint, v.position, v.velocity, v.held);
HAZUMI_TWIN(SoftTouch, v.body, v.force);
HAZUMI_TWIN(SoftEvent, v.softBody, v.body, v.sensor, v.began);
HAZUMI_TWIN(SoftHit, v.softBody, v.point, v.position, v.normal, v.distance);
HAZUMI_TWIN(Vec3, v.x, v.y, v.z);
HAZUMI_TWIN(Position, v.x, v.y, v.z);
HAZUMI_TWIN(Quat, v.x, v.y, v.z, v.w);
HAZUMI_TWIN(Pose, v.position, v.rotation);
HAZUMI_TWIN(BodyId, v.index, v.generation);
HAZUMI_TWIN(JointId, v.index, v.generation);
HAZUMI_TWIN(CharacterId, v.index, v.generation);
template <> inline constexpr Enumeration enumerationOf<VehicleKind>{"HazumiVehicleKind", 4};
HAZUMI_TWIN(Suspension, v.stiffness, v.dampingRatio, v.travel, v.antiRoll);
HAZUMI_TWIN(Tyre, v.grip, v.slidingGrip, v.peakSlip, v.loadSensitivity, v.rollingResistance);
HAZUMI_TWIN(WheelDef, v.position, v.radius, v.width, v.inertia, v.steers, v.drive, v.brakeTorque, v.handbrakeTorque,
            v.suspension, v.tyre);
HAZUMI_TWIN(Drivetrain, v.torque, v.torqueCurve, v.idleRpm, v.maxRpm, v.gears, v.reverse, v.finalDrive, v.shiftTime,
            v.limitedSlip);
HAZUMI_TWIN(VehicleInput, v.throttle, v.steering, v.brake, v.handbrake, v.gear);
HAZUMI_TWIN(VehicleDef, v.kind, v.wheels, v.forward, v.up, v.drivetrain, v.maxSteer, v.dragArea, v.assists, v.input);
HAZUMI_TWIN(WheelState, v.pose, v.onGround, v.ground, v.point, v.normal, v.load, v.lift, v.steer, v.spin, v.slipRatio,
            v.slipAngle, v.skid);
HAZUMI_TWIN(VehicleState, v.speed, v.rpm, v.gear, v.wheels);
template <> inline constexpr Enumeration enumerationOf<InstructionSet>{"HazumiInstructionSet", 5};
HAZUMI_TWIN(JobSystem, v.submit, v.context);
HAZUMI_TWIN(Host, v.threads, v.instructionSet, v.jobs);
HAZUMI_TWIN(LoadReport, v.exact);

}  // namespace hazumi::capi
