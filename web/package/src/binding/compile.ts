// Compiles the WebAssembly modules that the scripts hold.

/** With the platform's own gzip, which does not hold up the page. */
export async function compileGzipped(base64: string): Promise<WebAssembly.Module> {
  const unpacked = new Response(bytesOf(base64)).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer()).catch((error) => {
    throw whyNotCompiled(error);
  });
}

export function compileAtOnce(base64: string): WebAssembly.Module {
  try {
    return new WebAssembly.Module(bytesOf(base64));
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

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; ++at) bytes[at] = characters.charCodeAt(at);
  return bytes;
}
