import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const scenes = readdirSync(join(root, "scenes")).filter((name) => name.endsWith(".json"));
export const temporaryFolder = () => mkdtempSync(join(tmpdir(), "hazumi-"));

/** Runs a program that must succeed, and returns its output. */
export function execute(cwd, program, ...words) {
  // npm's own variables would point an inner npm at this checkout, and Playwright's would colour the output.
  const isInherited = ([name]) => !/^(npm_config_(local_)?prefix|FORCE_COLOR)$/.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(isInherited));
  const { status, stdout, stderr, error } = spawnSync(program, words, { cwd, env, encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(`${program} ${words.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

const run = (program, words) => spawnSync(program, words, { cwd: root, encoding: "utf8" });

export const wasmCommand = (...words) => run(process.execPath, ["dist/cli.js", ...words]);

const native = process.env.HAZUMI_NATIVE ?? join(root, "build/release/bin/hazumi");

export function nativeCommand(...words) {
  if (!existsSync(native)) execute(root, "scripts/run", "--steps", "0"); // builds it
  return run(native, words);
}
