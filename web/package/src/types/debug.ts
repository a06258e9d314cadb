// scripts/mirror writes this file from hazumi/c/debug.h. Do not edit it.
import type { Contact } from "./events.js";
import type { BodyId, Vec3 } from "./values.js";

export interface DebugBody {
  body: BodyId;
  /** m, its padded box in the broad phase */
  min: Vec3;
  /** m, its padded box in the broad phase */
  max: Vec3;
  /** m */
  centerOfMass: Vec3;
  /** Equal for bodies that sleep together; 0 for one that is awake or fixed */
  island: number;
}

export interface DebugLine {
  /** m */
  from: Vec3;
  /** m */
  to: Vec3;
}

export interface DebugField {
  body: BodyId;
  /** m */
  center: Vec3;
  /** Of unit length, in world axes; zero for a field toward its centre */
  direction: Vec3;
  /** N or m/s² */
  strength: number;
}

export interface DebugGeometry {
  bodies: DebugBody[];
  /** Between the centres of each pair that the broad phase found */
  pairs: DebugLine[];
  /** One for each point that touches, with its share of the forces */
  contacts: Contact[];
  /** From each body's centre to its anchor, and between the anchors */
  joints: DebugLine[];
  fields: DebugField[];
}

/** Wall time of the last step, in ms. */
export interface StepTimes {
  /** Gravity, fields and characters */
  forces: number;
  broadPhase: number;
  narrowPhase: number;
  /** Bounces, and the sweeps that follow them */
  impacts: number;
  solver: number;
  /** Poses, sensors, sleep and events */
  finish: number;
  total: number;
  /** The share of `total` outside the loops that threads can split */
  serial: number;
}

export interface Statistics {
  bodies: number;
  awakeBodies: number;
  pairs: number;
  contacts: number;
  joints: number;
  times: StepTimes;
}

/** Sums over the dynamic bodies of finite mass. */
export interface Totals {
  /** J */
  kineticEnergy: number;
  /** J, of gravity, from the origin */
  potentialEnergy: number;
  /** kg m/s */
  momentum: Vec3;
  /** kg m²/s, about the origin */
  angularMomentum: Vec3;
}
