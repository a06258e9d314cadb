// Compiles the WebAssembly modules that the scripts hold.

export function compile(spelling: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(bytesOf(spelling)).catch((error) => {
    throw whyNotCompiled(error);
  });
}

export function compileAtOnce(spelling: string): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytesOf(spelling));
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

/** Undoes `spell` of scripts/binaries.js. */
function bytesOf(spelling: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(spelling.length);
  let count = 0;
  for (let at = 0; at < spelling.length; ++at) {
    const code = spelling.charCodeAt(at);
    if (code < 63) bytes[count] = 64 * (code & 3) + spelling.charCodeAt(++at) - 63;
    else bytes[count] = code - 63;
    ++count;
  }
  return bytes.subarray(0, count);
}
