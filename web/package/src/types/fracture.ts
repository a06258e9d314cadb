// scripts/mirror writes this file from hazumi/c/fracture.h. Do not edit it.
import type { BodyId, Vec3 } from "./values.js";

/**
 * - chunks: as of pottery or stone
 * - shards: wedges and rings around the blow, as of a pane
 * - splinters: long pieces along the grain
 * - parts: the parts of its compound, as an artist made them
 */
export type FracturePattern = "chunks" | "shards" | "splinters" | "parts";

/** What the joins between a structure's parts can bear. The defaults are about those of good mortar. */
export interface Bonds {
  /** Pa; by default 1e6 */
  tension: number;
  /** Pa; by default 2e7 */
  compression: number;
  /** Pa; by default 1e6. Friction adds 0.6 of the pressure to it */
  shear: number;
  /**
   * Pairs of parts, one after another, whose bond has failed; by default none. A part paired with itself has left
   * the ground.
   */
  cracks: Uint32Array;
}

/** By default a body breaks like pottery, whatever its size and mass. */
export interface Breakable {
  /** About how many one break makes; by default 12 */
  pieces: number;
  /** m/s at which a hard floor breaks it; by default 4 */
  speed: number;
  /** Pa of load that crush it; by default its density times 8,000 m²/s² */
  strength?: number;
  /** By default chunks */
  pattern: FracturePattern;
  /** Of splinters, in the body's axes; by default its longest way */
  grain?: Vec3;
  /** How often it breaks: with 2, its pieces can break once more. By default 1 */
  depth: number;
  /** m; it makes fewer pieces rather than ones that are narrower. By default 0 */
  minSize: number;
  /** s after which its pieces are removed; by default Infinity */
  lifetime: number;
  /** Makes its compound a structure, whose parts are bonded where they touch */
  bonds?: Bonds;
}

/** A body broke, and is gone. */
export interface Fracture {
  body: BodyId;
  pieces: BodyId[];
  /** What struck it; undefined for a load or a call */
  other?: BodyId;
  /** m */
  point: Vec3;
  /** N s that it took from the blow before it gave way */
  impulse: Vec3;
  /**
   * Its own, which its pieces have too
   * A whole number from 0 to 2⁵³ - 1.
   */
  userData: number;
}

/**
 * A piece of something that broke. It was born with its origin at its centre of mass, and its axes along the
 * whole's.
 */
export interface Debris {
  body: BodyId;
  /** The body that the game made, however often it has broken since */
  origin: BodyId;
  /** Counts the pieces of that origin from 0, in the order of their births */
  number: number;
  /** m; where its origin lay in the axes of `origin`, scaled */
  offset: Vec3;
  /** Tells it from another piece that gets the same id after a rollback */
  shapeHash: bigint;
}

/** A flat face of a piece, in the piece's axes. */
export interface DebrisFace {
  /**
   * Counter-clockwise from outside
   * The x, y and z of each point in turn. A list of vectors may be given too.
   */
  corners: Float32Array;
  normal: Vec3;
  /** Which of the piece's convex hulls it bounds */
  hull: number;
  /** It lay inside the whole */
  fresh: boolean;
}
