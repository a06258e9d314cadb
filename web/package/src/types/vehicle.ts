// scripts/mirror writes this file from hazumi/c/vehicle.h. Do not edit it.
import type { Feature } from "./events.js";
import type { Pose, Vec3 } from "./values.js";

/**
 * - car: by default its front wheels steer, and all drive
 * - motorcycle: its rider holds it upright and leans it; by default its rear wheel drives
 * - tracked: the wheels of a side turn as one, and it steers by running one side faster
 * - trailer: by default no wheel steers or drives
 */
export type VehicleKind = "car" | "motorcycle" | "tracked" | "trailer";

export interface Suspension {
  /** N/m; by default its share of the weight sags it by a third of the radius */
  stiffness?: number;
  /** 1 is critical; by default 0.4 */
  dampingRatio: number;
  /** m from rest up to the bump stop; by default half the radius */
  travel?: number;
  /** The stiffness of the bar to the wheel opposite, as a share of the spring's; by default 0.5 */
  antiRoll: number;
}

/** Its coefficients hold on ground with a friction of 0.5 or more, and fall in proportion on slicker ground. */
export interface Tyre {
  /** The coefficient of friction at the peak of the slip curve; by default 1 */
  grip: number;
  /** That of a locked or spinning wheel; by default 0.8 */
  slidingGrip: number;
  /** Sliding speed over ground speed; by default 0.14 if it steers, or else 0.09 */
  peakSlip?: number;
  /** The share of its grip that it loses under twice its load; by default 0.05 */
  loadSensitivity: number;
  /** The force against rolling, as a share of its load; by default 0.012 */
  rollingResistance: number;
}

export interface WheelDef {
  /** m, of its hub at rest, from the chassis's origin and in its axes; by default 0 */
  position: Vec3;
  /** m; by default 0.33 */
  radius: number;
  /** m; by default 0.6 of the radius, or 0.3 on a motorcycle */
  width?: number;
  /** kg m²; by default as if 4% of its load were at its rim */
  inertia?: number;
  /** By default as the vehicle's kind says */
  steers?: boolean;
  /** Its share of the engine's torque, against the others'; by default likewise */
  drive?: number;
  /** N m; by default enough to lock it */
  brakeTorque?: number;
  /** N m; by default enough to lock it, or 0 if it steers */
  handbrakeTorque?: number;
  suspension: Suspension;
  tyre: Tyre;
}

/** The engine, the gearbox and the differentials. */
export interface Drivetrain {
  /** N m at the engine's peak; by default in proportion to mass and wheel radius */
  torque?: number;
  /** Shares of it, evenly from 0 to `maxRpm`; by default a petrol engine's */
  torqueCurve: Float32Array;
  /** Turns a minute; by default 900 */
  idleRpm: number;
  /** Turns a minute; by default 6500 */
  maxRpm: number;
  /** Falling ratios; by default 3.5, 2.2, 1.5, 1.1 and 0.85 */
  gears: Float32Array;
  /** The ratio of the reverse gear; by default 3.2 */
  reverse: number;
  /** Multiplies each ratio; by default 4, or 12 for tracks */
  finalDrive?: number;
  /** s without torque; by default 0.2 */
  shiftTime: number;
  /** The share of a wheel's torque that may go to slower ones; 0 is open. By default 0.25 */
  limitedSlip: number;
}

/** Each number is 0 by default. */
export interface VehicleInput {
  /** From -1 to 1; an automatic brakes and then reverses below 0 */
  throttle: number;
  /** From -1, left, to 1, right */
  steering: number;
  /** From 0 to 1 */
  brake: number;
  /** From 0 to 1 */
  handbrake: number;
  /** -1 is reverse and 0 neutral; by default the gearbox is automatic */
  gear?: number;
}

export interface VehicleDef {
  /** By default a car */
  kind: VehicleKind;
  /** From 1 to 256 */
  wheels: WheelDef[];
  /** In the chassis's axes; by default [0, 0, 1] */
  forward: Vec3;
  /** Likewise; by default [0, 1, 0] */
  up: Vec3;
  drivetrain: Drivetrain;
  /** rad, of a wheel midway between the front ones; by default 0.6 */
  maxSteer: number;
  /** M²: the drag coefficient times the frontal area; a car's is about 0.7. By default 0 */
  dragArea: number;
  /** Anti-lock brakes, traction control, and no more steering than the tyres can use; by default on */
  assists: boolean;
  /** Until `drive` gives another */
  input: VehicleInput;
}

export interface WheelState {
  /** To draw it with, in step with the chassis's pose to draw: its axes, steered and spun */
  pose: Pose;
  onGround: boolean;
  /** What it stands on */
  ground: Feature;
  /** m, where it does */
  point: Vec3;
  /** Out of the ground */
  normal: Vec3;
  /** N along the normal */
  load: number;
  /** m above its place at rest */
  lift: number;
  /** rad to the right */
  steer: number;
  /** rad/s, rolling forward */
  spin: number;
  /** How much faster than the ground its tread runs, over the ground speed; -1 is locked */
  slipRatio: number;
  /** rad by which it travels to the right of where it points */
  slipAngle: number;
  /** m/s at which it slides, beyond the peak of its grip */
  skid: number;
}

export interface VehicleState {
  /** m/s forward, over its ground */
  speed: number;
  /** Of the engine */
  rpm: number;
  /** -1 is reverse and 0 neutral */
  gear: number;
  wheels: WheelState[];
}
