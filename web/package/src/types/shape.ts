// Shapes and surfaces. Lengths are in m, before the body's scale.
import type { Quat, Vec3 } from "./values.js";

/** Where two surfaces' modes differ, the first of average, minimum, maximum and multiply wins. Two unset average. */
export type Combine = "unset" | "average" | "minimum" | "maximum" | "multiply";

export interface Material {
  /** Parting speed over closing speed; by default 0. */
  restitution: number;
  /** Coulomb coefficient while stuck; by default 0.5. */
  staticFriction: number;
  /** Coulomb coefficient while sliding; by default 0.5. */
  dynamicFriction: number;
  /** m; the torque against rolling is this times the normal force. By default 0. */
  rollingResistance: number;
  /** For both frictions and rolling resistance; by default "unset". */
  frictionCombine: Combine;
  /** By default "unset". */
  restitutionCombine: Combine;
}

/** 64 layers, one to a bit. Two things meet only if each is in a layer of the other's mask. */
export interface Filter {
  /** By default 1. */
  layers: bigint;
  /** By default all. A negative number counts as its two's complement, so `~2` is all but the second layer. */
  mask: bigint;
}

interface Placed {
  /** m, the shape's position in its body; by default its origin. */
  offset: Vec3;
}

interface Round extends Placed {
  /** m; by default 1. */
  radius: number;
}

interface Upright extends Round {
  /** m, along y; by default 1. */
  height: number;
}

export interface Sphere extends Round {
  type: "sphere";
}

export interface Box extends Placed {
  type: "box";
  /** m, the full edge lengths; by default 1 each. */
  size: Vec3;
}

/** The hull of two spheres, whose centres are `height` apart. */
export interface Capsule extends Upright {
  type: "capsule";
  /** m, at +y; by default `radius`. */
  topRadius?: number;
}

/** A true cylinder, which may taper. One of its radii may be 0. */
export interface Cylinder extends Upright {
  type: "cylinder";
  /** m, at +y; by default `radius`. */
  topRadius?: number;
}

/** Its tip is at +y, and its origin at half its height. */
export interface Cone extends Upright {
  type: "cone";
}

/** Corner k is at the angle a = 2 pi k / sides, at (radius sin a, ±height / 2, radius cos a). */
export interface Prism extends Upright {
  type: "prism";
  /** By default 6. */
  sides: number;
}

/** The convex hull of some points. */
export interface Hull extends Placed {
  type: "hull";
  /** m; x, y and z of each point in turn, or a list of vectors. */
  vertices: Float32Array;
}

/** A free shape, concave or not. A dynamic body takes it as a solid; any other collides with the faces themselves. */
export interface Mesh extends Placed {
  type: "mesh";
  /** m; x, y and z of each vertex in turn, or a list of vectors. */
  vertices: Float32Array;
  /** The corners of each face in turn, counter-clockwise from outside. */
  indices: Uint32Array;
  /** The corners of each face; by default all are triangles. */
  faceSizes: Uint32Array;
  /** By default the body's. */
  materials: Material[];
  /** An index into `materials` for each face; not for dynamic bodies. By default none. */
  faceMaterials: Uint32Array;
  /** How far the convex pieces may stand out of the solid, as a share of its size; by default 0.02. */
  tolerance: number;
  /** The result of `decompose`, to spare a game the work; by default computed. */
  pieces: Hull[];
}

/** The endless ground under y = 0. Not for dynamic bodies. */
export interface Plane extends Placed {
  type: "plane";
}

/** A grid of heights, centred on the origin in x and z. Not for dynamic bodies. */
export interface HeightField extends Placed {
  type: "heightField";
  /** Samples along x, at least 2; it has no default. */
  columns: number;
  /** Samples along z, likewise. */
  rows: number;
  /** m, row by row. */
  heights: Float32Array;
  /** m between samples; by default 1. */
  spacing: number;
}

/** Several shapes as one. Hits and events number its parts depth first, counting only those that are no compound. */
export interface Compound extends Placed {
  type: "compound";
  parts: Part[];
}

export interface Part {
  /** By default none. */
  shape: Shape;
  /** m; by default the compound's origin. */
  position: Vec3;
  /** By default none. */
  rotation: Quat;
  /** Along the part's own axes; by default 1 each. */
  scale: Vec3;
  /** By default that of the part around it, or the body's. */
  material?: Material;
  /** By default that of the part around it, or the body's. */
  filter?: Filter;
  /** Reports what enters it, pushes nothing and has no mass; by default false. */
  sensor: boolean;
}

export type Shape =
  { type: "none" } | Sphere | Box | Capsule | Cylinder | Cone | Prism | Hull | Mesh | Plane | HeightField | Compound;

/** Triangles for drawing. */
export interface Surface {
  /** m; x, y and z of each vertex in turn. */
  vertices: Float32Array;
  /** One for each vertex: smooth where the shape is round. */
  normals: Float32Array;
  /** Three for each triangle, counter-clockwise from outside. */
  indices: Uint32Array;
}
