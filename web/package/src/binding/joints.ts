// The structs of hazumi/c/joint.h.
import type * as T from "../types/joint.js";
import { axes } from "./bodies.js";
import { bool, count64, enumeration, float, growing, int32, optional, struct } from "./codec.js";
import { list } from "./lists.js";
import { bodyId, optionalFloat, optionalVec3, pose, position, vec3 } from "./values.js";

const spring = struct<T.Spring>("HazumiSpring", { stiffness: float, damping: float });
const optionalSpring = optional("HazumiOptionalSpring", spring);
const limit = growing<T.Limit>("HazumiLimit", { min: float, max: float, spring: optionalSpring });

const motor = growing<T.Motor>("HazumiMotor", {
  position: optionalFloat,
  velocity: float,
  maxForce: float,
  spring: optionalSpring,
  scaleByMass: bool,
});
export const optionalMotor = optional("HazumiOptionalMotor", motor);

const axisLimit = struct<T.AxisLimit>("HazumiAxisLimit", { angular: bool, axes, limit }, "hazumiDefaultAxisLimit");
const axisMotor = struct<T.AxisMotor>(
  "HazumiAxisMotor",
  { angular: bool, axis: int32, motor },
  "hazumiDefaultAxisMotor",
);

export const jointDef = growing<T.JointDef>(
  "HazumiJointDef",
  {
    type: enumeration("HazumiJointType", [
      "ball",
      "hinge",
      "slider",
      "fixed",
      "distance",
      "rope",
      "spring",
      "wheel",
      "sixAxis",
    ]),
    a: bodyId,
    b: bodyId,
    anchor: position,
    anchorB: optional("HazumiOptionalPosition", position),
    axis: vec3,
    up: optionalVec3,
    frames: optional("HazumiOptionalJointFrames", struct<T.JointFrames>("HazumiJointFrames", { a: pose, b: pose })),
    length: optionalFloat,
    limit: optional("HazumiOptionalLimit", limit),
    cone: optionalFloat,
    spring: optionalSpring,
    motor: optionalMotor,
    steering: optionalMotor,
    limits: list("HazumiAxisLimitList", axisLimit),
    motors: list("HazumiAxisMotorList", axisMotor),
    breakForce: float,
    breakTorque: float,
    collide: bool,
    userData: count64,
  },
  "hazumiDefaultJointDef",
);

export const jointState = growing<T.JointState>("HazumiJointState", {
  anchorA: position,
  anchorB: position,
  position: float,
  velocity: float,
  force: vec3,
  torque: vec3,
});
