// From a collider's `args`, which are Rapier's half extents, to the engine's shapes.
import { type BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute, Vector3 } from "three";
import { type Input, type Mesh, type Shape, triangulate, type Vec3 } from "../../index.js";
import { shapeFromGeometry } from "../../three/geometry.js";
import type { RigidBodyAutoCollider } from "./options.js";
import type { Vector } from "./values.js";

export interface ColliderArgs {
  cuboid: [halfWidth: number, halfHeight: number, halfDepth: number];
  ball: [radius: number];
  capsule: [halfHeight: number, radius: number];
  cylinder: [halfHeight: number, radius: number];
  cone: [halfHeight: number, radius: number];
  roundCuboid: [halfWidth: number, halfHeight: number, halfDepth: number, borderRadius: number];
  roundCylinder: [halfHeight: number, radius: number, borderRadius: number];
  roundCone: [halfHeight: number, radius: number, borderRadius: number];
  convexHull: [vertices: ArrayLike<number>];
  trimesh: [vertices: ArrayLike<number>, indices: ArrayLike<number>];
  /** The cells along z and along x, a height for each corner with z growing fastest, and the size of the whole. */
  heightfield: [rows: number, columns: number, heights: ArrayLike<number>, scale: Vector];
}

export type ColliderShape = keyof ColliderArgs;

export interface Outline {
  shape: ColliderShape;
  args: readonly unknown[];
}

const makers: { [Kind in ColliderShape]: (...args: ColliderArgs[Kind]) => Input<Shape> } = {
  cuboid: (x, y, z) => ({ type: "box", size: thickened([2 * x, 2 * y, 2 * z]) }),
  ball: (radius) => ({ type: "sphere", radius }),
  capsule: (halfHeight, radius) => ({ type: "capsule", height: 2 * halfHeight, radius }),
  cylinder: (halfHeight, radius) => ({ type: "cylinder", height: 2 * halfHeight, radius }),
  cone: (halfHeight, radius) => ({ type: "cone", height: 2 * halfHeight, radius }),
  roundCuboid: (x, y, z, border) => rounded(makers.cuboid(x, y, z), border),
  roundCylinder: (halfHeight, radius, border) => rounded(makers.cylinder(halfHeight, radius), border),
  roundCone: (halfHeight, radius, border) => rounded(makers.cone(halfHeight, radius), border),
  convexHull: (vertices) => ({ type: "hull", vertices }),
  trimesh: (vertices, indices) => ({ type: "mesh", vertices, indices }),
  heightfield,
};

export function shapeOf({ shape, args }: Outline): Input<Shape> {
  const make = makers[shape] as ((...args: readonly unknown[]) => Input<Shape>) | undefined;
  if (!make) throw new TypeError(`shape: expected one of ${Object.keys(makers).join(", ")}, found ${shape}`);
  if (!Array.isArray(args) || args.length < make.length) {
    throw new TypeError(`args: a ${shape} collider takes a list of ${make.length}, found ${JSON.stringify(args)}`);
  }
  return make(...args);
}

/** The box round a flat mesh, such as a floor, has no thickness. It gets 1 mm, or less if it is under 1 m wide. */
function thickened(size: Vec3): Vec3 {
  const least = Math.max(Math.min(1, Math.max(...size)) / 1000, 2e-5);
  return size.map((edge) => (edge >= 0 && edge < least ? least : edge)) as Vec3;
}

/** The hull of the shape's corners, each moved by `border` toward the 26 neighbours of a cell in a grid. */
function rounded(core: Input<Shape>, border: number): Input<Shape> {
  const { vertices } = triangulate(core);
  const points: number[] = [];
  const [corner, shift] = [new Vector3(), new Vector3()];
  for (let cell = 0; cell < 27; ++cell) {
    shift.set((cell % 3) - 1, (Math.floor(cell / 3) % 3) - 1, Math.floor(cell / 9) - 1).setLength(border);
    for (let at = 0; at < vertices.length; at += 3) points.push(...corner.fromArray(vertices, at).add(shift));
  }
  return { type: "hull", vertices: Float32Array.from(points) };
}

function heightfield(cellsInZ: number, cellsInX: number, given: ArrayLike<number>, size: Vector): Input<Shape> {
  const [rows, columns] = [cellsInZ + 1, cellsInX + 1];
  if (given.length !== rows * columns) {
    throw new TypeError(`args: expected ${rows} × ${columns} heights, found ${given.length}`);
  }
  const heights = Float32Array.from(given, (_, at) => {
    return (given[(at % columns) * rows + Math.floor(at / columns)] as number) * size.y;
  });
  const shape = { type: "heightField", rows, columns, heights } as const;
  return { type: "compound", parts: [{ shape, scale: [size.x / cellsInX, 1, size.z / cellsInZ] }] };
}

type Fit = Outline & { center: Vector3 };
type AutoShape = Exclude<RigidBodyAutoCollider, false>;

/** Thousands of instances share one geometry, and so one copy of its vertices. */
const fits = new WeakMap<BufferGeometry, { stamp: string; fit: Fit }>();

/** The collider that stands for a geometry, and its centre in the geometry's axes. */
export function fitTo(geometry: BufferGeometry, kind: AutoShape): Fit {
  const position = geometry.getAttribute("position") as BufferAttribute | InterleavedBufferAttribute;
  const { version } = "data" in position ? position.data : position;
  const stamp = [kind, position.count, version, geometry.index?.count, geometry.index?.version].join();
  let known = fits.get(geometry);
  if (known?.stamp !== stamp) {
    known = { stamp, fit: measure(geometry, kind) };
    fits.set(geometry, known);
  }
  return known.fit;
}

function measure(geometry: BufferGeometry, kind: AutoShape): Fit {
  const center = new Vector3();
  if (kind === "cuboid") {
    geometry.computeBoundingBox();
    geometry.boundingBox?.getCenter(center);
    return { shape: kind, args: geometry.boundingBox?.getSize(new Vector3()).divideScalar(2).toArray() ?? [], center };
  }
  if (kind === "ball") {
    geometry.computeBoundingSphere();
    return {
      shape: kind,
      args: [geometry.boundingSphere?.radius],
      center: center.copy(geometry.boundingSphere?.center ?? center),
    };
  }
  if (kind !== "hull" && kind !== "trimesh") {
    throw new TypeError(`colliders: expected "ball", "cuboid", "hull", "trimesh" or false, found ${kind}`);
  }
  const { vertices, indices } = shapeFromGeometry(geometry) as Mesh;
  return kind === "hull"
    ? { shape: "convexHull", args: [vertices], center }
    : { shape: kind, args: [vertices, indices], center };
}
