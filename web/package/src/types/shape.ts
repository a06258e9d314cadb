// scripts/mirror writes this file from hazumi/c/shape.h. Do not edit it.
import type { Quat, Vec3 } from "./values.js";

/**
 * How two surfaces' coefficients become one. Where their modes differ, the first of average, minimum, maximum and
 * multiply wins. Unset gives way to the other surface's mode, and two unset modes average.
 */
export type Combine = "unset" | "average" | "minimum" | "maximum" | "multiply";

export interface Material {
  /** Parting speed over closing speed; by default 0 */
  restitution: number;
  /** Coulomb coefficient while stuck; by default 0.5 */
  staticFriction: number;
  /** Coulomb coefficient while sliding; by default 0.5 */
  dynamicFriction: number;
  /** m, the torque against rolling over the normal force; by default 0 */
  rollingResistance: number;
  /** For both frictions and rolling resistance; by default unset */
  frictionCombine: Combine;
  /** By default unset */
  restitutionCombine: Combine;
  /** The game's own number for it, such as one for gravel; by default 0 */
  id?: number;
  /**
   * The game's own, of the part, faces or cells that have it; by default 0
   * A whole number from 0 to 2⁵³ - 1.
   */
  userData?: number;
}

/** 64 layers, one to a bit. Two things meet only if each is in a layer of the other's mask. */
export interface Filter {
  /** By default 1 */
  layers: bigint;
  /**
   * By default all
   * A negative number counts as its two's complement, so `~2` is all but the second layer.
   */
  mask: bigint;
}

export interface Sphere {
  type: "sphere";
  /** By default 1 */
  radius: number;
  /** m, in the body */
  offset: Vec3;
}

export interface Box {
  type: "box";
  /** Full edge lengths; by default 1 each */
  size: Vec3;
  /** m, in the body */
  offset: Vec3;
}

/** The hull of two spheres on the y axis. */
export interface Capsule {
  type: "capsule";
  /** By default 1 */
  radius: number;
  /** Between the spheres' centres; by default 1 */
  height: number;
  /** Of the sphere at +y; by default `radius` */
  topRadius?: number;
  /** m, in the body */
  offset: Vec3;
}

/** A true cylinder along y, which may taper. One of its radii may be 0. */
export interface Cylinder {
  type: "cylinder";
  /** By default 1 */
  radius: number;
  /** By default 1 */
  height: number;
  /** At +y; by default `radius` */
  topRadius?: number;
  /** m, in the body */
  offset: Vec3;
}

/** Its tip is at +y, and its origin at half its height. */
export interface Cone {
  type: "cone";
  /** By default 1 */
  radius: number;
  /** By default 1 */
  height: number;
  /** m, in the body */
  offset: Vec3;
}

/** Along y. Corner k is at the angle a = 2 pi k / sides, at (radius sin a, +-height / 2, radius cos a). */
export interface Prism {
  type: "prism";
  /** By default 6 */
  sides: number;
  /** By default 1 */
  radius: number;
  /** By default 1 */
  height: number;
  /** m, in the body */
  offset: Vec3;
}

/** The convex hull of some points. */
export interface Hull {
  type: "hull";
  /** The x, y and z of each point in turn. A list of vectors may be given too. */
  vertices: Float32Array;
  /** m, in the body */
  offset: Vec3;
}

/** A free shape, concave or not. A dynamic body takes it as a solid; any other collides with the faces themselves. */
export interface Mesh {
  type: "mesh";
  /** The x, y and z of each point in turn. A list of vectors may be given too. */
  vertices: Float32Array;
  /** The corners of each face in turn, counter-clockwise from outside */
  indices: Uint32Array;
  /** Corners of each face; by default all are triangles */
  faceSizes: Uint32Array;
  /** By default the body's */
  materials: Material[];
  /** An index into `materials` for each face; not for dynamic bodies */
  faceMaterials: Uint32Array;
  /** How far the pieces may stand out, as a share of its size; by default 0.02 */
  tolerance: number;
  /** The result of `decompose`; by default computed */
  pieces: Hull[];
  /** m, in the body */
  offset: Vec3;
}

/** The endless ground under y = 0. Not for dynamic bodies. */
export interface Plane {
  type: "plane";
  /** m, in the body */
  offset: Vec3;
}

/** A grid of heights, centred on the origin in x and z. Not for dynamic bodies. */
export interface HeightField {
  type: "heightField";
  /** Samples along x */
  columns: number;
  /** Samples along z */
  rows: number;
  /** Row by row */
  heights: Float32Array;
  /** Between samples; by default 1 */
  spacing: number;
  /** m, in the body */
  offset: Vec3;
}

/** A height field whose cells have materials, or are holes. Cells are numbered row by row, `columns - 1` to a row. */
export interface Terrain {
  type: "terrain";
  /** Samples along x */
  columns: number;
  /** Samples along z */
  rows: number;
  /** Row by row */
  heights: Float32Array;
  /** Between samples; by default 1 */
  spacing: number;
  /** By default the body's */
  materials: Material[];
  /** An index into `materials` for each cell; by default all have the first */
  cellMaterials: Uint32Array;
  /** The cells that are left out; by default none */
  holes: Uint32Array;
  /** m, in the body */
  offset: Vec3;
}

/** A change to some of a height field or a terrain. */
export interface TerrainEdit {
  /** The first sample of a rectangle; by default 0 */
  column: number;
  /** The first sample of a rectangle; by default 0 */
  row: number;
  /** Its width in samples; by default 1 */
  columns: number;
  /** Its new heights, row by row; by default none */
  heights: Float32Array;
  /** Cells to take out; by default none */
  holes: Uint32Array;
  /** Cells to put back; by default none */
  filled: Uint32Array;
  /** Cells to give `material`; by default none */
  painted: Uint32Array;
  material: Material;
}

/** Several shapes as one. Hits and events number its parts depth first, counting only those that are no compound. */
export interface Compound {
  type: "compound";
  parts: Part[];
  /** m, in the body */
  offset: Vec3;
}

export type Shape = { type: "none" } | Sphere | Box | Capsule | Cylinder | Cone | Prism | Hull | Mesh | Plane | HeightField | Compound | Terrain;

export interface Part {
  shape: Shape;
  /** By default the compound's origin */
  position: Vec3;
  /** By default none */
  rotation: Quat;
  /** Along the part's own axes; by default 1 each */
  scale: Vec3;
  /** By default that of the part around it, or the body's */
  material?: Material;
  /** Likewise */
  filter?: Filter;
  /** Reports what enters it, pushes nothing and has no mass; by default false */
  sensor: boolean;
  /** A sensor that also keeps fluids out, as the air in an open boat does; by default false */
  dry?: boolean;
}

/** Triangles for drawing. */
export interface Surface {
  /** The x, y and z of each point in turn. A list of vectors may be given too. */
  vertices: Float32Array;
  /**
   * One for each vertex: smooth where the shape is round
   * The x, y and z of each point in turn. A list of vectors may be given too.
   */
  normals: Float32Array;
  /** Three for each triangle, counter-clockwise from outside */
  indices: Uint32Array;
}
