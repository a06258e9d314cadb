// hazumi/scene: the JSON of docs/scene-format.md, read and written by the native code. It holds a WebAssembly module
// of its own, which is compiled at the first call. That call cannot wait for an unpacking, so the module is not packed.
import { spelling } from "../../../build/wasm/bin/scene.wasm";
import { bits64, uint32 } from "./binding/codec.js";
import { compileAtOnce } from "./binding/compile.js";
import { type Argument, Engine, workshop } from "./binding/engine.js";
import { bytes, encodeText, text } from "./binding/lists.js";
import * as C from "./binding/structs.js";
import type * as T from "./types.js";

let module: WebAssembly.Module | undefined;

const withEngine = workshop(() => {
  module ??= compileAtOnce(spelling);
  return new Engine(module);
});

/** Reads a scene's JSON. An error carries a `diagnostic`, with its line and column. */
export function parseScene(json: string | Uint8Array, options: T.ParseOptions = {}): T.Scene {
  const { file = "scene", loadModel } = options;
  return withEngine((engine) => {
    engine.loadModel = loadModel;
    const source: Argument = [bytes, json instanceof Uint8Array ? json : encodeText(json)];
    const name = uint32.read(engine.heap, Number(engine.place([text, file, "file"])));
    const parseOptions = loadModel ? engine.heap.run("hazumiHostParseOptions") : 0;
    return engine.diagnose("hazumiParseScene", [source, name, parseOptions], C.scene);
  });
}

/** The scene as JSON, which reads back to the same bits. */
export function writeScene(scene: T.Input<T.Scene>): string {
  return withEngine((engine, arena) => engine.call("hazumiWriteScene", [[C.scene, scene], arena], text));
}

/** A value for `saveState`. It covers all that is simulated, and no name, colour or layout of the text. */
export function sceneId(scene: T.Input<T.Scene>): bigint {
  return withEngine((engine) => engine.call("hazumiSceneId", [[C.scene, scene]], bits64));
}
