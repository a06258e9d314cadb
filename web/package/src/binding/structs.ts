// scripts/mirror writes this file from the C headers. Do not edit it.
import type * as T from "../types.js";
import * as codec from "./codec.js";
import * as lists from "./lists.js";
import * as shapes from "./shapes.js";
import * as values from "./values.js";

export const axes = codec.struct<T.Axes>("HazumiAxes", {
  x: codec.bool,
  y: codec.bool,
  z: codec.bool,
});
export const locks = codec.struct<T.Locks>("HazumiLocks", {
  position: axes,
  rotation: axes,
});
export const optionalLocks = codec.optional("HazumiOptionalLocks", locks);
export const optionalIndex = codec.optional("HazumiOptionalIndex", codec.uint32);
export const reserved24 = codec.unused("HazumiReserved24", 24, 8);
export const worldSettings = codec.struct<T.WorldSettings>("HazumiWorldSettings", {
  gravity: values.vec3,
  deltaTime: codec.double,
  substeps: codec.int32,
  sleep: codec.bool,
  locks: locks,
  minHitSpeed: codec.float,
  maxCatchUp: codec.int32,
  maxDebris: optionalIndex,
  reserved: reserved24,
}, "hazumiDefaultWorldSettings");
export const motion = codec.enumeration("HazumiMotion", ["dynamic", "kinematic", "fixed"]);
export const fieldUnit = codec.enumeration("HazumiFieldUnit", ["force", "acceleration"]);
export const falloff = codec.enumeration("HazumiFalloff", ["none", "inverseSquare"]);
export const optionalVec3 = codec.optional("HazumiOptionalVec3", values.vec3);
export const reserved = codec.unused("HazumiReserved", 32, 8);
export const field = codec.struct<T.Field>("HazumiField", {
  direction: optionalVec3,
  strength: codec.float,
  unit: fieldUnit,
  falloff: falloff,
  reserved: reserved,
});
export const fieldList = lists.list("HazumiFieldList", field);
export const shapeType = codec.enumeration("HazumiShapeType", ["none", "sphere", "box", "capsule", "cylinder", "cone", "prism", "hull", "mesh", "plane", "heightField", "compound", null, "terrain"]);
export const shape = shapes.union(shapeType);
export const optionalFloat = codec.optional("HazumiOptionalFloat", codec.float);
export const combine = codec.enumeration("HazumiCombine", ["unset", "average", "minimum", "maximum", "multiply"]);
export const reserved16 = codec.unused("HazumiReserved16", 16, 8);
export const material = codec.struct<T.Material>("HazumiMaterial", {
  restitution: codec.float,
  staticFriction: codec.float,
  dynamicFriction: codec.float,
  rollingResistance: codec.float,
  frictionCombine: combine,
  restitutionCombine: combine,
  id: codec.uint32,
  userData: codec.count64,
  reserved: reserved16,
}, "hazumiDefaultMaterial");
export const filter = codec.struct<T.Filter>("HazumiFilter", {
  layers: codec.bits64,
  mask: codec.bits64,
});
export const optionalBool = codec.optional("HazumiOptionalBool", codec.bool);
export const wave = codec.struct<T.Wave>("HazumiWave", {
  direction: values.vec3,
  amplitude: codec.float,
  length: codec.float,
  phase: codec.float,
  reserved: reserved,
}, "hazumiDefaultWave");
export const waveList = lists.list("HazumiWaveList", wave);
export const fluid = codec.struct<T.Fluid>("HazumiFluid", {
  density: codec.float,
  drag: codec.float,
  current: values.vec3,
  waves: waveList,
  reserved: reserved,
}, "hazumiDefaultFluid");
export const optionalFluid = lists.pointerTo("HazumiOptionalFluid", fluid);
export const fracturePattern = codec.enumeration("HazumiFracturePattern", ["chunks", "shards", "splinters", "parts"]);
export const bonds = codec.struct<T.Bonds>("HazumiBonds", {
  tension: codec.float,
  compression: codec.float,
  shear: codec.float,
  cracks: lists.indices,
  reserved: reserved,
}, "hazumiDefaultBonds");
export const optionalBonds = codec.optional("HazumiOptionalBonds", bonds);
export const breakable = codec.struct<T.Breakable>("HazumiBreakable", {
  pieces: codec.int32,
  speed: codec.float,
  strength: optionalFloat,
  pattern: fracturePattern,
  grain: optionalVec3,
  depth: codec.int32,
  minSize: codec.float,
  lifetime: codec.float,
  bonds: optionalBonds,
  reserved: reserved,
}, "hazumiDefaultBreakable");
export const optionalBreakable = lists.pointerTo("HazumiOptionalBreakable", breakable);
export const bodyDef = codec.struct<T.BodyDef>("HazumiBodyDef", {
  shape: shape,
  motion: motion,
  position: values.position,
  rotation: values.quat,
  scale: values.vec3,
  velocity: values.vec3,
  angularVelocity: values.vec3,
  mass: optionalFloat,
  density: optionalFloat,
  centerOfMass: optionalVec3,
  inertia: optionalVec3,
  inertiaRotation: values.quat,
  material: material,
  filter: filter,
  sensor: codec.bool,
  fields: fieldList,
  solid: optionalBool,
  oneWay: optionalVec3,
  surfaceVelocity: values.vec3,
  locks: optionalLocks,
  gravityScale: codec.float,
  linearDamping: codec.float,
  angularDamping: codec.float,
  maxSpeed: codec.float,
  maxAngularSpeed: codec.float,
  canSleep: codec.bool,
  enabled: codec.bool,
  userData: codec.count64,
  fluid: optionalFluid,
  breakable: optionalBreakable,
  reserved: reserved16,
}, "hazumiDefaultBodyDef");
export const bodyState = codec.struct<T.BodyState>("HazumiBodyState", {
  position: values.position,
  rotation: values.quat,
  velocity: values.vec3,
  angularVelocity: values.vec3,
  centerOfMass: values.position,
  asleep: codec.bool,
  userData: codec.count64,
  reserved: reserved,
});
export const massProperties = codec.struct<T.MassProperties>("HazumiMassProperties", {
  mass: codec.float,
  centerOfMass: values.vec3,
  inertia: values.vec3,
  inertiaRotation: values.quat,
  reserved: reserved,
});
export const characterDef = codec.struct<T.CharacterDef>("HazumiCharacterDef", {
  position: values.position,
  radius: codec.float,
  height: codec.float,
  stepHeight: codec.float,
  maxSlope: codec.float,
  mass: codec.float,
  pushForce: codec.float,
  filter: filter,
  userData: codec.count64,
  up: optionalVec3,
  gravity: optionalFloat,
  heading: codec.float,
  turnsWithGround: codec.bool,
  pushable: codec.bool,
}, "hazumiDefaultCharacterDef");
export const characterState = codec.struct<T.CharacterState>("HazumiCharacterState", {
  position: values.position,
  velocity: values.vec3,
  onGround: codec.bool,
  groundNormal: values.vec3,
  ground: values.bodyId,
  body: values.bodyId,
  drift: values.vec3,
  crushed: codec.bool,
  reserved: reserved16,
});
export const touchKind = codec.enumeration("HazumiTouchKind", ["ground", "wall", "ceiling"]);
export const feature = codec.struct<T.Feature>("HazumiFeature", {
  body: values.bodyId,
  part: codec.uint32,
  triangle: values.triangle,
});
export const characterTouch = codec.struct<T.CharacterTouch>("HazumiCharacterTouch", {
  kind: touchKind,
  other: feature,
  character: values.characterId,
  point: values.position,
  normal: values.vec3,
  material: material,
  reserved: reserved,
});
export const characterTouchList = lists.list("HazumiCharacterTouchList", characterTouch);
export const debugBody = codec.struct<T.DebugBody>("HazumiDebugBody", {
  body: values.bodyId,
  min: values.position,
  max: values.position,
  centerOfMass: values.position,
  island: codec.uint32,
  reserved: reserved,
});
export const debugLine = codec.struct<T.DebugLine>("HazumiDebugLine", {
  from: values.position,
  to: values.position,
});
export const debugField = codec.struct<T.DebugField>("HazumiDebugField", {
  body: values.bodyId,
  center: values.position,
  direction: values.vec3,
  strength: codec.float,
  reserved: reserved,
});
export const debugBodyList = lists.list("HazumiDebugBodyList", debugBody);
export const debugLineList = lists.list("HazumiDebugLineList", debugLine);
export const debugFieldList = lists.list("HazumiDebugFieldList", debugField);
export const materialTag = codec.struct<T.MaterialTag>("HazumiMaterialTag", {
  id: codec.uint32,
  userData: codec.count64,
});
export const contact = codec.struct<T.Contact>("HazumiContact", {
  self: feature,
  other: feature,
  point: values.position,
  normal: values.vec3,
  separation: codec.float,
  normalForce: codec.float,
  frictionForce: values.vec3,
  sliding: codec.bool,
  selfMaterial: materialTag,
  otherMaterial: materialTag,
});
export const contactList = lists.list("HazumiContactList", contact);
export const debugGeometry = codec.struct<T.DebugGeometry>("HazumiDebugGeometry", {
  bodies: debugBodyList,
  pairs: debugLineList,
  contacts: contactList,
  joints: debugLineList,
  fields: debugFieldList,
  reserved: reserved,
});
export const stepTimes = codec.struct<T.StepTimes>("HazumiStepTimes", {
  forces: codec.double,
  broadPhase: codec.double,
  narrowPhase: codec.double,
  impacts: codec.double,
  solver: codec.double,
  finish: codec.double,
  total: codec.double,
  serial: codec.double,
  reserved: reserved,
});
export const statistics = codec.struct<T.Statistics>("HazumiStatistics", {
  bodies: codec.uint32,
  awakeBodies: codec.uint32,
  pairs: codec.uint32,
  contacts: codec.uint32,
  joints: codec.uint32,
  times: stepTimes,
  reserved: reserved,
});
export const totals = codec.struct<T.Totals>("HazumiTotals", {
  kineticEnergy: codec.double,
  potentialEnergy: codec.double,
  momentum: values.position,
  angularMomentum: values.position,
  reserved: reserved,
});
export const bodyPair = codec.struct<T.BodyPair>("HazumiBodyPair", {
  a: values.bodyId,
  b: values.bodyId,
});
export const hit = codec.struct<T.Hit>("HazumiHit", {
  a: feature,
  b: feature,
  point: values.position,
  normal: values.vec3,
  speed: codec.float,
  impulse: codec.float,
  materialA: materialTag,
  materialB: materialTag,
});
export const sensorEvent = codec.struct<T.SensorEvent>("HazumiSensorEvent", {
  sensor: values.bodyId,
  part: codec.uint32,
  visitor: values.bodyId,
  reserved: reserved,
});
export const jointBreak = codec.struct<T.JointBreak>("HazumiJointBreak", {
  joint: values.jointId,
  a: values.bodyId,
  b: values.bodyId,
  userData: codec.count64,
  reserved: reserved,
});
export const bodyIdList = lists.list("HazumiBodyIdList", values.bodyId);
export const queryFilter = codec.struct<T.QueryFilter>("HazumiQueryFilter", {
  mask: codec.bits64,
  ignore: values.bodyId,
  sensors: codec.bool,
  fixed: codec.bool,
  moving: codec.bool,
  ignoreAll: bodyIdList,
  accept: codec.pointer,
  mayLeave: codec.bool,
}, "hazumiDefaultQueryFilter");
export const ray = codec.struct<T.Ray>("HazumiRay", {
  origin: values.position,
  direction: values.vec3,
  maxDistance: codec.float,
}, "hazumiDefaultRay");
export const queryHit = values.orNothing(codec.struct<T.QueryHit>("HazumiQueryHit", {
  feature: feature,
  point: values.position,
  normal: values.vec3,
  distance: codec.float,
  material: materialTag,
  reserved: reserved16,
}));
export const blast = codec.struct<T.Blast>("HazumiBlast", {
  center: values.position,
  radius: codec.float,
  impulse: codec.float,
  mask: codec.bits64,
  reserved: reserved,
}, "hazumiDefaultBlast");
export const pressureBlast = codec.struct<T.PressureBlast>("HazumiPressureBlast", {
  center: values.position,
  radius: codec.float,
  impulsePerArea: codec.float,
  maxSpeed: codec.float,
  mask: codec.bits64,
  shelter: codec.bits64,
  reserved: reserved,
}, "hazumiDefaultPressureBlast");
export const pendingContact = codec.struct<T.PendingContact>("HazumiPendingContact", {
  a: feature,
  b: feature,
  point: values.position,
  normal: values.vec3,
  separation: codec.float,
  speed: codec.float,
  enabled: codec.bool,
  staticFriction: codec.float,
  dynamicFriction: codec.float,
  restitution: codec.float,
  surfaceVelocity: values.vec3,
  reserved: reserved,
});
export const featureList = lists.list("HazumiFeatureList", feature);
export const bodyPairList = lists.list("HazumiBodyPairList", bodyPair);
export const hitList = lists.list("HazumiHitList", hit);
export const sensorEventList = lists.list("HazumiSensorEventList", sensorEvent);
export const jointBreakList = lists.list("HazumiJointBreakList", jointBreak);
export const rayList = lists.list("HazumiRayList", ray);
export const queryHitList = lists.list("HazumiQueryHitList", queryHit);
export const splash = codec.struct<T.Splash>("HazumiSplash", {
  body: values.bodyId,
  fluid: values.bodyId,
  point: values.position,
  speed: codec.float,
  reserved: reserved,
});
export const splashList = lists.list("HazumiSplashList", splash);
export const fracture = codec.struct<T.Fracture>("HazumiFracture", {
  body: values.bodyId,
  pieces: bodyIdList,
  other: values.bodyId,
  point: values.position,
  impulse: values.vec3,
  userData: codec.count64,
  reserved: reserved,
});
export const debris = codec.struct<T.Debris>("HazumiDebris", {
  body: values.bodyId,
  origin: values.bodyId,
  number: codec.uint32,
  offset: values.vec3,
  shapeHash: codec.bits64,
  reserved: reserved,
});
export const debrisFace = codec.struct<T.DebrisFace>("HazumiDebrisFace", {
  corners: lists.points,
  normal: values.vec3,
  hull: codec.uint32,
  fresh: codec.bool,
  reserved: reserved,
});
export const fractureList = lists.list("HazumiFractureList", fracture);
export const debrisList = lists.list("HazumiDebrisList", debris);
export const debrisFaceList = lists.list("HazumiDebrisFaceList", debrisFace);
export const jointType = codec.enumeration("HazumiJointType", ["ball", "hinge", "slider", "fixed", "distance", "rope", "spring", "wheel", "sixAxis", "gear", "rackAndPinion", "pulley", "path"]);
export const spring = codec.struct<T.Spring>("HazumiSpring", {
  stiffness: codec.float,
  damping: codec.float,
});
export const optionalSpring = codec.optional("HazumiOptionalSpring", spring);
export const limit = codec.struct<T.Limit>("HazumiLimit", {
  min: codec.float,
  max: codec.float,
  spring: optionalSpring,
  reserved: reserved,
});
export const optionalQuat = codec.optional("HazumiOptionalQuat", values.quat);
export const reserved8 = codec.unused("HazumiReserved8", 8, 8);
export const motor = codec.struct<T.Motor>("HazumiMotor", {
  position: optionalFloat,
  velocity: codec.float,
  maxForce: codec.float,
  spring: optionalSpring,
  scaleByMass: codec.bool,
  rotation: optionalQuat,
  reserved: reserved8,
});
export const axisLimit = codec.struct<T.AxisLimit>("HazumiAxisLimit", {
  angular: codec.bool,
  axes: axes,
  limit: limit,
}, "hazumiDefaultAxisLimit");
export const axisMotor = codec.struct<T.AxisMotor>("HazumiAxisMotor", {
  angular: codec.bool,
  axis: codec.int32,
  motor: motor,
}, "hazumiDefaultAxisMotor");
export const jointFrames = codec.struct<T.JointFrames>("HazumiJointFrames", {
  a: values.pose,
  b: values.pose,
});
export const optionalLimit = codec.optional("HazumiOptionalLimit", limit);
export const optionalMotor = codec.optional("HazumiOptionalMotor", motor);
export const optionalJointFrames = codec.optional("HazumiOptionalJointFrames", jointFrames);
export const axisLimitList = lists.list("HazumiAxisLimitList", axisLimit);
export const axisMotorList = lists.list("HazumiAxisMotorList", axisMotor);
export const positionList = lists.list("HazumiPositionList", values.position);
export const linkage = codec.struct<T.Linkage>("HazumiLinkage", {
  axisB: optionalVec3,
  points: positionList,
  ups: lists.points,
  closed: codec.bool,
  turns: codec.bool,
  reserved: reserved,
}, "hazumiDefaultLinkage");
export const optionalLinkage = lists.pointerTo("HazumiOptionalLinkage", linkage);
export const optionalPosition = codec.optional("HazumiOptionalPosition", values.position);
export const jointDef = codec.struct<T.JointDef>("HazumiJointDef", {
  type: jointType,
  a: values.bodyId,
  b: values.bodyId,
  anchor: values.position,
  anchorB: optionalPosition,
  axis: values.vec3,
  up: optionalVec3,
  frames: optionalJointFrames,
  length: optionalFloat,
  limit: optionalLimit,
  cone: optionalFloat,
  spring: optionalSpring,
  motor: optionalMotor,
  steering: optionalMotor,
  limits: axisLimitList,
  motors: axisMotorList,
  breakForce: codec.float,
  breakTorque: codec.float,
  collide: codec.bool,
  userData: codec.count64,
  friction: codec.float,
  ratio: codec.float,
  linkage: optionalLinkage,
  reserved: reserved16,
}, "hazumiDefaultJointDef");
export const jointState = codec.struct<T.JointState>("HazumiJointState", {
  anchorA: values.position,
  anchorB: values.position,
  position: codec.float,
  velocity: codec.float,
  force: values.vec3,
  torque: values.vec3,
  reserved: reserved,
});
export const boneRole = codec.enumeration("HazumiBoneRole", ["auto", "none", "pelvis", "spine", "head", "upperArm", "forearm", "hand", "thigh", "shin", "foot", "limb"]);
export const bone = codec.struct<T.Bone>("HazumiBone", {
  name: lists.text,
  parent: optionalIndex,
  pose: values.pose,
  role: boneRole,
  radius: optionalFloat,
  reserved: reserved,
}, "hazumiDefaultBone");
export const boneList = lists.list("HazumiBoneList", bone);
export const ragdollDef = codec.struct<T.RagdollDef>("HazumiRagdollDef", {
  bones: boneList,
  mass: optionalFloat,
  forward: optionalVec3,
  material: material,
  filter: filter,
  userData: codec.count64,
  reserved: reserved,
}, "hazumiDefaultRagdollDef");
export const ragdollBone = codec.struct<T.RagdollBone>("HazumiRagdollBone", {
  body: values.bodyId,
  joint: values.jointId,
  offset: values.pose,
  maxTorque: codec.float,
  reserved: reserved,
});
export const ragdollBoneList = lists.list("HazumiRagdollBoneList", ragdollBone);
export const ragdoll = codec.struct<T.Ragdoll>("HazumiRagdoll", {
  bones: ragdollBoneList,
  reserved: reserved,
});
export const poseList = lists.list("HazumiPoseList", values.pose);
export const diagnostic = codec.struct<T.Diagnostic>("HazumiDiagnostic", {
  line: codec.uint32,
  column: codec.uint32,
  length: codec.uint32,
  message: lists.text,
  text: lists.text,
  reserved: reserved,
});
export const origin = codec.struct<T.Origin>("HazumiOrigin", {
  line: codec.uint32,
  column: codec.uint32,
  index: codec.uint32,
  inObject: codec.bool,
});
export const finish = codec.enumeration("HazumiFinish", ["matte", "metal", "glass", "wood"]);
export const vehicleKind = codec.enumeration("HazumiVehicleKind", ["car", "motorcycle", "tracked", "trailer"]);
export const suspension = codec.struct<T.Suspension>("HazumiSuspension", {
  stiffness: optionalFloat,
  dampingRatio: codec.float,
  travel: optionalFloat,
  antiRoll: codec.float,
  reserved: reserved,
});
export const tyre = codec.struct<T.Tyre>("HazumiTyre", {
  grip: codec.float,
  slidingGrip: codec.float,
  peakSlip: optionalFloat,
  loadSensitivity: codec.float,
  rollingResistance: codec.float,
  reserved: reserved,
});
export const wheelDef = codec.struct<T.WheelDef>("HazumiWheelDef", {
  position: values.vec3,
  radius: codec.float,
  width: optionalFloat,
  inertia: optionalFloat,
  steers: optionalBool,
  drive: optionalFloat,
  brakeTorque: optionalFloat,
  handbrakeTorque: optionalFloat,
  suspension: suspension,
  tyre: tyre,
  reserved: reserved,
}, "hazumiDefaultWheelDef");
export const wheelDefList = lists.list("HazumiWheelDefList", wheelDef);
export const drivetrain = codec.struct<T.Drivetrain>("HazumiDrivetrain", {
  torque: optionalFloat,
  torqueCurve: lists.floats,
  idleRpm: codec.float,
  maxRpm: codec.float,
  gears: lists.floats,
  reverse: codec.float,
  finalDrive: optionalFloat,
  shiftTime: codec.float,
  limitedSlip: codec.float,
  reserved: reserved,
});
export const optionalGear = codec.optional("HazumiOptionalGear", codec.int32);
export const vehicleInput = codec.struct<T.VehicleInput>("HazumiVehicleInput", {
  throttle: codec.float,
  steering: codec.float,
  brake: codec.float,
  handbrake: codec.float,
  gear: optionalGear,
  reserved: reserved,
}, "hazumiDefaultVehicleInput");
export const vehicleDef = codec.struct<T.VehicleDef>("HazumiVehicleDef", {
  kind: vehicleKind,
  wheels: wheelDefList,
  forward: values.vec3,
  up: values.vec3,
  drivetrain: drivetrain,
  maxSteer: codec.float,
  dragArea: codec.float,
  assists: codec.bool,
  input: vehicleInput,
  reserved: reserved,
}, "hazumiDefaultVehicleDef");
export const optionalVehicleDef = lists.pointerTo("HazumiOptionalVehicleDef", vehicleDef);
export const sceneObject = codec.struct<T.SceneObject>("HazumiSceneObject", {
  name: lists.text,
  body: bodyDef,
  simulated: codec.bool,
  color: lists.text,
  opacity: codec.float,
  look: shape,
  model: lists.text,
  origin: origin,
  finish: finish,
  playable: codec.bool,
  vehicle: optionalVehicleDef,
  reserved: reserved16,
}, "hazumiDefaultSceneObject");
export const textList = lists.list("HazumiTextList", lists.text);
export const control = codec.struct<T.Control>("HazumiControl", {
  label: lists.text,
  keys: textList,
  motor: optionalMotor,
  steering: optionalMotor,
  reserved: reserved,
}, "hazumiDefaultControl");
export const controlList = lists.list("HazumiControlList", control);
export const sceneJoint = codec.struct<T.SceneJoint>("HazumiSceneJoint", {
  name: lists.text,
  a: codec.uint32,
  b: optionalIndex,
  joint: jointDef,
  controls: controlList,
  origin: origin,
  reserved: reserved,
}, "hazumiDefaultSceneJoint");
export const sceneCharacter = codec.struct<T.SceneCharacter>("HazumiSceneCharacter", {
  name: lists.text,
  character: characterDef,
  color: lists.text,
  walk: values.vec3,
  playable: codec.bool,
  speed: codec.float,
  jumpSpeed: codec.float,
  origin: origin,
  reserved: reserved,
}, "hazumiDefaultSceneCharacter");
export const sceneTie = codec.struct<T.SceneTie>("HazumiSceneTie", {
  point: codec.uint32,
  to: codec.uint32,
  toCharacter: codec.bool,
});
export const sceneTieList = lists.list("HazumiSceneTieList", sceneTie);
export const softType = codec.enumeration("HazumiSoftType", ["rope", "cloth", "solid"]);
export const softTie = codec.struct<T.SoftTie>("HazumiSoftTie", {
  point: codec.uint32,
  body: values.bodyId,
});
export const softTieList = lists.list("HazumiSoftTieList", softTie);
export const softBodyDef = codec.struct<T.SoftBodyDef>("HazumiSoftBodyDef", {
  type: softType,
  position: values.position,
  points: lists.points,
  triangles: lists.indices,
  pinned: lists.indices,
  ties: softTieList,
  velocity: values.vec3,
  mass: codec.float,
  radius: optionalFloat,
  stiffness: optionalFloat,
  poissonRatio: codec.float,
  bending: codec.float,
  twisting: codec.float,
  shear: optionalFloat,
  pressure: codec.float,
  strength: codec.float,
  yieldStrain: codec.float,
  damping: codec.float,
  wind: optionalVec3,
  resolution: codec.int32,
  material: material,
  filter: filter,
  selfCollision: codec.bool,
  canSleep: codec.bool,
  userData: codec.count64,
  reserved: reserved,
}, "hazumiDefaultSoftBodyDef");
export const sceneSoftBody = codec.struct<T.SceneSoftBody>("HazumiSceneSoftBody", {
  name: lists.text,
  softBody: softBodyDef,
  ties: sceneTieList,
  color: lists.text,
  origin: origin,
  reserved: reserved,
}, "hazumiDefaultSceneSoftBody");
export const sceneSoftBodyList = lists.list("HazumiSceneSoftBodyList", sceneSoftBody);
export const objectPair = codec.struct<T.ObjectPair>("HazumiObjectPair", {
  a: codec.uint32,
  b: codec.uint32,
});
export const camera = codec.struct<T.Camera>("HazumiCamera", {
  position: values.position,
  target: values.position,
  fieldOfView: codec.float,
  follow: lists.text,
  reserved: reserved,
});
export const optionalCamera = codec.optional("HazumiOptionalCamera", camera);
export const sceneObjectList = lists.list("HazumiSceneObjectList", sceneObject);
export const sceneJointList = lists.list("HazumiSceneJointList", sceneJoint);
export const objectPairList = lists.list("HazumiObjectPairList", objectPair);
export const sceneCharacterList = lists.list("HazumiSceneCharacterList", sceneCharacter);
export const diagnosticList = lists.list("HazumiDiagnosticList", diagnostic);
export const scene = codec.struct<T.Scene>("HazumiScene", {
  file: lists.text,
  title: lists.text,
  description: lists.text,
  category: lists.text,
  camera: optionalCamera,
  world: worldSettings,
  objects: sceneObjectList,
  joints: sceneJointList,
  ignoredPairs: objectPairList,
  characters: sceneCharacterList,
  warnings: diagnosticList,
  softBodies: sceneSoftBodyList,
  reserved: reserved16,
}, "hazumiDefaultScene");
export const jointIdList = lists.list("HazumiJointIdList", values.jointId);
export const characterIdList = lists.list("HazumiCharacterIdList", values.characterId);
export const softBodyIdList = lists.list("HazumiSoftBodyIdList", values.softBodyId);
export const sceneIds = codec.struct<T.SceneIds>("HazumiSceneIds", {
  bodies: bodyIdList,
  joints: jointIdList,
  characters: characterIdList,
  softBodies: softBodyIdList,
  reserved: reserved16,
});
export const optionalMaterial = codec.optional("HazumiOptionalMaterial", material);
export const optionalFilter = codec.optional("HazumiOptionalFilter", filter);
export const materialList = lists.list("HazumiMaterialList", material);
export const sphere = shapes.kind<T.Sphere>("sphere", "HazumiSphere", {
  radius: codec.float,
  offset: values.vec3,
});
export const box = shapes.kind<T.Box>("box", "HazumiBox", {
  size: values.vec3,
  offset: values.vec3,
});
export const capsule = shapes.kind<T.Capsule>("capsule", "HazumiCapsule", {
  radius: codec.float,
  height: codec.float,
  topRadius: optionalFloat,
  offset: values.vec3,
});
export const cylinder = shapes.kind<T.Cylinder>("cylinder", "HazumiCylinder", {
  radius: codec.float,
  height: codec.float,
  topRadius: optionalFloat,
  offset: values.vec3,
});
export const cone = shapes.kind<T.Cone>("cone", "HazumiCone", {
  radius: codec.float,
  height: codec.float,
  offset: values.vec3,
});
export const prism = shapes.kind<T.Prism>("prism", "HazumiPrism", {
  sides: codec.int32,
  radius: codec.float,
  height: codec.float,
  offset: values.vec3,
});
export const hull = shapes.kind<T.Hull>("hull", "HazumiHull", {
  vertices: lists.points,
  offset: values.vec3,
});
export const hullList = lists.list("HazumiHullList", hull);
export const mesh = shapes.kind<T.Mesh>("mesh", "HazumiMesh", {
  vertices: lists.points,
  indices: lists.indices,
  faceSizes: lists.indices,
  materials: materialList,
  faceMaterials: lists.indices,
  tolerance: codec.float,
  pieces: hullList,
  offset: values.vec3,
}, "hazumiDefaultMesh");
export const plane = shapes.kind<T.Plane>("plane", "HazumiPlane", {
  offset: values.vec3,
});
export const heightField = shapes.kind<T.HeightField>("heightField", "HazumiHeightField", {
  columns: codec.uint32,
  rows: codec.uint32,
  heights: lists.floats,
  spacing: codec.float,
  offset: values.vec3,
});
export const terrain = shapes.kind<T.Terrain>("terrain", "HazumiTerrain", {
  columns: codec.uint32,
  rows: codec.uint32,
  heights: lists.floats,
  spacing: codec.float,
  materials: materialList,
  cellMaterials: lists.indices,
  holes: lists.indices,
  offset: values.vec3,
});
export const terrainEdit = codec.struct<T.TerrainEdit>("HazumiTerrainEdit", {
  column: codec.uint32,
  row: codec.uint32,
  columns: codec.uint32,
  heights: lists.floats,
  holes: lists.indices,
  filled: lists.indices,
  painted: lists.indices,
  material: material,
  reserved: reserved,
}, "hazumiDefaultTerrainEdit");
export const part = codec.struct<T.Part>("HazumiPart", {
  shape: shape,
  position: values.vec3,
  rotation: values.quat,
  scale: values.vec3,
  material: optionalMaterial,
  filter: optionalFilter,
  sensor: codec.bool,
  reserved: reserved24,
  dry: codec.bool,
}, "hazumiDefaultPart");
export const partList = lists.list("HazumiPartList", part);
export const compound = shapes.kind<T.Compound>("compound", "HazumiCompound", {
  parts: partList,
  offset: values.vec3,
});
export const surface = codec.struct<T.Surface>("HazumiSurface", {
  vertices: lists.points,
  normals: lists.points,
  indices: lists.indices,
  reserved: reserved,
});
export const softBodyState = codec.struct<T.SoftBodyState>("HazumiSoftBodyState", {
  points: codec.uint32,
  tears: codec.uint32,
  substeps: codec.uint32,
  length: codec.float,
  tension: codec.float,
  asleep: codec.bool,
  userData: codec.count64,
  reserved: reserved,
});
export const softPoint = codec.struct<T.SoftPoint>("HazumiSoftPoint", {
  position: values.position,
  velocity: values.vec3,
  held: codec.bool,
});
export const softTouch = codec.struct<T.SoftTouch>("HazumiSoftTouch", {
  body: values.bodyId,
  force: values.vec3,
  reserved: reserved,
});
export const softTouchList = lists.list("HazumiSoftTouchList", softTouch);
export const softEvent = codec.struct<T.SoftEvent>("HazumiSoftEvent", {
  softBody: values.softBodyId,
  body: values.bodyId,
  sensor: codec.bool,
  began: codec.bool,
  reserved: reserved,
});
export const softEventList = lists.list("HazumiSoftEventList", softEvent);
export const softHit = codec.struct<T.SoftHit>("HazumiSoftHit", {
  softBody: values.softBodyId,
  point: codec.uint32,
  position: values.position,
  normal: values.vec3,
  distance: codec.float,
  reserved: reserved,
});
export const reserved28 = codec.unused("HazumiReserved28", 28, 4);
export const wheelState = codec.struct<T.WheelState>("HazumiWheelState", {
  pose: values.pose,
  onGround: codec.bool,
  ground: feature,
  point: values.position,
  normal: values.vec3,
  load: codec.float,
  lift: codec.float,
  steer: codec.float,
  spin: codec.float,
  slipRatio: codec.float,
  slipAngle: codec.float,
  skid: codec.float,
  reserved: reserved,
});
export const wheelStateList = lists.list("HazumiWheelStateList", wheelState);
export const vehicleState = codec.struct<T.VehicleState>("HazumiVehicleState", {
  speed: codec.float,
  rpm: codec.float,
  gear: codec.int32,
  wheels: wheelStateList,
  reserved: reserved,
});
export const loadReport = codec.struct<T.LoadReport>("HazumiLoadReport", {
  exact: codec.bool,
  reserved: reserved,
});

shapes.addKinds(shape, { sphere, box, capsule, cylinder, cone, prism, hull, mesh, plane, heightField, compound, terrain });
