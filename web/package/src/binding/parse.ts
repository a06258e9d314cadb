import type { ParseOptions } from "../types/scene.js";
import { type Codec, uint32 } from "./codec.js";
import type { Argument, Engine } from "./engine.js";
import { bytes, encodeText, text } from "./lists.js";

/** Within a scope: has the engine read a scene's JSON. */
export function parseOn<T>(engine: Engine, json: string | Uint8Array, options: ParseOptions, output: Codec<T>): T {
  const { file = "scene", loadModel } = options;
  engine.loadModel = loadModel;
  const source: Argument = [bytes, json instanceof Uint8Array ? json : encodeText(json)];
  const name = uint32.read(engine.heap, Number(engine.place([text, file, "file"])));
  const parseOptions = loadModel ? engine.heap.run("hazumiHostParseOptions") : 0;
  return engine.diagnose("hazumiParseScene", [source, name, parseOptions], output);
}
