// Starts one of our WebAssembly modules, in any JavaScript host.
import { HazumiError } from "../error.js";
import { whyNotCompiled } from "./compile.js";

export type Exports = Record<string, (...values: (number | bigint)[]) => number> & { memory: WebAssembly.Memory };

const notSupported = 58; // WASI's errno

/** A fresh instance, with a memory of its own. `host` has the functions that it was linked to import. */
export function instantiate(module: WebAssembly.Module, host: WebAssembly.ModuleImports = {}): Exports {
  // The engine asks the system for nothing but the time. The C library links in a few more calls, for its messages.
  const system: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => notSupported;
  system.clock_time_get = (_clock: number, _precision: bigint, at: number) => {
    new DataView(exports.memory.buffer).setBigUint64(at >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  };

  const exports = newInstance(module, { wasi_snapshot_preview1: system, env: host }).exports as Exports;
  exports._initialize?.();
  return exports;
}

function newInstance(module: WebAssembly.Module, imports: WebAssembly.Imports): WebAssembly.Instance {
  try {
    return new WebAssembly.Instance(module, imports);
  } catch (error) {
    if (!(error instanceof RangeError)) throw whyNotCompiled(error);
    const advice = "each world has one, and Chromium allows about 124 at a time, so dispose() those that are done";
    throw new HazumiError(
      "limitExceeded",
      `there is no room for another WebAssembly memory: ${advice} (${error.message})`,
    );
  }
}
