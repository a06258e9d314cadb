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
 * A byte's low six bits are one character from "?" to "~". Its high two, which in WebAssembly are mostly zero, are a
 * digit before that if they are not. Equal bytes are spelt alike wherever they stand, so a server's brotli packs the
 * text nearly as well as the module itself. Base 64 comes out a quarter larger, gzipped first or not.
 */
const spell = (byte) => `${byte >> 6 || ""}${String.fromCharCode(63 + (byte & 63))}`;

/** An esbuild plug-in. */
export const embeddedWasm = {
  name: "embedded-wasm",
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const { stamp, bytes } = stamped(path);
      const spelling = JSON.stringify(Array.from(bytes, spell).join(""));
      return { contents: `export const stamp = "${stamp}", spelling = ${spelling};` };
    });
  },
};
