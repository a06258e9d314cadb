// The structs of hazumi/c/body.h.
import type * as T from "../types/body.js";
import { bool, count64, double, enumeration, float, growing, int32, optional, struct } from "./codec.js";
import { list } from "./lists.js";
import { filter, material, shape } from "./shapes.js";
import { bodyId, optionalFloat, optionalVec3, position, quat, vec3 } from "./values.js";

export const axes = struct<T.Axes>("HazumiAxes", { x: bool, y: bool, z: bool });
const locks = struct<T.Locks>("HazumiLocks", { position: axes, rotation: axes });

export const worldSettings = growing<T.WorldSettings>("HazumiWorldSettings", {
  gravity: vec3,
  deltaTime: double,
  substeps: int32,
  sleep: bool,
  locks,
  minHitSpeed: float,
  maxCatchUp: int32,
});

const field = growing<T.Field>("HazumiField", {
  direction: optionalVec3,
  strength: float,
  unit: enumeration("HazumiFieldUnit", ["force", "acceleration"]),
  falloff: enumeration("HazumiFalloff", ["none", "inverseSquare"]),
});

export const bodyDef = growing<T.BodyDef>(
  "HazumiBodyDef",
  {
    shape,
    motion: enumeration("HazumiMotion", ["dynamic", "kinematic", "fixed"]),
    position,
    rotation: quat,
    scale: vec3,
    velocity: vec3,
    angularVelocity: vec3,
    mass: optionalFloat,
    density: optionalFloat,
    centerOfMass: optionalVec3,
    inertia: optionalVec3,
    inertiaRotation: quat,
    material,
    filter,
    sensor: bool,
    fields: list("HazumiFieldList", field),
    solid: optional("HazumiOptionalBool", bool),
    oneWay: optionalVec3,
    surfaceVelocity: vec3,
    locks: optional("HazumiOptionalLocks", locks),
    gravityScale: float,
    linearDamping: float,
    angularDamping: float,
    maxSpeed: float,
    maxAngularSpeed: float,
    canSleep: bool,
    enabled: bool,
    userData: count64,
  },
  "hazumiDefaultBodyDef",
);

export const bodyState = growing<T.BodyState>("HazumiBodyState", {
  position,
  rotation: quat,
  velocity: vec3,
  angularVelocity: vec3,
  centerOfMass: position,
  asleep: bool,
  userData: count64,
});

export const massProperties = growing<T.MassProperties>("HazumiMassProperties", {
  mass: float,
  centerOfMass: vec3,
  inertia: vec3,
  inertiaRotation: quat,
});

export const characterDef = growing<T.CharacterDef>(
  "HazumiCharacterDef",
  {
    position,
    radius: float,
    height: float,
    stepHeight: float,
    maxSlope: float,
    mass: float,
    pushForce: float,
    filter,
    userData: count64,
  },
  "hazumiDefaultCharacterDef",
);

export const characterState = growing<T.CharacterState>("HazumiCharacterState", {
  position,
  velocity: vec3,
  onGround: bool,
  groundNormal: vec3,
  ground: bodyId,
  body: bodyId,
});
