import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as exported from "hazumi/react";
import { expect, test } from "vitest";
import { execute, root } from "../support.js";

const read = (path) => readFileSync(join(root, path), "utf8");

test("the manual's components and those of earlier releases pass a strict tsc, and use every name", () => {
  const released = readdirSync(join(root, "tests/release")).flatMap((name) =>
    name.endsWith(".tsx") ? `tests/release/${name}` : [],
  );
  mkdirSync(join(root, "build/manual"), { recursive: true });
  const manual = [...read("docs/react.md").matchAll(/```tsx\n(.*?)```/gs)].map(([, code], index) => {
    writeFileSync(join(root, `build/manual/react-${index}.tsx`), code);
    return `build/manual/react-${index}.tsx`;
  });
  const options = "--ignoreConfig --noEmit --strict --skipLibCheck --jsx react-jsx --module preserve --target es2022";
  execute(root, process.execPath, "node_modules/typescript/bin/tsc", ...options.split(" "), ...released, ...manual);

  const used = new Set(released.map(read).join().match(/\w+/g));
  expect(Object.keys(exported).filter((name) => !used.has(name))).toEqual([]);
});
