// scripts/mirror writes this file from hazumi/c/fluid.h. Do not edit it.
import type { BodyId, Vec3 } from "./values.js";

/**
 * Raises a fluid's top by amplitude * sin(k x - sqrt(g k) t + phase), where k = 2 pi / length, x is the distance
 * from the carrier's origin along `direction`, and t is the world's time.
 */
export interface Wave {
  /** In which it travels, in the carrier's axes; only x and z count. By default [1, 0, 0] */
  direction: Vec3;
  /** m, from the mean level to a crest; by default 0.1 */
  amplitude: number;
  /** m, from crest to crest; by default 10 */
  length: number;
  /** rad; by default 0 */
  phase: number;
}

/** Buoys and drags each dynamic body by as much of it as is inside the carrier's shape. */
export interface Fluid {
  /** kg/m³; by default water's 1000. Air's is 1.225 */
  density: number;
  /** Scales drag, lift and the damping of what floats; by default 1 */
  drag: number;
  /** m/s in the carrier's axes, besides its own motion; in air, the wind. By default 0 */
  current: Vec3;
  /** At most 16; by default none */
  waves: Wave[];
}

/** A body entered a fluid at the world's `minHitSpeed` or faster. */
export interface Splash {
  body: BodyId;
  /** The carrier */
  fluid: BodyId;
  /** m, on the surface */
  point: Vec3;
  /** m/s into the surface */
  speed: number;
}
