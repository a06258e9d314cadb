import { parseArgs } from "node:util";
import { isSameFile } from "./files.js";

export const usage = `Hazumi simulates rigid bodies.

Usage: hazumi run SCENE [OPTIONS]

  SCENE              A scene file, or a .gltf or .glb file
  --steps N          Steps to take (default: 600)
  --seconds S        Simulated time, instead of --steps
  --threads N        Accepted; WebAssembly uses one
  --out FILE.csv     Write the moving bodies' states as CSV
  --every K          Write only every K-th step, and the first and the last
  --json             Print the summary as JSON
  --save-state FILE  Save the world after the last step
  --load-state FILE  Go on from a state that this scene saved
`;

export class WrongCall extends Error {}

export interface RunOptions {
  scene: string;
  steps: number;
  seconds: number | undefined;
  out: string | undefined;
  every: number;
  json: boolean;
  saveState: string | undefined;
  loadState: string | undefined;
}

const mostSteps = 1e12;
const value = { type: "string" } as const;
const flag = { type: "boolean" } as const;
const options = {
  steps: value,
  seconds: value,
  threads: value,
  out: value,
  every: value,
  "save-state": value,
  "load-state": value,
  json: flag,
  version: flag,
  help: { ...flag, short: "h" },
};

function number(name: string, text: string | undefined, low: number, high: number, kind = "whole number") {
  if (text === undefined) return undefined;
  const given = text.trim() === "" ? Number.NaN : Number(text);
  if (given >= low && given <= high && (kind === "number" || Number.isInteger(given))) return given;
  throw new WrongCall(`--${name}: expected a ${kind} from ${low} to ${high}, found "${text}"`);
}

function checkFiles({ scene, out, saveState, loadState }: RunOptions): void {
  if ([scene, out, saveState, loadState].includes("")) throw new WrongCall("expected the name of a file");
  if (out && /\.gl(b|tf)$/i.test(out))
    throw new WrongCall("--out: only the native command writes glTF; this writes CSV");
  for (const output of [out, saveState]) {
    if (isSameFile(output, scene)) throw new WrongCall(`${output}: this would replace the scene`);
  }
  if (isSameFile(out, saveState) || isSameFile(out, loadState)) {
    throw new WrongCall("--out: this would replace the saved state");
  }
}

function split(args: string[]) {
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new WrongCall((error as Error).message);
  }
}

export function parseCall(args: string[]): RunOptions | "help" | "version" {
  const { values, positionals } = split(args);
  if (values.help) return "help";
  if (values.version) return "version";
  const [command, scene, extra] = positionals;
  if (command !== "run") throw new WrongCall("expected: hazumi run SCENE");
  if (scene === undefined) throw new WrongCall("a scene is required");
  if (extra !== undefined) throw new WrongCall(`expected one scene, but found "${extra}" too`);
  if (values.steps !== undefined && values.seconds !== undefined) throw new WrongCall("--steps excludes --seconds");
  if (values.every !== undefined && values.out === undefined) throw new WrongCall("--every requires --out");
  number("threads", values.threads, 1, 256);

  const call = {
    scene,
    steps: number("steps", values.steps, 0, mostSteps) ?? 600,
    seconds: number("seconds", values.seconds, 0, 1e9, "number"),
    out: values.out,
    every: number("every", values.every, 1, mostSteps) ?? 1,
    json: values.json ?? false,
    saveState: values["save-state"],
    loadState: values["load-state"],
  };
  checkFiles(call);
  return call;
}
