// Compiles the WebAssembly modules that the scripts hold.

export function compile(hex: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(bytesOf(hex)).catch((error) => {
    throw whyNotCompiled(error);
  });
}

export function compileAtOnce(hex: string): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytesOf(hex));
  } catch (error) {
    throw whyNotCompiled(error);
  }
}

/** Each host words a ban differently. But where not even the empty module compiles, a ban is the cause. */
export function whyNotCompiled(error: unknown): unknown {
  try {
    new WebAssembly.Module(new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0]));
    return error;
  } catch {
    const message =
      "this host forbids compiling WebAssembly. On a page, add 'wasm-unsafe-eval' to the script-src of its " +
      "Content-Security-Policy. Elsewhere, give loadEngine the compiled module of hazumi/engine.wasm";
    return new Error(message, { cause: error });
  }
}

function bytesOf(hex: string): Uint8Array<ArrayBuffer> {
  const digit = (code: number) => (code & 15) + 9 * (code >> 6); // "0" is 0x30, and "a" 0x61
  const bytes = new Uint8Array(hex.length / 2);
  for (let at = 0; at < bytes.length; ++at)
    bytes[at] = 16 * digit(hex.charCodeAt(2 * at)) + digit(hex.charCodeAt(2 * at + 1));
  return bytes;
}
