// How the WebAssembly modules get into the scripts. src/binding/binaries.d.ts describes what an import of one gives.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** The module with a custom section "hazumi" that holds its stamp: a digest by which the scripts know their own build. */
export function stamped(path) {
  const plain = readFileSync(path);
  const stamp = createHash("sha256").update(plain).digest("hex").slice(0, 16);
  const content = Buffer.from(`\x06hazumi${stamp}`); // the name, after its length
  return { stamp, bytes: Buffer.concat([plain, Buffer.from([0, content.length]), content]) };
}

/** An esbuild plug-in. Each form is an export of its own, so only the one that is imported stays in the bundle. */
export const embeddedWasm = {
  name: "embedded-wasm",
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => {
      const { stamp, bytes } = stamped(path);
      const forms = {
        stamp,
        plain: bytes.toString("base64"),
        gzipped: gzipSync(bytes, { level: 9 }).toString("base64"),
      };
      return {
        contents: Object.entries(forms)
          .map(([name, text]) => `export const ${name} = "${text}";`)
          .join("\n"),
      };
    });
  },
};
