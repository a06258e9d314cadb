// Starts one of our WebAssembly modules, in any JavaScript host.
import { unpack } from "./lzma.js";

export type Exports = Record<string, (...values: (number | bigint)[]) => number> & { memory: WebAssembly.Memory };

/** `packed` is the value of an imported .wasm file. */
export function binaryOf(packed: string): Uint8Array<ArrayBuffer> {
  const characters = atob(packed);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; ++at) bytes[at] = characters.charCodeAt(at);
  return unpack(bytes);
}

export const compile = (packed: string) => WebAssembly.compile(binaryOf(packed));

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

  const exports = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system, env: host }).exports as Exports;
  exports._initialize?.();
  return exports;
}
