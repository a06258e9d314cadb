import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { nativeCommand, root, temporaryFolder, wasmCommand } from "./support.js";

let folder;
const inFolder = (name) => join(folder, name);
const read = (name) => readFileSync(inFolder(name), "latin1");
beforeEach(() => {
  folder = temporaryFolder();
});
afterEach(() => rmSync(folder, { recursive: true }));

function summaryOf(command, ...words) {
  const { stdout, stderr } = command("run", ...words, "--json", "--threads", "2");
  expect(stderr).toBe("");
  const { steps, bodies, hash } = JSON.parse(stdout);
  return { steps, bodies, hash };
}

test("the CSV, the summary and the state file are the native command's, and each resumes the other's", () => {
  const scene = "scenes/joints.json";
  const run = (command, name, ...words) =>
    summaryOf(
      command,
      scene,
      "--out",
      inFolder(`${name}.csv`),
      "--every",
      "7",
      "--save-state",
      inFolder(name),
      ...words,
    );
  expect(run(wasmCommand, "wasm", "--seconds", "1")).toEqual(run(nativeCommand, "native", "--steps", "60"));
  expect(read("wasm.csv")).toBe(read("native.csv"));
  expect(read("wasm") === read("native")).toBe(true);

  const resumed = run(wasmCommand, "a", "--load-state", inFolder("native"), "--steps", "30");
  expect(resumed).toEqual(run(nativeCommand, "b", "--load-state", inFolder("wasm"), "--steps", "30"));
  expect(read("a.csv")).toBe(read("b.csv"));
  expect(resumed.hash).toBe(summaryOf(nativeCommand, scene, "--steps", "90").hash);
});

test("a scene's model is read from beside it", () => {
  writeFileSync(inFolder("岩.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
  writeFileSync(inFolder("rock.json"), '{"type": "model", "arg": "岩.obj", "initAngVel": [1, 2, 3], "physics": {}}');
  expect(summaryOf(wasmCommand, inFolder("rock.json"))).toEqual(summaryOf(nativeCommand, inFolder("rock.json")));
});

test("a bad scene gets the native message and status 1, and the old output stays", () => {
  writeFileSync(inFolder("bad.json"), '{"physics": {"weight": -1}}');
  writeFileSync(inFolder("old.csv"), "old");
  const { status, stderr } = wasmCommand("run", inFolder("bad.json"), "--out", inFolder("old.csv"));
  expect([status, stderr, read("old.csv")]).toEqual([1, nativeCommand("run", inFolder("bad.json")).stderr, "old"]);
});

test.each([
  [2, []],
  [2, ["run"]],
  [2, ["run", "scenes/ramps.json", "--steps", "1.5"]],
  [2, ["run", "scenes/ramps.json", "--steps", "1", "--seconds", "1"]],
  [2, ["run", "scenes/ramps.json", "--fast"]],
  [1, ["run", "scenes/missing.json"]],
  [1, ["run", "scenes/ramps.json", "--load-state", "scenes/car.json"]],
  [1, ["run", "scenes/ramps.json", "--out", "no/such/folder.csv"]],
])("status %i for %j", (expected, words) => {
  const { status, stdout, stderr } = wasmCommand(...words);
  expect([status, stdout]).toEqual([expected, ""]);
  expect(stderr).toMatch(/^(?![\s\S]*\n +at )./);
});

test("a scene is not overwritten by its own run", () => {
  writeFileSync(inFolder("scene.json"), "[]");
  expect(wasmCommand("run", inFolder("scene.json"), "--save-state", inFolder("scene.json")).status).toBe(2);
  expect(read("scene.json")).toBe("[]");
});

test("an interrupted run leaves the old file, and nothing else", async () => {
  writeFileSync(inFolder("state"), "old");
  const words = ["dist/cli.js", "run", "scenes/ramps.json", "--steps", "1e9", "--save-state", inFolder("state")];
  const child = spawn(process.execPath, words, { cwd: root });
  try {
    await expect.poll(() => readdirSync(folder).length, { timeout: 60_000 }).toBe(2);
  } finally {
    child.kill("SIGINT");
  }
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect([readdirSync(folder), read("state")]).toEqual([["state"], "old"]);
});
