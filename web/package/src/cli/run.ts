// Calls the engine directly, for the native command's own CSV and summary.

import { setImmediate as nextTurn } from "node:timers/promises";
import { type Codec, uint32 } from "../binding/codec.js";
import { bytes, text } from "../binding/lists.js";
import { startEngine } from "../binding/load.js";
import * as C from "../binding/structs.js";
import { parseScene, sceneId } from "../scene.js";
import { loadSoftEngine } from "../soft.js";
import { OutputFile, readFile } from "./files.js";
import type { RunOptions } from "./options.js";
import { sceneText } from "./scene-text.js";

const mostStateMiB = 1024;

class Run {
  readonly #options: RunOptions;
  readonly #engine = startEngine();
  readonly #world = this.#engine.call("hazumiCreateWorld", [0], uint32);
  #sceneId = 0n;

  constructor(options: RunOptions) {
    this.#options = options;
  }

  start(json: Uint8Array | string): void {
    const { scene: file, saveState, loadState } = this.#options;
    const scene = parseScene(json, { file });
    for (const warning of scene.warnings) console.error(warning.text);
    this.#engine.call("hazumiStartRun", [this.#world, [C.scene, scene]]);
    if (saveState ?? loadState) this.#sceneId = sceneId(scene);
  }

  loadState(path: string): void {
    const state = readFile(path, mostStateMiB);
    try {
      const { exact } = this.#engine.call(
        "hazumiLoadState",
        [this.#world, [bytes, state], this.#sceneId],
        C.loadReport,
      );
      if (!exact) console.error(`${path}: warning: another release saved this state, so the outcome may differ`);
    } catch (error) {
      throw new Error(`${path}: error: ${(error as Error).message}`);
    }
  }

  async simulate(out: OutputFile | undefined): Promise<void> {
    const { seconds, every } = this.#options;
    const { deltaTime } = this.#engine.call("hazumiSettings", [this.#world], C.worldSettings);
    const steps = seconds === undefined ? this.#options.steps : Math.round(seconds / deltaTime);
    const first = Number(this.#engine.heap.run("hazumiStepCount", this.#world));
    let lastTurn = performance.now();
    for (let done = 0; ; ++done) {
      if (out && (done === 0 || done === steps || (first + done) % every === 0)) {
        out.write(this.#ask("hazumiRunRows", Number(done === 0), bytes));
      }
      if (done === steps) return;
      this.#engine.call("hazumiStepRun", [this.#world]);
      if (performance.now() - lastTurn > 100) {
        await nextTurn(); // a signal is only heard between turns
        lastTurn = performance.now();
      }
    }
  }

  state(): Uint8Array {
    return this.#ask("hazumiSaveState", this.#sceneId, bytes);
  }

  summary(): string {
    return this.#ask("hazumiRunSummary", Number(this.#options.json), text);
  }

  #ask<T>(name: string, argument: number | bigint, output: Codec<T>): T {
    return this.#engine.call(name, [this.#world, argument, this.#engine.heap.arena], output);
  }
}

/** Returns the summary. */
export async function run(options: RunOptions): Promise<string> {
  await loadSoftEngine();
  const current = new Run(options);
  current.start(await sceneText(options));
  if (options.loadState) current.loadState(options.loadState);

  const files: OutputFile[] = [];
  const discard = () => {
    for (const file of files) file.discard();
  };
  const open = (path: string | undefined) => {
    if (path === undefined) return undefined;
    files.push(new OutputFile(path));
    return files.at(-1);
  };
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => {
      discard();
      process.kill(process.pid, signal);
    });
  }

  try {
    // The files are opened first, so that a bad path does not waste a long run.
    const [out, state] = [open(options.out), open(options.saveState)];
    await current.simulate(out);
    state?.write(current.state());
    for (const file of files) file.close();
    for (const file of files) file.commit();
  } finally {
    discard();
  }
  return current.summary();
}
