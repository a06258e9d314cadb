// scripts/mirror writes this file from hazumi/c/soft.h. Do not edit it.
import type { Filter, Material } from "./shape.js";
import type { BodyId, SoftBodyId, Vec3 } from "./values.js";

/**
 * - rope: a line through its points; with `bending`, a rod
 * - cloth: a sheet of triangles; with `pressure`, a balloon
 * - solid: all that a closed surface of triangles holds
 */
export type SoftType = "rope" | "cloth" | "solid";

/** A point that goes where a body takes it, and pulls on the body. */
export interface SoftTie {
  /** By default 0 */
  point: number;
  /** It has no default */
  body: BodyId;
}

export interface SoftBodyDef {
  /** By default a rope */
  type: SoftType;
  /** m, what `points` are measured from; by default the origin */
  position: Vec3;
  /**
   * m, its shape at rest; by default none
   * The x, y and z of each point in turn. A list of vectors may be given too.
   */
  points: Float32Array;
  /** Three points for each; by default none, as for a rope */
  triangles: Uint32Array;
  /** Points that stay where they are; by default none */
  pinned: Uint32Array;
  /** By default none */
  ties: SoftTie[];
  /** m/s; by default 0 */
  velocity: Vec3;
  /** kg, of all of it; by default 1 */
  mass: number;
  /** m, of a rope, or half a cloth's thickness; by default from its size */
  radius?: number;
  /**
   * Against stretching: N for a rope (EA), N/m for a cloth, Pa for a solid. By default a rope or a cloth does not
   * stretch, and a solid is a jelly.
   */
  stiffness?: number;
  /** Of a cloth or a solid that has a `stiffness`; by default 0.3 */
  poissonRatio: number;
  /** Stiffness against bending: N m² for a rope (EI), N m for a cloth; by default 0 */
  bending: number;
  /** Stiffness of a rod against twisting, in N m² (GJ); by default 0 */
  twisting: number;
  /** N/m; makes a cloth a weave, with this stiffness against shearing. By default it is alike in all directions. */
  shear?: number;
  /** Pa, of the gas in a closed cloth at its volume at rest; by default 0 */
  pressure: number;
  /** It tears past this tension: N for a rope, N/m for a cloth; by default Infinity */
  strength: number;
  /** A solid keeps the dent of a strain past this; by default Infinity */
  yieldStrain: number;
  /** The share of critical damping in its slowest swing; by default 0.06 */
  damping: number;
  /** m/s, of the air around it; by default there is no air */
  wind?: Vec3;
  /** Cells along a solid's longest side; by default 4 */
  resolution: number;
  /** Only its friction counts */
  material: Material;
  filter: Filter;
  /** Of a rope or a cloth; by default true */
  selfCollision: boolean;
  /** By default true */
  canSleep: boolean;
  /**
   * By default 0
   * A whole number from 0 to 2⁵³ - 1.
   */
  userData: number;
}

export interface SoftBodyState {
  /** How many it has */
  points: number;
  /** How many links or triangles it has lost */
  tears: number;
  /** That its last step took */
  substeps: number;
  /** m, of a rope at rest */
  length: number;
  /** N, the greatest in a rope */
  tension: number;
  asleep: boolean;
  /** A whole number from 0 to 2⁵³ - 1. */
  userData: number;
}

export interface SoftPoint {
  /** m */
  position: Vec3;
  /** m/s */
  velocity: Vec3;
  /** It is pinned or tied */
  held: boolean;
}

/** A body that a soft body pushed or pulled in its last step. */
export interface SoftTouch {
  body: BodyId;
  /** N on the body */
  force: Vec3;
}

/** A soft body began or ceased to touch a body, or to be in a sensor. */
export interface SoftEvent {
  softBody: SoftBodyId;
  body: BodyId;
  /** It came into the body's sensor, or left it */
  sensor: boolean;
  began: boolean;
}

/** Where a ray meets a soft body. */
export interface SoftHit {
  softBody: SoftBodyId;
  /** The nearest of its points */
  point: number;
  /** m */
  position: Vec3;
  /** Toward the ray's origin */
  normal: Vec3;
  /** m */
  distance: number;
}
