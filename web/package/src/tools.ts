// What the engine does outside any world. Each needs the engine to be loaded.
import { bits64 } from "./binding/codec.js";
import { type Argument, Engine, plain } from "./binding/engine.js";
import { text } from "./binding/lists.js";
import { parseOn } from "./binding/parse.js";
import * as scenes from "./binding/scenes.js";
import * as shapes from "./binding/shapes.js";
import { quat, vec3 } from "./binding/values.js";
import type * as T from "./index.js";

const maxKeptBytes = 32 << 20;
let kept: Engine | undefined;

/** A memory never shrinks, so an engine that a large job has swollen is let go. */
function withEngine<R>(work: (engine: Engine, arena: number) => R): R {
  const engine = kept ?? new Engine();
  kept = undefined;
  try {
    return engine.scope((heap) => work(engine, heap.arena));
  } finally {
    if (!engine.stopped && engine.heap.bytes.length <= maxKeptBytes) kept = engine;
  }
}

/** Reads a scene's JSON. An error carries a `diagnostic`, with its line and column. */
export function parseScene(json: string | Uint8Array, options: T.ParseOptions = {}): T.Scene {
  return withEngine((engine) => parseOn(engine, json, options, scenes.scene));
}

/** The scene as JSON, which reads back to the same bits. */
export function writeScene(scene: T.Input<T.Scene>): string {
  return withEngine((engine, arena) => engine.call("hazumiWriteScene", [[scenes.scene, scene], arena], text));
}

/** A value for `saveState`. It covers all that is simulated, and no name, colour or layout of the text. */
export function sceneId(scene: T.Input<T.Scene>): bigint {
  return withEngine((engine) => engine.call("hazumiSceneId", [[scenes.scene, scene]], bits64));
}

/** Convex pieces that stand for a solid mesh, within its `tolerance`: a value for its `pieces`. */
export function decompose(mesh: T.Fields<T.Mesh>): T.Hull[] {
  return withEngine((engine, arena) => engine.call("hazumiDecompose", [[shapes.mesh, mesh], arena], shapes.hulls));
}

/** The surface of any shape. A plane is drawn 1 km wide. */
export function triangulate(shape: T.Input<T.Shape>): T.Surface {
  return withEngine((engine, arena) =>
    engine.call("hazumiTriangulate", [[shapes.shape, shape], arena], shapes.surface),
  );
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
