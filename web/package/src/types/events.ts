// scripts/mirror writes this file from hazumi/c/events.h. Do not edit it.
import type { BodyId, JointId, Vec3 } from "./values.js";

/** One piece of a body. */
export interface Feature {
  body: BodyId;
  /** Of a compound */
  part: number;
  /** The face of a mesh, or the triangle of a height field */
  triangle?: number;
}

/** The game's own numbers from the material of a face, a cell, a part or a body. */
export interface MaterialTag {
  id: number;
  /** A whole number from 0 to 2⁵³ - 1. */
  userData: number;
}

export interface BodyPair {
  a: BodyId;
  b: BodyId;
}

/** Two bodies met at `minHitSpeed` or faster. */
export interface Hit {
  a: Feature;
  b: Feature;
  /** m */
  point: Vec3;
  /** From a to b */
  normal: Vec3;
  /** m/s of closing along the normal */
  speed: number;
  /** N s along the normal */
  impulse: number;
  materialA: MaterialTag;
  materialB: MaterialTag;
}

export interface SensorEvent {
  sensor: BodyId;
  /** Of the sensor's compound */
  part: number;
  visitor: BodyId;
}

export interface JointBreak {
  joint: JointId;
  a: BodyId;
  /** Undefined for the world */
  b?: BodyId;
  /** A whole number from 0 to 2⁵³ - 1. */
  userData: number;
}

/** Where a body touches another, as the last step left it. */
export interface Contact {
  self: Feature;
  other: Feature;
  /** m, the centre of pressure */
  point: Vec3;
  /** From `other` to `self` */
  normal: Vec3;
  /** m; negative is overlap */
  separation: number;
  /** N */
  normalForce: number;
  /** N on `self` */
  frictionForce: Vec3;
  sliding: boolean;
  selfMaterial: MaterialTag;
  otherMaterial: MaterialTag;
}

export interface QueryFilter {
  /**
   * The layers to look in; by default all
   * A negative number counts as its two's complement, so `~2` is all but the second layer.
   */
  mask: bigint;
  /** One body to pass through; by default undefined */
  ignore?: BodyId;
  /** Also find what is not solid; by default false */
  sensors: boolean;
  /** Find fixed bodies; by default true */
  fixed: boolean;
  /** Find dynamic and kinematic bodies; by default true */
  moving: boolean;
  /** More bodies to pass through; by default none */
  ignoreAll?: BodyId[];
  /** A cast passes out of what it starts in, unless it is a shape that goes deeper. By default false */
  mayLeave?: boolean;
}

export interface Ray {
  /** m; by default 0 */
  origin: Vec3;
  /** Of any length; by default [0, -1, 0] */
  direction: Vec3;
  /** m; by default Infinity */
  maxDistance: number;
}

/** What a cast or a search found. */
export interface QueryHit {
  feature: Feature;
  /** m, on the body's surface */
  point: Vec3;
  /** Out of the body */
  normal: Vec3;
  /** m; 0 if the query starts inside the body */
  distance: number;
  material: MaterialTag;
}

/** Pushes each dynamic body in reach away from a centre, at its nearest point. */
export interface Blast {
  /** m; by default the origin */
  center: Vec3;
  /** m; by default 1 */
  radius: number;
  /** N s at the centre, falling evenly to nothing at `radius`; by default 1 */
  impulse: number;
  /**
   * By default all layers
   * A negative number counts as its two's complement, so `~2` is all but the second layer.
   */
  mask: bigint;
}

/** Pushes each dynamic body in reach by as much of its area as it shows to a centre. */
export interface PressureBlast {
  /** m; by default the origin */
  center: Vec3;
  /** m; by default 5 */
  radius: number;
  /** N s/m² at the centre, falling evenly to nothing at `radius`; by default 1000 */
  impulsePerArea: number;
  /** m/s; the most that it adds to a body's speed, or by spin to its rim's. By default 30 */
  maxSpeed: number;
  /**
   * The layers that it moves; by default all
   * A negative number counts as its two's complement, so `~2` is all but the second layer.
   */
  mask: bigint;
  /** The layers that shelter what lies behind them; by default all */
  shelter: bigint;
}

/** A place where two bodies touch, or may within this step. A hook may change `enabled` and all that follows it. */
export interface PendingContact {
  a: Feature;
  b: Feature;
  /** m */
  point: Vec3;
  /** From a to b */
  normal: Vec3;
  /** m; negative is overlap */
  separation: number;
  /** m/s of closing along the normal */
  speed: number;
  enabled: boolean;
  /** Combined from the two materials */
  staticFriction: number;
  /** Likewise */
  dynamicFriction: number;
  /** Likewise */
  restitution: number;
  /** m/s in the world, at which friction tries to move b over a */
  surfaceVelocity: Vec3;
}
