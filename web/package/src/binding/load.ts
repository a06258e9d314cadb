import packed from "../../../../build/wasm/bin/engine.wasm";
import { Engine } from "./engine.js";
import { compile } from "./instance.js";

let module: WebAssembly.Module | undefined;
let loading: Promise<WebAssembly.Module> | undefined;

/** Compiles the engine, once. After it, nothing needs to be awaited. */
export async function loadEngine(): Promise<void> {
  loading ??= compile(packed);
  module = await loading;
}

export function startEngine(): Engine {
  if (!module) throw new Error("the engine is not loaded: `await loadEngine()` or `await createWorld()` first");
  return new Engine(module);
}
