// scripts/mirror writes this file from hazumi/c/joint.h. Do not edit it.
import type { Axes } from "./body.js";
import type { BodyId, Pose, Quat, Vec3 } from "./values.js";

/**
 * - ball: turns freely; `cone` bounds the swing of the axis, and `limit` the twist about it
 * - hinge: turns about the axis; takes `limit`, `spring` and `motor`
 * - slider: moves along the axis; takes `limit`, `spring` and `motor`
 * - fixed: a weld
 * - distance: keeps the two anchors `length` apart, or within `limit`; takes `motor`
 * - rope: keeps them at most `length` apart
 * - spring: draws them toward `length` with `spring`; takes `limit`
 * - wheel: `a` spins about the axis (`motor`), and travels along `up` (`spring`, `limit`) on `b`
 * - sixAxis: holds only what `limits` and `motors` say
 * - gear: about the axis, `b` turns at `-ratio` times the spin of `a`
 * - rackAndPinion: `b` slides along `linkage.axisB` by `ratio` m for each rad that `a` turns
 * - pulley: a rope from the anchor over two `linkage.points` to `anchorB`; b's part counts `ratio`
 * - path: times the anchor runs along a curve through `linkage.points`; takes `limit` and `motor`
 */
export type JointType = "ball" | "hinge" | "slider" | "fixed" | "distance" | "rope" | "spring" | "wheel" | "sixAxis" | "gear" | "rackAndPinion" | "pulley" | "path";

/** Effort is stiffness * displacement + damping * speed. */
export interface Spring {
  /** N/m or N m/rad; by default 0 */
  stiffness: number;
  /** N s/m or N m s/rad; by default 0 */
  damping: number;
}

/** The free range. Equal ends lock it. */
export interface Limit {
  /** m or rad; by default -Infinity */
  min: number;
  /** m or rad; by default Infinity */
  max: number;
  /** Acts outside the range; by default the ends are rigid */
  spring?: Spring;
}

/** Drives one freedom. */
export interface Motor {
  /** m or rad; by default only the velocity is driven */
  position?: number;
  /** m/s or rad/s; a rigid motor with a position goes no faster, unless this is 0, the default */
  velocity: number;
  /** N or N m; by default Infinity */
  maxForce: number;
  /** Effort is stiffness * (position - x) + damping * (velocity - v). By default the motor is rigid. */
  spring?: Spring;
  /** `spring` gives an acceleration (1/s² and 1/s) instead of an effort; by default false */
  scaleByMass: boolean;
  /** For a ball or a six-axis joint: drives all turning, toward this rotation of a's frame in b's. By default none. */
  rotation?: Quat;
}

/**
 * Bounds one quantity of a six-axis joint. One linear axis: the offset along it; two: the distance from the third;
 * three: the distance. One angular axis: the twist about it; two: the swing of the third; three: the whole angle.
 */
export interface AxisLimit {
  /** By default false */
  angular: boolean;
  axes: Axes;
  limit: Limit;
}

export interface AxisMotor {
  /** By default false */
  angular: boolean;
  /** 0, 1 or 2 for the frame's x, y or z; by default 0 */
  axis: number;
  motor: Motor;
}

/** Each in its body's axes from its origin (scaled), or in the world's. Their x is the axis, and their y is up. */
export interface JointFrames {
  a: Pose;
  b: Pose;
}

/**
 * The rest of a gear, a rack and pinion, a pulley or a path. It is in the world as the bodies stand now, but a
 * path whose joint has `frames` is in b's axes.
 */
export interface Linkage {
  /** About which a gear `b` turns, or along which a rack slides; by default the axis */
  axisB?: Vec3;
  /** m: a's pulley and b's, or those that a path runs through. By default none */
  points: Vec3[];
  /**
   * One for each point, to bank a path; by default it is upright
   * The x, y and z of each point in turn. A list of vectors may be given too.
   */
  ups: Float32Array;
  /** The path returns to its first point; by default false, and its ends are stops */
  closed: boolean;
  /** `a` turns with the path, as by default; or else freely, as a bead does */
  turns: boolean;
}

export interface JointDef {
  /** By default a ball */
  type: JointType;
  a: BodyId;
  /** By default undefined, for the world */
  b?: BodyId;
  /** m, in the world as the bodies stand now; by default the origin */
  anchor: Vec3;
  /** m, the end on `b`; by default `anchor` */
  anchorB?: Vec3;
  /** In the world; by default [1, 0, 0] */
  axis: Vec3;
  /** Across the axis; by default as near +y as can be */
  up?: Vec3;
  /** Stands in for the four fields above; `describe` fills it */
  frames?: JointFrames;
  /** m; by default the distance between the anchors */
  length?: number;
  /** By default none */
  limit?: Limit;
  /** rad, the half angle; by default none */
  cone?: number;
  /** Toward where the frames coincide, or toward `length`; by default none */
  spring?: Spring;
  /** By default none */
  motor?: Motor;
  /** Turns a wheel about `up`; by default it cannot turn */
  steering?: Motor;
  /** Of a six-axis joint, at most 12; by default none */
  limits: AxisLimit[];
  /** Of a six-axis joint, at most 6; by default none */
  motors: AxisMotor[];
  /** N; beyond it the joint is removed, with an event. By default Infinity */
  breakForce: number;
  /** N m; by default Infinity */
  breakTorque: number;
  /** Lets the two bodies touch each other; by default false */
  collide: boolean;
  /**
   * By default 0
   * A whole number from 0 to 2⁵³ - 1.
   */
  userData: number;
  /** N or N m that it takes to move its own freedom; for a ball, about each axis. By default 0 */
  friction?: number;
  /** Of a gear, a rack and pinion, or a pulley; by default 1 */
  ratio?: number;
  /** By default none */
  linkage?: Linkage;
}

export interface JointState {
  /** m, in the world */
  anchorA: Vec3;
  /** m, in the world */
  anchorB: Vec3;
  /** rad about the axis; m for a slider and for the distance between two anchors */
  position: number;
  /** rad/s or m/s, likewise */
  velocity: number;
  /** N on `a` in the last step, in world axes */
  force: Vec3;
  /** N m on `a`, about its anchor */
  torque: Vec3;
}
