// What the engine does outside any world. Each needs the engine to be loaded.

import { type Argument, plain, workshop } from "./binding/engine.js";
import { startEngine } from "./binding/load.js";
import * as C from "./binding/structs.js";
import { quat, vec3 } from "./binding/values.js";
import type * as T from "./types.js";

const withEngine = workshop(startEngine);

/** Convex pieces that stand for a solid mesh, within its `tolerance`: a value for its `pieces`. */
export function decompose(mesh: T.Fields<T.Mesh>): T.Hull[] {
  return withEngine((engine, arena) => engine.call("hazumiDecompose", [[C.mesh, mesh], arena], C.hullList));
}

/** The surface of any shape. A plane is drawn 1 km wide. */
export function triangulate(shape: T.Input<T.Shape>): T.Surface {
  return withEngine((engine, arena) => engine.call("hazumiTriangulate", [[C.shape, shape], arena], C.surface));
}

/** The rotation of three angles in rad, in three.js's XYZ order, with the same bits on every machine. */
export function rotationFromEuler(x: number, y: number, z: number): T.Quat {
  const angles = [plain("x", x), plain("y", y), plain("z", z)];
  return withEngine((engine) => engine.compute("hazumiRotationFromEuler", angles, quat));
}

/** The rotation by `angle` rad about `axis`, with the same bits on every machine. */
export function rotationAbout(axis: T.Vec3Like, angle: number): T.Quat {
  const inputs: Argument[] = [[vec3, axis, "axis"], plain("angle", angle)];
  return withEngine((engine) => engine.compute("hazumiRotationAbout", inputs, quat));
}
