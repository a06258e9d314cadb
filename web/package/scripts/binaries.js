// How the WebAssembly modules get into the scripts. src/binding/binaries.d.ts describes what an import of one gives.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";

/** The module with a custom section "hazumi" that holds its stamp: a digest by which the scripts know their own build. */
export function stamped(path) {
  const plain = readFileSync(path);
  const stamp = createHash("sha256").update(plain).digest("hex").slice(0, 16);
  const content = Buffer.from(`\x06hazumi${stamp}`); // the name, after its length
  return { stamp, bytes: Buffer.concat([plain, Buffer.from([0, content.length]), content]) };
}

/**
 * An esbuild plug-in. Hexadecimal spells equal bytes alike wherever they stand, so a server's brotli packs it nearly as
 * well as the module itself. Base 64 does not, and comes out a quarter larger, gzipped first or not.
 */
export const embeddedWasm = {
  name: "embedded-wasm",
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const { stamp, bytes } = stamped(path);
      return { contents: `export const stamp = "${stamp}", hex = "${bytes.toString("hex")}";` };
    });
  },
};
