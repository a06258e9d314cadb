import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pack } from "../scripts/pack.js";
import { unpack } from "../src/binding/lzma.ts";
import { root } from "./support.js";

test.each([
  ["nothing", Buffer.alloc(0)],
  ["one long run", Buffer.alloc(100_000, 7)],
  ["the engine", readFileSync(join(root, "build/wasm/bin/engine.wasm"))],
])("what xz packs comes back the same: %s", (_name, bytes) => {
  expect(bytes.equals(unpack(pack(bytes)))).toBe(true);
});
