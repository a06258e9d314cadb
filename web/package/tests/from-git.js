// Installs the last commit from a git URL into an empty folder, and runs a scene. It compiles the engine afresh,
// so it is kept apart from `npm test`.
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execute, root, temporaryFolder } from "./support.js";

const folder = temporaryFolder();
try {
  writeFileSync(join(folder, "package.json"), "{}");
  const commit = execute(root, "git", "rev-parse", "HEAD").trim();
  execute(folder, "npm", "install", "--no-audit", `git+${pathToFileURL(join(root, "."))}#${commit}`);
  const summary = execute(folder, "node_modules/.bin/hazumi", "run", join(root, "scenes/ramps.json"), "--json");
  assert.equal(JSON.parse(summary).steps, 600);
  console.log("The package installs from git.");
} finally {
  rmSync(folder, { recursive: true });
}
