// The C API's constants, sizes and offsets, which bindings in other languages copy. It need only compile.
#include <hazumi/hazumi.h>
#include <hazumi/import.h>

#define HOLDS(claim) _Static_assert(claim, "the C API must stay as it was released")

HOLDS(HAZUMI_OK == 0 && HAZUMI_INVALID_VALUE == 1 && HAZUMI_STALE_HANDLE == 2 && HAZUMI_LIMIT_EXCEEDED == 3 &&
      HAZUMI_BAD_FILE == 4);
HOLDS(HAZUMI_COMBINE_UNSET == 0 && HAZUMI_COMBINE_AVERAGE == 1 && HAZUMI_COMBINE_MINIMUM == 2 &&
      HAZUMI_COMBINE_MAXIMUM == 3 && HAZUMI_COMBINE_MULTIPLY == 4);
HOLDS(HAZUMI_SHAPE_NONE == 0 && HAZUMI_SHAPE_SPHERE == 1 && HAZUMI_SHAPE_BOX == 2 && HAZUMI_SHAPE_CAPSULE == 3 &&
      HAZUMI_SHAPE_CYLINDER == 4 && HAZUMI_SHAPE_CONE == 5 && HAZUMI_SHAPE_PRISM == 6 && HAZUMI_SHAPE_HULL == 7 &&
      HAZUMI_SHAPE_MESH == 8 && HAZUMI_SHAPE_PLANE == 9 && HAZUMI_SHAPE_HEIGHT_FIELD == 10 &&
      HAZUMI_SHAPE_COMPOUND == 11 && HAZUMI_SHAPE_OF_BODY == 12);
HOLDS(HAZUMI_MOTION_DYNAMIC == 0 && HAZUMI_MOTION_KINEMATIC == 1 && HAZUMI_MOTION_FIXED == 2);
HOLDS(HAZUMI_FIELD_UNIT_FORCE == 0 && HAZUMI_FIELD_UNIT_ACCELERATION == 1);
HOLDS(HAZUMI_FALLOFF_NONE == 0 && HAZUMI_FALLOFF_INVERSE_SQUARE == 1);
HOLDS(HAZUMI_JOINT_BALL == 0 && HAZUMI_JOINT_HINGE == 1 && HAZUMI_JOINT_SLIDER == 2 && HAZUMI_JOINT_FIXED == 3 &&
      HAZUMI_JOINT_DISTANCE == 4 && HAZUMI_JOINT_ROPE == 5 && HAZUMI_JOINT_SPRING == 6 && HAZUMI_JOINT_WHEEL == 7 &&
      HAZUMI_JOINT_SIX_AXIS == 8);
HOLDS(HAZUMI_INSTRUCTION_SET_BEST == 0 && HAZUMI_INSTRUCTION_SET_SCALAR == 1 && HAZUMI_INSTRUCTION_SET_SIMD128 == 2 &&
      HAZUMI_INSTRUCTION_SET_AVX2 == 3 && HAZUMI_INSTRUCTION_SET_AVX512 == 4);

#if UINTPTR_MAX == UINT64_MAX

#define SIZE(Name, size) (sizeof(Hazumi##Name) == (size))
#define AT(Name, field, offset) (offsetof(Hazumi##Name, field) == (offset))

HOLDS(SIZE(Reserved, 32) && AT(Reserved, words, 0));
HOLDS(SIZE(Vec3, 12) && AT(Vec3, x, 0) && AT(Vec3, y, 4) && AT(Vec3, z, 8));
HOLDS(SIZE(Position, 24) && AT(Position, x, 0) && AT(Position, y, 8) && AT(Position, z, 16));
HOLDS(SIZE(Quat, 16) && AT(Quat, x, 0) && AT(Quat, y, 4) && AT(Quat, z, 8) && AT(Quat, w, 12));
HOLDS(SIZE(Pose, 40) && AT(Pose, position, 0) && AT(Pose, rotation, 24));
HOLDS(SIZE(BodyId, 8) && AT(BodyId, index, 0) && AT(BodyId, generation, 4));
HOLDS(SIZE(JointId, 8) && AT(JointId, index, 0) && AT(JointId, generation, 4));
HOLDS(SIZE(CharacterId, 8) && AT(CharacterId, index, 0) && AT(CharacterId, generation, 4));
HOLDS(SIZE(OptionalBool, 2) && AT(OptionalBool, present, 0) && AT(OptionalBool, value, 1));
HOLDS(SIZE(OptionalIndex, 8) && AT(OptionalIndex, present, 0) && AT(OptionalIndex, value, 4));
HOLDS(SIZE(OptionalFloat, 8) && AT(OptionalFloat, present, 0) && AT(OptionalFloat, value, 4));
HOLDS(SIZE(OptionalVec3, 16) && AT(OptionalVec3, present, 0) && AT(OptionalVec3, value, 4));
HOLDS(SIZE(OptionalPosition, 32) && AT(OptionalPosition, present, 0) && AT(OptionalPosition, value, 8));
HOLDS(SIZE(Feature, 16) && AT(Feature, body, 0) && AT(Feature, part, 8) && AT(Feature, triangle, 12));
HOLDS(SIZE(BodyPair, 16) && AT(BodyPair, a, 0) && AT(BodyPair, b, 8));
HOLDS(SIZE(Hit, 112) && AT(Hit, a, 0) && AT(Hit, b, 16) && AT(Hit, point, 32) && AT(Hit, normal, 56) &&
      AT(Hit, speed, 68) && AT(Hit, impulse, 72));
HOLDS(SIZE(SensorEvent, 56) && AT(SensorEvent, sensor, 0) && AT(SensorEvent, part, 8) && AT(SensorEvent, visitor, 12));
HOLDS(SIZE(JointBreak, 64) && AT(JointBreak, joint, 0) && AT(JointBreak, a, 8) && AT(JointBreak, b, 16) &&
      AT(JointBreak, userData, 24));
HOLDS(SIZE(Contact, 128) && AT(Contact, self, 0) && AT(Contact, other, 16) && AT(Contact, point, 32) &&
      AT(Contact, normal, 56) && AT(Contact, separation, 68) && AT(Contact, normalForce, 72) &&
      AT(Contact, frictionForce, 76) && AT(Contact, sliding, 88));
HOLDS(SIZE(QueryFilter, 56) && AT(QueryFilter, mask, 0) && AT(QueryFilter, ignore, 8) && AT(QueryFilter, sensors, 16) &&
      AT(QueryFilter, fixed, 17) && AT(QueryFilter, moving, 18));
HOLDS(SIZE(Ray, 40) && AT(Ray, origin, 0) && AT(Ray, direction, 24) && AT(Ray, maxDistance, 36));
HOLDS(SIZE(QueryHit, 88) && AT(QueryHit, feature, 0) && AT(QueryHit, point, 16) && AT(QueryHit, normal, 40) &&
      AT(QueryHit, distance, 52));
HOLDS(SIZE(Blast, 72) && AT(Blast, center, 0) && AT(Blast, radius, 24) && AT(Blast, impulse, 28) &&
      AT(Blast, mask, 32));
HOLDS(SIZE(DebugBody, 120) && AT(DebugBody, body, 0) && AT(DebugBody, min, 8) && AT(DebugBody, max, 32) &&
      AT(DebugBody, centerOfMass, 56) && AT(DebugBody, island, 80));
HOLDS(SIZE(DebugLine, 48) && AT(DebugLine, from, 0) && AT(DebugLine, to, 24));
HOLDS(SIZE(DebugField, 80) && AT(DebugField, body, 0) && AT(DebugField, center, 8) && AT(DebugField, direction, 32) &&
      AT(DebugField, strength, 44));
HOLDS(SIZE(DebugGeometry, 112) && AT(DebugGeometry, bodies, 0) && AT(DebugGeometry, pairs, 16) &&
      AT(DebugGeometry, contacts, 32) && AT(DebugGeometry, joints, 48) && AT(DebugGeometry, fields, 64));
HOLDS(SIZE(StepTimes, 96) && AT(StepTimes, forces, 0) && AT(StepTimes, broadPhase, 8) &&
      AT(StepTimes, narrowPhase, 16) && AT(StepTimes, impacts, 24) && AT(StepTimes, solver, 32) &&
      AT(StepTimes, finish, 40) && AT(StepTimes, total, 48) && AT(StepTimes, serial, 56));
HOLDS(SIZE(Statistics, 152) && AT(Statistics, bodies, 0) && AT(Statistics, awakeBodies, 4) &&
      AT(Statistics, pairs, 8) && AT(Statistics, contacts, 12) && AT(Statistics, joints, 16) &&
      AT(Statistics, times, 24));
HOLDS(SIZE(Totals, 96) && AT(Totals, kineticEnergy, 0) && AT(Totals, potentialEnergy, 8) && AT(Totals, momentum, 16) &&
      AT(Totals, angularMomentum, 40));
HOLDS(SIZE(Material, 56) && AT(Material, restitution, 0) && AT(Material, staticFriction, 4) &&
      AT(Material, dynamicFriction, 8) && AT(Material, rollingResistance, 12) && AT(Material, frictionCombine, 16) &&
      AT(Material, restitutionCombine, 20));
HOLDS(SIZE(Filter, 16) && AT(Filter, layers, 0) && AT(Filter, mask, 8));
HOLDS(SIZE(OptionalMaterial, 64) && AT(OptionalMaterial, present, 0) && AT(OptionalMaterial, value, 8));
HOLDS(SIZE(OptionalFilter, 24) && AT(OptionalFilter, present, 0) && AT(OptionalFilter, value, 8));
HOLDS(SIZE(Sphere, 16) && AT(Sphere, radius, 0) && AT(Sphere, offset, 4));
HOLDS(SIZE(Box, 24) && AT(Box, size, 0) && AT(Box, offset, 12));
HOLDS(SIZE(Capsule, 28) && AT(Capsule, radius, 0) && AT(Capsule, height, 4) && AT(Capsule, topRadius, 8) &&
      AT(Capsule, offset, 16));
HOLDS(SIZE(Cylinder, 28) && AT(Cylinder, radius, 0) && AT(Cylinder, height, 4) && AT(Cylinder, topRadius, 8) &&
      AT(Cylinder, offset, 16));
HOLDS(SIZE(Cone, 20) && AT(Cone, radius, 0) && AT(Cone, height, 4) && AT(Cone, offset, 8));
HOLDS(SIZE(Prism, 24) && AT(Prism, sides, 0) && AT(Prism, radius, 4) && AT(Prism, height, 8) && AT(Prism, offset, 12));
HOLDS(SIZE(Hull, 32) && AT(Hull, vertices, 0) && AT(Hull, offset, 16));
HOLDS(SIZE(Mesh, 120) && AT(Mesh, vertices, 0) && AT(Mesh, indices, 16) && AT(Mesh, faceSizes, 32) &&
      AT(Mesh, materials, 48) && AT(Mesh, faceMaterials, 64) && AT(Mesh, tolerance, 80) && AT(Mesh, pieces, 88) &&
      AT(Mesh, offset, 104));
HOLDS(SIZE(Plane, 12) && AT(Plane, offset, 0));
HOLDS(SIZE(HeightField, 40) && AT(HeightField, columns, 0) && AT(HeightField, rows, 4) && AT(HeightField, heights, 8) &&
      AT(HeightField, spacing, 24) && AT(HeightField, offset, 28));
HOLDS(SIZE(Compound, 32) && AT(Compound, parts, 0) && AT(Compound, offset, 16));
HOLDS(SIZE(Shape, 136) && AT(Shape, type, 0) && AT(Shape, sphere, 8) && AT(Shape, box, 8) && AT(Shape, capsule, 8) &&
      AT(Shape, cylinder, 8) && AT(Shape, cone, 8) && AT(Shape, prism, 8) && AT(Shape, hull, 8) && AT(Shape, mesh, 8) &&
      AT(Shape, plane, 8) && AT(Shape, heightField, 8) && AT(Shape, compound, 8) && AT(Shape, ofBody, 8));
HOLDS(SIZE(Part, 304) && AT(Part, shape, 0) && AT(Part, position, 136) && AT(Part, rotation, 148) &&
      AT(Part, scale, 164) && AT(Part, material, 176) && AT(Part, filter, 240) && AT(Part, sensor, 264));
HOLDS(SIZE(Surface, 80) && AT(Surface, vertices, 0) && AT(Surface, normals, 16) && AT(Surface, indices, 32));
HOLDS(SIZE(Axes, 3) && AT(Axes, x, 0) && AT(Axes, y, 1) && AT(Axes, z, 2));
HOLDS(SIZE(Locks, 6) && AT(Locks, position, 0) && AT(Locks, rotation, 3));
HOLDS(SIZE(OptionalLocks, 7) && AT(OptionalLocks, present, 0) && AT(OptionalLocks, value, 1));
HOLDS(SIZE(WorldSettings, 80) && AT(WorldSettings, gravity, 0) && AT(WorldSettings, deltaTime, 16) &&
      AT(WorldSettings, substeps, 24) && AT(WorldSettings, sleep, 28) && AT(WorldSettings, locks, 29) &&
      AT(WorldSettings, minHitSpeed, 36) && AT(WorldSettings, maxCatchUp, 40));
HOLDS(SIZE(Field, 64) && AT(Field, direction, 0) && AT(Field, strength, 16) && AT(Field, unit, 20) &&
      AT(Field, falloff, 24));
HOLDS(SIZE(BodyDef, 488) && AT(BodyDef, shape, 0) && AT(BodyDef, motion, 136) && AT(BodyDef, position, 144) &&
      AT(BodyDef, rotation, 168) && AT(BodyDef, scale, 184) && AT(BodyDef, velocity, 196) &&
      AT(BodyDef, angularVelocity, 208) && AT(BodyDef, mass, 220) && AT(BodyDef, density, 228) &&
      AT(BodyDef, centerOfMass, 236) && AT(BodyDef, inertia, 252) && AT(BodyDef, inertiaRotation, 268) &&
      AT(BodyDef, material, 288) && AT(BodyDef, filter, 344) && AT(BodyDef, sensor, 360) && AT(BodyDef, fields, 368) &&
      AT(BodyDef, solid, 384) && AT(BodyDef, oneWay, 388) && AT(BodyDef, surfaceVelocity, 404) &&
      AT(BodyDef, locks, 416) && AT(BodyDef, gravityScale, 424) && AT(BodyDef, linearDamping, 428) &&
      AT(BodyDef, angularDamping, 432) && AT(BodyDef, maxSpeed, 436) && AT(BodyDef, maxAngularSpeed, 440) &&
      AT(BodyDef, canSleep, 444) && AT(BodyDef, enabled, 445) && AT(BodyDef, userData, 448));
HOLDS(SIZE(BodyState, 136) && AT(BodyState, position, 0) && AT(BodyState, rotation, 24) &&
      AT(BodyState, velocity, 40) && AT(BodyState, angularVelocity, 52) && AT(BodyState, centerOfMass, 64) &&
      AT(BodyState, asleep, 88) && AT(BodyState, userData, 96));
HOLDS(SIZE(MassProperties, 80) && AT(MassProperties, mass, 0) && AT(MassProperties, centerOfMass, 4) &&
      AT(MassProperties, inertia, 16) && AT(MassProperties, inertiaRotation, 28));
HOLDS(SIZE(CharacterDef, 104) && AT(CharacterDef, position, 0) && AT(CharacterDef, radius, 24) &&
      AT(CharacterDef, height, 28) && AT(CharacterDef, stepHeight, 32) && AT(CharacterDef, maxSlope, 36) &&
      AT(CharacterDef, mass, 40) && AT(CharacterDef, pushForce, 44) && AT(CharacterDef, filter, 48) &&
      AT(CharacterDef, userData, 64));
HOLDS(SIZE(CharacterState, 104) && AT(CharacterState, position, 0) && AT(CharacterState, velocity, 24) &&
      AT(CharacterState, onGround, 36) && AT(CharacterState, groundNormal, 40) && AT(CharacterState, ground, 52) &&
      AT(CharacterState, body, 60));
HOLDS(SIZE(Spring, 8) && AT(Spring, stiffness, 0) && AT(Spring, damping, 4));
HOLDS(SIZE(OptionalSpring, 12) && AT(OptionalSpring, present, 0) && AT(OptionalSpring, value, 4));
HOLDS(SIZE(Limit, 56) && AT(Limit, min, 0) && AT(Limit, max, 4) && AT(Limit, spring, 8));
HOLDS(SIZE(Motor, 64) && AT(Motor, position, 0) && AT(Motor, velocity, 8) && AT(Motor, maxForce, 12) &&
      AT(Motor, spring, 16) && AT(Motor, scaleByMass, 28));
HOLDS(SIZE(AxisLimit, 64) && AT(AxisLimit, angular, 0) && AT(AxisLimit, axes, 1) && AT(AxisLimit, limit, 8));
HOLDS(SIZE(AxisMotor, 72) && AT(AxisMotor, angular, 0) && AT(AxisMotor, axis, 4) && AT(AxisMotor, motor, 8));
HOLDS(SIZE(JointFrames, 80) && AT(JointFrames, a, 0) && AT(JointFrames, b, 40));
HOLDS(SIZE(OptionalLimit, 64) && AT(OptionalLimit, present, 0) && AT(OptionalLimit, value, 8));
HOLDS(SIZE(OptionalMotor, 72) && AT(OptionalMotor, present, 0) && AT(OptionalMotor, value, 8));
HOLDS(SIZE(OptionalJointFrames, 88) && AT(OptionalJointFrames, present, 0) && AT(OptionalJointFrames, value, 8));
HOLDS(SIZE(JointDef, 528) && AT(JointDef, type, 0) && AT(JointDef, a, 4) && AT(JointDef, b, 12) &&
      AT(JointDef, anchor, 24) && AT(JointDef, anchorB, 48) && AT(JointDef, axis, 80) && AT(JointDef, up, 92) &&
      AT(JointDef, frames, 112) && AT(JointDef, length, 200) && AT(JointDef, limit, 208) && AT(JointDef, cone, 272) &&
      AT(JointDef, spring, 280) && AT(JointDef, motor, 296) && AT(JointDef, steering, 368) &&
      AT(JointDef, limits, 440) && AT(JointDef, motors, 456) && AT(JointDef, breakForce, 472) &&
      AT(JointDef, breakTorque, 476) && AT(JointDef, collide, 480) && AT(JointDef, userData, 488));
HOLDS(SIZE(JointState, 112) && AT(JointState, anchorA, 0) && AT(JointState, anchorB, 24) &&
      AT(JointState, position, 48) && AT(JointState, velocity, 52) && AT(JointState, force, 56) &&
      AT(JointState, torque, 68));
HOLDS(SIZE(JobSystem, 16) && AT(JobSystem, submit, 0) && AT(JobSystem, context, 8));
HOLDS(SIZE(Allocator, 24) && AT(Allocator, allocate, 0) && AT(Allocator, deallocate, 8) && AT(Allocator, context, 16));
HOLDS(SIZE(Host, 80) && AT(Host, threads, 0) && AT(Host, instructionSet, 4) && AT(Host, jobs, 8) &&
      AT(Host, memory, 24));
HOLDS(SIZE(LoadReport, 40) && AT(LoadReport, exact, 0));
HOLDS(SIZE(Diagnostic, 64) && AT(Diagnostic, line, 0) && AT(Diagnostic, column, 4) && AT(Diagnostic, length, 8) &&
      AT(Diagnostic, message, 16) && AT(Diagnostic, text, 24));
HOLDS(SIZE(Origin, 16) && AT(Origin, line, 0) && AT(Origin, column, 4) && AT(Origin, index, 8) &&
      AT(Origin, inObject, 12));
HOLDS(SIZE(SceneObject, 712) && AT(SceneObject, name, 0) && AT(SceneObject, body, 8) &&
      AT(SceneObject, simulated, 496) && AT(SceneObject, color, 504) && AT(SceneObject, opacity, 512) &&
      AT(SceneObject, look, 520) && AT(SceneObject, model, 656) && AT(SceneObject, origin, 664));
HOLDS(SIZE(Control, 200) && AT(Control, label, 0) && AT(Control, keys, 8) && AT(Control, motor, 24) &&
      AT(Control, steering, 96));
HOLDS(SIZE(SceneJoint, 616) && AT(SceneJoint, name, 0) && AT(SceneJoint, a, 8) && AT(SceneJoint, b, 12) &&
      AT(SceneJoint, joint, 24) && AT(SceneJoint, controls, 552) && AT(SceneJoint, origin, 568));
HOLDS(SIZE(SceneCharacter, 192) && AT(SceneCharacter, name, 0) && AT(SceneCharacter, character, 8) &&
      AT(SceneCharacter, color, 112) && AT(SceneCharacter, walk, 120) && AT(SceneCharacter, playable, 132) &&
      AT(SceneCharacter, speed, 136) && AT(SceneCharacter, jumpSpeed, 140) && AT(SceneCharacter, origin, 144));
HOLDS(SIZE(ObjectPair, 8) && AT(ObjectPair, a, 0) && AT(ObjectPair, b, 4));
HOLDS(SIZE(Camera, 96) && AT(Camera, position, 0) && AT(Camera, target, 24) && AT(Camera, fieldOfView, 48) &&
      AT(Camera, follow, 56));
HOLDS(SIZE(OptionalCamera, 104) && AT(OptionalCamera, present, 0) && AT(OptionalCamera, value, 8));
HOLDS(SIZE(Scene, 328) && AT(Scene, file, 0) && AT(Scene, title, 8) && AT(Scene, description, 16) &&
      AT(Scene, category, 24) && AT(Scene, camera, 32) && AT(Scene, world, 136) && AT(Scene, objects, 216) &&
      AT(Scene, joints, 232) && AT(Scene, ignoredPairs, 248) && AT(Scene, characters, 264) && AT(Scene, warnings, 280));
HOLDS(SIZE(SceneIds, 80) && AT(SceneIds, bodies, 0) && AT(SceneIds, joints, 16) && AT(SceneIds, characters, 32));
HOLDS(SIZE(ParseOptions, 48) && AT(ParseOptions, loadModel, 0) && AT(ParseOptions, context, 8));
HOLDS(SIZE(ReadFile, 16) && AT(ReadFile, read, 0) && AT(ReadFile, context, 8));
HOLDS(SIZE(ImportOptions, 40) && AT(ImportOptions, looks, 0));

#define LIST(Name) (SIZE(Name##List, 16) && AT(Name##List, items, 0) && AT(Name##List, count, 8))

HOLDS(LIST(Byte) && LIST(Index) && LIST(Float) && LIST(Vec3) && LIST(BodyId) && LIST(JointId) && LIST(CharacterId) &&
      LIST(Feature) && LIST(BodyPair) && LIST(Hit) && LIST(SensorEvent) && LIST(JointBreak) && LIST(Contact) &&
      LIST(Ray) && LIST(QueryHit) && LIST(DebugBody) && LIST(DebugLine) && LIST(DebugField) && LIST(Material) &&
      LIST(Hull) && LIST(Part) && LIST(Field) && LIST(AxisLimit) && LIST(AxisMotor) && LIST(Text) && LIST(Control) &&
      LIST(SceneObject) && LIST(SceneJoint) && LIST(ObjectPair) && LIST(SceneCharacter) && LIST(Diagnostic));
HOLDS(SIZE(Status, 4) && SIZE(Combine, 4) && SIZE(ShapeType, 4) && SIZE(Motion, 4) && SIZE(FieldUnit, 4) &&
      SIZE(Falloff, 4) && SIZE(JointType, 4) && SIZE(InstructionSet, 4));

#endif
