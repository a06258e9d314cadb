import { spelling, stamp } from "../../../../build/wasm/bin/engine.wasm";
import { HazumiError } from "../error.js";
import { compile, whyNotCompiled } from "./compile.js";
import { Engine } from "./engine.js";

/** The address of the package's engine.wasm, or that file compiled. */
type EngineSource = string | URL | WebAssembly.Module;

let module: WebAssembly.Module | undefined;
let loading: Promise<WebAssembly.Module> | undefined;
let fuller: WebAssembly.Module | undefined;
let loadingFuller: Promise<WebAssembly.Module> | undefined;

/** Compiles the engine, once. After it, nothing needs to be awaited. By default it takes the copy in this script. */
export function loadEngine(source?: EngineSource): Promise<void>;
export function loadEngine(): Promise<void>;
export function loadEngine(): Promise<void> {
  // Programs pass this function as a callback. It then gets values that are no source, and Vitest refuses it if it
  // names a parameter.
  // biome-ignore lint/complexity/noArguments: see above
  const source: unknown = arguments[0];
  const isSource = typeof source === "string" || source instanceof URL || source instanceof WebAssembly.Module;
  return isSource ? loadEngineFrom(source) : loadOnce(() => compile(spelling));
}

/** `loadEngine(source)`, but a bundler leaves out the script's own copy if neither that nor `createWorld` is used. */
export function loadEngineFrom(source: EngineSource): Promise<void> {
  return loadOnce(async () => {
    const given = source instanceof WebAssembly.Module ? source : await download(source);
    const [section] = WebAssembly.Module.customSections(given, "hazumi");
    // The scripts know each struct's layout, so another build would be misread without any error.
    if (section && new TextDecoder().decode(section) === stamp) return given;
    const name = given === source ? "the module" : source;
    throw new HazumiError(
      "badFile",
      `${name} is not the engine.wasm of this build of hazumi: copy it from the package again`,
    );
  });
}

/** Loads an engine that has more, once. It takes the place of the plain one, whether or not that is loaded. */
export async function loadInstead(load: () => Promise<WebAssembly.Module>): Promise<void> {
  loadingFuller ??= load();
  fuller = await loadingFuller;
  loading ??= loadingFuller;
}

export function startEngine(): Engine {
  if (fuller) return new Engine(fuller);
  if (!module) throw new Error("the engine is not loaded: `await loadEngine()` or `await createWorld()` first");
  return new Engine(module);
}

/** A load that fails may be tried again. */
async function loadOnce(load: () => Promise<WebAssembly.Module>): Promise<void> {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  module = await loading;
}

async function download(address: string | URL): Promise<WebAssembly.Module> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answers ${response.status}`);
    // Compiling as it arrives needs this type, which not every server gives.
    return await WebAssembly.compileStreaming(
      new Response(response.body, { headers: { "content-type": "application/wasm" } }),
    );
  } catch (error) {
    throw whyNotCompiled(new HazumiError("badFile", `${address}: cannot load the engine: ${(error as Error).message}`));
  }
}
